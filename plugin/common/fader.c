// SPDX-License-Identifier: ISC

#include "common/fader.h"

static uint32_t
find_lead(DezipSettings settings, double rate, double from, double to)
{
  DezipSmoother start;
  dezip_init(&start, settings);
  dezip_reset(&start, from);
  dezip_set_goal(&start, to);

  const double first = dezip_position_from_value(settings.scale, from);
  const double last = dezip_position_from_value(settings.scale, to);
  const double middle = dezip_value_from_position(settings.scale, (first + last) / 2.0);

  // No curve falls back behind its middle, so bisection finds the one crossing. Asking the core
  // keeps this right for every mode, and for a step that the range slows.
  uint32_t low = 0;
  uint32_t high = fader_max_latency(rate);
  while (low < high) {
    const uint32_t lead = low + (high - low) / 2;
    DezipSmoother probe = start;
    if ((dezip_advance(&probe, (lead + 0.5) / rate) - middle) * (to - from) >= 0.0) {
      high = lead;
    } else {
      low = lead + 1;
    }
  }
  return low;
}

Fader
fader_new(DezipSettings settings, double rate, bool in_decibels, bool looks_ahead)
{
  // The limits keep bow and elastic from inverting the signal. A range of 0 would stand for their
  // span, so it is replaced by what it means without limits.
  settings.maximum = FADER_MAX_AMPLITUDE;
  if (settings.range <= 0.0) {
    settings.range = settings.mode == DEZIP_SLEW ? 1.0 : DEZIP_MAX_VALUE;
  }
  if (in_decibels) {
    settings.scale = DEZIP_SCALE_LOGARITHMIC;
    settings.range /= DB_PER_OCTAVE;
  }

  Fader fader = {.settings = settings, .rate = rate};
  if (looks_ahead) {
    fader.rise_lead = find_lead(settings, rate, 0.0, FADER_MAX_AMPLITUDE);
    fader.fall_lead = find_lead(settings, rate, FADER_MAX_AMPLITUDE, 0.0);
  }
  return fader;
}

uint32_t
fader_lead(const Fader* fader, double from, double to)
{
  // Unless the range limits the speed, the size of a step makes no difference.
  const uint32_t longest = to > from ? fader->rise_lead : fader->fall_lead;
  const bool is_limited = fader->settings.range < DEZIP_MAX_VALUE / DB_PER_OCTAVE;
  return longest && is_limited ? find_lead(fader->settings, fader->rate, from, to) : longest;
}
