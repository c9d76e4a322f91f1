// SPDX-License-Identifier: ISC

// Passes the original's interfaces on, and answers for no others.

#include "model/programs.h"
#include "wrap/twin.h"
#include "wrap/ui/displays.h"

#include <lilv/lilv.h>

#include <stdatomic.h>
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

static LV2_Worker_Status
suspend(Twin* self, LV2_Worker_Status status)
{
  engine_suspend(&self->engine);
  return status;
}

static LV2_Worker_Status
work_response(LV2_Handle instance, uint32_t size, const void* body)
{
  Twin* const self = worker_twin(instance);
  if (!self->original.worker.work_response) {
    return LV2_WORKER_ERR_UNKNOWN;
  }

  engine_resume(&self->engine);
  return suspend(self, self->original.worker.work_response(self->original.handle, size, body));
}

static LV2_Worker_Status
end_run(LV2_Handle instance)
{
  Twin* const self = worker_twin(instance);
  if (!self->original.worker.end_run) {
    return LV2_WORKER_SUCCESS;
  }

  engine_resume(&self->engine);
  return suspend(self, self->original.worker.end_run(self->original.handle));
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

static const void*
get_program(LV2_Handle instance, uint32_t index)
{
  const Original* const original = &((Twin*)instance)->original;
  return original->programs.get_program ? original->programs.get_program(original->handle, index)
                                        : NULL;
}

/// The original writes the program's values to its inputs, where the host is to find them.
static void
select_program(LV2_Handle instance, uint32_t bank, uint32_t program)
{
  Twin* const self = instance;
  if (self->original.programs.select_program) {
    engine_release(&self->engine);
    properties_forget(&self->engine.properties, NULL);
    self->original.programs.select_program(self->original.handle, bank, program);
  }
}

static const LV2_Worker_Interface worker = {work, work_response, end_run};
static const LV2_Options_Interface options = {get_options, set_options};
static const ProgramsInterface programs = {get_program, select_program};

static const struct {
  const char* uri;
  const void* data;
} interfaces[] = {
  {LV2_WORKER__interface, &worker},
  {LV2_STATE__interface, &twin_state_interface},
  {LV2_OPTIONS__interface, &options},
  {PROGRAMS__Interface, &programs},
  {INLINE_DISPLAY__interface, &twin_display_interface},
  {MIDNAM__interface, &twin_midnam_interface},
};

enum {
  N_INTERFACES = sizeof(interfaces) / sizeof(interfaces[0]),
};

/* extension_data() is not told which instance it is for. So it answers for the originals that this
   binary has loaded: one, unless bundles share the binary by links. This has a bit for each of
   their interfaces, and one above those. Before the first, any interface may turn out to be there.
 */
static atomic_uint noted;

void
twin_note_extensions(const LV2_Descriptor* original)
{
  unsigned bits = 1U << N_INTERFACES;
  for (unsigned i = 0; original->extension_data && i < N_INTERFACES; ++i) {
    bits |= original->extension_data(interfaces[i].uri) ? 1U << i : 0U;
  }
  noted |= bits;
}

const void*
twin_extension_data(const char* uri)
{
  const unsigned offered = noted ? noted : ~0U;
  for (unsigned i = 0; i < N_INTERFACES; ++i) {
    if (offered & 1U << i && !strcmp(uri, interfaces[i].uri)) {
      return interfaces[i].data;
    }
  }
  return NULL;
}
