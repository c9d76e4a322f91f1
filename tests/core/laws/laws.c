// SPDX-License-Identifier: ISC

#include "laws.h"

#include <stdlib.h>

Trial
trial_of(int index)
{
  const char* const text = getenv("DEZIP_SEED");
  const uint64_t seed = (text ? (uint64_t)strtoull(text, NULL, 10) << 32U : 0) + (uint64_t)index;
  const int kind = index / N_TRIAL_MODES;
  return (Trial){kind, subject_kinds[kind], (DezipMode)(index % N_TRIAL_MODES), {seed}};
}

void
add_law(TCase* tests, const TTest* test, Selector selects)
{
  // 7 shares no factor with the number of modes, so the sample goes through them all.
  const int stride = getenv("DEZIP_SAMPLE") ? 7 : 1;

  static int n_selected = 0;
  for (int i = 0; i < n_subject_kinds * N_TRIAL_MODES; ++i) {
    const Trial trial = trial_of(i);
    if ((!selects || selects(&trial)) && n_selected++ % stride == 0) {
      tcase_add_loop_test(tests, test, i, i + 1);
    }
  }
}

bool
in_smoothstep(const Trial* trial)
{
  return trial->mode == DEZIP_SMOOTHSTEP;
}

bool
is_unbounded(const Trial* trial)
{
  return !trial->is.is_fader;
}

bool
is_glide(const Trial* trial)
{
  return trial->mode != DEZIP_TRACE;
}

bool
is_unbounded_glide(const Trial* trial)
{
  return is_unbounded(trial) && is_glide(trial);
}

bool
has_scales(const Trial* trial)
{
  return !trial->is.is_fader && !trial->is.is_vector;
}

float
random_goal(Trial* trial, double low, double high)
{
  return (float)(trial->is.is_fader ? random_between(&trial->random, 0.0, 1.0)
                                    : random_between(&trial->random, low, high));
}

double
rounding_at(const Trial* trial, double value)
{
  return trial->is.is_fader ? trial->is.rounding : 0.5 * float_spacing(value);
}

Subject*
start_at(const Trial* trial, double rate, DezipSettings settings, float value)
{
  Subject* const subject = subject_new(trial->kind, rate, settings);
  hold(subject, value, 1);
  return subject;
}

float
hold(Subject* subject, float goal, uint32_t n_frames)
{
  static float out[MAX_BLOCK];
  for (; n_frames > MAX_BLOCK; n_frames -= MAX_BLOCK) {
    subject_run(subject, goal, out, MAX_BLOCK);
  }
  subject_run(subject, goal, out, n_frames);
  return out[n_frames - 1];
}

void
trace(const Trial* trial, Subject* subject, float goal, float* out, uint32_t n_frames)
{
  const uint32_t block = trial->is.is_signal ? MAX_BLOCK : 1;
  for (uint32_t i = 0; i < n_frames; i += block) {
    subject_run(subject, goal, out + i, n_frames - i < block ? n_frames - i : block);
  }
}

double
random_time(Random* random, double low, double high)
{
  return (double)(float)(1000.0 * random_magnitude(random, low, high)) / 1000.0;
}

double
float_spacing(double value)
{
  const float size = (float)fabs(value);
  return (double)(nextafterf(size, INFINITY) - size);
}
