// SPDX-License-Identifier: ISC

/* Follows a goal that may change on every frame.

   A frame whose goal changes the plan is computed exactly, and frames that hold the goal are
   rendered. For a goal that never holds, modes 0 to 3 have a loop that keeps the motion in
   registers. It does the same arithmetic as the general way, so either may take any frame. */

#include "laws/exponential.h"
#include "laws/linear.h"
#include "laws/smoothstep.h"
#include "smoother.h"

enum {
  MIN_CHASE_LENGTH = 4, ///< Fewer frames do not repay setting up the loop
};

static ALWAYS_INLINE Segment
plan(DezipMode mode, const Pace* pace, State state, double goal)
{
  switch (mode) {
  case DEZIP_SMOOTHSTEP:
    return smoothstep_plan(pace, state, goal);
  case DEZIP_EXPONENTIAL:
    return exponential_plan(pace, state.position, goal);
  case DEZIP_LINEAR:
    return linear_plan(pace, state, goal);
  default:
    return slew_plan(pace, state, goal);
  }
}

/// Takes frames for as long as each brings a new goal and ends within its segment.
static ALWAYS_INLINE uint32_t
chase_in_mode(Smoother* self, DezipMode mode, const float* goals, float* out, uint32_t n_frames)
{
  Motion* const motion = &self->motion;
  const Pace pace = motion->pace;
  const double period = motion->period;
  const double minimum = self->scale.minimum;
  const double maximum = self->scale.maximum;

  // A segment at its law's usual tempo always has the same first frame, rising or falling.
  double shares[2] = {0.0, 0.0};
  CubicWeights weights[2];
  for (int falling = 0; falling < 2; ++falling) {
    weights[falling] = cubic_weights(pace.per_time[falling] * period);
    if (mode == DEZIP_EXPONENTIAL) {
      shares[falling] = decay_share(decay_tempo(&pace, falling) * period);
    }
  }

  State state = dz_motion_state(motion);
  State last_start = state;
  double last_goal = self->goal;
  double lowest = self->lowest;
  double highest = self->highest;
  float request = 0.0F;

  uint32_t i = 0;
  for (; i < n_frames; ++i) {
    const double goal = clamp((double)goals[i], minimum, maximum);
    const bool is_plain =
      fabsf(goals[i]) <= FLT_MAX && (fabs(goal) >= (double)FLT_MIN || goal == 0.0);
    if (!is_plain || goal == last_goal || fabs(goal - state.position) < NO_DISTANCE) {
      break;
    }

    const Segment segment = plan(mode, &pace, state, goal);
    const double u = segment.tempo * period;
    if (u >= PHASE_END) {
      break;
    }

    request = goals[i];
    last_start = state;
    last_goal = goal;
    if (segment.kind == SEGMENT_CUBIC) {
      const bool is_usual = segment.tempo == pace.per_time[segment.falling];
      state = cubic_state(&segment, is_usual ? weights[segment.falling] : cubic_weights(u));
    } else if (segment.kind == SEGMENT_DECAY) {
      // Without a split, the position need not wait for the direction to be looked up.
      state.position = decay_position(&segment, shares[0]);
      if (shares[0] != shares[1]) {
        state.position = decay_position(&segment, shares[segment.falling]);
      }
    } else {
      state.position = line_position(&segment, u);
      state.velocity = (segment.end - segment.start) * segment.tempo;
    }

    lowest = lesser(lowest, goal);
    highest = greater(highest, goal);
    out[i] = to_float(flush(clamp(clamp(state.position, lowest, highest), minimum, maximum)));
  }

  if (i) {
    self->request = tame((double)request);
    self->goal = last_goal;
    self->lowest = lowest;
    self->highest = highest;
    dz_motion_start(motion, last_start, last_goal);
    motion->n_frames = 1.0;
    smoother_drop_span(self);
  }
  return i;
}

static uint32_t
chase(Smoother* self, const float* goals, float* out, uint32_t n_frames)
{
  const Motion* const motion = &self->motion;
  if (n_frames < MIN_CHASE_LENGTH || goals[0] == goals[1] || !motion_is_moving(motion) ||
      self->scale.kind != DEZIP_SCALE_LINEAR || motion->pace.time[0] == 0.0 ||
      motion->pace.time[1] == 0.0) {
    return 0;
  }

  switch (motion->mode) {
  case DEZIP_SMOOTHSTEP:
    return chase_in_mode(self, DEZIP_SMOOTHSTEP, goals, out, n_frames);
  case DEZIP_EXPONENTIAL:
    return chase_in_mode(self, DEZIP_EXPONENTIAL, goals, out, n_frames);
  case DEZIP_LINEAR:
    return chase_in_mode(self, DEZIP_LINEAR, goals, out, n_frames);
  case DEZIP_SLEW:
    return chase_in_mode(self, DEZIP_SLEW, goals, out, n_frames);
  default:
    return 0;
  }
}

void
dezip_follow(DezipSmoother* smoother,
             double rate,
             const float* goals,
             float* out,
             uint32_t n_frames)
{
  Smoother* const self = smoother_of(smoother);
  const bool has_rate = n_frames && smoother_use_rate(self, rate);

  for (uint32_t i = 0; i < n_frames;) {
    i += has_rate ? chase(self, goals + i, out + i, n_frames - i) : 0;
    if (i == n_frames) {
      break;
    }

    const float goal = goals[i];
    if (isfinite(goal) && dz_smoother_set_goal(self, (double)goal)) {
      out[i++] = to_float(dezip_skip(smoother, rate, 1));
    } else {
      const uint32_t n_held = self->kernels->count_same(goals + i, n_frames - i, goal);
      dezip_render(smoother, rate, out + i, n_held);
      i += n_held;
    }
  }
}
