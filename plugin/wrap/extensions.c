// SPDX-License-Identifier: ISC

/* Passes the worker, state and options interfaces on to the original.

   extension_data() is not told which instance it is for, so all three are always offered, and do
   nothing where the original lacks them. The description declares only the original's. */

#include "wrap/twin.h"
#include "wrap/ui/displays.h"

#include <lilv/lilv.h>

#include <stddef.h>
#include <string.h>

/** Returns the twin for what a host gave to the worker interface.

    PipeWire 0.3.65 gives its LilvInstance in place of the handle. That starts with a pointer to the
    descriptor, and a twin with one to itself. */
static Twin*
worker_twin(LV2_Handle instance)
{
  const void* first = NULL;
  memcpy(&first, instance, sizeof(first));
  return first == instance ? instance : lilv_instance_get_handle(instance);
}

static LV2_Worker_Status
work(LV2_Handle instance,
     LV2_Worker_Respond_Function respond,
     LV2_Worker_Respond_Handle handle,
     uint32_t size,
     const void* data)
{
  const Original* const original = &worker_twin(instance)->original;
  return original->worker.work
           ? original->worker.work(original->handle, respond, handle, size, data)
           : LV2_WORKER_ERR_UNKNOWN;
}

static void
resume(Twin* self)
{
  if (self->was_sliced) {
    routes_resume(&self->routes);
  }
}

static LV2_Worker_Status
suspend(Twin* self, LV2_Worker_Status status)
{
  if (self->was_sliced) {
    routes_suspend(&self->routes);
  }
  return status;
}

static LV2_Worker_Status
work_response(LV2_Handle instance, uint32_t size, const void* body)
{
  Twin* const self = worker_twin(instance);
  if (!self->original.worker.work_response) {
    return LV2_WORKER_ERR_UNKNOWN;
  }

  resume(self);
  return suspend(self, self->original.worker.work_response(self->original.handle, size, body));
}

static LV2_Worker_Status
end_run(LV2_Handle instance)
{
  Twin* const self = worker_twin(instance);
  if (!self->original.worker.end_run) {
    return LV2_WORKER_SUCCESS;
  }

  resume(self);
  return suspend(self, self->original.worker.end_run(self->original.handle));
}

static LV2_State_Status
save(LV2_Handle instance,
     LV2_State_Store_Function store,
     LV2_State_Handle handle,
     uint32_t flags,
     const LV2_Feature* const* features)
{
  const Original* const original = &((Twin*)instance)->original;
  return original->state.save
           ? original->state.save(original->handle, store, handle, flags, features)
           : LV2_STATE_SUCCESS;
}

static LV2_State_Status
restore(LV2_Handle instance,
        LV2_State_Retrieve_Function retrieve,
        LV2_State_Handle handle,
        uint32_t flags,
        const LV2_Feature* const* features)
{
  const Original* const original = &((Twin*)instance)->original;
  return original->state.restore
           ? original->state.restore(original->handle, retrieve, handle, flags, features)
           : LV2_STATE_SUCCESS;
}

static uint32_t
get_options(LV2_Handle instance, LV2_Options_Option* options)
{
  const Original* const original = &((Twin*)instance)->original;
  return original->options.get ? original->options.get(original->handle, options)
                               : (uint32_t)LV2_OPTIONS_ERR_BAD_KEY;
}

static uint32_t
set_options(LV2_Handle instance, const LV2_Options_Option* options)
{
  const Twin* const self = instance;
  if (!self->original.options.set) {
    return LV2_OPTIONS_ERR_BAD_KEY;
  }

  uint32_t status = LV2_OPTIONS_SUCCESS;
  for (; options->key; ++options) {
    const LV2_Options_Option one[2] = {host_features_correct_option(&self->features, *options)};
    status |= self->original.options.set(self->original.handle, one);
  }
  return status;
}

const void*
twin_extension_data(const char* uri)
{
  static const LV2_Worker_Interface worker = {work, work_response, end_run};
  static const LV2_State_Interface state = {save, restore};
  static const LV2_Options_Interface options = {get_options, set_options};

  if (!strcmp(uri, LV2_WORKER__interface)) {
    return &worker;
  }
  if (!strcmp(uri, LV2_STATE__interface)) {
    return &state;
  }
  return strcmp(uri, LV2_OPTIONS__interface) ? displays_extension_data(uri) : &options;
}
