// SPDX-License-Identifier: ISC

// The linear and slew laws: one straight run to the goal.

#ifndef DEZIP_LINEAR_H
#define DEZIP_LINEAR_H

#include "motion/segment.h"

static inline Segment
linear_plan(const Pace* pace, MotionState state, double goal)
{
  const bool falling = goal < state.position;
  const double per_time = pace->per_time[falling];

  // Were a new goal in the same direction to lower the speed, a jittering one would never arrive.
  const double toward = falling ? -state.velocity : state.velocity;
  const double speed = greater(fabs(goal - state.position) * per_time, toward);
  return line_segment(state.position, goal, lesser(speed, pace->range * per_time));
}

static inline Segment
slew_plan(const Pace* pace, MotionState state, double goal)
{
  const double speed = pace->slew_range * pace->per_time[goal < state.position];
  return line_segment(state.position, goal, speed);
}

#endif
