// SPDX-License-Identifier: ISC

// The smoothstep law: cubics that take up the velocity they find and end at rest.

#ifndef DEZIP_SMOOTHSTEP_H
#define DEZIP_SMOOTHSTEP_H

#include "motion/segment.h"
#include "shapes.h"

/// A cubic is start + (end − start)(3u² − 2u³) + tangent · u(1 − u)². This is all that `u` decides.
typedef struct {
  double distance, distance_slope;
  double tangent, tangent_slope;
} CubicWeights;

static inline CubicWeights
cubic_weights(double u)
{
  const double rest = 1.0 - u;
  return (CubicWeights){.distance = shape_smoothstep(u),
                        .distance_slope = shape_smoothstep_slope(u),
                        .tangent = u * rest * rest,
                        .tangent_slope = rest * (1.0 - 3.0 * u)};
}

static inline double
cubic_position(const Segment* cubic, CubicWeights at)
{
  return cubic->start + ((cubic->end - cubic->start) * at.distance + cubic->tangent * at.tangent);
}

/// d position / du
static inline double
cubic_slope(const Segment* cubic, CubicWeights at)
{
  return (cubic->end - cubic->start) * at.distance_slope + cubic->tangent * at.tangent_slope;
}

static inline MotionState
cubic_state(const Segment* cubic, CubicWeights at)
{
  const double slope = cubic_slope(cubic, at);
  return (MotionState){.position = cubic_position(cubic, at),
                       .velocity = slope * cubic->tempo,
                       .reach = slope * cubic->tangent > 0.0 ? cubic->reach : cubic->end};
}

/// The slope is (1 − u)(m + (6d − 3m)u), so a cubic turns unless its tangent m is between 0 and 3d.
static inline bool
cubic_turns(const Segment* cubic)
{
  return cubic->tangent * (3.0 * (cubic->end - cubic->start) - cubic->tangent) < 0.0;
}

static inline double
cubic_turning_point(const Segment* cubic)
{
  const double m = cubic->tangent;
  return cubic_position(cubic, cubic_weights(m / (3.0 * m - 6.0 * (cubic->end - cubic->start))));
}

static inline double
smoothstep_top_speed(const Pace* pace, bool falling)
{
  return 1.5 * pace->range * pace->per_time[falling];
}

/// The cubic to the goal over the adjust time, or longer if it would pass the top speed.
static ALWAYS_INLINE Segment
smoothstep_direct(const Pace* pace, double position, double velocity, double goal)
{
  const bool falling = goal < position;
  Segment cubic = {.kind = SEGMENT_CUBIC,
                   .falling = falling,
                   .start = position,
                   .end = goal,
                   .tangent = velocity * pace->time[falling],
                   .reach = goal,
                   .tempo = pace->per_time[falling]};

  // Starting at v, the peak is V when the mean speed is (V + v + √(V(V − v))) / 3.
  const double distance = fabs(goal - position);
  if (distance > SMOOTHSTEP_NEAR * pace->range) {
    const double top = smoothstep_top_speed(pace, falling);
    const double toward = greater(falling ? -velocity : velocity, -top);
    const double mean_speed = (top + toward + sqrt(top * (top - toward))) * (1.0 / 3.0);
    if (distance * cubic.tempo > mean_speed) {
      cubic.tempo = mean_speed / distance;
      cubic.tangent = velocity * (distance / mean_speed);
    }
  }
  return cubic;
}

/// Slows down as v(1 − u)², within the adjust time and no farther than `limit`.
static ALWAYS_INLINE Segment
smoothstep_brake(const Pace* pace, double position, double velocity, double limit)
{
  const bool falling = velocity < 0.0;
  const double coasted = position + velocity * pace->time[falling] * (1.0 / 3.0);
  const double end = falling ? clamp(limit, coasted, position) : clamp(limit, position, coasted);
  const double tangent = 3.0 * (end - position);
  return (Segment){.kind = SEGMENT_CUBIC,
                   .falling = falling,
                   .start = position,
                   .end = end,
                   .tangent = tangent,
                   .reach = end,
                   .tempo = fabs(tangent) > NO_DISTANCE ? velocity / tangent : 0.0};
}

static ALWAYS_INLINE Segment
smoothstep_plan(const Pace* pace, MotionState state, double goal)
{
  const double top_up = smoothstep_top_speed(pace, false);
  const double top_down = smoothstep_top_speed(pace, true);
  double velocity = state.velocity;

  // With a split, a turn at the pace of one direction could pass the top speed of the other.
  const bool may_turn = fabs(velocity) <= lesser(top_up, top_down);
  if (!may_turn) {
    velocity = clamp(velocity, -top_down, top_up);
  }

  // It may go as far as the old plan might or the new goal, so it stays within the goals it was
  // given. Whether it turns is a toss-up under noise, so no branch depends on that at first.
  Segment cubic = smoothstep_direct(pace, state.position, velocity, goal);
  const double ahead = copysign(1.0, velocity);
  const double limit = ahead * greater(ahead * state.reach, ahead * goal);
  const double reaches[2] = {goal, limit};
  cubic.reach = reaches[cubic_turns(&cubic)];

  // No cubic goes out farther than a third of its tangent.
  const bool has_room = fabs(cubic.tangent) <= 3.0 * fabs(limit - state.position);
  if ((may_turn && has_room) || !cubic_turns(&cubic) ||
      (may_turn && (limit - cubic_turning_point(&cubic)) * ahead >= 0.0)) {
    return cubic;
  }

  const Segment brake = smoothstep_brake(pace, state.position, velocity, limit);
  return brake.tempo > 0.0 ? brake : smoothstep_direct(pace, state.position, 0.0, goal);
}

#endif
