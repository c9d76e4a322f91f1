// SPDX-License-Identifier: ISC

// Restores a state or preset to an instance.

#include "host/instance.h"

#include "support/report.h"

#include <glib.h>
#include <lv2/atom/atom.h>
#include <lv2/state/state.h>

#include <errno.h>
#include <string.h>
#include <unistd.h>

/// How lilv hands out a state's properties.
typedef struct {
  LV2_State_Retrieve_Function retrieve;
  LV2_State_Handle state;
} PropertySource;

static void
set_port(const char* symbol, void* handle, const void* value, uint32_t size, uint32_t type)
{
  float* const control = instance_control(handle, symbol);
  if (!control) {
    return;
  }

  if (size == sizeof(float) && type == g_quark_from_string(LV2_ATOM__Float)) {
    *control = *(const float*)value;
  } else if (size == sizeof(double) && type == g_quark_from_string(LV2_ATOM__Double)) {
    *control = (float)*(const double*)value;
  } else if (size == sizeof(int32_t)) {
    *control = (float)*(const int32_t*)value;
  } else if (size == sizeof(int64_t)) {
    *control = (float)*(const int64_t*)value;
  }
}

/// Warns of a file that is gone, which most plugins pass over in silence.
static const void*
retrieve(LV2_State_Handle handle, uint32_t key, size_t* size, uint32_t* type, uint32_t* flags)
{
  const PropertySource* const self = handle;
  uint32_t own_type = 0;
  type = type ? type : &own_type;
  const char* const value = self->retrieve(self->state, key, size, type, flags);
  if (value && *type == g_quark_from_string(LV2_ATOM__Path) && *value && access(value, R_OK)) {
    report_warning("the preset uses %s: %s", value, strerror(errno));
  }
  return value;
}

static LV2_State_Status
restore(LV2_Handle handle,
        LV2_State_Retrieve_Function lilv_retrieve,
        LV2_State_Handle state,
        uint32_t flags,
        const LV2_Feature* const* features)
{
  Instance* const instance = handle;
  const LV2_State_Interface* const plugin =
    lilv_instance_get_extension_data(instance->lilv, LV2_STATE__interface);
  return plugin && plugin->restore
           ? plugin->restore(lilv_instance_get_handle(instance->lilv), retrieve,
                             &(PropertySource){lilv_retrieve, state}, flags, features)
           : LV2_STATE_SUCCESS;
}

static const void*
extension_data(const char* uri)
{
  static const LV2_State_Interface interface = {NULL, restore};
  return strcmp(uri, LV2_STATE__interface) ? NULL : &interface;
}

void
instance_restore(Instance* instance, const LilvState* state)
{
  // Work for an earlier state is finished first: some plugins refuse a state while they are busy.
  worker_flush(&instance->features.worker);

  // state:threadSafeRestore asks for a schedule other than the one for run(), and plugins check.
  LV2_Worker_Schedule schedule = instance->features.worker.schedule;
  const LV2_Feature own_schedule = {LV2_WORKER__schedule, &schedule};
  const LV2_Feature* features[MAX_FEATURES + 1] = {NULL};
  for (size_t i = 0; instance->features.list[i]; ++i) {
    const LV2_Feature* const feature = instance->features.list[i];
    features[i] = strcmp(feature->URI, LV2_WORKER__schedule) ? feature : &own_schedule;
  }

  // lilv restores through a stand-in, since only so can a state's properties be seen.
  const LV2_Descriptor descriptor = {.URI = instance->plugin->uri,
                                     .extension_data = extension_data};
  LilvInstance stand_in = {.lv2_descriptor = &descriptor, .lv2_handle = instance};
  lilv_state_restore(state, &stand_in, set_port, instance, 0, features);
}
