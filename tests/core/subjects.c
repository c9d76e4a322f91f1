// SPDX-License-Identifier: ISC

// Each way of driving the core, as a subject of the laws.

#include "laws/subject.h"
#include "suite.h"

#include <stdlib.h>

enum {
  RENDER,
  FOLLOW,
  SKIP,
  ADVANCE,
  BANK,
  VECTOR
};

const SubjectKind subject_kinds[] = {
  [RENDER] = {.name = "dezip_render", .is_signal = true},
  [FOLLOW] = {.name = "dezip_follow", .is_signal = true},
  [SKIP] = {.name = "dezip_skip"},
  [ADVANCE] = {.name = "dezip_advance"},
  [BANK] = {.name = "dezip_bank_skip"},
  [VECTOR] = {.name = "dezip_vector_advancef", .is_vector = true},
};
const int n_subject_kinds = COUNT(subject_kinds);

struct Subject {
  int kind;
  double rate;
  DezipSettings settings;
  DezipSmoother smoother;
  DezipVectorSmoother vector;
  double bank[256]; ///< Memory for four values, which is a whole vector
};

Subject*
subject_new(int kind, double rate, DezipSettings settings)
{
  Subject* const subject = malloc(sizeof(Subject));
  ck_assert_ptr_nonnull(subject);
  subject->kind = kind;
  subject->rate = rate;
  subject->settings = settings;
  subject_restart(subject);
  return subject;
}

void
subject_free(Subject* subject)
{
  free(subject);
}

void
subject_configure(Subject* subject, DezipSettings settings)
{
  subject->settings = settings;
  dezip_configure(&subject->smoother, settings);
  dezip_vector_configure(&subject->vector, settings);
  dezip_bank_configure((DezipBank*)subject->bank, settings);
}

void
subject_enable(Subject* subject, bool enabled)
{
  ck_abort_msg("%s has no bypass to set to %d", subject_kinds[subject->kind].name, !enabled);
}

void
subject_restart(Subject* subject)
{
  dezip_init(&subject->smoother, subject->settings);
  dezip_vector_init(&subject->vector, subject->settings);
  dezip_bank_init((DezipBank*)subject->bank, sizeof(subject->bank), 4, subject->settings);
}

float
subject_rest(int kind, float goal)
{
  (void)kind;
  return goal;
}

/// The core's doubles may pass the largest float in an overshoot.
static float
narrow(double value)
{
  return (float)(value > 3.4028234e38    ? 3.4028234e38
                 : value < -3.4028234e38 ? -3.4028234e38
                                         : value);
}

void
subject_run(Subject* subject, float goal, float* out, uint32_t n_frames)
{
  DezipSmoother* const smoother = &subject->smoother;
  const double seconds = n_frames / subject->rate;
  float unused = 0.0F;
  float* const last = n_frames ? &out[n_frames - 1] : &unused;

  switch (subject->kind) {
  case RENDER:
    dezip_set_goal(smoother, (double)goal);
    dezip_render(smoother, subject->rate, out, n_frames);
    break;
  case FOLLOW:
    for (uint32_t i = 0; i < n_frames; ++i) {
      out[i] = goal;
    }
    dezip_follow(smoother, subject->rate, out, out, n_frames);
    break;
  case SKIP:
    dezip_set_goal(smoother, (double)goal);
    *last = narrow(dezip_skip(smoother, subject->rate, n_frames));
    break;
  case ADVANCE:
    dezip_set_goal(smoother, (double)goal);
    *last = narrow(dezip_advance(smoother, seconds));
    break;
  case BANK: {
    float values[] = {-goal, goal, 0.5F, NAN};
    dezip_bank_set_goals((DezipBank*)subject->bank, 0, 4, values);
    dezip_bank_skip((DezipBank*)subject->bank, 0, 4, subject->rate, n_frames, values);
    *last = values[1];
    break;
  }
  default:
    dezip_vector_set_goalf(&subject->vector, (DezipVec3f){3.0F, goal, -7.0F});
    *last = dezip_vector_advancef(&subject->vector, seconds).y;
  }
}
