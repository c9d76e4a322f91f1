// SPDX-License-Identifier: ISC

#include "motion/packed.h"

static void
pack_train(const Course* course, PackedTrain* packed)
{
  const Train* const train = &course->motion.train;
  packed->n_curves = train->n_curves;
  packed->falling = course->motion.segment.falling;
  packed->stride = train->stride;
  packed->stops[0] = train->stops[0][0];
  for (int i = 0; i < train->n_curves; ++i) {
    packed->ages[i] = train->ages[i];
    packed->stops[i + 1] = train->stops[i + 1][0];
  }
}

static void
unpack_train(Course* course, const PackedTrain* packed)
{
  Train* const train = &course->motion.train;
  train->n_curves = packed->n_curves;
  course->motion.segment.falling = packed->falling;
  train->stride = packed->stride;
  train->goal[0] = course->motion.goal;
  train->stops[0][0] = packed->stops[0];
  for (int i = 0; i < packed->n_curves; ++i) {
    train->ages[i] = packed->ages[i];
    train->stops[i + 1][0] = packed->stops[i + 1];
  }
}

static void
pack_history(const Course* course, History* history)
{
  const Motion* const motion = &course->motion;
  history->lowest = course->lowest;
  history->highest = course->highest;
  if (motion->mode == DEZIP_TRACE) {
    history->trace.timing = motion->trace.timing;
    history->trace.axis = motion->trace.axes[0];
  } else if (motion_is_moving(motion)) {
    pack_train(course, &history->train);
  }
}

static void
unpack_history(Course* course, const History* history)
{
  Motion* const motion = &course->motion;
  course->lowest = history->lowest;
  course->highest = history->highest;
  if (motion->mode == DEZIP_TRACE) {
    motion->trace.timing = history->trace.timing;
    motion->trace.axes[0] = history->trace.axis;
  } else if (motion_is_moving(motion)) {
    unpack_train(course, &history->train);
  }
}

void
dz_pack(const Course* course, Group* groups, History* histories, size_t index)
{
  const Motion* const motion = &course->motion;
  const Segment* const segment = &motion->segment;
  Group* const group = &groups[index / GROUP_SIZE];
  const size_t k = index % GROUP_SIZE;

  const bool is_moving = motion_is_moving(motion);
  const double goal = is_moving ? motion->goal : scale_position(&course->scale, course->goal);
  const double end = is_moving ? segment->end : goal;
  group->goal[k] = goal;
  group->start[k] = is_moving ? segment->start : goal;
  group->tangent[k] = segment->tangent;
  group->reach[k] = segment->kind == SEGMENT_CUBIC ? segment->reach : end;
  group->tempo[k] = segment->tempo;
  group->phase[k] = motion->phase;
  group->n_frames[k] = motion->n_frames;
  group->request[k] = (float)course->request;
  group->ends_early[k] = end == goal ? 0.0F : 1.0F;
  if (mode_has_history(motion->mode)) {
    pack_history(course, &histories[index]);
  }
}

static SegmentKind
moving_kind(DezipMode mode, bool ends_early)
{
  if (mode_is_curve(mode)) {
    return SEGMENT_TRAIN;
  }
  if (mode == DEZIP_TRACE) {
    return SEGMENT_SPLINE;
  }
  if (mode == DEZIP_SMOOTHSTEP) {
    return SEGMENT_CUBIC;
  }
  return mode == DEZIP_EXPONENTIAL && !ends_early ? SEGMENT_DECAY : SEGMENT_LINE;
}

void
dz_unpack(Course* course, const Group* groups, const History* histories, size_t index)
{
  Motion* const motion = &course->motion;
  const Group* const group = &groups[index / GROUP_SIZE];
  const size_t k = index % GROUP_SIZE;

  course->request = flush((double)group->request[k]);
  course->goal = isnan(course->request) ? 0.0 : scale_value(&course->scale, course->request);
  course->lowest = -(double)INFINITY;
  course->highest = (double)INFINITY;

  const bool ends_early = group->ends_early[k] > 0.0F;
  const double end = ends_early ? group->reach[k] : group->goal[k];
  motion->goal = group->goal[k];
  motion->phase = group->phase[k];
  motion->n_frames = group->n_frames[k];
  motion->segment =
    (Segment){.kind = group->tempo[k] > 0.0 ? moving_kind(motion->mode, ends_early) : SEGMENT_REST,
              .falling = end < group->start[k],
              .start = group->start[k],
              .end = end,
              .tangent = group->tangent[k],
              .reach = group->reach[k],
              .tempo = group->tempo[k]};
  if (mode_has_history(motion->mode)) {
    unpack_history(course, &histories[index]);
  }
  if (motion->segment.kind == SEGMENT_SPLINE) {
    motion->segment = trace_segment(&motion->trace.axes[0]);
  }
}
