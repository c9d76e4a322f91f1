// SPDX-License-Identifier: ISC

#include "motion/motion.h"

#include "motion/exponential.h"
#include "motion/linear.h"
#include "motion/smoothstep.h"

#include <string.h>

/// Moves the counted frames into the phase, so that their length or the tempo may change.
static inline void
fold_frames(Motion* motion)
{
  const double phase = motion_phase(motion);
  if (motion->mode == DEZIP_TRACE) {
    // At rest the cells start afresh, so that a step has the same curve whenever it comes.
    TraceTiming* const timing = &motion->trace.timing;
    trace_rewind(&motion->trace,
                 motion_is_moving(motion)
                   ? timing->cell
                   : timing->origin + motion->n_frames * (TRACE_TEMPO * motion->period));
    timing->origin = phase;
  }
  motion->phase = phase;
  motion->n_frames = 0.0;
}

// Planning

static void
plan_train(Motion* motion, double u)
{
  motion_begin(
    motion, dz_train_plan(&motion->train, motion->mode, &motion->pace, motion->segment.falling, u));
}

void
dz_motion_rest(Motion* motion, double position)
{
  motion->goal = position;
  motion_begin(motion, (Segment){.kind = SEGMENT_REST});
  if (motion->mode == DEZIP_TRACE) {
    motion->trace.timing = (TraceTiming){.n_axes = motion->trace.timing.n_axes};
  }
}

void
dz_motion_set_mode(Motion* motion, DezipMode mode, int n_axes)
{
  _Static_assert(sizeof(Trace) >= sizeof(Train), "clearing the trace clears the train");
  dz_motion_rest(motion, 0.0);
  memset(&motion->trace, 0, sizeof(motion->trace));
  motion->mode = mode;
  if (mode == DEZIP_TRACE) {
    motion->trace.timing.n_axes = n_axes;
  }
}

void
dz_motion_trace(Motion* motion, const double* position, const double* goal, bool falling)
{
  const double time = motion->pace.time[falling];
  if (time == 0.0) {
    dz_motion_rest(motion, goal[0]);
    return;
  }

  fold_frames(motion);
  if (!motion_is_moving(motion)) {
    dz_trace_fill(&motion->trace, position);
    motion_begin(motion, trace_segment(&motion->trace.axes[0]));
  }
  motion->goal = goal[0];
  motion->trace.timing.falling = falling;
  dz_trace_join(&motion->trace, goal, time, motion->pace.range);
}

static void
retime_trace(Motion* motion)
{
  const double time = motion->pace.time[motion->trace.timing.falling];
  if (time == 0.0) {
    dz_motion_rest(motion, motion->goal);
  } else {
    fold_frames(motion);
    dz_trace_retime(&motion->trace, time, motion->pace.range);
  }
}

static ALWAYS_INLINE void
start_in_mode(Motion* motion, DezipMode mode, MotionState state, double goal)
{
  const Pace* const pace = &motion->pace;
  const bool coasts = mode == DEZIP_SMOOTHSTEP && fabs(state.velocity) > NO_DISTANCE;
  const bool is_there = fabs(goal - state.position) < NO_DISTANCE && !coasts;
  if (is_there || pace->time[goal < state.position] == 0.0) {
    dz_motion_rest(motion, goal);
    return;
  }

  motion->goal = goal;
  switch (mode) {
  case DEZIP_SMOOTHSTEP:
    motion_begin(motion, smoothstep_plan(pace, state, goal));
    break;
  case DEZIP_EXPONENTIAL:
    motion_begin(motion, exponential_plan(pace, state.position, goal));
    break;
  case DEZIP_LINEAR:
    motion_begin(motion, linear_plan(pace, state, goal));
    break;
  case DEZIP_SLEW:
    motion_begin(motion, slew_plan(pace, state, goal));
    break;
  case DEZIP_TRACE:
    dz_motion_trace(motion, (const double[N_AXES]){state.position}, (const double[N_AXES]){goal},
                    goal < state.position);
    break;
  default:
    dz_train_clear(&motion->train, (const double[N_AXES]){state.position});
    motion->train.goal[0] = goal;
    plan_train(motion, 0.0);
  }
}

void
dz_motion_start(Motion* motion, MotionState state, double goal)
{
  start_in_mode(motion, motion->mode, state, goal);
}

static NEVER_INLINE bool
retarget_train(Motion* motion, double goal)
{
  Train* const train = &motion->train;
  const double u = motion_phase(motion);

  // A train has one tempo. With a split, a real change of direction therefore starts a new one.
  if (motion->pace.time[0] != motion->pace.time[1] &&
      fabs(goal - train->stops[train->n_curves][0]) > 0.25 * dz_train_size(train)) {
    const double position = dz_motion_position(motion, u);
    if ((goal < position) != motion->segment.falling) {
      dz_motion_start(motion, state_at_rest(position), goal);
      return true;
    }
  }

  motion->goal = goal;
  train->goal[0] = goal;
  if (!train_has_room(train, u)) {
    return false;
  }
  plan_train(motion, u);
  return true;
}

/// A goal that changes with every block meets each decay at the same phase, so this spares exp().
static double
recall_decay_share(Motion* motion, double u)
{
  if (u != motion->recalled_phase) {
    motion->recalled_phase = u;
    motion->recalled_share = decay_share(u);
  }
  return motion->recalled_share;
}

bool
dz_motion_retarget(Motion* motion, double goal)
{
  const Segment* const segment = &motion->segment;
  const double u = motion_phase(motion);

  // Each kind has its own copy of the planner, so that the state goes to it in registers.
  if (segment->kind == SEGMENT_CUBIC) {
    start_in_mode(motion, DEZIP_SMOOTHSTEP, cubic_state(segment, cubic_weights(u)), goal);
  } else if (segment->kind == SEGMENT_DECAY) {
    const double position =
      u > 0.0 ? decay_position(segment, recall_decay_share(motion, u)) : segment->start;
    start_in_mode(motion, DEZIP_EXPONENTIAL, state_at_rest(position), goal);
  } else if (segment->kind == SEGMENT_LINE) {
    start_in_mode(motion, motion->mode, line_state(segment, u), goal);
  } else if (segment->kind == SEGMENT_SPLINE) {
    // The present segment is made of finished cells, which no goal can change.
    dz_motion_trace(motion, NULL, (const double[N_AXES]){goal}, goal < motion->goal);
    return !motion_is_moving(motion);
  } else {
    return retarget_train(motion, goal);
  }
  return true;
}

void
dz_motion_replan(Motion* motion)
{
  if (motion->segment.kind == SEGMENT_TRAIN) {
    plan_train(motion, motion_phase(motion));
  } else if (motion->segment.kind == SEGMENT_SPLINE) {
    retime_trace(motion);
  } else {
    dz_motion_start(motion, dz_motion_state(motion), motion->goal);
  }
}

// Settings

void
dz_motion_set_times(Motion* motion, double rise_time, double fall_time)
{
  Pace* const pace = &motion->pace;
  Segment* const segment = &motion->segment;
  const Pace old = *pace;

  pace->time[0] = rise_time;
  pace->time[1] = fall_time;
  for (int i = 0; i < 2; ++i) {
    pace->per_time[i] = pace->time[i] > 0.0 ? 1.0 / pace->time[i] : (double)INFINITY;
  }

  if (!motion_is_moving(motion) || (rise_time == old.time[0] && fall_time == old.time[1])) {
    return;
  }

  // A segment that turns moves both ways, so it can keep its shape only if both times scale alike.
  const double time = pace->time[segment->falling];
  const bool turns = segment->kind == SEGMENT_CUBIC && cubic_turns(segment);
  if (time == 0.0 || segment->kind == SEGMENT_SPLINE ||
      (turns && rise_time * old.time[1] != fall_time * old.time[0])) {
    dz_motion_replan(motion);
  } else if (time != old.time[segment->falling]) {
    fold_frames(motion);
    segment->tempo *= old.time[segment->falling] / time;
  }
}

bool
dz_motion_set_range(Motion* motion, double range, double unit)
{
  const double old_range = motion->pace.range;
  motion->pace.range = range > 0.0 ? range : (double)INFINITY;
  motion->pace.slew_range = range > 0.0 ? range : unit;
  return motion_is_moving(motion) && motion->pace.range != old_range;
}

void
dz_motion_set_rate(Motion* motion, double rate)
{
  fold_frames(motion);
  motion->rate = rate;
  motion->period = lesser(1.0 / rate, DEZIP_MAX_VALUE);
}

// Time

/// Takes the motion through the segments that are over at `phase`, of which there can be few.
static void
settle(Motion* motion, double phase)
{
  const Segment* const segment = &motion->segment;

  while (phase >= PHASE_END) {
    const double seconds_over = greater(phase - 1.0, 0.0) / segment->tempo;
    if (segment->kind == SEGMENT_TRAIN) {
      plan_train(motion, 1.0);
    } else {
      dz_motion_start(motion, state_at_rest(segment->end), motion->goal);
    }
    phase = motion_is_moving(motion) ? seconds_over * segment->tempo : 0.0;
  }

  motion->phase = phase;
  motion->n_frames = 0.0;
}

/** Takes a trace to the cell that it has reached.

    Its frames are counted on from one cell to the next, and on into the rest. */
static void
settle_trace(Motion* motion)
{
  Trace* const trace = &motion->trace;
  const double n_frames = motion->n_frames;
  const double elapsed = n_frames * motion_phase_per_frame(motion);

  // The estimate may be short; the test that ends a segment has the last word.
  double cell = trace->timing.cell + 1.0;
  if (motion->phase + elapsed >= 3.0) {
    cell = floor(trace->timing.origin + elapsed) - 1.0;
  }
  while (!trace_has_arrived(trace, cell) && (trace->timing.origin - cell) + elapsed >= PHASE_END) {
    ++cell;
  }

  if (trace_has_arrived(trace, cell)) {
    motion_begin(motion, (Segment){.kind = SEGMENT_REST});
  } else {
    dz_trace_enter(trace, cell);
    motion_begin(motion, trace_segment(&trace->axes[0]));
    motion->phase = trace->timing.origin - cell;
  }
  motion->n_frames = n_frames;
}

static void
advance_trace(Motion* motion, double seconds)
{
  fold_frames(motion);
  motion->trace.timing.origin += lesser(seconds, DEZIP_MAX_VALUE) * TRACE_TEMPO;
  if (motion_is_moving(motion)) {
    motion->phase = motion->trace.timing.origin;
    if (motion->phase >= PHASE_END) {
      settle_trace(motion);
    }
  }
}

void
dz_motion_advance(Motion* motion, double seconds)
{
  if (!is_finite_and_positive(seconds)) {
    return;
  }
  if (motion->mode == DEZIP_TRACE) {
    advance_trace(motion, seconds);
  } else {
    settle(motion, motion_phase(motion) + seconds * motion->segment.tempo);
  }
}

uint32_t
dz_motion_frames_left(const Motion* motion, uint32_t n_frames)
{
  if (motion_phase_after(motion, n_frames) < PHASE_END) {
    return n_frames;
  }

  // The division can be off by one; the test that ends a segment has the last word.
  const double estimate = (PHASE_END - motion_phase(motion)) / motion_phase_per_frame(motion);
  uint32_t n_left = (uint32_t)clamp(estimate, 0.0, n_frames);
  while (n_left && motion_phase_after(motion, n_left) >= PHASE_END) {
    --n_left;
  }
  while (motion_phase_after(motion, n_left + 1.0) < PHASE_END) {
    ++n_left;
  }
  return n_left;
}

void
dz_motion_skip(Motion* motion, uint32_t n_frames)
{
  // Each segment ends on the frame on which it would have ended one frame at a time.
  while (n_frames && motion_phase_after(motion, n_frames) >= PHASE_END) {
    if (motion->segment.kind == SEGMENT_SPLINE) {
      motion->n_frames += n_frames;
      settle_trace(motion);
      return;
    }
    if (motion->segment.kind != SEGMENT_TRAIN && motion->segment.end == motion->goal) {
      dz_motion_rest(motion, motion->goal);
      return;
    }
    const uint32_t n_to_end = dz_motion_frames_left(motion, n_frames) + 1;
    settle(motion, motion_phase_after(motion, n_to_end));
    n_frames -= n_to_end;
  }
  motion->n_frames += n_frames;
}

// Reading

double
dz_motion_position(const Motion* motion, double u)
{
  const Segment* const segment = &motion->segment;

  switch (segment->kind) {
  case SEGMENT_LINE:
    return line_position(segment, u);
  case SEGMENT_CUBIC:
    return cubic_position(segment, cubic_weights(u));
  case SEGMENT_DECAY:
    return u > 0.0 ? decay_position(segment, decay_share(u)) : segment->start;
  case SEGMENT_TRAIN:
    return dz_train_position(&motion->train, motion->mode, 0, u);
  case SEGMENT_SPLINE:
    return spline_position(segment, u);
  default:
    return motion->goal;
  }
}

MotionState
dz_motion_state(const Motion* motion)
{
  const Segment* const segment = &motion->segment;
  const double u = motion_phase(motion);
  if (segment->kind == SEGMENT_CUBIC) {
    return cubic_state(segment, cubic_weights(u));
  }

  if (segment->kind == SEGMENT_LINE) {
    return line_state(segment, u);
  }

  MotionState state = state_at_rest(dz_motion_position(motion, u));
  if (segment->kind == SEGMENT_DECAY) {
    state.velocity = (segment->end - state.position) * DECAY_EXPONENT * segment->tempo;
  } else if (segment->kind == SEGMENT_TRAIN) {
    state.velocity = dz_train_slope(&motion->train, motion->mode, 0, u) * segment->tempo;
  } else if (segment->kind == SEGMENT_SPLINE) {
    state.velocity = spline_slope(segment, u) * segment->tempo;
  }
  return state;
}
