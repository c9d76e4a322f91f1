// SPDX-License-Identifier: ISC

#include "measure/judge/probe.h"

#include <glib.h>

#include <math.h>

enum {
  MAX_NARROWINGS = 3,
};

static const double narrowing = 50.0;
static const double least_noise = 1e-16; ///< Under a float's rounding, which may repeat exactly

/// What a gain's usual sweep changes, as a share of the power, within a factor of 2
static const double usual_change = 0.25;

static const Spectrum*
spectrum_of(const Trial* trial, Probe probe)
{
  return probe.is_long ? &trial->transforms->whole : &trial->transforms->quick;
}

/// Returns the frames that are dropped, in which the plugin settles.
static uint32_t
start_of(const Trial* trial, Probe probe)
{
  return (uint32_t)((probe.is_long ? 0.5 : 0.2) * trial->subject->conditions.rate);
}

Sound*
probe_play(const Trial* trial, Probe probe, uint32_t slice)
{
  const size_t n_frames = start_of(trial, probe) + spectrum_of(trial, probe)->n_frames;
  return trial_play(trial, (Take){.signal = probe.signal,
                                  .n_frames = (uint32_t)n_frames,
                                  .move = {trial->port, probe.centre, .depth = probe.depth},
                                  .plan = trial_plan(trial, slice)});
}

static Sound*
play_still(const Trial* trial, Probe probe, double position)
{
  probe.centre = position;
  probe.depth = 0.0;
  return probe_play(trial, probe, 0);
}

static ZipperPower
add_power(ZipperPower power, const Trial* trial, const Reading* reading, const Sound* sound)
{
  return sound_add_power(power, sound, start_of(trial, reading->probe),
                         spectrum_of(trial, reading->probe), &reading->mask);
}

static double
figure_over(ZipperPower power, double least_total)
{
  const double total = power.total > 0.0 ? fmax(power.total, least_total) : 0.0;
  return zipper_figure((ZipperPower){power.noise + least_noise * total, total});
}

double
reading_figure(const Trial* trial, const Reading* reading, const Sound* sound)
{
  return figure_over(add_power((ZipperPower){0.0, 0.0}, trial, reading, sound),
                     reading->least_total);
}

bool
reading_is_noisy(const Reading* reading, double figure_db)
{
  return figure_db > fmax(reading->floor_db + FINDING_MARGIN_DB, QUIET_DB);
}

/// The floor is the mean of the sweep's middle and ends. A narrow sweep's ends add nothing to that.
static double
read_floor(const Trial* trial, const Reading* reading, const Sound* at_centre)
{
  const Probe probe = reading->probe;
  ZipperPower floor = add_power((ZipperPower){0.0, 0.0}, trial, reading, at_centre);
  double n_takes = 1.0;
  for (int side = -1; probe.depth > 0.05 && side <= 1; side += 2) {
    g_autofree Sound* sound = play_still(trial, probe, probe.centre + side * probe.depth / 2.0);
    if (trial_is_finite(trial, sound)) {
      floor = add_power(floor, trial, reading, sound);
      n_takes += 1.0;
    }
  }
  return figure_over(floor, n_takes * reading->least_total);
}

/// Leaves out the floor, which takes longest, of an effect whose figure is under `least_db`.
static Reading
read_above(const Trial* trial, Probe probe, double least_total, double least_db)
{
  const double rate = trial->subject->conditions.rate;
  Reading reading = {probe, signal_mask(probe.signal, rate), least_total, .before_db = (double)NAN,
                     .floor_db = (double)NAN};
  g_autofree Sound* stepped = probe_play(trial, probe, 0);
  g_autofree Sound* still = NULL;
  if (!trial_is_finite(trial, stepped)) {
    return reading;
  }

  if (!plugin_takes_audio(trial->subject->plugin)) {
    still = play_still(trial, probe, probe.centre);
    reading.mask = (ZipperMask){rate, .band_hz = ZIPPER_BAND_HZ};
    zipper_mask_partials(&reading.mask, spectrum_of(trial, probe),
                         still->samples + start_of(trial, probe));
  }
  const ZipperPower power = add_power((ZipperPower){0.0, 0.0}, trial, &reading, stepped);
  const double before_db = figure_over(power, least_total);
  if (before_db <= least_db) {
    return reading;
  }

  still = still ? still : play_still(trial, probe, probe.centre);
  if (trial_is_finite(trial, still)) {
    reading.before_db = before_db;
    reading.total = power.total;
    reading.power = stepped->power;
    reading.change = sound_difference(stepped, still);
    reading.load = fmin(stepped->load, still->load);
    reading.sets_latency = stepped->changes_latency && !still->changes_latency;
    reading.floor_db = reading.change > 0.0 ? read_floor(trial, &reading, still) : before_db;
  }
  return reading;
}

Reading
probe_read(const Trial* trial, Probe probe, double least_total)
{
  return read_above(trial, probe, least_total, -(double)INFINITY);
}

Reading
probe_narrow(const Trial* trial, Reading reading)
{
  if (reading.change < 2.0 * usual_change) {
    return reading;
  }

  Probe probe = {reading.probe.signal, false, reading.probe.centre, reading.probe.depth};
  g_autofree Sound* still = play_still(trial, probe, probe.centre);
  double change = reading.change;
  for (int i = 0; i < MAX_NARROWINGS && change > usual_change; ++i) {
    probe.depth /= narrowing;
    g_autofree Sound* sound = probe_play(trial, probe, 0);
    change = sound_difference(sound, still);
  }

  // A small change goes with the square of the depth. A plugin that is random never gets there.
  probe.depth *= sqrt(usual_change / change);
  probe.is_long = reading.probe.is_long;
  return change <= usual_change && probe.depth < reading.probe.depth / narrowing
           ? probe_read(trial, probe, reading.least_total)
           : reading;
}

/* The figures are relative to the usual probe's power at least. Otherwise the quiet end of a fader,
   or a tone that a filter takes out, would count as loud. */
Reading
probe_others(const Trial* trial, const Reading* usual)
{
  static const Probe probes[] = {
    {SIGNAL_MIDDLE, false, 0.75, FINDING_WIDE_DEPTH},
    {SIGNAL_MIDDLE, false, 0.25, FINDING_WIDE_DEPTH},
    {SIGNAL_BASS, false, 0.75, FINDING_WIDE_DEPTH},
    {SIGNAL_BASS, false, 0.25, FINDING_WIDE_DEPTH},
    {SIGNAL_TREBLE, false, 0.75, FINDING_WIDE_DEPTH},
    {SIGNAL_TREBLE, false, 0.25, FINDING_WIDE_DEPTH},
    {SIGNAL_TREMOLO, false, 0.5, FINDING_WIDE_DEPTH},
  };

  const double rate = trial->subject->conditions.rate;
  const bool takes_audio = plugin_takes_audio(trial->subject->plugin);
  Reading worst = {.before_db = (double)NAN, .floor_db = (double)NAN};
  for (size_t i = 0; i < (takes_audio ? G_N_ELEMENTS(probes) : 2) && !trial->finding->is_fault;
       ++i) {
    Probe probe = probes[i];
    probe.signal = takes_audio ? probe.signal : SIGNAL_TONE;
    if (usual->probe.depth < probe.depth) {
      // The wide sweep is still played, in case a value on the way makes the plugin fail.
      g_autofree Sound* wide = i < 2 ? probe_play(trial, probe, 0) : NULL;
      const double hz = rate / signal_mask(probe.signal, rate).period;
      probe.depth = usual->probe.depth * fmin(ZIPPER_TONE_HZ / hz, 1.0);
      if (wide && !trial_is_finite(trial, wide)) {
        break;
      }
    }

    const double least_db = fmax(worst.before_db + 1.0, QUIET_DB);
    Reading reading = read_above(trial, probe, usual->total, least_db);
    if (reading_is_noisy(&reading, reading.before_db)) {
      reading = probe_narrow(trial, reading);
    }
    if (reading_is_noisy(&reading, reading.before_db) && reading.before_db > least_db) {
      worst = reading;
    }
  }
  return worst;
}
