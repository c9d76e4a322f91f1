// SPDX-License-Identifier: ISC

// Each law has a function here that takes one frame toward a goal, and leaves rare frames to
// others.

#include "render/chase.h"

#include "motion/exponential.h"
#include "motion/smoothstep.h"

enum {
  MIN_UNCLAMPED_LENGTH = 8, ///< A clamp that acts more often than this would keep stopping a kernel
};

/// The first frame of a cubic over the adjust time, as weights of the velocity and the distance.
typedef struct {
  double position_by_velocity, position_by_distance;
  double velocity_by_velocity, velocity_by_distance;
  double coast; ///< A third of the adjust time
} FrameWeights;

/// What the frames of one call share. The arrays are indexed by `falling`.
typedef struct {
  Motion* motion; ///< Free to use until the call ends
  Pace pace;
  double period;
  double phases[2];        ///< The share of the adjust time that a frame is, up to 1
  double top_steps[2];     ///< The farthest that a frame may move, in all but smoothstep
  FrameWeights weights[2]; ///< In smoothstep, as are the next two
  double near;             ///< The weights hold within this distance,
  double turning_speed;    ///< and up to this speed
} FrameRules;

/// Takes any frame, the slow way.
static NEVER_INLINE MotionState
take_planned_frame(Motion* motion, MotionState state, double goal)
{
  dz_motion_start(motion, state, goal);
  dz_motion_skip(motion, 1);
  return dz_motion_state(motion);
}

/// Takes a frame of smoothstep that may be clamped or braking.
static ALWAYS_INLINE MotionState
take_cubic_frame(const FrameRules* rules, MotionState state, double goal)
{
  if (rules->near >= 0.0 && fabs(goal - state.position) >= NO_DISTANCE) {
    const Segment cubic = smoothstep_plan(&rules->pace, state, goal);
    const double u = cubic.tempo * rules->period;
    if (u < PHASE_END) {
      return cubic_state(&cubic, cubic_weights(u));
    }
  }
  return take_planned_frame(rules->motion, state, goal);
}

/* While neither clamp nor brake acts, smoothstep is a linear filter of position and velocity.

   No brake acts if the motion may go as far as `coasted`, a third of its tangent ahead. Either the
   goal is that far, and becomes the reach, or the cubic turns, and keeps the reach that it has. */
static ALWAYS_INLINE void
take_smoothstep_frame(const FrameRules* rules, MotionState* now, bool is_split, double goal)
{
  const FrameWeights* const weights = &rules->weights[is_split && goal < now->position];
  const double distance = goal - now->position;
  const double coasted = now->position + now->velocity * weights->coast;
  const double position = (now->position + now->velocity * weights->position_by_velocity) +
                          distance * weights->position_by_distance;
  const double velocity =
    now->velocity * weights->velocity_by_velocity + distance * weights->velocity_by_distance;

  // Whether it turns is a toss-up under noise, so a huge factor chooses where a branch would.
  const double turns = (coasted - goal) * 1e200;
  if (fabs(distance) <= rules->near && (!is_split || fabs(now->velocity) <= rules->turning_speed)) {
    if (now->velocity > 0.0) {
      const double reach = greater(goal, lesser(now->reach, turns));
      if (reach >= coasted && velocity > 0.0) {
        *now = (MotionState){position, velocity, reach};
        return;
      }
    } else {
      const double reach = lesser(goal, greater(now->reach, turns));
      if (reach <= coasted && velocity < 0.0) {
        *now = (MotionState){position, velocity, reach};
        return;
      }
    }
  }
  *now = take_cubic_frame(rules, *now, goal);
}

/// Counts the frames since the clamp last acted, since a kernel takes over once it has not for
/// long.
static ALWAYS_INLINE void
take_exponential_frame(const FrameRules* rules, Chase* chase, double goal)
{
  const double* const a = chase->shares;
  const double position = chase->now.position;
  const double excess = fabs(goal - position) - rules->pace.range;

  if (excess > 0.0) {
    const double top_step = rules->top_steps[goal < position];
    chase->now.position =
      top_step < excess * PHASE_END
        ? position + copysign(top_step, goal - position)
        : take_planned_frame(rules->motion, state_at_rest(position), goal).position;
    chase->n_unclamped = 0;
  } else {
    // Where the rise is the faster, the right one of these is the higher in both directions.
    const double risen = a[0] * position + (1.0 - a[0]) * goal;
    const double fallen = a[1] * position + (1.0 - a[1]) * goal;
    chase->now.position = a[0] < a[1] ? greater(risen, fallen) : lesser(risen, fallen);
    ++chase->n_unclamped;
  }
}

/* The step is the larger of `fresh` and the last step, if that was toward the goal.

   The direction is a toss-up under noise, so no branch asks for it. Rising, `low` is the last step
   and `high` is the distance, or the top step; falling, they change places. The distance
   is measured from where the last step began, so that it need not wait for the new position. */
static ALWAYS_INLINE void
take_linear_frame(const FrameRules* rules, Chase* chase, bool is_split, double goal)
{
  const double distance = (goal - chase->step_start) - chase->step;
  double fresh = distance * rules->phases[0];
  if (is_split) {
    const double fall = distance * rules->phases[1];
    fresh = rules->phases[0] > rules->phases[1] ? greater(fresh, fall) : lesser(fresh, fall);
  }

  const double low = greater(lesser(distance, chase->step), -rules->top_steps[1]);
  const double high = lesser(greater(distance, chase->step), rules->top_steps[0]);
  chase->step = clamp(fresh, low, high);
  chase->step_start = chase->now.position;
  chase->now.position += chase->step;
  if (fabs(chase->step) >= fabs(distance) * PHASE_END) {
    chase->now.position = chase->step_start = goal;
    chase->step = 0.0;
  }
}

static ALWAYS_INLINE void
take_frame(DezipMode mode, bool is_split, const FrameRules* rules, Chase* chase, double goal)
{
  MotionState* const now = &chase->now;
  if (mode == DEZIP_SLEW) {
    now->position =
      clamp(goal, now->position - rules->top_steps[1], now->position + rules->top_steps[0]);
  } else if (mode == DEZIP_EXPONENTIAL) {
    take_exponential_frame(rules, chase, goal);
  } else if (mode == DEZIP_LINEAR) {
    take_linear_frame(rules, chase, is_split, goal);
  } else {
    take_smoothstep_frame(rules, now, is_split, goal);
  }
}

static ALWAYS_INLINE FrameRules
frame_rules(DezipMode mode, Motion* motion)
{
  FrameRules rules = {.motion = motion, .pace = motion->pace, .period = motion->period};
  const double top = mode == DEZIP_SLEW          ? rules.pace.slew_range
                     : mode == DEZIP_EXPONENTIAL ? LN_100 * rules.pace.range
                                                 : rules.pace.range;
#pragma GCC unroll 2
  for (int falling = 0; falling < 2; ++falling) {
    const double phase = rules.pace.per_time[falling] * rules.period;
    rules.phases[falling] = phase < PHASE_END ? phase : 1.0;
    rules.top_steps[falling] = top * phase;

    const CubicWeights first = cubic_weights(phase);
    const double time = rules.pace.time[falling];
    rules.weights[falling] =
      (FrameWeights){time * first.tangent, first.distance, first.tangent_slope,
                     first.distance_slope * rules.pace.per_time[falling], time * (1.0 / 3.0)};
  }

  const bool outlasts_a_frame = rules.phases[0] < 1.0 && rules.phases[1] < 1.0;
  rules.near = outlasts_a_frame ? SMOOTHSTEP_NEAR * rules.pace.range : -1.0;
  rules.turning_speed =
    lesser(smoothstep_top_speed(&rules.pace, false), smoothstep_top_speed(&rules.pace, true));
  return rules;
}

/// One call's frames.
typedef struct {
  const float* goals;
  float* out;
  size_t n;
  const Kernels* kernels;
} Frames;

/// Writes the positions, and returns the state from which the last frame set off.
static ALWAYS_INLINE MotionState
take_frames(DezipMode mode, bool is_split, Chase* chase, Course* course, Frames frames)
{
  const FrameRules rules = frame_rules(mode, &course->motion);
  const Scale scale = course->scale;
  Chase local = *chase;

  size_t i = 0;
  for (; i + 1 < frames.n; ++i) {
    take_frame(mode, is_split, &rules, &local,
               clamp((double)frames.goals[i], scale.minimum, scale.maximum));
    frames.out[i] = (float)local.now.position;
  }

  MotionState before = local.now;
  before.velocity = mode == DEZIP_LINEAR ? local.step / rules.period : before.velocity;
  take_frame(mode, is_split, &rules, &local,
             clamp((double)frames.goals[i], scale.minimum, scale.maximum));
  frames.out[i] = (float)local.now.position;
  *chase = local;
  return before;
}

/// The same for a decay that is one filter in both directions, and so suits a kernel.
static MotionState
take_decay_frames(Chase* chase, Course* course, Frames frames)
{
  const FrameRules rules = frame_rules(DEZIP_EXPONENTIAL, &course->motion);
  const Scale scale = course->scale;
  OnePole* const filter = &chase->one_pole;

  double before = 0.0;
  for (size_t i = 0; i < frames.n; ++i) {
    if (chase->n_unclamped == MIN_UNCLAMPED_LENGTH) {
      // As if it had rested where it is, which gives the same next frame.
      for (int k = 0; k < ONE_POLE_TAPS; ++k) {
        filter->positions[k] = filter->goals[k] = chase->now.position;
      }
      ++chase->n_unclamped;
    }

    if (chase->n_unclamped > MIN_UNCLAMPED_LENGTH) {
      i += frames.kernels->one_pole(filter, chase->shares[0], course, frames.goals + i,
                                    frames.out + i, frames.n - i);
      if (i == frames.n) {
        return state_at_rest(filter->positions[ONE_POLE_TAPS - 2]);
      }
      chase->now.position = filter->positions[ONE_POLE_TAPS - 1];
      chase->n_unclamped = 0;
    }

    before = chase->now.position;
    take_exponential_frame(&rules, chase,
                           clamp((double)frames.goals[i], scale.minimum, scale.maximum));
    frames.out[i] = (float)chase->now.position;
  }
  return state_at_rest(before);
}

/// Gives each law a loop of its own, with and without a split.
static MotionState
take_frames_in_mode(Chase* chase, Course* course, Frames frames)
{
  const Motion* const motion = &course->motion;
  const bool is_split = motion->pace.time[0] != motion->pace.time[1];

  // With no time at all, as in bypass, every law is a slew without a limit.
  switch (is_split || motion->pace.time[0] > 0.0 ? motion->mode : DEZIP_SLEW) {
  case DEZIP_SMOOTHSTEP:
    return is_split ? take_frames(DEZIP_SMOOTHSTEP, true, chase, course, frames)
                    : take_frames(DEZIP_SMOOTHSTEP, false, chase, course, frames);
  case DEZIP_EXPONENTIAL:
    return is_split || chase->shares[0] <= 0.5
             ? take_frames(DEZIP_EXPONENTIAL, true, chase, course, frames)
             : take_decay_frames(chase, course, frames);
  case DEZIP_LINEAR:
    return is_split ? take_frames(DEZIP_LINEAR, true, chase, course, frames)
                    : take_frames(DEZIP_LINEAR, false, chase, course, frames);
  default:
    return take_frames(DEZIP_SLEW, true, chase, course, frames);
  }
}

static void
begin(Chase* chase, Course* course)
{
  const Motion* const motion = &course->motion;
  if (motion_is_moving(motion)) {
    chase->now = dz_motion_state(motion);
  } else {
    chase->now = state_at_rest(course->goal);
    course->lowest = course->highest = course->goal;
  }

  chase->step = chase->now.velocity * motion->period;
  chase->step_start = chase->now.position - chase->step;
  chase->n_unclamped = 0;
  chase->has_begun = true;
  for (int falling = 0; falling < 2 && motion->mode == DEZIP_EXPONENTIAL; ++falling) {
    const double u = decay_tempo(&motion->pace, falling) * motion->period;
    chase->shares[falling] = u < PHASE_END ? decay_share(u) : 0.0;
  }
}

uint32_t
dz_chase(Chase* chase,
         Course* course,
         const Kernels* kernels,
         const float* goals,
         float* out,
         uint32_t n_frames)
{
  const Scale* const scale = &course->scale;
  const Interval limits = {to_float(scale->minimum), to_float(scale->maximum)};
  Interval seen;
  const uint32_t n = kernels->count_new(goals, n_frames, to_float(course->goal), limits, &seen);
  if (!n) {
    return 0;
  }

  if (!chase->has_begun) {
    begin(chase, course);
  }
  course->request = flush((double)goals[n - 1]);
  course->goal = scale_value(scale, course->request);
  course->lowest = lesser(course->lowest, scale_value(scale, (double)seen.low));
  course->highest = greater(course->highest, scale_value(scale, (double)seen.high));

  dz_motion_start(&course->motion,
                  take_frames_in_mode(chase, course, (Frames){goals, out, n, kernels}),
                  course->goal);
  dz_motion_skip(&course->motion, 1);
  kernels->confine(out, n, limits);
  return n;
}
