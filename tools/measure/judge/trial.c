// SPDX-License-Identifier: ISC

#include "measure/judge/trial.h"

#include <glib.h>
#include <kiss_fftr.h>

#include <math.h>
#include <string.h>

static size_t
fast_size(double seconds, double rate)
{
  return (size_t)kiss_fftr_next_fast_size_real((int)(seconds * rate));
}

void
transforms_init(Transforms* transforms, double rate)
{
  spectrum_init(&transforms->whole, fast_size(1.5, rate));
  spectrum_init(&transforms->quick, fast_size(0.6, rate));
  spectrum_flatten(&transforms->quick, (size_t)(0.05 * rate));
  spectrum_init(&transforms->click, fast_size(0.0853, rate));
}

void
transforms_clear(Transforms* transforms)
{
  spectrum_clear(&transforms->whole);
  spectrum_clear(&transforms->quick);
  spectrum_clear(&transforms->click);
}

Sound*
trial_play(const Trial* trial, Take take)
{
  take.subject = trial->subject;
  take.changes = trial->changes;
  take.rule = trial->rule;
  take.witness = &trial->finding->value;
  if (trial->finding->stage != STAGE_WAKING) {
    trial->finding->stage =
      take.plan.handling == HANDLING_SMOOTHED ? STAGE_SMOOTHING : STAGE_MOVING;
  }
  return take_play(&take);
}

float
trial_value(const Trial* trial, double position)
{
  return position_value(trial->subject, trial->port, position);
}

uint32_t
trial_short_block(const Trial* trial)
{
  const uint32_t block = usual_block(trial->subject->conditions.rate) / 4;
  return !trial->rule.is_whole && trial->rule.shortest <= block ? block
                                                                : trial->subject->conditions.block;
}

ControlPlan
trial_plan(const Trial* trial, uint32_t slice)
{
  return (ControlPlan){slice ? HANDLING_SMOOTHED : HANDLING_NONE,
                       trial->finding->plan.flags & PLAN_ANGLE,
                       .slice = slice < trial->subject->conditions.block ? slice : SLICE_NONE};
}

ZipperPower
sound_add_power(ZipperPower power,
                const Sound* sound,
                uint32_t start,
                const Spectrum* spectrum,
                const ZipperMask* mask)
{
  for (size_t channel = 0; channel < sound->n_channels; ++channel) {
    zipper_add_power(&power, spectrum, sound_channel(sound, channel) + start, mask);
  }
  return power;
}

bool
trial_is_finite(const Trial* trial, const Sound* sound)
{
  if (!isfinite(sound->power) && !trial->finding->is_fault) {
    g_autofree char* reason =
      g_strdup_printf("the plugin gives NaN or infinity at %g", (double)sound->bad_value);
    finding_conclude(trial->finding, VERDICT_SKIPPED, HANDLING_WORSE, reason);
    trial->finding->is_fault = true;
  }
  return isfinite(sound->power);
}

void
trial_keep(const Trial* trial, size_t which, const Sound* sound)
{
  if (trial->sounds[which]) {
    memcpy(trial->sounds[which], sound, sound_size(sound->n_frames));
  }
}
