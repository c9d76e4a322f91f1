// SPDX-License-Identifier: ISC

#include "engine/declick/declick.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum {
  MAX_FADE_MS = 25,
  MIN_FADE_MS = 5,
  REACH = 8, ///< Samples on each side that interpolation reads
  MAX_CROWDED = 3,
  LONG_AGO = 1 << 30, ///< In frames
};

static const double fit_seconds = 1024.0 / 48000.0;
static const double headroom = 0.12; ///< Over the peak: 0.98 dB
static const double silence = 1e-3;  ///< A peak under this masks no click

static uint32_t
at_most(uint32_t count, uint32_t most)
{
  return count < most ? count : most;
}

static uint32_t
frames_in(double rate, double ms)
{
  return (uint32_t)fmin(fmax(rate * ms / 1000.0, 0.0), LONG_AGO);
}

/// Returns 0 for NaN, and for what is near enough to overflow or to subnormal to get there.
static double
sanitised(double sample)
{
  return fabs(sample) > 1e-30 && fabs(sample) < 1e30 ? sample : 0.0;
}

uint32_t
declicker_max_frames(double rate)
{
  return frames_in(rate, MAX_FADE_MS);
}

uint32_t
declicker_max_hold(double rate)
{
  return declicker_max_frames(rate) - frames_in(rate, MIN_FADE_MS);
}

void
declicker_init(Declicker* declicker, double rate)
{
  memset(declicker, 0, sizeof(*declicker));
  declicker->rate = rate;
  declicker->stride = (uint32_t)fmin(fmax(rate / 44100.0, 1.0), LONG_AGO);
  const double n_known = round(rate / declicker->stride * fit_seconds);
  declicker->n_known = (uint32_t)fmin(fmax(n_known, PREDICT_MIN_KNOWN), PREDICT_MAX_KNOWN);
  declicker->n_elapsed = LONG_AGO;
}

/// Returns the plugin's share of the output, `frame` frames after the switch.
static double
fade_share(const Declicker* declicker, uint32_t frame)
{
  static const double reciprocals[] = {0.0, 1.0, 1.0 / 2, 1.0 / 3, 1.0 / 4, 1.0 / 5};

  /* The smoothstep whose first n derivatives are 0 at its ends is uⁿ⁺¹ Σ C(n + j, j) (1 − u)ʲ. As n
     rises, its spectrum falls faster but has a wider main lobe, so a short fade needs a low n. */
  const uint32_t n = 1U + (uint32_t)(declicker->n_fade / (declicker->rate * 0.0055));
  const double u = (frame + 1.0 - declicker->n_hold) / (declicker->n_fade + 1.0);
  double sum = 1.0;
  double power = u;
  for (uint32_t j = at_most(n, 5U); j > 0U; --j) {
    sum = 1.0 + sum * ((1.0 - u) * (n + j) * reciprocals[j]);
    power *= u;
  }
  return u > 0.0 ? power * sum : 0.0;
}

/// Predicts from the newer half of the history, and finds the peak of the whole, as low notes beat.
static void
study_history(Declicker* declicker, uint32_t n_ahead)
{
  const uint32_t n_known = declicker->n_known;
  const uint32_t n_faded = at_most(declicker->n_hold + declicker->n_fade, declicker->n_elapsed);
  const uint32_t n_unfaded = (declicker->n_elapsed - n_faded) / declicker->stride;

  double heard_peak = 0.0;
  double unfaded_peak = 0.0;
  uint32_t index = declicker->oldest;
  for (uint32_t age = 0U; age < 2U * n_known; ++age) {
    index = (index ? index : 2U * n_known) - 1U;
    const double sample = sanitised((double)declicker->history[index]);
    heard_peak = fabs(sample) > heard_peak ? fabs(sample) : heard_peak;
    unfaded_peak = age < n_unfaded ? heard_peak : unfaded_peak;
    if (age < n_known) {
      declicker->sound[n_known - 1U - age] = sample;
    }
  }

  // The headroom that an earlier fade used does not count, or each switch could add to it.
  declicker->peak = fmin(heard_peak, fmax(unfaded_peak, declicker->peak));
  predict(declicker->sound, n_known, n_ahead + REACH + 1U);
}

static double
mean_square(const double* samples, uint32_t count)
{
  double sum = 0.0;
  for (uint32_t i = 0U; i < count; ++i) {
    sum += samples[i] * samples[i];
  }
  return count ? sum / count : 0.0;
}

/// Returns 1 if the prediction keeps a third of the sound's power from 5 to 20 ms, and 0 if none.
static double
sustain(const Declicker* declicker)
{
  const uint32_t n_known = declicker->n_known;
  const uint32_t n_skipped = frames_in(declicker->rate / declicker->stride, 5.0);
  const double later = mean_square(declicker->sound + n_known + n_skipped, 3U * n_skipped);
  return declicker->peak > silence ? fmin(3.0 * later / mean_square(declicker->sound, n_known), 1.0)
                                   : 1.0;
}

/// Says whether the prediction could take the output well past its headroom.
static bool
overshoots(const Declicker* declicker)
{
  const double* const predicted = declicker->sound + declicker->n_known;
  const double peak = declicker->peak;
  const double room = 1.5 * headroom * peak;
  for (uint32_t i = 0U; i < (declicker->n_hold + declicker->n_fade) / declicker->stride; ++i) {
    const double excess = fabs(predicted[i]) - peak;
    if (excess > room && excess * (1.0 - fade_share(declicker, i * declicker->stride)) > room) {
      return true;
    }
  }
  return false;
}

void
declicker_start(Declicker* declicker, uint32_t n_hold)
{
  const double rate = declicker->rate;
  const uint32_t n_gap = declicker->n_elapsed;
  const uint32_t n_least = frames_in(rate, MIN_FADE_MS);
  const uint32_t n_most = declicker_max_frames(rate);

  if (n_gap) {
    declicker->n_crowded = n_gap < n_most ? at_most(declicker->n_crowded, MAX_CROWDED) + 1U : 0U;
  } else if (n_hold <= declicker->n_hold || declicker->n_crowded > MAX_CROWDED) {
    return; // Another switch on the same frame, which the fade already covers
  }

  // In a stream of switches each fade must end before the next, or the plugin would not be heard.
  const bool is_crowded = declicker->n_crowded > MAX_CROWDED;
  const bool is_skipped = is_crowded && n_gap < frames_in(rate, 1.0);
  if (n_gap && !is_skipped) {
    study_history(declicker, n_most / declicker->stride);
  }

  declicker->n_elapsed = 0U;
  declicker->n_hold = is_crowded ? 0U : at_most(n_hold, n_most - n_least);
  declicker->n_fade = 0U;
  if (!is_skipped) {
    const uint32_t n_wanted = n_least + (uint32_t)((n_most - n_least) * sustain(declicker));
    declicker->n_fade = at_most(n_wanted, is_crowded ? n_gap : n_most - declicker->n_hold);
  }

  // Leaving a runaway prediction sooner is quieter than limiting it.
  while (declicker->n_fade * 7U / 8U > n_least && overshoots(declicker)) {
    declicker->n_fade = declicker->n_fade * 7U / 8U;
  }
}

/// Returns the sound `fraction` of the way from `sample` to the next, by Lagrange's polynomial.
static double
interpolate(const double* sample, double fraction)
{
  // The weights of its barycentric form, on an even grid: ±C(15, j)
  static const double binomials[REACH] = {6435, -5005, 3003, -1365, 455, -105, 15, -1};

  double sum = 0.0;
  double total = 0.0;
  for (int j = 0; j < REACH; ++j) {
    const double before = binomials[j] / (j + fraction);
    const double after = binomials[j] / (j + 1.0 - fraction);
    sum += before * sample[-j] + after * sample[j + 1];
    total += before + after;
  }
  return sum / total;
}

static void
fade(Declicker* declicker, float* samples, uint32_t n_frames)
{
  const uint32_t stride = declicker->stride;
  const uint32_t n_elapsed = declicker->n_elapsed;
  uint32_t phase = declicker->phase;
  const uint32_t n_used = (n_elapsed + stride - 1U - phase) / stride; // Of the predicted samples
  const double* sound = declicker->sound + declicker->n_known - 1U + n_used;
  double peak = declicker->peak;
  for (uint32_t i = 0U; i < n_frames; ++i) {
    if (++phase == stride) {
      phase = 0U;
      ++sound;
    }

    const double own = sanitised((double)samples[i]);
    const double predicted = phase ? interpolate(sound, (double)phase / stride) : *sound;
    double mix = predicted + fade_share(declicker, n_elapsed + i) * (own - predicted);

    // The limit is soft, since a kink would be a click.
    peak = fabs(own) > peak ? fabs(own) : peak;
    if (fabs(mix) > peak) {
      const double room = headroom * peak;
      mix = peak > 0.0 ? copysign(peak + room * tanh((fabs(mix) - peak) / room), mix) : 0.0;
    }
    samples[i] = (float)sanitised(mix);
  }
  declicker->peak = peak;
}

static void
remember(Declicker* declicker, const float* samples, uint32_t n_frames)
{
  const uint32_t stride = declicker->stride;
  const uint32_t n_history = 2U * declicker->n_known;
  uint32_t oldest = declicker->oldest;
  uint32_t i = stride - 1U - declicker->phase;
  for (; i < n_frames; i += stride) {
    declicker->history[oldest] = samples[i];
    oldest = oldest + 1U < n_history ? oldest + 1U : 0U;
  }
  declicker->oldest = oldest;
  declicker->phase = stride - 1U - (i - n_frames);
}

void
declicker_process(Declicker* declicker, float* samples, uint32_t n_frames)
{
  const uint32_t end = declicker->n_hold + declicker->n_fade;
  if (declicker->n_elapsed < end) {
    fade(declicker, samples, at_most(n_frames, end - declicker->n_elapsed));
  }
  remember(declicker, samples, n_frames);
  declicker->n_elapsed += at_most(n_frames, LONG_AGO - declicker->n_elapsed);
}
