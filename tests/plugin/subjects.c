// SPDX-License-Identifier: ISC

// Each control plugin, loaded through lilv, as a subject of the laws.

#include "laws/subject.h"
#include "rig.h"
#include "suite.h"

#include <stdlib.h>

enum {
  CONTROL,
  CONTROL_CV,
  CV,
  VECTOR
};

const SubjectKind subject_kinds[] = {
  [CONTROL] = {.name = "urn:dezip:control", .is_plugin = true},
  [CONTROL_CV] = {.name = "urn:dezip:control-cv", .is_signal = true, .is_plugin = true},
  [CV] = {.name = "urn:dezip:cv", .is_signal = true, .is_plugin = true},
  [VECTOR] = {.name = "urn:dezip:vector", .is_vector = true, .is_plugin = true},
};
const int n_subject_kinds = COUNT(subject_kinds);

struct Subject {
  int kind;
  Rig* rig;
  uint32_t in;
  uint32_t out;
};

Subject*
subject_new(int kind, double rate, DezipSettings settings)
{
  Subject* const subject = malloc(sizeof(Subject));
  ck_assert_ptr_nonnull(subject);
  subject->kind = kind;
  subject->rig = rig_new(subject_kinds[kind].name, rate, NULL);
  subject->in = rig_index(subject->rig, kind == VECTOR ? "in_z" : "in");
  subject->out = rig_index(subject->rig, kind == VECTOR ? "out_z" : "out");
  if (kind == VECTOR) {
    rig_connect(subject->rig, "in_x", NULL);
    rig_connect(subject->rig, "in_y", NULL);
  }
  subject_configure(subject, settings);
  return subject;
}

void
subject_free(Subject* subject)
{
  rig_free(subject->rig);
  free(subject);
}

void
subject_configure(Subject* subject, DezipSettings settings)
{
  Rig* const rig = subject->rig;
  *rig_control(rig, "mode") = (float)settings.mode;
  *rig_control(rig, "time") = rig_milliseconds(settings.time);
  *rig_control(rig, "range") = (float)settings.range;
  if (subject->kind != VECTOR) {
    *rig_control(rig, "split") = settings.split;
    *rig_control(rig, "fall_time") = rig_milliseconds(settings.fall_time);
    *rig_control(rig, "minimum") = (float)settings.minimum;
    *rig_control(rig, "maximum") = (float)settings.maximum;
    *rig_control(rig, "scale") = (float)settings.scale;
  }
}

void
subject_enable(Subject* subject, bool enabled)
{
  *rig_control(subject->rig, "enabled") = enabled;
}

void
subject_restart(Subject* subject)
{
  rig_restart(subject->rig);
}

float
subject_rest(int kind, float goal)
{
  (void)kind;
  return goal;
}

void
subject_run(Subject* subject, float goal, float* out, uint32_t n_frames)
{
  Rig* const rig = subject->rig;
  const bool is_signal = subject_kinds[subject->kind].is_signal;

  rig->controls[subject->in] = goal;
  if (is_signal) {
    lilv_instance_connect_port(rig->instance, subject->out, out);
  }
  if (subject->kind == CV) {
    lilv_instance_connect_port(rig->instance, subject->in, out);
    for (uint32_t i = 0; i < n_frames; ++i) {
      out[i] = goal;
    }
  }

  rig_run(rig, n_frames);
  if (!is_signal && n_frames) {
    out[n_frames - 1] = rig->controls[subject->out];
  }
}
