// SPDX-License-Identifier: ISC

/* The laws of modes 0 to 3, for several values at once.

   The headers in motion/ explain each law, and a test holds the two forms together. Where those
   branch, these work out both ways and pick, and skip a rare way if no lane takes it. */

#ifndef DEZIP_KERNELS_MOVES_H
#define DEZIP_KERNELS_MOVES_H

#include "motion/exponential.h"
#include "motion/motion.h"
#include "shapes.h"

/// A segment for each lane, with the fields of a Group.
typedef struct {
  Doubles goal, start, tangent, reach, tempo;
  Mask ends_early;
} Moves;

/// A MotionState for each lane.
typedef struct {
  Doubles position, velocity, reach;
} MotionStates;

/// The last phases at which decays were worked out, and what was left of them there.
typedef struct {
  Doubles phases, shares;
} DecayMemo;

static TARGET ALWAYS_INLINE Moves
moves_pick(Mask mask, Moves yes, Moves no)
{
  return (Moves){.goal = doubles_pick(mask, yes.goal, no.goal),
                 .start = doubles_pick(mask, yes.start, no.start),
                 .tangent = doubles_pick(mask, yes.tangent, no.tangent),
                 .reach = doubles_pick(mask, yes.reach, no.reach),
                 .tempo = doubles_pick(mask, yes.tempo, no.tempo),
                 .ends_early = (mask & yes.ends_early) | (mask_not(mask) & no.ends_early)};
}

static TARGET ALWAYS_INLINE Moves
moves_at_rest(Doubles goal)
{
  return (Moves){.goal = goal, .start = goal, .reach = goal};
}

static TARGET ALWAYS_INLINE Doubles
by_direction(const double rise_and_fall[2], Mask falling)
{
  return doubles_pick(falling, doubles_set(rise_and_fall[1]), doubles_set(rise_and_fall[0]));
}

static TARGET ALWAYS_INLINE Doubles
decay_shares(Doubles u)
{
  return power_of_2(u * (-DECAY_EXPONENT / LN_2));
}

/// Values that got their goals together are at one phase, so most need no power of their own.
static TARGET ALWAYS_INLINE Doubles
recall_decay_shares(DecayMemo* memo, Doubles u)
{
  if (mask_count((u > 0.0) & (u != memo->phases))) {
    *memo = (DecayMemo){u, decay_shares(u)};
  }
  return memo->shares;
}

static TARGET ALWAYS_INLINE Doubles
cubic_positions(Doubles start, Doubles distance, Doubles tangent, Doubles u)
{
  return start + (distance * shape_smoothstep(u) + tangent * (u * (1.0 - u) * (1.0 - u)));
}

/// Where the moves are at phase `u`. It leaves out the velocity of a law that has no use for it.
static TARGET ALWAYS_INLINE MotionStates
moves_states(DezipMode mode, const Moves* moves, Doubles u, DecayMemo* memo)
{
  const Doubles end = doubles_pick(moves->ends_early, moves->reach, moves->goal);
  const Doubles distance = end - moves->start;
  const Doubles on_line = moves->start + distance * u;
  if (mode == DEZIP_EXPONENTIAL) {
    const Doubles decayed = end - distance * recall_decay_shares(memo, u);
    return (MotionStates){.position =
                            doubles_pick(moves->ends_early | (u <= 0.0), on_line, decayed)};
  }
  if (mode != DEZIP_SMOOTHSTEP) {
    return (MotionStates){.position = on_line, .velocity = distance * moves->tempo};
  }

  const Doubles slope =
    distance * shape_smoothstep_slope(u) + moves->tangent * ((1.0 - u) * (1.0 - 3.0 * u));
  return (MotionStates){.position = cubic_positions(moves->start, distance, moves->tangent, u),
                        .velocity = slope * moves->tempo,
                        .reach = doubles_pick(slope * moves->tangent > 0.0, moves->reach, end)};
}

static TARGET ALWAYS_INLINE Moves
direct_cubics(const Pace* pace, Doubles position, Doubles velocity, Doubles goal)
{
  const Mask falling = goal < position;
  Moves cubics = {.goal = goal,
                  .start = position,
                  .tangent = velocity * by_direction(pace->time, falling),
                  .reach = goal,
                  .tempo = by_direction(pace->per_time, falling)};

  const Doubles distance = doubles_abs(goal - position);
  const Mask is_far = distance > SMOOTHSTEP_NEAR * pace->range;
  if (mask_count(is_far)) {
    const Doubles top = 1.5 * pace->range * cubics.tempo;
    const Doubles toward = doubles_max(doubles_pick(falling, -velocity, velocity), -top);
    const Doubles mean_speed = (top + toward + doubles_sqrt(top * (top - toward))) * (1.0 / 3.0);
    const Mask is_slowed = is_far & (distance * cubics.tempo > mean_speed);
    cubics.tempo = doubles_pick(is_slowed, mean_speed / distance, cubics.tempo);
    cubics.tangent = doubles_pick(is_slowed, velocity * (distance / mean_speed), cubics.tangent);
  }
  return cubics;
}

/// Brakes toward `limit`, or where there is no way left, sets off from rest.
static TARGET ALWAYS_INLINE Moves
brakes(const Pace* pace, Doubles position, Doubles velocity, Doubles limit, Doubles goal)
{
  const Doubles coasted =
    position + velocity * by_direction(pace->time, velocity < 0.0) * (1.0 / 3.0);
  const Doubles end =
    doubles_clamp(limit, doubles_min(position, coasted), doubles_max(position, coasted));
  const Doubles tangent = 3.0 * (end - position);
  const Mask has_way = doubles_abs(tangent) > NO_DISTANCE;
  const Moves braking = {goal, position, tangent, end, velocity / tangent, has_way};
  return moves_pick(has_way, braking, direct_cubics(pace, position, doubles_set(0.0), goal));
}

static TARGET ALWAYS_INLINE Moves
smoothstep_plans(const Pace* pace, MotionStates states, Doubles goal)
{
  const double top_up = 1.5 * pace->range * pace->per_time[0];
  const double top_down = 1.5 * pace->range * pace->per_time[1];
  const Doubles position = states.position;
  const Mask may_turn = doubles_abs(states.velocity) <= lesser(top_up, top_down);
  const Doubles velocity =
    doubles_clamp(states.velocity, doubles_set(-top_down), doubles_set(top_up));

  Moves cubics = direct_cubics(pace, position, velocity, goal);
  const Doubles m = cubics.tangent;
  const Doubles distance = goal - position;
  const Doubles limit =
    doubles_pick(velocity < 0.0, doubles_min(states.reach, goal), doubles_max(states.reach, goal));
  const Mask turns = m * (3.0 * distance - m) < 0.0;
  cubics.reach = doubles_pick(turns, limit, goal);

  const Mask has_room = doubles_abs(m) <= 3.0 * doubles_abs(limit - position);
  const Mask is_in_doubt = turns & mask_not(may_turn & has_room);
  if (!mask_count(is_in_doubt)) {
    return cubics;
  }

  const Doubles farthest = cubic_positions(position, distance, m, m / (3.0 * m - 6.0 * distance));
  const Mask turns_in_time = may_turn & (doubles_times_sign(limit - farthest, velocity) >= 0.0);
  return moves_pick(is_in_doubt & mask_not(turns_in_time),
                    brakes(pace, position, velocity, limit, goal), cubics);
}

static TARGET ALWAYS_INLINE Moves
exponential_plans(const Pace* pace, Doubles position, Doubles goal)
{
  const Mask falling = goal < position;
  const Doubles per_time = by_direction(pace->per_time, falling);
  Moves moves = {.goal = goal,
                 .start = position,
                 .reach = goal,
                 .tempo = per_time * (1.0 / DECAY_TIMES),
                 .ends_early = (position < goal - pace->range) | (position > goal + pace->range)};

  if (mask_count(moves.ends_early)) {
    const Doubles edge = doubles_pick(falling, goal + pace->range, goal - pace->range);
    const Doubles tempo = LN_100 * pace->range * per_time / doubles_abs(edge - position);
    moves.reach = doubles_pick(moves.ends_early, edge, goal);
    moves.tempo = doubles_pick(moves.ends_early, tempo, moves.tempo);
  }
  return moves;
}

static TARGET ALWAYS_INLINE Moves
line_plans(DezipMode mode, const Pace* pace, MotionStates states, Doubles goal)
{
  const Doubles way = goal - states.position;
  const Doubles distance = doubles_abs(way);
  const Doubles per_time = by_direction(pace->per_time, way < 0.0);
  const Doubles unclamped =
    doubles_max(distance * per_time, doubles_times_sign(states.velocity, way));
  const Doubles speed = mode == DEZIP_SLEW ? pace->slew_range * per_time
                                           : doubles_min(unclamped, pace->range * per_time);
  return (Moves){.goal = goal, .start = states.position, .reach = goal, .tempo = speed / distance};
}

/// As dz_motion_start() does. The lanes in `jumps` go to their goal at once.
static TARGET ALWAYS_INLINE Moves
moves_plan(DezipMode mode, const Pace* pace, MotionStates states, Doubles goal, Mask jumps)
{
  Mask is_there = doubles_abs(goal - states.position) < NO_DISTANCE;
  Moves moves;
  if (mode == DEZIP_SMOOTHSTEP) {
    is_there &= doubles_abs(states.velocity) <= NO_DISTANCE;
    moves = smoothstep_plans(pace, states, goal);
  } else if (mode == DEZIP_EXPONENTIAL) {
    moves = exponential_plans(pace, states.position, goal);
  } else {
    moves = line_plans(mode, pace, states, goal);
  }

  const Mask rests = jumps | is_there | (by_direction(pace->time, goal < states.position) == 0.0);
  return mask_count(rests) ? moves_pick(rests, moves_at_rest(goal), moves) : moves;
}

#endif
