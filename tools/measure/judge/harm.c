// SPDX-License-Identifier: ISC

#include "measure/judge/harm.h"

#include "measure/judge/probe.h"

#include <glib.h>

#include <math.h>

enum {
  SHORT_RUN = 32,
};

static const float tiny_move = 1e-4F;
static const double max_tiny_change = 1e-5; ///< −40 dB for 30 ms, as a share of the whole take
static const double max_stray_db = 3.0;
static const double max_click_db = 1.0; ///< Over the bare step's

static Sound*
play(const Trial* trial, Take take, uint32_t slice)
{
  take.plan = trial_plan(trial, slice);
  return trial_play(trial, take);
}

/// Returns how much a second take of the same differs from `sound`.
static double
own_change(const Trial* trial, Take take, const Sound* sound)
{
  g_autofree Sound* again = play(trial, take, 0);
  return sound_difference(again, sound);
}

/** Returns a step of 0.01% on noise, from the value that the control has in the subject's state.

    Low on a logarithmic control, that share of the span is a real move, such as 16 to 18.4 Hz. So
    it is taken of the travel where that is less. */
static Take
tiny_step(const Trial* trial)
{
  const Subject* const subject = trial->subject;
  const float value = subject->values[trial->port->index];
  const float span = trial_value(trial, 1.0) - trial_value(trial, 0.0);
  const float share = value > trial_value(trial, 0.5) ? -tiny_move : tiny_move;
  const float along =
    trial_value(trial, value_position(subject, trial->port, value) + (double)share) - value;
  const bool is_low = along > 0.0F && along < share * span / 2.0F;
  Take take = {.signal = SIGNAL_NOISE,
               .n_frames = subject_frames(subject, 0.3),
               .move = move_hold(trial->port, value)};
  move_add_step(&take.move, subject_frames(subject, 0.17), value + (is_low ? along : share * span));
  return take;
}

uint32_t
harm_find_harmless_slice(const Trial* trial, uint32_t slice)
{
  const Subject* const subject = trial->subject;
  const Take step = tiny_step(trial);
  Take rest = step;
  rest.move.n_points = 1;

  g_autofree Sound* still = play(trial, rest, 0);
  for (double allowed = (double)NAN; slice < 2 * subject->conditions.block; slice *= 2) {
    g_autofree Sound* smoothed = play(trial, step, slice);
    const double change = sound_difference(smoothed, still);
    if (change > max_tiny_change && isnan(allowed)) {
      allowed = max_tiny_change + own_change(trial, step, still) + own_change(trial, rest, still);
    }
    if (change <= fmax(allowed, max_tiny_change) || !isfinite(still->power)) {
      return slice;
    }
  }
  return 0;
}

static Move
step_there_and_back(const Trial* trial, double there, double back)
{
  Move move = move_hold(trial->port, trial_value(trial, 0.25));
  move_add_step(&move, subject_frames(trial->subject, there), trial_value(trial, 0.75));
  move_add_step(&move, subject_frames(trial->subject, back), trial_value(trial, 0.25));
  return move;
}

/** Whether the bare steps thump, as a filter's do, and the smoothed ones do not.

    The bare level is then no guide, so those at the two ends of the steps take its place. */
static bool
cures_thump(const Trial* trial, Take take, const Sound* bare, const Sound* smoothed)
{
  take.move = move_hold(trial->port, trial_value(trial, 0.25));
  g_autofree Sound* low = play(trial, take, 0);
  take.move = move_hold(trial->port, trial_value(trial, 0.75));
  g_autofree Sound* high = play(trial, take, 0);
  return isfinite(low->power + high->power + smoothed->power) &&
         sound_stray_outside(bare, low, high) >
           sound_stray_outside(smoothed, low, high) + max_stray_db;
}

/// A plugin that strays from itself can show no harm in this way.
static bool
strays(const Trial* trial, uint32_t slice)
{
  const Subject* const subject = trial->subject;
  Take take = {.signal = SIGNAL_NOISE,
               .n_frames = subject_frames(subject, 0.75),
               .block = trial_short_block(trial),
               .move = step_there_and_back(trial, 0.15, 0.28)};
  move_add_ramp(&take.move, subject_frames(subject, 0.4), subject_frames(subject, 0.53),
                trial_value(trial, 0.75));
  move_add_ramp(&take.move, subject_frames(subject, 0.55), subject_frames(subject, 0.68),
                trial_value(trial, 0.25));

  g_autofree Sound* bare = play(trial, take, 0);
  g_autofree Sound* smoothed = play(trial, take, slice);
  if (!isfinite(bare->power) || sound_stray(smoothed, bare) <= max_stray_db) {
    return false;
  }
  g_autofree Sound* again = play(trial, take, 0);
  return sound_stray(again, bare) <= max_stray_db / 2.0 &&
         !cures_thump(trial, take, bare, smoothed);
}

/// Returns the power, from `start` on, of what is no copy of the input within 256 frames.
static double
wet_power(const Sound* sound, uint32_t start)
{
  const uint32_t length = 256;
  const uint32_t latency = (uint32_t)fminf(fmaxf(sound->latency, 0.0F), (float)start);
  double power = 0.0;
  for (uint32_t channel = 0; channel < sound->n_channels; ++channel) {
    g_autofree float* input = signal_new(SIGNAL_NOISE, sound->rate, sound->n_frames, channel);
    const float* const output = sound_channel(sound, channel);
    for (uint32_t first = start; first + length <= sound->n_frames; first += length) {
      double in_in = 1e-30;
      double in_out = 0.0;
      for (uint32_t i = first; i < first + length; ++i) {
        in_in += (double)(input[i - latency] * input[i - latency]);
        in_out += (double)(input[i - latency] * output[i]);
        power += (double)(output[i] * output[i]);
      }
      power -= in_out * in_out / in_in;
    }
  }
  return power;
}

/// A reverb may clear itself on each new value. The dry sound then hides that it has gone silent.
static bool
ducks(const Trial* trial, uint32_t slice)
{
  const uint32_t start = subject_frames(trial->subject, 0.1);
  Take take = {.signal = SIGNAL_NOISE,
               .n_frames = subject_frames(trial->subject, 0.35),
               .move = move_hold(trial->port, trial_value(trial, 0.45))};
  move_add_ramp(&take.move, start, take.n_frames, trial_value(trial, 0.475));

  g_autofree Sound* bare = play(trial, take, 0);
  g_autofree Sound* smoothed = play(trial, take, slice);
  const uint32_t settled = subject_frames(trial->subject, 0.15);
  const double wet = wet_power(bare, settled);
  return wet > 3e-4 * bare->power && wet_power(smoothed, settled) < wet / 1.5;
}

static bool
clicks_louder(const Trial* trial, uint32_t slice)
{
  const Spectrum* const spectrum = &trial->transforms->quick;
  const double rate = trial->subject->conditions.rate;
  const uint32_t start = (uint32_t)(0.12 * rate);
  const Take take = {.signal = SIGNAL_TONE,
                     .n_frames = start + (uint32_t)spectrum->n_frames,
                     .block = trial_short_block(trial),
                     .move = step_there_and_back(trial, 0.26, 0.47)};

  // A glide is slower than a step, and so has more of its change near the tone. That is no click.
  ZipperMask mask = signal_mask(SIGNAL_TONE, rate);
  mask.band_hz = ZIPPER_TONE_HZ;
  g_autofree Sound* bare = play(trial, take, 0);
  g_autofree Sound* smoothed = play(trial, take, slice);
  const ZipperPower before = sound_add_power((ZipperPower){0.0, 0.0}, bare, start, spectrum, &mask);
  const ZipperPower after =
    sound_add_power((ZipperPower){0.0, 0.0}, smoothed, start, spectrum, &mask);
  const double after_db = zipper_figure((ZipperPower){after.noise, before.total});
  return after_db > fmax(zipper_figure(before) + max_click_db, QUIET_DB);
}

const char*
harm_find(const Trial* trial, uint32_t slice)
{
  const bool takes_audio = plugin_takes_audio(trial->subject->plugin);
  return takes_audio && ducks(trial, slice)           ? "smoothing mutes a part of the sound"
         : strays(trial, slice)                       ? "smoothing changes the level"
         : takes_audio && clicks_louder(trial, slice) ? "smoothing makes its click louder"
                                                      : NULL;
}

static Take
one_step(const Trial* trial, Signal signal)
{
  const Subject* const subject = trial->subject;
  const Port* const port = trial->port;
  float from = trial_value(trial, 0.25);
  float to = trial_value(trial, 0.75);
  if (port_is_switch(port)) {
    from = to = subject->values[port->index];
    switch_other_values(subject, port, from, &to, 1);
  }

  Take take = {.signal = signal,
               .n_frames = subject_frames(subject, 0.26),
               .block = usual_block(subject->conditions.rate),
               .move = move_hold(port, from)};
  move_add_step(&take.move, subject_frames(subject, 0.17), to);
  return take;
}

/* A ramp over a block of 1024 frames differs from one over 32 by a third of the step's power for
   that long, which is 8% of what the step changes in the take. */
static bool
differs_in_runs(const Trial* trial, Take step, uint32_t length, double least_change)
{
  step.block = usual_block(trial->subject->conditions.rate);
  Take cut = step;
  cut.cuts = (Cuts){length, PATTERN_EVEN, step.move.points[1].frame};
  g_autofree Sound* in_blocks = play(trial, step, 0);
  g_autofree Sound* in_runs = play(trial, cut, 0);
  const double difference = sound_difference(in_runs, in_blocks) * in_blocks->power;
  if (!(difference > least_change * in_blocks->power)) {
    return false;
  }

  Take rest = step;
  rest.move.n_points = cut.move.n_points = 1;
  g_autofree Sound* still = play(trial, rest, 0);
  g_autofree Sound* still_in_runs = play(trial, cut, 0);
  return difference > 0.005 * sound_difference(in_blocks, still) * still->power &&
         difference > 4.0 * sound_difference(still_in_runs, still) * still->power;
}

// A wide step of a long delay is not heard within the take, but a tiny one is.
bool
harm_depends_on_runs(const Trial* trial, Signal signal)
{
  const uint32_t length = run_rule_round(trial->rule, SHORT_RUN);
  return !trial->rule.is_whole && length <= usual_block(trial->subject->conditions.rate) / 4 &&
         (differs_in_runs(trial, one_step(trial, signal), length, 1e-8) ||
          differs_in_runs(trial, tiny_step(trial), length, max_tiny_change));
}

bool
harm_ignores_times(const Trial* trial)
{
  Take take = one_step(trial, SIGNAL_MIXTURE);
  take.stamp = 1;
  g_autofree Sound* early = play(trial, take, 0);
  take.stamp = take.block / 2;
  g_autofree Sound* late = play(trial, take, 0);
  take.move.n_points = 1;
  g_autofree Sound* still = play(trial, take, 0);
  return sound_difference(late, early) == 0.0 && sound_difference(still, early) > 0.0;
}
