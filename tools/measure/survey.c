// SPDX-License-Identifier: ISC

/* Harm from slicing shows with every control held still: noise is played in whole blocks and in
   short runs, and the sounds are compared. */

#include "measure/survey.h"

#include "measure/garbage.h"
#include "measure/sweep.h"
#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  N_BLOCKS = 40,
  N_SETTLING_BLOCKS = 8, ///< These are whole, since a plugin's own fade-in may count runs
};

typedef enum {
  PATTERN_EVEN,      ///< Every run has the one length
  PATTERN_MULTIPLES, ///< Runs are assorted multiples of it
  PATTERN_ANY,       ///< Runs have assorted lengths from it upwards
  PATTERN_SHIFTED,   ///< Even, but a block's first run is 1 longer; each later pattern adds 1 more
} Pattern;

static const double max_change = 1e-5;     ///< −50 dB: 10 dB under what counts as harm
static const double max_cut_seconds = 0.1; ///< Of processor time in short runs, in one take

typedef struct {
  Survey* survey;
  const MeasureSubject* subject;
  Sound whole[SURVEY_N_STATES];
  double own_change[SURVEY_N_STATES]; ///< From one take in whole blocks to the next; NaN if unknown
  Sound other;
} Surveyor;

/** Makes the second state: controls that are at an end of their range are moved in from it.

    A mix, depth or feedback of 0 hides a part of the plugin. Returns whether any moved. */
static bool
leave_ends(Instance* instance)
{
  const Plugin* const plugin = instance->plugin;
  bool has_moved = false;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    float* const value = &instance->controls[port->index];
    const PortRange range = port_range(port, ZIPPER_RATE);
    if (port_is_smoothable(port) && (*value <= range.minimum) != (*value >= range.maximum)) {
      *value = sweep_value(port, *value <= range.minimum ? 0.25 : 0.75);
      has_moved = true;
    }
  }
  return has_moved;
}

static uint32_t
next_run(uint32_t length, Pattern pattern, uint32_t count, uint32_t n_left)
{
  static const uint32_t extras[] = {1, 0, 2, 6, 0, 3, 12, 4, 1, 30, 5};
  const uint32_t step = pattern == PATTERN_MULTIPLES ? length : pattern == PATTERN_ANY;
  const bool is_shifted = pattern >= PATTERN_SHIFTED && n_left == ZIPPER_BLOCK;
  const uint32_t n_frames = length + step * extras[count % G_N_ELEMENTS(extras)] +
                            (is_shifted ? pattern - PATTERN_SHIFTED + 1 : 0);
  return n_frames + length > n_left ? n_left : n_frames;
}

/// Returns the share of the blocks that were cut, or 0 if there is no such state.
static double
play(const Surveyor* self, size_t state, uint32_t length, Pattern pattern, Sound* sound)
{
  Take take;
  take_begin(&take, self->subject, SIGNAL_NOISE, sound);
  const bool has_state = !state || leave_ends(take.instance);

  double cut_seconds = 0.0;
  uint32_t n_cut = 0;
  for (uint32_t block = 0, count = 0; has_state && block < N_BLOCKS; ++block) {
    const bool is_cut = block >= N_SETTLING_BLOCKS && cut_seconds < max_cut_seconds;
    take_open_block(&take);
    while (take.n_left) {
      const uint32_t n = is_cut ? next_run(length, pattern, count++, take.n_left) : take.n_left;
      soil_stack(n < ZIPPER_BLOCK);
      take_run(&take, n);
    }
    n_cut += is_cut;
    cut_seconds += is_cut ? take.block_load * ZIPPER_BLOCK / ZIPPER_RATE : 0.0;
  }
  take_end(&take);
  return (double)n_cut / N_BLOCKS;
}

static bool
keeps_sound(Surveyor* self, size_t state, uint32_t length, Pattern pattern)
{
  const Sound* const whole = &self->whole[state];
  const double allowed = max_change * play(self, state, length, pattern, &self->other);
  const double change = sound_difference(&self->other, whole);
  if (change <= allowed || !sound_keeps_level(&self->other, whole, 2.0)) {
    return change <= allowed;
  }

  // A random plugin differs from itself, and only a clearly greater difference is the runs' doing.
  if (isnan(self->own_change[state])) {
    play(self, state, ZIPPER_BLOCK, PATTERN_EVEN, &self->other);
    self->own_change[state] = sound_difference(&self->other, whole);
  }
  return change <= allowed + 2.0 * self->own_change[state];
}

/// Whether runs of 2^`power` frames, in a pattern, leave the sound alone in every state.
static bool
bears(Surveyor* self, uint32_t power, Pattern pattern)
{
  Attempt* const attempt = &self->survey->runs[power][pattern];
  if (*attempt == ATTEMPT_NOT_MADE) {
    *attempt = ATTEMPT_FAILED;
    bool ok = true;
    for (size_t state = 0; ok && state < SURVEY_N_STATES; ++state) {
      ok = self->survey->states[state] != ATTEMPT_PASSED ||
           keeps_sound(self, state, 1U << power, pattern);
    }
    *attempt = ok ? ATTEMPT_PASSED : ATTEMPT_FAILED;
  }
  return *attempt == ATTEMPT_PASSED;
}

/// Harm that comes only when a cut meets an event of the plugin's own is easily missed by luck.
static bool
bears_every_shift(Surveyor* self, uint32_t power)
{
  const uint32_t end = MIN(PATTERN_SHIFTED + (1U << power) - 1, SURVEY_N_PATTERNS);
  for (uint32_t pattern = PATTERN_SHIFTED; pattern < end; ++pattern) {
    if (!bears(self, power, (Pattern)pattern)) {
      return false;
    }
  }
  return true;
}

static RunRule
find_rule(Surveyor* self, uint32_t declared_shortest)
{
  const uint32_t least = declared_shortest > 1 ? g_bit_storage(declared_shortest - 1) : 0;
  if (least < SURVEY_N_LENGTHS && bears(self, least, PATTERN_EVEN) &&
      bears(self, least, PATTERN_ANY)) {
    return (RunRule){.shortest = 1U << least};
  }

  // A twin may use any length above the shortest, so all of those must pass.
  uint32_t power = SURVEY_N_LENGTHS;
  while (power > least && bears(self, power - 1, PATTERN_EVEN)) {
    --power;
  }
  for (; power < SURVEY_N_LENGTHS - 1; ++power) {
    if (bears(self, power, PATTERN_ANY) && bears_every_shift(self, power)) {
      return (RunRule){.shortest = 1U << power};
    }
    if (!bears(self, power, PATTERN_ANY) && !bears(self, power, PATTERN_SHIFTED) &&
        bears(self, power, PATTERN_MULTIPLES)) {
      return (RunRule){.shortest = 1U << power, .multiple = 1U << power};
    }
  }
  return (RunRule){.is_whole = true};
}

/// Plays a state in whole blocks. One that is silent or not finite can show no harm.
static void
play_whole(Surveyor* self, size_t state)
{
  Attempt* const attempt = &self->survey->states[state];
  self->own_change[state] = (double)NAN;
  if (*attempt != ATTEMPT_FAILED) {
    *attempt = ATTEMPT_FAILED;
    play(self, state, ZIPPER_BLOCK, PATTERN_EVEN, &self->whole[state]);
    *attempt = isnormal(self->whole[state].power) ? ATTEMPT_PASSED : ATTEMPT_FAILED;
  }
}

/// If it does not, the last thing that the host or the plugin reported becomes the failure.
static bool
starts(Survey* survey, const MeasureSubject* subject)
{
  char* log = NULL;
  size_t size = 0;
  FILE* const stream = open_memstream(&log, &size);
  report_to(stream);
  Instance* const instance = subject_instantiate(subject);
  report_to(NULL);

  if (stream && !fclose(stream) && !instance) {
    const char* const uri = g_strrstr(log, subject->plugin->uri);
    const char* const words = uri ? uri + strlen(subject->plugin->uri) : "does not start";
    g_strlcpy(survey->failure, words, sizeof(survey->failure));
    g_strstrip(survey->failure);
  }
  free(log);

  // It is not freed, since some plugins crash if that comes before they have been activated.
  return instance;
}

void
survey_make(Survey* survey, const MeasureSubject* subject)
{
  Surveyor* const self = g_new0(Surveyor, 1);
  self->survey = survey;
  self->subject = subject;

  survey->is_risking = false;
  if (!starts(survey, subject)) {
    g_free(self);
    return;
  }

  play_whole(self, 0);
  survey->load = fmax(survey->load, self->whole[0].load);
  survey->rule = plugin_run_rule(subject->plugin);
  if (!isfinite(self->whole[0].power)) {
    g_strlcpy(survey->failure, "gives NaN or infinity", sizeof(survey->failure));
  } else if (!survey->rule.is_whole) {
    survey->is_risking = true;
    play_whole(self, 1);
    survey->rule = run_rule_merge(survey->rule, find_rule(self, survey->rule.shortest));
  }
  g_free(self);
}

char*
survey_describe_runs(const Survey* survey)
{
  const RunRule rule = survey->rule;
  if (rule.is_whole) {
    return g_strdup("It cannot be sliced, so a control gets one value for each block.");
  }
  if (rule.shortest > 1) {
    return g_strdup_printf("Its shortest run is %u frames%s.", rule.shortest,
                           rule.multiple > 1 ? ", and others must be multiples of that" : "");
  }
  return g_strdup(survey->states[0] == ATTEMPT_PASSED || survey->states[1] == ATTEMPT_PASSED
                    ? "Its shortest run is 1 frame."
                    : "It is silent, so no harm from short runs could show.");
}
