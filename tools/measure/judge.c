// SPDX-License-Identifier: ISC

// docs/check.md gives the reasons for these steps. Here a slice of a whole block is no slicing.

#include "measure/judge.h"

#include "measure/nudge.h"

#include <glib.h>

#include <math.h>

// Depths of a sweep, as shares of the control's range
static const double wide = FINDING_WIDE_DEPTH;
static const double narrow = 0.01;

// The budget: a multiple of the original's load, or a share of a core, whichever is more
static const double budget_factor = 3.0;
static const double budget_share = 0.05;

static const double margin_db = FINDING_MARGIN_DB;
static const double slack_db = 2.0;       ///< What a longer slice may lose against the quietest
static const double quiet_db = -90.0;     ///< A control with less noise is smooth over any floor
static const double hiding_db = -40.0;    ///< A higher floor hides a plain gain's zipper
static const double clear_gain_db = 20.0; ///< Less may be due to the width of the sweep
static const double least_heard = 1e-12;  ///< A smaller change of the sound is rounding

typedef struct {
  const Hearing* hearing;
  double budget;
  ZipperPartials partials; ///< Of a plugin that makes its own sound
  ZipperPower at_centre;   ///< Of the sound with the control held there
  Sound still, stepped, smoothed;
} Judge;

static double
gain_db(const Finding* finding)
{
  return finding->before_db - finding->after_db;
}

static Sweep
tone_sweep(const Judge* self, double centre, double depth, uint32_t slice)
{
  Sweep sweep = self->hearing->sweep;
  sweep.shape = SWEEP_SINE;
  sweep.n_blocks = SOUND_MAX_BLOCKS;
  sweep.centre = centre;
  sweep.depth = depth;
  sweep.slice = slice;
  return sweep;
}

static void
play_tone(const Judge* self, double centre, double depth, uint32_t slice, Sound* sound)
{
  const Sweep sweep = tone_sweep(self, centre, depth, slice);
  sweep_play(&sweep, sound);
}

static ZipperPower
add_power(const Judge* self, ZipperPower power, const Sound* sound)
{
  const Plugin* const plugin = self->hearing->sweep.subject->plugin;
  for (size_t i = 0; i < MIN(plugin_count_outputs(plugin), SOUND_N_CHANNELS); ++i) {
    zipper_add_power(&power, self->hearing->spectrum, sound->samples[i],
                     plugin_takes_audio(plugin) ? NULL : &self->partials);
  }
  return power;
}

static double
figure_of(const Judge* self, const Sound* sound)
{
  return zipper_figure(add_power(self, (ZipperPower){0.0, 0.0}, sound));
}

/// Returns the shortest slice, from `least` up, that the plugin bears.
static uint32_t
borne_slice(const Judge* self, uint32_t least)
{
  const RunRule rule = self->hearing->sweep.rule;
  while (least < ZIPPER_BLOCK && (rule.is_whole || least < rule.shortest)) {
    least *= 2;
  }
  return least;
}

static void
note_bare_load(Judge* self, double load)
{
  self->budget = fmin(self->budget, fmax(budget_factor * load, budget_share));
}

/** A machine's speed comes and goes, so a budget from a slow moment could pass a dear take in a
    fast one. Where the original's load decides, that is therefore measured after the take too. */
static bool
is_within_budget(Judge* self, Sweep sweep)
{
  const double load = self->smoothed.load;
  if (load > budget_share && load <= self->budget) {
    g_autofree Sound* bare = g_new(Sound, 1);
    sweep.slice = 0;
    sweep.n_blocks = SWEEP_N_SHORT_BLOCKS;
    sweep_play(&sweep, bare);
    note_bare_load(self, bare->load);
  }
  return load <= self->budget;
}

/// Plays into `smoothed` at the shortest slice, from the sweep's own up, that is within the budget.
static uint32_t
play_within_budget(Judge* self, Sweep sweep)
{
  sweep.slice = borne_slice(self, sweep.slice);
  if (sweep.slice < ZIPPER_BLOCK) {
    sweep.slice = sweep_estimate_slice(&sweep, self->budget, &self->smoothed);
  }
  for (;; sweep.slice *= 2) {
    sweep_play(&sweep, &self->smoothed);
    if (sweep.slice == ZIPPER_BLOCK || is_within_budget(self, sweep)) {
      return sweep.slice;
    }
  }
}

/// Notes the figures of `smoothed`. A plugin that has gone dry or silent is clean, but not better.
static void
note_smoothed(const Judge* self, Finding* finding, uint32_t slice)
{
  const double figure = figure_of(self, &self->smoothed);
  const bool is_intact = sound_keeps_level(&self->smoothed, &self->stepped, 4.0) && !isnan(figure);
  const double least_claim = fmin(finding->floor_db, finding->before_db);
  finding->after_db = is_intact ? fmax(figure, least_claim) : (double)INFINITY;
  finding->slice = slice;
  finding->load = self->smoothed.load;
}

static void
try_slice(Judge* self, Finding* finding, uint32_t slice)
{
  play_tone(self, 0.5, finding->depth, slice, &self->smoothed);
  note_smoothed(self, finding, slice);
}

/// Doubles the slice for as long as that leaves it about as quiet as any before.
static Finding
lengthen(Judge* self, Finding best)
{
  double quietest = best.after_db;
  for (Finding next = best; next.slice < ZIPPER_BLOCK; best = next) {
    try_slice(self, &next, next.slice * 2);
    if (next.after_db > quietest + slack_db) {
      break;
    }
    quietest = fmin(quietest, next.after_db);
  }
  return best;
}

/** Returns a slice that should bring the noise down to the floor, to spare the dearer ones.

    A staircase's noise halves with its steps. That of whole blocks reads about 10 dB low, since
    most of it lies within the band that counts as signal. */
static uint32_t
guess_slice(const Finding* finding)
{
  const double frames =
    ZIPPER_BLOCK * pow(10.0, (finding->floor_db - finding->before_db - 10.0) / 20.0);
  return frames >= 2.0 ? 1U << (uint32_t)log2(frames) : 1;
}

static void
try_shortest(Judge* self, Finding* finding, uint32_t least)
{
  const Sweep sweep = tone_sweep(self, 0.5, finding->depth, least);
  note_smoothed(self, finding, play_within_budget(self, sweep));
}

static bool
is_noisy(const Finding* finding, double figure_db)
{
  return figure_db > fmax(finding->floor_db + margin_db, quiet_db);
}

static const char*
why_still_noisy(const Judge* self, const Finding* finding, uint32_t shortest)
{
  if (!is_noisy(finding, finding->after_db)) {
    return "";
  }
  if (finding->slice == shortest && shortest > 1) {
    return shortest > borne_slice(self, 1) ? "shorter slices cost too much"
                                           : "shorter slices change the sound";
  }
  return gain_db(finding) < margin_db ? "smoothing does not help" : "";
}

/// Judges the sweep that is in `stepped`.
static Finding
judge_depth(Judge* self, double depth, ZipperPower floor)
{
  Finding finding = finding_new(VERDICT_ZIPPERS, "");
  finding.depth = depth;
  finding.before_db = figure_of(self, &self->stepped);
  finding.floor_db = zipper_figure(floor);

  if (is_noisy(&finding, finding.before_db)) {
    const uint32_t guess = guess_slice(&finding);
    try_shortest(self, &finding, guess);
    if (guess > 1 && finding.slice == guess && finding.after_db > finding.floor_db + slack_db) {
      try_shortest(self, &finding, 1);
    }
  } else if (finding.floor_db > hiding_db) {
    finding_conclude(&finding, VERDICT_UNHEARD, "the plugin's own noise hides it");
    try_shortest(self, &finding, SLICE_DEFAULT_SIZE);
  } else {
    finding_conclude(&finding, VERDICT_SMOOTH, "");
    try_shortest(self, &finding, ZIPPER_BLOCK);
  }

  Finding best = finding.verdict == VERDICT_ZIPPERS ? lengthen(self, finding) : finding;
  if (gain_db(&finding) < -margin_db && is_noisy(&finding, finding.after_db) &&
      gain_db(&best) < margin_db) {
    finding_conclude(&finding, VERDICT_WORSE,
                     isinf(finding.after_db) ? "smoothing changes the level"
                                             : "smoothing adds noise");
    return finding;
  }
  if (best.verdict == VERDICT_ZIPPERS) {
    finding_conclude(&best, VERDICT_ZIPPERS, why_still_noisy(self, &best, finding.slice));
  }
  return best;
}

/// A wide sweep of a delay time is a real change of pitch, which a narrow one tells from zipper.
static Finding
judge_narrow_too(Judge* self, Finding at_wide)
{
  play_tone(self, 0.5, narrow, 0, &self->stepped);
  if (sound_difference(&self->stepped, &self->still) < least_heard) {
    return at_wide;
  }

  const Finding at_narrow = judge_depth(self, narrow, self->at_centre);
  const bool is_clearer = at_narrow.verdict == VERDICT_ZIPPERS
                            ? gain_db(&at_narrow) > fmax(gain_db(&at_wide), 0.0) + margin_db
                            : at_wide.verdict == VERDICT_ZIPPERS && gain_db(&at_wide) < margin_db &&
                                at_narrow.verdict != VERDICT_UNHEARD;
  return is_clearer ? at_narrow : at_wide;
}

static Finding
judge_heard(Judge* self)
{
  self->partials = zipper_find_partials(self->hearing->spectrum, self->still.samples[0]);
  ZipperPower floor = self->at_centre = add_power(self, (ZipperPower){0.0, 0.0}, &self->still);
  for (int side = -1; side <= 1; side += 2) {
    play_tone(self, 0.5 + side * wide / 2.0, 0.0, 0, &self->smoothed);
    floor = isfinite(self->smoothed.power) ? add_power(self, floor, &self->smoothed) : floor;
  }

  *self->hearing->finding = finding_new(VERDICT_WORSE, "");
  const Finding finding = judge_depth(self, wide, floor);
  const bool is_doubtful =
    (finding.verdict == VERDICT_WORSE || finding.verdict == VERDICT_ZIPPERS) &&
    !self->hearing->sweep.rule.is_whole && gain_db(&finding) < clear_gain_db &&
    is_noisy(&finding, finding.after_db);
  return is_doubtful ? judge_narrow_too(self, finding) : finding;
}

/// Gives a control that shows no figure the default slice, or a longer one that it can afford.
static Finding
judge_by_cost(Judge* self, Verdict verdict, const char* reason)
{
  Finding finding = finding_new(verdict, reason);
  Sweep sweep = tone_sweep(self, 0.5, wide, SLICE_DEFAULT_SIZE);
  sweep.n_blocks = SWEEP_N_SHORT_BLOCKS;

  *self->hearing->finding = finding_new(VERDICT_WORSE, "");
  finding.slice = play_within_budget(self, sweep);
  finding.load = self->smoothed.load;
  return finding;
}

/** The default slice is tried too, since a project from bundle format 1 sets it for every control.

    If a slice does harm, the control is smoothed only where a longer one brings a clear gain. */
static void
avoid_harm(Judge* self, Finding* finding)
{
  const uint32_t shortest = MIN(finding->slice, borne_slice(self, SLICE_DEFAULT_SIZE));
  const uint32_t slice = nudge_find_harmless_slice(self->hearing->sweep, shortest);
  if (slice == shortest) {
    return;
  }

  if (finding->verdict == VERDICT_ZIPPERS && slice > finding->slice) {
    finding_conclude(finding, VERDICT_ZIPPERS, "shorter slices change the sound");
    play_tone(self, 0.5, finding->depth, 0, &self->stepped);
    try_slice(self, finding, slice);
  }
  if (!slice || finding->verdict != VERDICT_ZIPPERS || gain_db(finding) < 2.0 * margin_db) {
    finding_conclude(finding, VERDICT_WORSE, "smoothing a tiny move changes the sound");
    finding->slice = slice ? MAX(slice, finding->slice) : ZIPPER_BLOCK;
  }
}

/// Returns false if the ports are several, and must be judged one by one.
static bool
judge(Judge* self, Finding* finding)
{
  play_tone(self, 0.5, 0.0, 0, &self->still);
  play_tone(self, 0.5, wide, 0, &self->stepped);
  self->budget = (double)INFINITY;
  note_bare_load(self, fmin(self->still.load, self->stepped.load));

  const bool sets_latency = self->stepped.changes_latency && !self->still.changes_latency;
  const double change = sound_difference(&self->stepped, &self->still);
  if (!sets_latency && change < least_heard) {
    *finding = judge_by_cost(self, VERDICT_UNHEARD, "it does nothing in this state");
  } else if (self->hearing->sweep.n_ports > 1) {
    return false;
  } else if (sets_latency) {
    *finding = judge_by_cost(self, VERDICT_SKIPPED, "it sets the latency");
    finding->handling = HANDLING_SETS_LATENCY;
  } else if (!isfinite(self->stepped.power + self->still.power)) {
    *finding = finding_new(VERDICT_SKIPPED, "the plugin gives NaN or infinity on the way");
    finding->handling = HANDLING_WORSE;
  } else if (isnan(figure_of(self, &self->stepped))) {
    *finding = judge_by_cost(self, VERDICT_UNHEARD, "the sound dies away too soon");
  } else {
    *finding = judge_heard(self);
  }

  if (finding->handling == HANDLING_SMOOTHED) {
    avoid_harm(self, finding);
  }
  return self->hearing->sweep.n_ports == 1 || finding->verdict == VERDICT_UNHEARD;
}

void
judge_controls(const Hearing* hearing)
{
  Judge* const self = g_new0(Judge, 1);
  self->hearing = hearing;

  Finding finding = *hearing->finding;
  if (judge(self, &finding)) {
    if (hearing->sounds && !isnan(finding.depth)) {
      play_tone(self, 0.5, finding.depth, 0, &hearing->sounds->before);
      play_tone(self, 0.5, finding.depth, finding.slice, &hearing->sounds->after);
    }
    finding.slice = finding.slice < ZIPPER_BLOCK ? finding.slice : SLICE_NONE;
    *hearing->finding = finding;
  }
  g_free(self);
}
