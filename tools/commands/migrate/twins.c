// SPDX-License-Identifier: ISC

#include "commands/migrate/twins.h"

#include "commands/migrate/project_state.h"
#include "formats/twin/bundle.h"
#include "formats/twin/refusal.h"
#include "model/record.h"
#include "wrap/wrapping.h"

/// One plugin, and each different state that the project has it in.
typedef struct {
  const Plugin* original;
  char* folder;         ///< Where its twin is or will be
  GPtrArray* states;    ///< Of ProjectState
  GPtrArray* keys;      ///< Theirs
  GArray* measurements; ///< Theirs
} Kind;

/// Where the findings for a candidate will be.
typedef struct {
  guint kind;
  guint state;
  bool has_state;
} Place;

static void
clear_kind(void* data)
{
  Kind* const kind = data;
  g_array_unref(kind->measurements);
  g_ptr_array_unref(kind->keys);
  g_ptr_array_unref(kind->states);
  g_free(kind->folder);
}

static Place
add_candidate(GArray* kinds, const Candidate* candidate, const TwinOptions* options)
{
  Place place = {0};
  while (place.kind < kinds->len &&
         g_array_index(kinds, Kind, place.kind).original != candidate->original) {
    ++place.kind;
  }
  if (place.kind == kinds->len) {
    const Kind kind = {candidate->original, NULL,
                       g_ptr_array_new_with_free_func((GDestroyNotify)project_state_free),
                       g_ptr_array_sized_new(1), g_array_new(false, false, sizeof(Measurement))};
    g_array_append_val(kinds, kind);
  }

  const Kind* const kind = &g_array_index(kinds, Kind, place.kind);
  ProjectState* const state = options->skips_measuring ? NULL : project_state_new(candidate);
  place.has_state = state;
  if (state &&
      g_ptr_array_find_with_equal_func(kind->keys, state->key, g_str_equal, &place.state)) {
    project_state_free(state);
  } else if (state) {
    const Measurement measurement = project_state_measurement(state);
    place.state = kind->states->len;
    g_ptr_array_add(kind->states, state);
    g_ptr_array_add(kind->keys, state->key);
    g_array_append_val(kind->measurements, measurement);
  }
  return place;
}

/// Whether the twin at `path` has all that wrapping again would give.
static bool
is_up_to_date(const char* path, const Plugin* original)
{
  TwinPair pair = {0};
  const bool is_good =
    pair_open(&pair, path) && record_format(pair.world, pair.twin) == RECORD_NEWEST_FORMAT;
  pair.original_world = original->world;
  g_autofree char* staleness = is_good ? twin_staleness(&pair, original) : NULL;
  pair.original_world = NULL;

  // A twin finds one of Ardour's own plugins only where that was when it was wrapped.
  const bool is_fresh = is_good && !staleness && !pair_find_recorded(&pair);
  pair_close(&pair);
  return is_fresh;
}

/// An earlier twin is replaced where it is. Fails if there is no folder for a new one.
static bool
start_job(TwinJob* job, Kind* kind, const TwinOptions* options)
{
  g_autofree char* path = bundle_find(kind->original->world, kind->original->uri);
  kind->folder = path ? g_path_get_dirname(path) : bundle_folder(NULL);
  *job = (TwinJob){.plugin = kind->original,
                   .folder = kind->folder,
                   .skips_measuring = options->skips_measuring,
                   .states = (Measurement*)(void*)kind->measurements->data,
                   .n_states = kind->measurements->len,
                   .state_keys = (char**)kind->keys->pdata,
                   .keeps_plan = path && is_up_to_date(path, kind->original)};
  return kind->folder;
}

static bool
is_treated(Handling handling)
{
  return handling == HANDLING_SMOOTHED || handling == HANDLING_DECLICKED;
}

/// Returns why a control gains nothing, to be freed, or NULL if it does. `finding` may be NULL.
static char*
why_no_gain(const Port* port, const TwinJob* job, const Finding* finding)
{
  const ControlPlan* const plan = &job->plan.controls[port->index];
  if (plan->handling == HANDLING_EXCLUDED) {
    return g_strdup_printf(
      "the twin was wrapped without it; to smooth it, run: dezip wrap --all %s", job->plugin->uri);
  }
  if (!finding || plan->flags & PLAN_FORCED) {
    return is_treated(plan->handling) ? NULL
           : port_is_smoothable(port) ? g_strdup("the twin leaves it alone")
                                      : g_strconcat("it is ", port_why_unsmoothed(port), NULL);
  }

  switch (finding->verdict) {
  case VERDICT_SMOOTH:
    return g_strdup(port_is_switch(port) ? "it does not click" : "it is smooth already");
  case VERDICT_UNHEARD:
    return g_strdup("it is not heard with the project's settings");
  default:
    if (is_treated(finding->plan.handling) && !is_treated(plan->handling)) {
      return g_strdup("with other settings, smoothing it does harm");
    }
    return is_treated(finding->plan.handling) ? NULL : g_strdup(finding->reason);
  }
}

static void
judge(AutomatedControl* control, const TwinJob* job, const Measurement* measurement)
{
  const Port* const port = control->port;
  const Finding* const finding = port && measurement && measurement->is_wanted[port->index]
                                   ? &measurement->findings[port->index]
                                   : NULL;
  control->remark =
    port ? why_no_gain(port, job, finding) : g_strdup("the plugin has no such numeric parameter");
  control->gains = !control->remark;
  if (finding) {
    control->before_db = finding->before_db;
    control->after_db = control->gains ? finding->after_db : finding->before_db;
  }
}

bool
twins_provide(const GArray* candidates, const TwinOptions* options, GPtrArray* wrapped)
{
  g_autoptr(GArray) kinds = g_array_new(false, false, sizeof(Kind));
  g_array_set_clear_func(kinds, clear_kind);
  Place* const places = g_new(Place, candidates->len);
  for (guint i = 0; i < candidates->len; ++i) {
    places[i] = add_candidate(kinds, &g_array_index(candidates, Candidate, i), options);
  }

  bool ok = true;
  TwinJob* const jobs = g_new(TwinJob, kinds->len);
  for (guint i = 0; i < kinds->len; ++i) {
    ok = start_job(&jobs[i], &g_array_index(kinds, Kind, i), options) && ok;
  }
  const WrapOptions wrapping = {.measuring = measure_defaults(), .is_dry_run = options->is_dry_run};
  ok = ok && (!kinds->len || twins_make(jobs, kinds->len, &wrapping));

  for (guint i = 0; ok && i < candidates->len; ++i) {
    const TwinJob* const job = &jobs[places[i].kind];
    const GArray* const controls = g_array_index(candidates, Candidate, i).controls;
    for (guint c = 0; c < controls->len; ++c) {
      AutomatedControl* const control = &g_array_index(controls, AutomatedControl, c);
      if (control->moves) {
        judge(control, job, places[i].has_state ? &job->states[places[i].state] : NULL);
      }
    }
  }
  for (guint i = 0; i < kinds->len; ++i) {
    if (jobs[i].is_new) {
      g_ptr_array_add(wrapped, g_strdup(jobs[i].plugin->uri));
    }
    twin_job_clear(&jobs[i]);
  }
  g_free(jobs);
  g_free(places);
  return ok;
}
