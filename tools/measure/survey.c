// SPDX-License-Identifier: ISC

/* Harm from slicing shows with every control held still: noise is played in whole blocks and in
   short runs, and the sounds are compared.

   In the subject's own state, and with its knobs off their ends, the waveform must stay the same.
   In states that are varied at random only the level must, since those turn on such things as
   modulation that is worked out once in each run. */

#include "measure/survey.h"

#include "measure/states.h"
#include "measure/take/take.h"
#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  N_EXACT_STATES = 2,
  N_SETTLING_BLOCKS = 8, ///< These are whole, since a plugin's own fade-in may count runs
  N_LONG_SETTLING_BLOCKS = 200,
  MAX_CUT_BLOCKS = 32,
  MIN_CUT_BLOCKS = 4,
  PORTS_PER_FRAME = 32, ///< A plugin with more gets fewer blocks of runs of one frame
};

static const double max_change = 1e-5; ///< −50 dB: 10 dB under what counts as harm
static const double max_stray_db = 1.5;

typedef struct {
  Survey* survey;
  const Subject* subject;
  size_t n_states;
  uint32_t n_settling; ///< Blocks
  float* changes[SURVEY_N_STATES];
  Sound* whole[SURVEY_N_STATES];
  Sound* again[SURVEY_N_STATES]; ///< A second take in whole blocks, once it has been needed
} Surveyor;

static uint32_t
count_blocks(const Surveyor* self, size_t state)
{
  return self->n_settling + (state < N_EXACT_STATES ? MAX_CUT_BLOCKS : MAX_CUT_BLOCKS / 4);
}

static Sound*
play(const Surveyor* self, size_t state, Cuts cuts)
{
  return take_play(&(Take){.subject = self->subject,
                           .changes = self->changes[state],
                           .signal = state < N_EXACT_STATES ? SIGNAL_NOISE : SIGNAL_LOUD_NOISE,
                           .n_frames = count_blocks(self, state) * ZIPPER_BLOCK,
                           .block = ZIPPER_BLOCK,
                           .cuts = cuts});
}

static const Sound*
play_again(Surveyor* self, size_t state)
{
  self->again[state] = self->again[state] ? self->again[state] : play(self, state, (Cuts){0});
  return self->again[state];
}

/// A random plugin differs from itself, and only a clearly greater difference is the runs' doing.
static bool
keeps_sound(Surveyor* self, size_t state, uint32_t length, Pattern pattern)
{
  const uint32_t n_blocks = count_blocks(self, state);
  const uint32_t affordable =
    MAX_CUT_BLOCKS * PORTS_PER_FRAME * length / MAX(self->subject->plugin->n_ports, 1);
  const uint32_t n_cut = CLAMP(affordable, MIN_CUT_BLOCKS, n_blocks - self->n_settling);
  const Sound* const whole = self->whole[state];
  g_autofree Sound* cut =
    play(self, state, (Cuts){length, pattern, (n_blocks - n_cut) * ZIPPER_BLOCK});

  if (state >= N_EXACT_STATES) {
    const double stray_db = sound_stray(cut, whole);
    return stray_db <= max_stray_db ||
           stray_db <= max_stray_db + 2.0 * sound_stray(play_again(self, state), whole);
  }

  const double allowed = max_change * n_cut / n_blocks;
  const double change = sound_difference(cut, whole);
  return change <= allowed ||
         (sound_keeps_level(cut, whole, 2.0) &&
          change <= allowed + 2.0 * sound_difference(play_again(self, state), whole));
}

/// Whether runs of 2^`power` frames, in a pattern, leave the sound alone in every state.
static bool
tolerates(Surveyor* self, uint32_t power, Pattern pattern)
{
  Attempt* const attempt = &self->survey->runs[power][pattern];
  if (*attempt == ATTEMPT_NOT_MADE) {
    *attempt = ATTEMPT_FAILED;
    const size_t n_states = pattern < PATTERN_SHIFTED ? self->n_states : N_EXACT_STATES;
    bool ok = true;
    for (size_t state = 0; ok && state < n_states; ++state) {
      ok = self->survey->states[state] != ATTEMPT_PASSED ||
           keeps_sound(self, state, 1U << power, pattern);
    }
    *attempt = ok ? ATTEMPT_PASSED : ATTEMPT_FAILED;
  }
  return *attempt == ATTEMPT_PASSED;
}

/// Harm that comes only when a cut meets an event of the plugin's own is easily missed by luck.
static bool
tolerates_every_shift(Surveyor* self, uint32_t power)
{
  const uint32_t end = MIN(PATTERN_SHIFTED + (1U << power) - 1, SURVEY_N_PATTERNS);
  for (uint32_t pattern = PATTERN_SHIFTED; pattern < end; ++pattern) {
    if (!tolerates(self, power, (Pattern)pattern)) {
      return false;
    }
  }
  return true;
}

/** A plugin with one pole for each run may take seconds to fade in, and short runs only hasten
   that.

    Even the longest of them do, which tells it from harm that a later take might miss by luck. */
static bool
tolerates_once_settled(Surveyor* self, uint32_t power)
{
  Attempt* const attempt = &self->survey->long_settling;
  bool ok = *attempt != ATTEMPT_FAILED && !tolerates(self, SURVEY_N_LENGTHS - 2, PATTERN_EVEN);
  *attempt = ATTEMPT_FAILED;
  for (size_t state = 0; ok && state < self->n_states; ++state) {
    if (self->survey->states[state] == ATTEMPT_PASSED) {
      Surveyor settled = {self->survey, self->subject, .n_settling = N_LONG_SETTLING_BLOCKS};
      settled.changes[state] = self->changes[state];
      settled.whole[state] = play(&settled, state, (Cuts){0});
      ok = keeps_sound(&settled, state, 1U << power, PATTERN_EVEN) &&
           keeps_sound(&settled, state, 1U << power, PATTERN_ANY);
      g_free(settled.whole[state]);
      g_free(settled.again[state]);
    }
  }
  return ok;
}

static RunRule
find_rule(Surveyor* self, uint32_t declared_shortest)
{
  const uint32_t least = declared_shortest > 1 ? g_bit_storage(declared_shortest - 1) : 0;
  if (least < SURVEY_N_LENGTHS &&
      ((tolerates(self, least, PATTERN_EVEN) && tolerates(self, least, PATTERN_ANY)) ||
       tolerates_once_settled(self, least))) {
    return (RunRule){.shortest = 1U << least};
  }

  // The engine may use any length above the shortest, so all of those must pass.
  uint32_t power = SURVEY_N_LENGTHS;
  while (power > least && tolerates(self, power - 1, PATTERN_EVEN)) {
    --power;
  }
  for (; power < SURVEY_N_LENGTHS - 1; ++power) {
    if (tolerates(self, power, PATTERN_ANY) && tolerates_every_shift(self, power)) {
      return (RunRule){.shortest = 1U << power};
    }
    if (!tolerates(self, power, PATTERN_ANY) && !tolerates(self, power, PATTERN_SHIFTED) &&
        tolerates(self, power, PATTERN_MULTIPLES)) {
      return (RunRule){.shortest = 1U << power, .multiple = 1U << power};
    }
  }
  return (RunRule){.is_whole = true};
}

/// Plays a state in whole blocks. One that is silent or not finite can show no harm.
static bool
play_whole(Surveyor* self, size_t state)
{
  Attempt* const attempt = &self->survey->states[state];
  if (*attempt != ATTEMPT_FAILED || !state) {
    *attempt = ATTEMPT_FAILED;
    if (state) {
      self->changes[state] = state < N_EXACT_STATES
                               ? state_off_ends(self->subject)
                               : state_varied(self->subject, (uint32_t)state - N_EXACT_STATES);
    }
    self->whole[state] = !state || self->changes[state] ? play(self, state, (Cuts){0}) : NULL;
    const double power = self->whole[state] ? self->whole[state]->power : 0.0;
    *attempt = isfinite(power) && power > 1e-12 ? ATTEMPT_PASSED : ATTEMPT_FAILED;
  }
  return *attempt == ATTEMPT_PASSED;
}

/// If it does not, the last thing that the host or the plugin reported becomes the failure.
static bool
starts(Survey* survey, const Subject* subject)
{
  const Plugin* const plugin = subject->plugin;
  char* log = NULL;
  size_t size = 0;
  FILE* const stream = open_memstream(&log, &size);
  report_to(stream);
  const Instance* const instance = subject_instantiate(subject, subject->conditions.block);
  report_to(NULL);

  if (stream && !fclose(stream) && !instance) {
    const char* const uri = g_strrstr(log, plugin->uri);
    const char* const words = uri ? uri + strlen(plugin->uri) : "does not start";
    g_strlcpy(survey->failure, words, sizeof(survey->failure));
    g_strstrip(survey->failure);
  }
  free(log);

  for (uint32_t i = 0; instance && i < plugin->n_total; ++i) {
    const float set = subject->settings ? subject->settings->values[i] : NAN;
    subject->values[i] = i < plugin->n_ports ? instance->controls[i]
                         : isnan(set)
                           ? port_range(&plugin->ports[i], subject->conditions.rate).initial
                           : set;
  }

  // It is not freed, since some plugins crash if that comes before they have been activated.
  return instance;
}

static void
survey_runs(Surveyor* self)
{
  Survey* const survey = self->survey;
  bool is_heard = play_whole(self, 0);
  const Sound* const first = self->whole[0];
  const Sound* const second = play_again(self, 0);
  survey->load = fmin(first->load, second->load);
  survey->rule = plugin_run_rule(self->subject->plugin);
  if (!isfinite(first->power) && !isfinite(second->power)) {
    g_strlcpy(survey->failure, "gives NaN or infinity", sizeof(survey->failure));
    return;
  }

  survey->is_random = sound_difference(second, first) > 0.0;
  survey->is_erratic = survey->is_random && !sound_keeps_level(second, first, 4.0);
  if (survey->is_erratic || survey->rule.is_whole) {
    return;
  }

  survey->is_risking = true;
  for (size_t state = 1; state < self->n_states; ++state) {
    is_heard = play_whole(self, state) || is_heard;
  }
  survey->is_silent = !is_heard;
  if (is_heard) {
    survey->rule = run_rule_merge(survey->rule, find_rule(self, survey->rule.shortest));
  }
}

void
survey_make(Survey* survey, const Subject* subject, bool tries_more_states)
{
  Surveyor self = {survey, subject,
                   .n_states = tries_more_states ? SURVEY_N_STATES : N_EXACT_STATES,
                   .n_settling = N_SETTLING_BLOCKS};
  survey->is_risking = false;
  if (starts(survey, subject)) {
    survey_runs(&self);
  }
  for (size_t state = 0; state < SURVEY_N_STATES; ++state) {
    g_free(self.changes[state]);
    g_free(self.whole[state]);
    g_free(self.again[state]);
  }
}

RunRule
survey_rule(const Survey* survey)
{
  const bool is_unknown = survey->failure[0] || survey->is_silent || survey->is_erratic;
  return run_rule_merge(survey->rule, (RunRule){.is_whole = is_unknown});
}

char*
survey_describe(const Survey* survey)
{
  const RunRule rule = survey_rule(survey);
  GString* const text = g_string_new(survey->is_random ? "It is not repeatable. " : "");
  if (survey->is_silent) {
    g_string_append(text, "It is silent, so it is not sliced: no harm from that could show.");
  } else if (rule.is_whole) {
    g_string_append(text, "It cannot be sliced.");
  } else {
    g_string_append_printf(text, "Its shortest run is %u frame%s%s.", MAX(rule.shortest, 1),
                           rule.shortest > 1 ? "s" : "",
                           rule.multiple > 1 ? ", and others must be multiples of that" : "");
  }
  return g_string_free(text, false);
}
