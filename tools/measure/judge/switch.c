// SPDX-License-Identifier: ISC

/* A switch is flipped to some of its other values and back, on a tone. A click's figure is the
   zipper figure of the 85 ms around it, and its floor that of the 85 ms before and after. */

#include "measure/judge/judge.h"

#include "measure/judge/harm.h"
#include "measure/judge/probe.h"
#include "measure/judge/wake.h"

#include <glib.h>

#include <math.h>

enum {
  MAX_VALUES = 3,
  MAX_FLIPS = 2 * MAX_VALUES,
};

static const double least_click_db = -75.0;
static const double over_floor_db = 10.0;
static const double least_gain_db = 10.0;
static const double ample_gain_db = 45.0; ///< With so much, no other way to fade is tried
static const double max_loss_db = 0.5;

/// The ways to time a fade, from the one that is quietest when it covers the click
static const ControlPlan fades[] = {
  {.handling = HANDLING_DECLICKED},
  {.handling = HANDLING_DECLICKED, .hold_ms = 3},
  {.handling = HANDLING_DECLICKED, .hold_ms = 7},
  {.handling = HANDLING_DECLICKED, .hold_ms = 12},
  {.handling = HANDLING_DECLICKED, .flags = PLAN_BEFORE_LATENCY},
};

typedef struct {
  Take take;
  size_t n_flips;
  ZipperMask masks[MAX_FLIPS];
  double totals[MAX_FLIPS]; ///< The power around each flip, as the plugin plays it
  double before_db[MAX_FLIPS];
  double
    treble_db[MAX_FLIPS]; ///< The share of the power around each flip that is far from the tone
  bool clicks[MAX_FLIPS];
  uint32_t latency;
  size_t loudest; ///< Of the flips that click, or else of all
  double floor_db;
} Flips;

/// Flips are an odd number of blocks apart, and so fall on other phases of the tone.
static Take
flip_take(const Trial* trial, Signal signal)
{
  const uint32_t block = trial_short_block(trial);
  const uint32_t gap = ((uint32_t)(0.26 * trial->subject->conditions.rate / block) | 1U) * block;
  const float value = trial->subject->values[trial->port->index];
  float others[MAX_VALUES];
  const size_t count = switch_other_values(trial->subject, trial->port, value, others, MAX_VALUES);

  Take take = {.signal = signal, .block = block, .move = move_hold(trial->port, value)};
  for (uint32_t i = 0; i < 2 * count; ++i) {
    move_add_step(&take.move, (i + 1) * gap, i % 2 ? value : others[i / 2]);
  }
  take.n_frames = (2 * (uint32_t)count + 1) * gap + 2 * (uint32_t)trial->transforms->click.n_frames;
  return take;
}

/// Returns the first frame of the window about a flip, or of the one before (−1) or after (1).
static uint32_t
window_at(const Trial* trial, const Flips* flips, size_t flip, int side)
{
  const int64_t length = (int64_t)trial->transforms->click.n_frames;
  const int64_t frame = flips->take.move.points[2 * flip + 1].frame + flips->latency;
  return (uint32_t)CLAMP(frame - length / 2 + side * length, 0, flips->take.n_frames - length);
}

static ZipperPower
power_at(const Trial* trial, const Flips* flips, const Sound* sound, size_t flip, int side)
{
  return sound_add_power((ZipperPower){0.0, 0.0}, sound, window_at(trial, flips, flip, side),
                         &trial->transforms->click, &flips->masks[flip]);
}

static double
figure_at(const Trial* trial, const Flips* flips, const Sound* sound, size_t flip, int side)
{
  return zipper_figure(
    (ZipperPower){power_at(trial, flips, sound, flip, side).noise + 1e-30, flips->totals[flip]});
}

/// A fade holds the old sound for longer. If that is the brighter one, it adds noise of its own.
static double
treble_at(const Trial* trial, const Flips* flips, const Sound* sound, size_t flip)
{
  ZipperMask mask = flips->masks[flip];
  mask.band_hz = ZIPPER_TONE_HZ;
  return zipper_figure(sound_add_power((ZipperPower){1e-30, 1e-12}, sound,
                                       window_at(trial, flips, flip, 0), &trial->transforms->click,
                                       &mask));
}

static void
read_flip(const Trial* trial, Flips* flips, const Sound* sound, size_t flip)
{
  ZipperMask* const mask = &flips->masks[flip];
  *mask = signal_mask(flips->take.signal, sound->rate);
  for (int side = -1; !plugin_takes_audio(trial->subject->plugin) && side <= 1; side += 2) {
    mask->period = 0;
    zipper_mask_partials(mask, &trial->transforms->click,
                         sound->samples + window_at(trial, flips, flip, side));
  }

  flips->totals[flip] = fmax(power_at(trial, flips, sound, flip, 0).total, 1e-6);
  const double before_db = flips->before_db[flip] = figure_at(trial, flips, sound, flip, 0);
  const double floor_db =
    fmax(figure_at(trial, flips, sound, flip, -1), figure_at(trial, flips, sound, flip, 1));
  flips->treble_db[flip] = treble_at(trial, flips, sound, flip);
  flips->clicks[flip] = before_db > fmax(floor_db + over_floor_db, least_click_db);

  const size_t last = flips->loudest;
  if (!flip || (flips->clicks[flip] == flips->clicks[last] ? before_db > flips->before_db[last]
                                                           : flips->clicks[flip])) {
    flips->loudest = flip;
    flips->floor_db = floor_db;
  }
}

static bool
read_flips(const Trial* trial, Signal signal, Flips* flips)
{
  *flips = (Flips){.take = flip_take(trial, signal)};
  flips->n_flips = flips->take.move.n_points / 2;
  g_autofree Sound* sound = trial_play(trial, flips->take);
  if (!trial_is_finite(trial, sound)) {
    return false;
  }

  flips->latency = (uint32_t)fminf(fmaxf(sound->latency, 0.0F), (float)sound->n_frames);
  for (size_t flip = 0; flip < flips->n_flips; ++flip) {
    read_flip(trial, flips, sound, flip);
  }
  return flips->clicks[flips->loudest];
}

/// Returns the loudest click that a fade leaves, or infinity if it makes any flip louder.
static double
try_fade(const Trial* trial, const Flips* flips, ControlPlan plan)
{
  Take take = flips->take;
  take.plan = plan;
  g_autofree Sound* sound = trial_play(trial, take);

  double loudest = -(double)INFINITY;
  for (size_t flip = 0; flip < flips->n_flips; ++flip) {
    const double after_db = figure_at(trial, flips, sound, flip, 0);
    if (!(after_db <= fmax(flips->before_db[flip] + max_loss_db, QUIET_DB)) ||
        treble_at(trial, flips, sound, flip) >
          fmax(flips->treble_db[flip] + max_loss_db, QUIET_DB)) {
      return (double)INFINITY;
    }
    loudest = flips->clicks[flip] ? fmax(loudest, after_db) : loudest;
  }
  return loudest;
}

static void
judge_clicks(const Trial* trial, const Flips* flips)
{
  Finding* const finding = trial->finding;
  finding->worst_db = finding->before_db;
  finding->worst_probe = finding->probe;
  finding->after_db = (double)INFINITY;

  ControlPlan best = fades[0];
  for (size_t i = 0;
       i < G_N_ELEMENTS(fades) && finding->before_db - finding->after_db < ample_gain_db; ++i) {
    const double after_db = fades[i].flags & PLAN_BEFORE_LATENCY && !flips->latency
                              ? (double)INFINITY
                              : try_fade(trial, flips, fades[i]);
    if (after_db < finding->after_db - FINDING_MARGIN_DB) {
      finding->after_db = after_db;
      best = fades[i];
    }
  }

  if (isinf(finding->after_db)) {
    finding_conclude(finding, VERDICT_CLICKS, HANDLING_WORSE, "a fade would make it louder");
  } else if (finding->before_db - finding->after_db < least_gain_db) {
    finding_conclude(finding, VERDICT_CLICKS, HANDLING_NONE,
                     "it cannot be cured: a fade does not help");
  } else {
    finding->plan = best;
    finding_conclude(finding, VERDICT_CLICKS, HANDLING_DECLICKED, "");
  }

  Take take = flips->take;
  for (size_t i = 0; trial->sounds[0] && i < 2; ++i, take.plan = best) {
    g_autofree Sound* sound = trial_play(trial, take);
    trial_keep(trial, i, sound);
  }
}

void
judge_switch(const Trial* trial)
{
  static const Signal signals[] = {SIGNAL_TONE, SIGNAL_BASS, SIGNAL_TREBLE};
  Finding* const finding = trial->finding;
  float other = 0.0F;
  const float value = trial->subject->values[trial->port->index];
  if (!switch_other_values(trial->subject, trial->port, value, &other, 1) ||
      (hear_step(trial) < LEAST_HEARD && !wake(trial))) {
    return;
  }

  finding->ignores_times = trial->port->property && harm_ignores_times(trial);
  const size_t n_signals = plugin_takes_audio(trial->subject->plugin) ? G_N_ELEMENTS(signals) : 1;
  for (size_t i = 0; i < n_signals; ++i) {
    Flips flips;
    const bool clicks = read_flips(trial, signals[i], &flips);
    if (finding->is_fault) {
      return;
    }
    if (clicks || !i) {
      finding->probe = (Probe){.signal = signals[i], .depth = (double)NAN};
      finding->before_db = finding->after_db = flips.before_db[flips.loudest];
      finding->floor_db = flips.floor_db;
    }
    if (clicks) {
      judge_clicks(trial, &flips);
      return;
    }
  }
  finding_conclude(finding, VERDICT_SMOOTH, HANDLING_NONE, "no click is heard");
}
