// SPDX-License-Identifier: ISC

// What the parts of the judgement of one control share. It is made in a child.

#ifndef DEZIP_MEASURE_JUDGE_TRIAL_H
#define DEZIP_MEASURE_JUDGE_TRIAL_H

#include "measure/finding.h"
#include "measure/spectrum.h"
#include "measure/take/take.h"

#include <stdbool.h>

/// The transforms for one sample rate.
typedef struct {
  Spectrum whole; ///< The zipper figure's own
  Spectrum quick; ///< Weighs all of one cycle of the sweep alike
  Spectrum click;
} Transforms;

typedef struct {
  const Subject* subject;
  const Port* port;
  RunRule rule;
  const Transforms* transforms;
  bool is_thorough; ///< It looks for the most noise even where that cannot change the plan
  bool may_wake;    ///< Other controls may be set, to make this one heard
  Finding* finding; ///< In shared memory
  Sound* sounds[2]; ///< Room in shared memory for those before and after, or NULL
  float* changes;   ///< To the subject's state, by index; NaN where there is none
} Trial;

void
transforms_init(Transforms* transforms, double rate);

/// Accepts all zeros.
void
transforms_clear(Transforms* transforms);

/// Plays a take in the trial's state, and returns its sound, to be freed.
Sound*
trial_play(const Trial* trial, Take take);

/// Returns the value at a position of the control that is on trial.
float
trial_value(const Trial* trial, double position);

/// Returns a block of about 5 ms for a take, unless the plugin needs the subject's own.
uint32_t
trial_short_block(const Trial* trial);

/// Returns the plan that glides the control in slices, or with 0 passes it through.
ControlPlan
trial_plan(const Trial* trial, uint32_t slice);

/// Adds the noise and total of all channels, from `start` on.
ZipperPower
sound_add_power(ZipperPower power,
                const Sound* sound,
                uint32_t start,
                const Spectrum* spectrum,
                const ZipperMask* mask);

/// Returns whether a sound is finite. If not, concludes that the control is at fault.
bool
trial_is_finite(const Trial* trial, const Sound* sound);

/// Keeps a copy of the sound before (0) or after (1), if the trial has room for it.
void
trial_keep(const Trial* trial, size_t which, const Sound* sound);

#endif
