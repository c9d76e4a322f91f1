// SPDX-License-Identifier: ISC

#include "measure/sound.h"

#include <math.h>

double
sound_difference(const Sound* sound, const Sound* reference)
{
  if (!isfinite(sound->power + reference->power)) {
    return (double)INFINITY;
  }

  double sum = 0.0;
  for (size_t channel = 0; channel < SOUND_N_CHANNELS; ++channel) {
    for (size_t i = 0; i < reference->n_frames; ++i) {
      const double difference =
        (double)sound->samples[channel][i] - (double)reference->samples[channel][i];
      sum += difference * difference;
    }
  }
  return sum / (reference->power + 1e-30); // It may be silent
}

bool
sound_keeps_level(const Sound* sound, const Sound* reference, double factor)
{
  return sound->power <= reference->power * factor && sound->power >= reference->power / factor;
}
