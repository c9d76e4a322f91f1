// SPDX-License-Identifier: ISC

// The smoothstep law: cubics that take up the velocity they find and end at rest.

#ifndef DEZIP_SMOOTHSTEP_H
#define DEZIP_SMOOTHSTEP_H

#include "segment.h"
#include "shapes.h"

/// start + (end − start)(3u² − 2u³) + tangent · u(1 − u)²
static inline double
cubic_position(const Segment* cubic, double u)
{
  const double rest = 1.0 - u;
  return cubic->start +
         ((cubic->end - cubic->start) * shape_smoothstep(u) + cubic->tangent * (u * rest * rest));
}

/// d position / du
static inline double
cubic_slope(const Segment* cubic, double u)
{
  return (cubic->end - cubic->start) * shape_smoothstep_slope(u) +
         cubic->tangent * ((1.0 - u) * (1.0 - 3.0 * u));
}

static inline State
cubic_state(const Segment* cubic, double u)
{
  const double slope = cubic_slope(cubic, u);
  return (State){.position = cubic_position(cubic, u),
                 .velocity = slope * cubic->tempo,
                 .reach = slope * cubic->tangent > 0.0 ? cubic->reach : cubic->end};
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

  // Starting at v, the peak is V when the mean speed is (V + v + √(V(V − v))) / 3. For |v| ≤ V
  // that is over 0.47 V, which is 0.7 of a range per adjust time.
  const double distance = fabs(goal - position);
  if (distance > 0.7 * pace->range) {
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
smoothstep_plan(const Pace* pace, State state, double goal)
{
  const double top_up = smoothstep_top_speed(pace, false);
  const double top_down = smoothstep_top_speed(pace, true);
  double velocity = state.velocity;

  // With a split, a turn at the pace of one direction could pass the top speed of the other.
  const bool may_turn = fabs(velocity) <= lesser(top_up, top_down);
  if (!may_turn) {
    velocity = clamp(velocity, -top_down, top_up);
  }

  // The slope is (1 − u)(m + (6d − 3m)u), so the cubic turns unless m is between 0 and 3d.
  Segment cubic = smoothstep_direct(pace, state.position, velocity, goal);
  const double m = cubic.tangent;
  const double d = goal - state.position;
  if (m * (3.0 * d - m) >= 0.0) {
    return cubic;
  }

  // It may go as far as the old plan or the new goal, and so stays within the goals it was given.
  cubic.turns = true;
  cubic.reach = cubic_position(&cubic, m / (3.0 * m - 6.0 * d));
  const double limit = velocity < 0.0 ? lesser(state.reach, goal) : greater(state.reach, goal);
  if (may_turn && (limit - cubic.reach) * velocity >= 0.0) {
    return cubic;
  }

  const Segment brake = smoothstep_brake(pace, state.position, velocity, limit);
  return brake.tempo > 0.0 ? brake : smoothstep_direct(pace, state.position, 0.0, goal);
}

#endif
