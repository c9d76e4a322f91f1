// SPDX-License-Identifier: ISC

#include "measure/take/sound.h"

#include "measure/levels.h"

#include <math.h>

size_t
sound_size(uint32_t n_frames)
{
  return sizeof(Sound) + sizeof(float) * SOUND_MAX_CHANNELS * n_frames;
}

double
sound_difference(const Sound* sound, const Sound* reference)
{
  if (!isfinite(sound->power + reference->power)) {
    return (double)INFINITY;
  }

  double sum = 0.0;
  for (size_t i = 0; i < (size_t)reference->n_channels * reference->n_frames; ++i) {
    const double difference = (double)sound->samples[i] - (double)reference->samples[i];
    sum += difference * difference;
  }
  return sum / (reference->power + 1e-30); // It may be silent
}

bool
sound_keeps_level(const Sound* sound, const Sound* reference, double factor)
{
  return sound->power <= reference->power * factor && sound->power >= reference->power / factor;
}

static Levels
levels_of(const Sound* sound, size_t channel)
{
  Levels levels = levels_new((uint32_t)sound->rate);
  levels_add(&levels, sound_channel(sound, channel), sound->n_frames);
  return levels;
}

double
sound_stray(const Sound* sound, const Sound* reference)
{
  if (!isfinite(sound->power + reference->power)) {
    return (double)INFINITY;
  }

  const double floor_power =
    levels_floor(reference->power / reference->n_frames / MAX(reference->n_channels, 1));
  double most = 0.0;
  for (size_t channel = 0; channel < reference->n_channels; ++channel) {
    Levels original = levels_of(reference, channel);
    Levels copy = levels_of(sound, channel);
    for (int64_t step = 0; step + 3 < original.powers->len; ++step) {
      most = fmax(most, fabs(levels_stray(&original, &copy, step, floor_power)));
    }
    levels_clear(&copy);
    levels_clear(&original);
  }
  return most;
}

double
sound_stray_outside(const Sound* sound, const Sound* first, const Sound* second)
{
  const double floor_power =
    levels_floor(fmax(first->power, second->power) / first->n_frames / MAX(first->n_channels, 1));
  double most = 0.0;
  for (size_t channel = 0; channel < first->n_channels; ++channel) {
    Levels levels[] = {levels_of(first, channel), levels_of(second, channel),
                       levels_of(sound, channel)};
    for (int64_t step = 0; step + 3 < levels[0].powers->len; ++step) {
      const double a = levels_stray(&levels[0], &levels[2], step, floor_power);
      const double b = levels_stray(&levels[1], &levels[2], step, floor_power);
      most = a * b > 0.0 ? fmax(most, fmin(fabs(a), fabs(b))) : most;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(levels); ++i) {
      levels_clear(&levels[i]);
    }
  }
  return most;
}
