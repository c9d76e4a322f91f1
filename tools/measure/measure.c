// SPDX-License-Identifier: ISC

// Each plugin has a queue of jobs, and a free core takes the first job of the first plugin.

#include "measure/measure.h"

#include "measure/children.h"
#include "measure/family.h"
#include "measure/judge/judge.h"
#include "measure/judge/wake.h"
#include "support/progress.h"

#include <glib.h>

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* A take's cost grows with the plugin's ports, so a large plugin has only some of its knobs
   measured, and half as many switches. Their number comes from no clock, so that a plan is the same
   on every machine. */
enum {
  SAMPLE_TIMES_PORTS = 2048,
  LEAST_SAMPLE = 16,
};

typedef enum {
  JOB_SURVEY,
  JOB_SCREENING, ///< Hears the first control of each family, so that the sample has those that act
  JOB_CONTROL,
} JobKind;

/// The work on one plugin.
typedef struct {
  Measurement* measurement;
  GPtrArray* families;
  bool* is_heard; ///< By index, in shared memory, from the screening
  GQueue jobs;    ///< Those that wait
  size_t n_running;
  GPtrArray* unsampled; ///< Pairs of a port and its family
} Batch;

typedef struct {
  JobKind kind;
  Batch* batch;
  Trial trial;
} Job;

typedef struct {
  const MeasureOptions* options;
  Children children;
  Transforms transforms; ///< Made when they are first needed
  uint64_t n_done;       ///< Surveys and controls
} Scheduler;

static void
add_job(Scheduler* self, Batch* batch, JobKind kind, const Port* port)
{
  Measurement* const measurement = batch->measurement;
  Job* const job = g_new(Job, 1);
  *job = (Job){kind,
               batch,
               {.subject = &measurement->subject,
                .port = port,
                .rule = survey_rule(measurement->survey),
                .transforms = &self->transforms,
                .is_thorough = self->options->is_thorough,
                .may_wake = !measurement->keeps_state && !measurement->survey->is_random,
                .finding = port ? &measurement->findings[port->index] : NULL}};
  g_queue_push_tail(&batch->jobs, job);
}

/// Returns why a port is not measured, or else what stands for a switch that is not heard.
static char*
why_skipped(const Plugin* plugin, const Port* port, double rate, bool* is_measured)
{
  const PortRange range = port_range(port, rate);
  const bool has_kind = port_is_smoothable(port) || port_is_switch(port);
  *is_measured = has_kind && plugin_count_outputs(plugin) && range.minimum < range.maximum;
  if (!port_is_smoothable(port)) {
    return g_strdup_printf("it is %s%s", port_why_unsmoothed(port),
                           *is_measured ? ", and is not heard" : "");
  }
  return g_strdup(*is_measured                   ? ""
                  : plugin_count_outputs(plugin) ? "it has no range"
                                                 : "the plugin has no audio or CV output");
}

/// Returns the number of steps that it adds to the progress bar.
static size_t
batch_init(Scheduler* self, Batch* batch, Measurement* measurement)
{
  const Plugin* const plugin = measurement->subject.plugin;
  const Conditions asked = self->options->conditions;
  measurement->subject.conditions =
    (Conditions){asked.rate, asked.block ? asked.block : usual_block(asked.rate)};
  measurement->subject.values = shared_new(plugin->n_total * sizeof(float));
  measurement->survey = shared_new(sizeof(Survey));
  measurement->findings = shared_new(plugin->n_total * sizeof(Finding));
  measurement->sounds = g_new0(FindingSounds, plugin->n_total + 1);

  g_autoptr(GPtrArray) ports = g_ptr_array_new();
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    bool is_measured = false;
    g_autofree char* reason =
      why_skipped(plugin, port, self->options->conditions.rate, &is_measured);
    measurement->findings[port->index] = finding_new(port, VERDICT_SKIPPED, reason);
    if (is_measured && measurement->is_wanted[port->index]) {
      g_ptr_array_add(ports, (void*)port);
    }
  }

  *batch = (Batch){measurement, families_new(ports), shared_new(plugin->n_total * sizeof(bool)),
                   .unsampled = g_ptr_array_new()};
  add_job(self, batch, JOB_SURVEY, NULL);
  return 1 + ports->len;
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

static void
screen(const Batch* batch, Trial trial)
{
  for (size_t i = 0; i < batch->families->len; ++i) {
    trial.port = ((const GPtrArray*)batch->families->pdata[i])->pdata[0];
    Finding finding = finding_new(trial.port, VERDICT_SKIPPED, "");
    trial.finding = &finding;
    batch->is_heard[trial.port->index] = hear_step(&trial) >= LEAST_HEARD;
  }
}

/// Runs in a child.
static void
do_job(void* data)
{
  const Job* const job = data;
  const Measurement* const measurement = job->batch->measurement;
  const char* const error = load_library(measurement->subject.plugin);
  g_autofree float* changes = subject_new_changes(&measurement->subject);
  Trial trial = job->trial;
  trial.changes = changes;

  Survey* const survey = measurement->survey;
  if (job->kind == JOB_CONTROL) {
    (port_is_switch(trial.port) ? judge_switch : judge_knob)(&trial);
  } else if (job->kind == JOB_SCREENING) {
    screen(job->batch, trial);
  } else if (error) {
    snprintf(survey->failure, sizeof(survey->failure), "does not load: %s", error);
    survey->is_unloadable = true;
  } else {
    survey_make(survey, &measurement->subject, !measurement->keeps_state);
  }
}

/// A switch's take is the longest.
static size_t
kept_size(const Measurement* measurement)
{
  const Conditions conditions = measurement->subject.conditions;
  return sound_size((uint32_t)(2.5 * conditions.rate) + 16 * conditions.block);
}

static void
start_job(Scheduler* self, Job* job)
{
  if (job->kind == JOB_CONTROL && !self->transforms.whole.n_frames) {
    transforms_init(&self->transforms, self->options->conditions.rate);
  }
  for (size_t i = 0; job->kind == JOB_CONTROL && self->options->keeps_sounds && i < 2; ++i) {
    job->trial.sounds[i] = shared_new(kept_size(job->batch->measurement));
  }
  ++job->batch->n_running;
  children_start(&self->children, do_job, job);
}

static size_t
sample_size(const Scheduler* self, const Plugin* plugin, bool of_switches)
{
  const size_t n_knobs = MAX(SAMPLE_TIMES_PORTS / MAX(plugin->n_ports, 1), LEAST_SAMPLE);
  return self->options->is_full ? SIZE_MAX : of_switches ? n_knobs / 2 : n_knobs;
}

static bool
needs_sampling(const Scheduler* self, const Batch* batch)
{
  size_t counts[2] = {0, 0};
  for (size_t i = 0; i < batch->families->len; ++i) {
    const GPtrArray* const family = batch->families->pdata[i];
    ++counts[port_is_switch(family->pdata[0])];
  }
  const Plugin* const plugin = batch->measurement->subject.plugin;
  return counts[0] > sample_size(self, plugin, false) ||
         counts[1] > sample_size(self, plugin, true);
}

/// Takes the families' first members, those that are heard before the rest; then their second ones.
static void
add_controls(Scheduler* self, Batch* batch)
{
  const Plugin* const plugin = batch->measurement->subject.plugin;
  size_t counts[2] = {0, 0};
  for (size_t round = 0; round <= plugin->n_total; ++round) {
    const size_t rank = round ? round - 1 : 0;
    for (size_t i = 0; i < batch->families->len; ++i) {
      GPtrArray* const family = batch->families->pdata[i];
      const Port* const port = rank < family->len ? family->pdata[rank] : NULL;
      if (!port || (!rank && batch->is_heard[port->index] == (round > 0))) {
        continue;
      }

      const bool is_switch = port_is_switch(port);
      if (counts[is_switch]++ < sample_size(self, plugin, is_switch)) {
        add_job(self, batch, JOB_CONTROL, port);
      } else {
        g_ptr_array_add(batch->unsampled, (void*)port);
        g_ptr_array_add(batch->unsampled, family);
      }
    }
  }
}

static void
keep_printed(Measurement* measurement, ChildEnd* end)
{
  if (!measurement->printed && *g_strstrip(end->printed)) {
    measurement->printed = g_steal_pointer(&end->printed);
  }
}

static void
end_survey(Scheduler* self, Batch* batch, ChildEnd* end)
{
  Measurement* const measurement = batch->measurement;
  Survey* const survey = measurement->survey;
  if (*end->fault && survey->is_risking) {
    add_job(self, batch, JOB_SURVEY, NULL);
    return;
  }

  ++self->n_done;
  if (!survey->failure[0]) {
    g_strlcpy(survey->failure, end->fault, sizeof(survey->failure));
  }
  if (!survey->failure[0] && !survey->is_erratic) {
    needs_sampling(self, batch) ? add_job(self, batch, JOB_SCREENING, NULL)
                                : add_controls(self, batch);
    return;
  }

  keep_printed(measurement, end);
  for (size_t i = 0; i < batch->families->len; ++i) {
    const GPtrArray* const family = batch->families->pdata[i];
    for (size_t j = 0; j < family->len; ++j, ++self->n_done) {
      const Port* const port = family->pdata[j];
      measurement->findings[port->index] = finding_new(
        port, VERDICT_SKIPPED,
        survey->is_erratic ? "the plugin is not repeatable" : "the plugin cannot be measured");
    }
  }
}

static void
end_control(Scheduler* self, const Job* job, ChildEnd* end)
{
  Measurement* const measurement = job->batch->measurement;
  const Port* const port = job->trial.port;
  Finding* const finding = job->trial.finding;
  if (*end->fault && finding->stage == STAGE_WAKING) {
    *finding = finding_new(port, port_is_switch(port) ? VERDICT_SKIPPED : VERDICT_UNHEARD,
                           "it does nothing in this state, and the plugin fails in another");
  } else if (*end->fault) {
    const bool is_smoothed = finding->stage == STAGE_SMOOTHING;
    g_autofree char* reason =
      g_strdup_printf("the plugin %s when it %s to %g", end->fault,
                      is_smoothed ? "was smoothed" : "moved", (double)finding->value);
    finding_conclude(finding, is_smoothed ? VERDICT_WORSE : VERDICT_SKIPPED, HANDLING_WORSE,
                     reason);
    finding->is_fault = true;
  }
  if (finding->is_fault) {
    keep_printed(measurement, end);
  }

  Sound* const* const sounds = job->trial.sounds;
  if (sounds[1] && sounds[1]->n_frames) {
    measurement->sounds[port->index] = (FindingSounds){sounds[0], sounds[1]};
  } else {
    shared_free(sounds[0], kept_size(measurement));
    shared_free(sounds[1], kept_size(measurement));
  }
  ++self->n_done;
}

static void
await_job(Scheduler* self)
{
  ChildEnd end = children_wait(&self->children);
  Job* const job = end.job;
  --job->batch->n_running;
  if (job->kind == JOB_CONTROL) {
    end_control(self, job, &end);
  } else if (job->kind == JOB_SCREENING) {
    add_controls(self, job->batch);
  } else {
    end_survey(self, job->batch, &end);
  }
  g_free(end.printed);
  g_free(job);
}

/// Gives the controls that were not sampled the treatment of their family.
static void
batch_finish(Scheduler* self, Batch* batch)
{
  Measurement* const measurement = batch->measurement;
  for (size_t i = 0; i < batch->unsampled->len; i += 2, ++self->n_done) {
    const Port* const port = batch->unsampled->pdata[i];
    measurement->findings[port->index] =
      family_infer(batch->unsampled->pdata[i + 1], measurement->findings);
    ++measurement->n_unsampled;
  }
  g_ptr_array_unref(batch->unsampled);
  g_ptr_array_unref(batch->families);
  shared_free(batch->is_heard, measurement->subject.plugin->n_total * sizeof(bool));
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
  Batch* const batches = g_new(Batch, count);
  uint64_t n_steps = 0;
  for (size_t i = 0; i < count; ++i) {
    n_steps += batch_init(&self, &batches[i], &measurements[i]);
  }

  Progress progress = progress_begin(n_steps);
  for (Batch* first = batches; first < batches + count;) {
    for (Batch* batch = first; batch < batches + count; ++batch) {
      while (self.children.n_running < self.children.capacity && batch->jobs.length) {
        start_job(&self, g_queue_pop_head(&batch->jobs));
      }
    }

    if (first->n_running || first->jobs.length) {
      await_job(&self);
      progress_update(&progress, self.n_done);
    } else {
      batch_finish(&self, first);
      progress_end(&progress);
      if (on_done) {
        on_done(first->measurement, data);
      }
      ++first;
    }
  }

  g_free(batches);
  transforms_clear(&self.transforms);
  children_clear(&self.children);
}

void
measurement_clear(Measurement* measurement)
{
  const uint32_t n_total = measurement->sounds ? measurement->subject.plugin->n_total : 0;
  for (uint32_t i = 0; i < n_total; ++i) {
    shared_free(measurement->sounds[i].before, kept_size(measurement));
    shared_free(measurement->sounds[i].after, kept_size(measurement));
  }
  g_free(measurement->sounds);
  g_free(measurement->printed);
  shared_free(measurement->findings, n_total * sizeof(Finding));
  shared_free(measurement->survey, sizeof(Survey));
  shared_free(measurement->subject.values, n_total * sizeof(float));
  g_free(measurement->is_wanted);
  measurement->subject.values = NULL;
  *measurement = (Measurement){.subject = measurement->subject};
}
