// SPDX-License-Identifier: ISC

#include "laws.h"

Trial
trial_of(int index)
{
  const int kind = index / N_MODES;
  return (Trial){kind, subject_kinds[kind], (DezipMode)(index % N_MODES), {(uint64_t)index}};
}

void
add_law(TCase* tests, const TTest* test)
{
  tcase_add_loop_test(tests, test, 0, n_subject_kinds * N_MODES);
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

void
add_tests(TCase* tests)
{
  add_curve_laws(tests);
  add_motion_laws(tests);
  add_input_laws(tests);
  add_scale_laws(tests);
  add_cases(tests);
}
