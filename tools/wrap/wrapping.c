// SPDX-License-Identifier: ISC

#include "wrap/wrapping.h"

#include "formats/twin/bundle.h"
#include "formats/twin/describe.h"
#include "formats/twin/install.h"
#include "formats/twin/refusal.h"
#include "host/host.h"
#include "model/record.h"
#include "support/memory.h"
#include "support/report.h"
#include "wrap/cache.h"

#include <string.h>

/// Where a measurement that is under way belongs.
typedef struct {
  TwinJob* job;
  Measurement* home;
  char* cache_path; ///< Or NULL
  bool is_last;     ///< Of its job
} Origin;

typedef struct {
  const WrapOptions* options;
  const char* binary;
  GArray* measurements;
  GArray* origins;
} Wrapping;

/// Makes the plan that the measurements add to, or reports why the plugin cannot be wrapped.
static bool
prepare(TwinJob* job)
{
  const Plugin* const plugin = job->plugin;
  g_autofree char* refusal = twin_refusal(plugin);
  if (refusal) {
    return report_error("cannot wrap %s: %s", plugin->uri, refusal);
  }

  job->path = bundle_path(job->folder, plugin->uri);
  TwinPair pair = {0};
  Plan earlier = {0};
  bool ok = !bundle_exists(job->path) || bundle_open_own(&pair, job->path, plugin->uri);
  if (ok && !record_read(&earlier, &pair, plugin)) {
    memory_fail();
  }

  // Findings from other states cannot be made again here, and some project relies on them.
  job->keeps_plan = job->keeps_plan && pair.twin && (earlier.is_measured || job->skips_measuring);
  const bool keeps_findings = job->keeps_plan || (earlier.has_more_states && !job->skips_measuring);
  if (ok &&
      !(keeps_findings ? record_read(&job->plan, &pair, plugin) : plan_init(&job->plan, plugin))) {
    memory_fail();
  }

  ok = ok && choice_apply(job->choice ? job->choice : &(Choice){0}, plugin, &earlier, &job->plan);
  job->is_new = !job->keeps_plan;
  plan_clear(&earlier);
  pair_close(&pair);
  return ok;
}

/// Whether two plans play alike but for their live budgets, which differ with each timing.
static bool
plays_alike(const Plan* a, const Plan* b)
{
  // The record leaves out a limit of 1 frame, which is none, and reads it back as 0.
  bool is_alike = MAX(a->rule.shortest, 1) == MAX(b->rule.shortest, 1) &&
                  MAX(a->rule.multiple, 1) == MAX(b->rule.multiple, 1) &&
                  plan_rule(a).is_whole == plan_rule(b).is_whole &&
                  a->ignores_times == b->ignores_times;
  for (uint32_t i = 0; is_alike && i < a->n_controls; ++i) {
    const ControlPlan* const x = &a->controls[i];
    const ControlPlan* const y = &b->controls[i];
    is_alike = x->handling == y->handling && x->flags == y->flags && x->hold_ms == y->hold_ms &&
               (!plan_has_knob(x) || x->slice == y->slice);
  }
  return is_alike;
}

static void
add_to_plan(TwinJob* job, const Measurement* measurement)
{
  const Survey* const survey = measurement->survey;
  if (survey->is_unloadable) {
    job->has_failed =
      job->has_failed || !report_error("cannot wrap %s: it %s", job->plugin->uri, survey->failure);
    return;
  }
  if (*survey->failure && measurement == &job->usual) {
    report_warning("%s cannot be measured, so it is not sliced: it %s", job->plugin->uri,
                   survey->failure);
  }

  Plan before = job->plan;
  before.controls = g_memdup2(before.controls, before.n_controls * sizeof(ControlPlan));
  plan_add_measurement(&job->plan, measurement);
  if (!plays_alike(&before, &job->plan)) {
    job->is_new = true;
    job->plan.has_more_states |= measurement != &job->usual;
  }
  g_free(before.controls);
}

static void
finish(const Wrapping* self, TwinJob* job)
{
  if (job->usual.survey) {
    add_to_plan(job, &job->usual);
  }
  for (size_t i = 0; i < job->n_states && job->states[i].survey; ++i) {
    add_to_plan(job, &job->states[i]);
  }

  if (!job->has_failed && job->is_new && !self->options->is_dry_run) {
    Description description;
    job->has_failed = !description_init(&description, job->plugin, &job->plan) ||
                      !install_bundle(&description, self->binary, job->path);
    description_clear(&description);
  }
  if (!job->has_failed && self->options->on_done) {
    self->options->on_done(job, self->options->data);
  }
}

static void
take_measurement(Measurement* measurement, void* data)
{
  const Wrapping* const self = data;
  const Origin origin = g_array_index(self->origins, Origin,
                                      measurement - (Measurement*)(void*)self->measurements->data);
  *origin.home = *measurement;
  if (origin.cache_path) {
    cache_store(origin.cache_path, measurement);
    g_free(origin.cache_path);
  }
  if (origin.is_last) {
    finish(self, origin.job);
  }
}

/// A switch that moves may turn on what the other controls act on, so those have to be woken.
static bool
moves_switch(const Subject* subject)
{
  bool moves = false;
  for (uint32_t i = 0; subject->lanes && i < subject->plugin->n_total; ++i) {
    moves |= port_is_switch(&subject->plugin->ports[i]) &&
             subject->lanes[i].lowest < subject->lanes[i].highest;
  }
  return moves;
}

static void
add_measurement(const Wrapping* self, TwinJob* job, Measurement* home, const char* state_key)
{
  const bool wants_all = !home->is_wanted;
  home->is_wanted = wants_all ? g_new(bool, job->plan.n_controls + 1) : home->is_wanted;
  for (uint32_t i = 0; i < job->plan.n_controls; ++i) {
    home->is_wanted[i] = (wants_all || home->is_wanted[i]) &&
                         port_is_control_input(&job->plugin->ports[i]) &&
                         job->plan.controls[i].handling != HANDLING_EXCLUDED;
  }

  home->subject.plugin = job->plugin;
  home->keeps_state = home != &job->usual && !moves_switch(&home->subject);
  g_autofree char* path = state_key ? cache_path(home, state_key) : NULL;
  if (!path || !cache_load(path, home)) {
    const Origin origin = {job, home, g_steal_pointer(&path), false};
    g_array_append_vals(self->measurements, home, 1);
    g_array_append_val(self->origins, origin);
  }
}

static void
add_job(const Wrapping* self, TwinJob* job)
{
  install_tidy(job->folder);
  job->has_failed = !prepare(job);
  const bool measures = !job->has_failed && !job->skips_measuring;
  const guint n_before = self->origins->len;
  if (measures && !job->keeps_plan) {
    add_measurement(self, job, &job->usual, job->state_keys ? "" : NULL);
  }
  for (size_t i = 0; measures && i < job->n_states; ++i) {
    add_measurement(self, job, &job->states[i], job->state_keys ? job->state_keys[i] : NULL);
  }

  if (self->origins->len > n_before) {
    g_array_index(self->origins, Origin, self->origins->len - 1).is_last = true;
  } else {
    finish(self, job);
  }
}

bool
twins_make(TwinJob* jobs, size_t count, const WrapOptions* options)
{
  g_autofree char* own_bundle = host_find_bundle();
  if (!own_bundle) {
    return false;
  }

  g_autofree char* binary = g_build_filename(own_bundle, WRAPPER_FILE, NULL);
  g_autoptr(GArray) measurements = g_array_new(false, false, sizeof(Measurement));
  g_autoptr(GArray) origins = g_array_new(false, false, sizeof(Origin));
  Wrapping self = {options, binary, measurements, origins};
  for (size_t i = 0; i < count; ++i) {
    add_job(&self, &jobs[i]);
  }
  measure_plugins((Measurement*)(void*)measurements->data, measurements->len, &options->measuring,
                  take_measurement, &self);

  bool ok = true;
  for (size_t i = 0; i < count; ++i) {
    ok = ok && !jobs[i].has_failed;
  }
  return ok;
}

void
twin_job_clear(TwinJob* job)
{
  for (size_t i = 0; i < job->n_states; ++i) {
    measurement_clear(&job->states[i]);
  }
  measurement_clear(&job->usual);
  plan_clear(&job->plan);
  g_free(job->path);
}
