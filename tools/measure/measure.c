// SPDX-License-Identifier: ISC

// Each plugin has a queue of jobs, and a free core takes the first job of the first plugin.

#include "measure/measure.h"

#include "measure/children.h"
#include "measure/family.h"
#include "measure/judge.h"
#include "support/progress.h"

#include <glib.h>

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
  SMALLEST_GROUP = 3, ///< A smaller family is quicker to judge one by one
};

/// After so much processor time on one plugin, the controls that are left are not measured.
static const double allowance_seconds = 10.0;

typedef struct {
  Measurement* measurement;
  GPtrArray* families;
  GQueue jobs; ///< Waiting, by rank
  size_t n_running;
  double seconds;
} Agenda;

/// The survey, if it has no family.
typedef struct {
  Agenda* agenda;
  const GPtrArray* family;
  size_t rank; ///< Its first port's place in the family, so that every family is sampled early
  Hearing hearing;
} Job;

typedef struct {
  const MeasureOptions* options;
  Children children;
  Spectrum spectrum; ///< Made when it is first needed
  uint64_t n_done;   ///< Surveys and controls
} Scheduler;

static int
compare_ranks(const void* a, const void* b, void* data)
{
  (void)data;
  return ((const Job*)a)->rank > ((const Job*)b)->rank ? 1 : -1;
}

static void
add_job(Agenda* agenda, const GPtrArray* family, size_t first, size_t n_ports)
{
  const Measurement* const measurement = agenda->measurement;
  Job* const job = g_new0(Job, 1);
  *job =
    (Job){agenda, family, first, {.sweep = {&measurement->subject, measurement->survey->rule}}};
  if (family) {
    job->hearing.sweep.ports = (const Port* const*)family->pdata + first;
    job->hearing.sweep.n_ports = n_ports;
    job->hearing.finding = &measurement->findings[job->hearing.sweep.ports[0]->index];
  }
  g_queue_insert_sorted(&agenda->jobs, job, compare_ranks, NULL);
}

static void
add_members(Agenda* agenda, const GPtrArray* family)
{
  for (size_t i = 0; i < family->len; ++i) {
    add_job(agenda, family, i, 1);
  }
}

/// Returns why a port is not measured, to be freed, or NULL.
static char*
why_skipped(const Plugin* plugin, const Port* port)
{
  const PortRange range = port_range(port, ZIPPER_RATE);
  if (!port_is_smoothable(port)) {
    return g_strdup_printf("it is %s", port_why_unsmoothed(port));
  }
  return !plugin_count_outputs(plugin)    ? g_strdup("the plugin has no audio or CV output")
         : range.minimum >= range.maximum ? g_strdup("it has no range")
                                          : NULL;
}

/// Returns the number of steps that it adds to the progress bar.
static size_t
agenda_init(Agenda* agenda, Measurement* measurement)
{
  const Plugin* const plugin = measurement->subject.plugin;
  measurement->survey = shared_new(sizeof(Survey));
  measurement->findings = shared_new(plugin->n_ports * sizeof(Finding));
  measurement->sounds = g_new0(FindingSounds*, plugin->n_ports);

  GPtrArray* const ports = g_ptr_array_new();
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    char* const reason = why_skipped(plugin, &plugin->ports[i]);
    measurement->findings[i] = finding_new(VERDICT_SKIPPED, reason ? reason : "");
    if (!reason && measurement->is_wanted[i]) {
      g_ptr_array_add(ports, &plugin->ports[i]);
    }
    g_free(reason);
  }

  const size_t n_steps = 1 + ports->len;
  *agenda = (Agenda){measurement, families_new(ports), G_QUEUE_INIT, 0, 0.0};
  g_ptr_array_unref(ports);
  add_job(agenda, NULL, 0, 0);
  return n_steps;
}

/// Keeps the plugin's library loaded from take to take. Returns what went wrong, or NULL.
static const char*
load_library(const Plugin* plugin)
{
  const LilvNode* const uri = lilv_plugin_get_library_uri(plugin->lilv);
  char* const path = uri ? lilv_node_get_path(uri, NULL) : NULL;
  const char* const error = !path                    ? "it names no binary"
                            : dlopen(path, RTLD_NOW) ? NULL
                                                     : dlerror();
  lilv_free(path);
  return error;
}

/// Runs in a child.
static void
do_job(void* data)
{
  const Job* const job = data;
  const MeasureSubject* const subject = job->hearing.sweep.subject;
  Survey* const survey = job->agenda->measurement->survey;

  const char* const error = load_library(subject->plugin);
  if (job->family) {
    judge_controls(&job->hearing);
  } else if (error) {
    snprintf(survey->failure, sizeof(survey->failure), "does not load: %s", error);
  } else {
    survey_make(survey, subject);
  }
}

static void
start_job(Scheduler* self, Job* job)
{
  if (job->family && !self->spectrum.n_frames) {
    spectrum_init(&self->spectrum, ZIPPER_N_FRAMES - ZIPPER_N_DROPPED);
  }
  job->hearing.spectrum = &self->spectrum;
  if (self->options->keeps_sounds && job->hearing.sweep.n_ports == 1) {
    job->hearing.sounds = shared_new(sizeof(FindingSounds));
  }
  ++job->agenda->n_running;
  children_start(&self->children, do_job, job);
}

static void
end_survey(Scheduler* self, Agenda* agenda, const char* fault)
{
  const Measurement* const measurement = agenda->measurement;
  Survey* const survey = measurement->survey;
  if (*fault && survey->is_risking) {
    survey->is_risking = false;
    add_job(agenda, NULL, 0, 0);
    return;
  }

  if (!survey->failure[0]) {
    g_strlcpy(survey->failure, fault, sizeof(survey->failure));
  }
  survey->rule.is_whole = survey->rule.is_whole || survey->failure[0];
  ++self->n_done;

  for (size_t i = 0; i < agenda->families->len; ++i) {
    const GPtrArray* const family = agenda->families->pdata[i];
    if (survey->failure[0]) {
      for (size_t j = 0; j < family->len; ++j, ++self->n_done) {
        measurement->findings[((const Port*)family->pdata[j])->index] =
          finding_new(VERDICT_SKIPPED, "the plugin cannot be measured");
      }
    } else if (family->len >= SMALLEST_GROUP) {
      add_job(agenda, family, 0, family->len);
    } else {
      add_members(agenda, family);
    }
  }
}

static void
end_hearing(Scheduler* self, const Job* job, const char* fault)
{
  Measurement* const measurement = job->agenda->measurement;
  const Sweep* const sweep = &job->hearing.sweep;
  Finding* const finding = job->hearing.finding;
  if (sweep->n_ports > 1 && finding->verdict != VERDICT_UNHEARD) {
    *finding = finding_new(VERDICT_SKIPPED, "");
    add_members(job->agenda, job->family);
    return;
  }

  if (*fault && sweep->n_ports == 1) {
    snprintf(finding->reason, sizeof(finding->reason), "the plugin %s when it %s", fault,
             finding->verdict == VERDICT_WORSE ? "was smoothed" : "moved");
    finding->handling = HANDLING_WORSE;
    finding->is_fault = true;
  }
  if (isnan(finding->depth)) {
    shared_free(job->hearing.sounds, sizeof(FindingSounds));
  } else {
    measurement->sounds[sweep->ports[0]->index] = job->hearing.sounds;
  }
  for (size_t i = 0; i < sweep->n_ports; ++i, ++self->n_done) {
    measurement->findings[sweep->ports[i]->index] = *finding;
  }
}

static void
await_job(Scheduler* self)
{
  const ChildEnd end = children_wait(&self->children);
  Job* const job = end.job;
  --job->agenda->n_running;
  job->agenda->seconds += end.seconds;
  if (job->family) {
    end_hearing(self, job, end.fault);
  } else {
    end_survey(self, job->agenda, end.fault);
  }
  g_free(job);
}

static bool
has_job_to_start(const Scheduler* self, Agenda* agenda)
{
  const Job* const job = g_queue_peek_head(&agenda->jobs);
  return job && (!job->family || self->options->is_full || agenda->seconds < allowance_seconds);
}

/// Gives the controls that there was no time for the treatment of their family.
static void
agenda_finish(Scheduler* self, Agenda* agenda)
{
  Measurement* const measurement = agenda->measurement;
  for (Job* job = NULL; (job = g_queue_pop_head(&agenda->jobs)); g_free(job)) {
    const Finding inferred = family_infer(job->family, measurement->findings);
    for (size_t i = 0; i < job->hearing.sweep.n_ports; ++i, ++self->n_done) {
      measurement->findings[job->hearing.sweep.ports[i]->index] = inferred;
      ++measurement->n_unsampled;
    }
  }
  g_ptr_array_unref(agenda->families);
}

void
measure_plugins(Measurement* measurements,
                size_t count,
                const MeasureOptions* options,
                void (*on_done)(Measurement* measurement, void* data),
                void* data)
{
  Scheduler self = {.options = options};
  children_init(&self.children, g_get_num_processors(), options->timeout);
  Agenda* const agendas = g_new(Agenda, count);
  uint64_t n_steps = 0;
  for (size_t i = 0; i < count; ++i) {
    n_steps += agenda_init(&agendas[i], &measurements[i]);
  }

  Progress progress = progress_begin(n_steps);
  for (Agenda* first = agendas; first < agendas + count;) {
    for (Agenda* agenda = first; agenda < agendas + count; ++agenda) {
      while (self.children.n_running < self.children.capacity && has_job_to_start(&self, agenda)) {
        start_job(&self, g_queue_pop_head(&agenda->jobs));
      }
    }

    if (first->n_running || has_job_to_start(&self, first)) {
      await_job(&self);
      progress_update(&progress, self.n_done);
    } else {
      agenda_finish(&self, first);
      progress_end(&progress);
      if (on_done) {
        on_done(first->measurement, data);
      }
      ++first;
    }
  }

  g_free(agendas);
  spectrum_clear(&self.spectrum);
  children_clear(&self.children);
}

void
measurement_clear(Measurement* measurement)
{
  const uint32_t n_ports = measurement->sounds ? measurement->subject.plugin->n_ports : 0;
  for (uint32_t i = 0; i < n_ports; ++i) {
    shared_free(measurement->sounds[i], sizeof(FindingSounds));
  }
  g_free(measurement->sounds);
  shared_free(measurement->findings, n_ports * sizeof(Finding));
  shared_free(measurement->survey, sizeof(Survey));
  g_free(measurement->is_wanted);
  *measurement = (Measurement){.subject = measurement->subject};
}

RunRule
measure_run_rule(const MeasureSubject* subject)
{
  Measurement measurement = {*subject, .is_wanted = g_new0(bool, subject->plugin->n_ports)};
  measure_plugins(&measurement, 1, &(MeasureOptions){.timeout = MEASURE_DEFAULT_TIMEOUT}, NULL,
                  NULL);
  const RunRule rule = measurement.survey->rule;
  measurement_clear(&measurement);
  return rule;
}
