// SPDX-License-Identifier: ISC

/* Follows a goal that may change on every frame.

   The general way takes a frame at a time: it sets the goal, which plans a segment, and computes
   that segment's first frame exactly. Frames that hold the goal are rendered as a block.

   Under a goal that never holds, only the first frame of each segment is ever used. For modes 0 to
   3 on the linear scale, a *chase* does just that much: it plans, takes one frame, and keeps the
   state in registers. It stops at any frame that needs more, and stores its last plan. Since it
   does the same arithmetic as the general way, either may take any frame without changing a bit. */

#include "motion/exponential.h"
#include "motion/linear.h"
#include "motion/smoothstep.h"
#include "smoother.h"

enum {
  MIN_CHASE_LENGTH = 4, ///< Fewer frames do not repay setting up the loop
};

static ALWAYS_INLINE Segment
plan_segment(DezipMode mode, const Pace* pace, MotionState state, double goal)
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

/// The first frame of a segment at its law's usual tempo, which is the same for every goal.
typedef struct {
  double shares[2]; ///< Of a decay. Both arrays are indexed by `falling`.
  CubicWeights weights[2];
} UsualFrame;

static ALWAYS_INLINE UsualFrame
usual_frame(DezipMode mode, const Pace* pace, double period)
{
  UsualFrame usual = {.shares = {0.0, 0.0}};
  for (int falling = 0; falling < 2; ++falling) {
    usual.weights[falling] = cubic_weights(pace->per_time[falling] * period);
    if (mode == DEZIP_EXPONENTIAL) {
      usual.shares[falling] = decay_share(decay_tempo(pace, falling) * period);
    }
  }
  return usual;
}

/// Moves `state` to the end of the first frame of `segment`, which is at phase `u`.
static ALWAYS_INLINE void
take_first_frame(MotionState* state,
                 const Segment* segment,
                 double u,
                 const Pace* pace,
                 const UsualFrame* usual)
{
  if (segment->kind == SEGMENT_CUBIC) {
    const bool is_usual = segment->tempo == pace->per_time[segment->falling];
    *state = cubic_state(segment, is_usual ? usual->weights[segment->falling] : cubic_weights(u));
  } else if (segment->kind == SEGMENT_DECAY) {
    // Without a split, the position need not wait for the direction to be looked up.
    state->position = decay_position(segment, usual->shares[0]);
    if (usual->shares[0] != usual->shares[1]) {
      state->position = decay_position(segment, usual->shares[segment->falling]);
    }
  } else {
    state->position = line_position(segment, u);
    state->velocity = (segment->end - segment->start) * segment->tempo;
  }
}

/// Whether a request is finite, and gives a goal that is not to be flushed to 0.
static ALWAYS_INLINE bool
is_plain(float request, double goal)
{
  return fabsf(request) <= FLT_MAX && (fabs(goal) >= (double)FLT_MIN || goal == 0.0);
}

/// Takes frames for as long as each brings a new goal and ends within its segment.
static ALWAYS_INLINE uint32_t
chase_in_mode(Smoother* self, DezipMode mode, const float* goals, float* out, uint32_t n_frames)
{
  Course* const course = &self->course;
  Motion* const motion = &course->motion;
  const Pace pace = motion->pace;
  const double period = motion->period;
  const double minimum = course->scale.minimum;
  const double maximum = course->scale.maximum;
  const UsualFrame usual = usual_frame(mode, &pace, period);

  MotionState state = dz_motion_state(motion);
  MotionState last_start = state;
  double last_goal = self->course.goal;
  double lowest = course->lowest;
  double highest = course->highest;
  float request = 0.0F;

  uint32_t i = 0;
  for (; i < n_frames; ++i) {
    const double goal = clamp((double)goals[i], minimum, maximum);
    if (!is_plain(goals[i], goal) || goal == last_goal ||
        fabs(goal - state.position) < NO_DISTANCE) {
      break;
    }

    const Segment segment = plan_segment(mode, &pace, state, goal);
    const double u = segment.tempo * period;
    if (u >= PHASE_END) {
      break;
    }

    request = goals[i];
    last_start = state;
    last_goal = goal;
    take_first_frame(&state, &segment, u, &pace, &usual);

    lowest = lesser(lowest, goal);
    highest = greater(highest, goal);
    out[i] = to_float(flush(clamp(clamp(state.position, lowest, highest), minimum, maximum)));
  }

  // Leave the smoother as the general way would have: one frame into the last plan.
  if (i) {
    self->course.request = tame((double)request);
    self->course.goal = last_goal;
    course->lowest = lowest;
    course->highest = highest;
    dz_motion_start(motion, last_start, last_goal);
    motion->n_frames = 1.0;
    smoother_drop_span(self);
  }
  return i;
}

/// Returns how many frames it took, which is none unless the goal looks restless.
static uint32_t
chase(Smoother* self, const float* goals, float* out, uint32_t n_frames)
{
  const Motion* const motion = &self->course.motion;
  if (n_frames < MIN_CHASE_LENGTH || goals[0] == goals[1] || !motion_is_moving(motion) ||
      self->course.scale.kind != DEZIP_SCALE_LINEAR || motion->pace.time[0] == 0.0 ||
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
    if (isfinite(goal) && smoother_set_goal(self, (double)goal)) {
      out[i++] = to_float(dezip_skip(smoother, rate, 1));
    } else {
      const uint32_t n_held = self->kernels->count_same(goals + i, n_frames - i, goal);
      dezip_render(smoother, rate, out + i, n_held);
      i += n_held;
    }
  }
}
