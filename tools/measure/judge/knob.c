// SPDX-License-Identifier: ISC

#include "measure/judge/judge.h"

#include "measure/judge/harm.h"
#include "measure/judge/probe.h"
#include "measure/judge/slices.h"
#include "measure/judge/wake.h"

#include <glib.h>

#include <math.h>
#include <string.h>

enum {
  FOLLOWING_SLICE = 16, ///< For a control that glides only so that short runs do not harm it
};

static const double margin_db = FINDING_MARGIN_DB;
static const double least_gain_db = 6.0; ///< Less is not worth being late for
static const double plain_db = -60.0;    ///< Over this, the usual probe shows the zipper well
static const double faint_db = -80.0;    ///< Under this, another probe's finding is of no weight
static const double hiding_db = -40.0;   ///< A higher floor hides a plain gain's zipper
static const double rounding_db = -120.0;

static void
note_figures(Finding* finding, const Reading* reading, Outcome outcome)
{
  finding->probe = reading->probe;
  finding->before_db = reading->before_db;
  finding->floor_db = reading->floor_db;
  finding->after_db = outcome.after_db;
}

static void
note_worst(Finding* finding, const Reading* reading)
{
  if (reading_is_noisy(reading, reading->before_db) && !(reading->before_db <= finding->worst_db)) {
    finding->worst_db = reading->before_db;
    finding->worst_probe = reading->probe;
  }
}

static bool
adds_noise(const Reading* reading, Outcome outcome)
{
  return outcome.after_db >
         fmax(fmax(reading->before_db, reading->floor_db) + margin_db - 0.5, rounding_db);
}

static void
conclude_worse(Finding* finding, const Reading* reading, Outcome outcome)
{
  note_figures(finding, reading, outcome);
  finding_conclude(finding, VERDICT_WORSE, HANDLING_WORSE,
                   isinf(outcome.after_db) ? "smoothing changes the level"
                                           : "smoothing adds noise");
}

/// Gives a control that shows no figure the default slice, in case it zippers in another state.
static Outcome
conclude_unheard(const Trial* trial, const Reading* reading, const char* reason)
{
  Probe probe = reading->probe;
  probe.is_long = false;
  const uint32_t slice = slices_shortest(trial, SLICE_DEFAULT_SIZE);
  g_autofree Sound* sound = probe_play(trial, probe, slice);
  const bool may_help = slice < trial->subject->conditions.block;
  finding_conclude(trial->finding, VERDICT_UNHEARD, may_help ? HANDLING_SMOOTHED : HANDLING_NO_GAIN,
                   reason);
  return (Outcome){slice, (double)NAN, sound->load};
}

static const char*
why_still_noisy(const Trial* trial, const Reading* reading, Outcome outcome)
{
  const uint32_t shortest = slices_shortest(trial, 1);
  if (!reading_is_noisy(reading, outcome.after_db) || outcome.slice > shortest || shortest == 1) {
    return "";
  }
  return shortest <= trial->rule.shortest ? "shorter slices change the sound"
                                          : "it has too many ports for shorter slices";
}

/// Concludes from what smoothing makes of a reading that is noisy.
static void
conclude_noisy(const Trial* trial, const Reading* reading, Outcome outcome)
{
  Finding* const finding = trial->finding;
  note_figures(finding, reading, outcome);
  if (trial->rule.is_whole) {
    finding_conclude(finding, VERDICT_ZIPPERS, HANDLING_NO_GAIN,
                     "it cannot be cured, since the plugin cannot be sliced");
  } else if (adds_noise(reading, outcome)) {
    conclude_worse(finding, reading, outcome);
  } else if (reading->before_db - outcome.after_db <
             fmin(least_gain_db, reading->before_db - reading->floor_db - 1.0)) {
    finding_conclude(finding, VERDICT_ZIPPERS, HANDLING_NO_GAIN,
                     "it cannot be cured: smoothing does not help");
  } else {
    finding_conclude(finding, VERDICT_ZIPPERS, HANDLING_SMOOTHED,
                     why_still_noisy(trial, reading, outcome));
  }
}

static Outcome
conclude_quiet(const Trial* trial, const Reading* reading)
{
  const Outcome whole = {trial->subject->conditions.block, reading->before_db, reading->load};
  if (isnan(reading->before_db)) {
    return conclude_unheard(trial, reading, "the sound dies away too soon");
  }

  note_figures(trial->finding, reading, whole);
  if (reading->floor_db > hiding_db) {
    return conclude_unheard(trial, reading, "the plugin's own noise hides it");
  }
  finding_conclude(trial->finding, VERDICT_SMOOTH, HANDLING_NO_GAIN, "");
  return whole;
}

/// Judges the usual probe, unless another shows much more. Sets `reading` to the one that it took.
static Outcome
judge_noise(const Trial* trial, Reading* reading)
{
  Finding* const finding = trial->finding;
  const Reading narrow = probe_narrow(trial, *reading);
  note_worst(finding, &narrow);

  Outcome outcome = {0};
  if (reading_is_noisy(reading, reading->before_db)) {
    outcome = slices_search(trial, reading);

    // Where a wide sweep gets noisier, the glide bends a pitch that the host's steps do not.
    if (narrow.probe.depth < reading->probe.depth && !adds_noise(reading, outcome) &&
        reading->before_db - outcome.after_db < least_gain_db) {
      *reading = narrow;
      outcome =
        reading_is_noisy(reading, reading->before_db) ? slices_search(trial, reading) : outcome;
    }
  }

  const bool is_noisy = reading_is_noisy(reading, reading->before_db);
  const bool is_plain = is_noisy && (reading->before_db > plain_db || adds_noise(reading, outcome));
  if (trial->is_thorough || !is_plain) {
    const Reading other = probe_others(trial, &narrow);
    note_worst(finding, &other);
    if (!is_plain && !finding->is_fault &&
        other.before_db > fmax(is_noisy ? reading->before_db + 10.0 : faint_db, faint_db)) {
      *reading = other;
      outcome = slices_search(trial, reading);
    }
  }

  if (finding->is_fault) {
    return outcome;
  }
  if (!reading_is_noisy(reading, reading->before_db)) {
    return conclude_quiet(trial, reading);
  }
  conclude_noisy(trial, reading, outcome);
  return outcome;
}

/** A plugin that ramps a control over each run would make steps of it in another control's slices.

    So it glides in every run if that is as quiet. If not, it keeps the runs from being shorter. */
static Outcome
allow_for_short_runs(const Trial* trial, const Reading* reading, Outcome outcome)
{
  Finding* const finding = trial->finding;
  const Handling handling = finding->plan.handling;
  finding->depends_on_block = harm_depends_on_runs(trial, reading->probe.signal);
  if (!finding->depends_on_block) {
    return outcome;
  }

  const uint32_t shortest = slices_shortest(trial, 1);
  const double now_db = handling == HANDLING_SMOOTHED ? outcome.after_db : reading->before_db;
  const double allowed_db = fmax(now_db + margin_db, rounding_db);
  bool may_follow = handling != HANDLING_WORSE && !isnan(now_db);
  if (may_follow && outcome.slice != shortest) {
    may_follow = slices_try(trial, reading, shortest).after_db <= allowed_db;
  }
  if (may_follow && handling == HANDLING_NO_GAIN) {
    const Outcome following = slices_try(trial, reading, slices_shortest(trial, FOLLOWING_SLICE));
    may_follow = following.after_db <= allowed_db;
    if (may_follow) {
      outcome = following;
      finding->after_db = outcome.after_db;
      finding_conclude(finding, finding->verdict, HANDLING_SMOOTHED, "");
    }
  }
  finding->plan.flags |= may_follow ? PLAN_FOLLOWS_RUNS : PLAN_LIMITS_RUNS;
  return outcome;
}

/** The default slice is tried too, since a project from bundle format 1 sets it for every control.

    If a slice does harm, the control is smoothed only where a longer one brings a clear gain. */
static Outcome
avoid_restarts(const Trial* trial, const Reading* reading, Outcome outcome)
{
  Finding* const finding = trial->finding;
  const bool follows = finding->plan.flags & PLAN_FOLLOWS_RUNS;
  const uint32_t shortest =
    MIN(outcome.slice, slices_shortest(trial, follows ? 1 : SLICE_DEFAULT_SIZE));
  const uint32_t slice = harm_find_harmless_slice(trial, shortest);
  if (slice == shortest) {
    return outcome;
  }

  finding->plan.least_slice = slice;
  finding->plan.flags ^= follows ? PLAN_FOLLOWS_RUNS | PLAN_LIMITS_RUNS : 0U;
  const bool gains =
    finding->verdict == VERDICT_ZIPPERS && finding->plan.handling == HANDLING_SMOOTHED;
  if (gains && slice > outcome.slice) {
    outcome = slices_try(trial, reading, slice);
    finding->after_db = outcome.after_db;
    finding_conclude(finding, VERDICT_ZIPPERS, HANDLING_SMOOTHED,
                     "shorter slices change the sound");
  }
  if (!slice || !gains || reading->before_db - outcome.after_db < least_gain_db) {
    finding_conclude(finding, VERDICT_WORSE, HANDLING_WORSE,
                     "smoothing a tiny move changes the sound");
    outcome.slice = slice ? MAX(slice, outcome.slice) : trial->subject->conditions.block;
  }
  return outcome;
}

static void
avoid_noise(const Trial* trial, const Reading* reading, uint32_t slice)
{
  const Outcome outcome = slices_try(trial, reading, slice);
  if (!isnan(reading->before_db) && adds_noise(reading, outcome)) {
    conclude_worse(trial->finding, reading, outcome);
  }
}

/// Tries the slice on steps and ramps, on the usual sweep, and on one over the user's own lane.
static void
avoid_harm(const Trial* trial, const Reading* usual, uint32_t slice)
{
  Finding* const finding = trial->finding;
  const char* const harm = harm_find(trial, slice);
  if (harm) {
    finding_conclude(finding, VERDICT_WORSE, HANDLING_WORSE, harm);
    return;
  }

  const bool is_tried = finding->verdict == VERDICT_ZIPPERS && finding->probe.is_long &&
                        finding->probe.depth == usual->probe.depth;
  if (!is_tried && usual->change > 0.0) {
    avoid_noise(trial, usual, slice);
  }

  const LaneRange* const lanes = trial->subject->lanes;
  const LaneRange lane = lanes ? lanes[trial->port->index] : (LaneRange){0.0F, 0.0F};
  const double low = value_position(trial->subject, trial->port, lane.lowest);
  const double high = value_position(trial->subject, trial->port, lane.highest);
  if (finding->plan.handling == HANDLING_SMOOTHED && high > low) {
    const Reading own =
      probe_read(trial, (Probe){SIGNAL_TONE, false, (low + high) / 2.0, high - low}, 0.0);
    if (!finding->is_fault) {
      avoid_noise(trial, &own, slice);
    }
  }
}

/// The ends of an angle sound the same. One that declares its unit need not be heard to be one.
static bool
is_angle(const Trial* trial)
{
  const Port* const port = trial->port;
  if (!port_spans_a_turn(port)) {
    return false;
  }

  Sound* sounds[3];
  for (size_t i = 0; i < G_N_ELEMENTS(sounds); ++i) {
    sounds[i] =
      trial_play(trial, (Take){.signal = SIGNAL_NOISE,
                               .n_frames = subject_frames(trial->subject, 0.5),
                               .move = move_hold(port, trial_value(trial, (double)i / 2))});
    memset(sounds[i]->samples, 0, sounds[i]->n_frames / 2 * sizeof(float));
    sounds[i]->n_channels = MIN(sounds[i]->n_channels, 1); // Its first half may hold a glide
  }
  const double across = sound_difference(sounds[2], sounds[0]);
  const double within = sound_difference(sounds[1], sounds[0]);
  for (size_t i = 0; i < G_N_ELEMENTS(sounds); ++i) {
    g_free(sounds[i]);
  }
  return within < LEAST_HEARD ? !strcmp(port->unit, "degree") : across < within / 100.0;
}

static void
keep_sounds(const Trial* trial, uint32_t slice)
{
  for (size_t i = 0; trial->sounds[0] && !isnan(trial->finding->before_db) && i < 2; ++i) {
    const bool is_same = trial->finding->verdict == VERDICT_SMOOTH || !i;
    g_autofree Sound* sound = probe_play(trial, trial->finding->probe, is_same ? 0 : slice);
    trial_keep(trial, i, sound);
  }
}

static void
judge_heard(const Trial* trial, const Reading* usual)
{
  Finding* const finding = trial->finding;
  finding->ignores_times = trial->port->property && harm_ignores_times(trial);

  Reading reading = *usual;
  Outcome outcome = judge_noise(trial, &reading);
  if (finding->is_fault) {
    return;
  }

  outcome = allow_for_short_runs(trial, &reading, outcome);
  if (finding->plan.handling != HANDLING_WORSE) {
    outcome = avoid_restarts(trial, &reading, outcome);
  }
  if (finding->plan.handling == HANDLING_SMOOTHED) {
    avoid_harm(trial, usual, outcome.slice);
  }
  if (finding->plan.handling == HANDLING_WORSE && finding->plan.flags & PLAN_FOLLOWS_RUNS) {
    finding->plan.flags ^= PLAN_FOLLOWS_RUNS | PLAN_LIMITS_RUNS;
  }

  keep_sounds(trial, outcome.slice);
  outcome.slice =
    finding->plan.handling == HANDLING_NO_GAIN ? trial->subject->conditions.block : outcome.slice;
  slices_adopt(trial, outcome, reading.load);
}

void
judge_knob(const Trial* trial)
{
  Finding* const finding = trial->finding;
  bool is_heard = hear_step(trial) >= LEAST_HEARD;
  if (!is_heard && hear_at_note_on(trial)) {
    finding_conclude(finding, VERDICT_SMOOTH, HANDLING_NO_GAIN, "it acts only as a note starts");
    return;
  }

  // The usual probe is long enough to hear what a short take cannot, such as a delay's feedback.
  Reading usual = probe_read(trial, usual_probe(), 0.0);
  is_heard = is_heard || usual.change >= LEAST_HEARD;
  if (!finding->is_fault && !is_heard && !usual.sets_latency && wake(trial)) {
    is_heard = true;
    usual = probe_read(trial, usual_probe(), 0.0);
  }
  if (finding->is_fault) {
    return;
  }

  finding->plan.flags |= is_angle(trial) ? PLAN_ANGLE : 0U;
  if (is_heard && !usual.sets_latency) {
    judge_heard(trial, &usual);
    return;
  }

  Outcome outcome = conclude_unheard(trial, &usual, "it does nothing in any state that was tried");
  if (usual.sets_latency) {
    finding_conclude(finding, VERDICT_SKIPPED, HANDLING_SETS_LATENCY, "it sets the latency");
  } else {
    outcome = avoid_restarts(trial, &usual, outcome);
    finding->depends_on_block = harm_depends_on_runs(trial, SIGNAL_TONE);
  }

  // With no figure to show that following the runs is as quiet, they are kept long for it.
  if (finding->depends_on_block) {
    finding->plan.flags |= PLAN_LIMITS_RUNS;
    finding->plan.handling =
      finding->verdict == VERDICT_UNHEARD ? HANDLING_NO_GAIN : HANDLING_WORSE;
    outcome.slice = trial->subject->conditions.block;
  }
  slices_adopt(trial, outcome, usual.load);
}
