// SPDX-License-Identifier: ISC

// The kernels of a bank in modes 0 to 3: each takes N_LANES of its values at a time.

#ifndef DEZIP_KERNELS_GROUPS_H
#define DEZIP_KERNELS_GROUPS_H

#include "motion/packed.h"
#include "render/kernels/kernels.h"
#include "render/kernels/moves.h"
#include "render/kernels/scales.h"

_Static_assert(GROUP_SIZE % N_LANES == 0, "the lanes lie within one group");

/// What the kernels need of the course that the values share. No store can change a copy.
typedef struct {
  Scale scale;
  Pace pace;
  double period;
  DecayMemo memo;
} SharedSettings;

static TARGET ALWAYS_INLINE Moves
load_moves(DezipMode mode, const Group* group, size_t k)
{
  Moves moves = {.goal = doubles_load(group->goal + k),
                 .start = doubles_load(group->start + k),
                 .tempo = doubles_load(group->tempo + k)};
  if (mode == DEZIP_SMOOTHSTEP) {
    moves.tangent = doubles_load(group->tangent + k);
  }
  if (mode == DEZIP_SMOOTHSTEP || mode == DEZIP_EXPONENTIAL) {
    moves.reach = doubles_load(group->reach + k);
    moves.ends_early = doubles_load_floats(group->ends_early + k) > 0.0;
  }
  return moves;
}

static TARGET ALWAYS_INLINE void
store_moves(DezipMode mode, Group* group, size_t k, const Moves* moves)
{
  doubles_store(group->goal + k, moves->goal);
  doubles_store(group->start + k, moves->start);
  doubles_store(group->tempo + k, moves->tempo);
  if (mode == DEZIP_SMOOTHSTEP) {
    doubles_store(group->tangent + k, moves->tangent);
  }
  if (mode == DEZIP_SMOOTHSTEP || mode == DEZIP_EXPONENTIAL) {
    doubles_store(group->reach + k, moves->reach);
    doubles_store_floats(group->ends_early + k,
                         doubles_pick(moves->ends_early, doubles_set(1.0), doubles_set(0.0)));
  }
}

static TARGET ALWAYS_INLINE Mask
are_finite(Doubles values)
{
  return doubles_abs(values) <= DBL_MAX;
}

static TARGET ALWAYS_INLINE Doubles
goal_values(const Scale* scale, Doubles requests)
{
  return values_of(scale, scale->kind == DEZIP_SCALE_CIRCULAR ? doubles_flush(requests) : requests);
}

/// Where the lanes will rest, which is 0 before their first goal.
static TARGET ALWAYS_INLINE Doubles
resting_values(const Scale* scale, const Group* group, size_t k, Doubles requests)
{
  if (scale->kind == DEZIP_SCALE_LINEAR) {
    return doubles_load(group->goal + k);
  }
  return doubles_pick(are_finite(requests), goal_values(scale, requests), doubles_set(0.0));
}

/// Sets the goals of the lanes from `k` on. Returns how many were good.
static TARGET ALWAYS_INLINE size_t
aim_lanes(DezipMode mode,
          SharedSettings* shared,
          Group* group,
          size_t k,
          const float* goals,
          bool jumps)
{
  const Scale* const scale = &shared->scale;
  const Doubles given = doubles_load_floats(goals);
  const Doubles old_request = doubles_load_floats(group->request + k);
  const Mask is_good = are_finite(given);
  const Mask is_first = mask_not(are_finite(old_request));
  const Doubles request = doubles_pick(is_good, given, old_request);
  doubles_store_floats(group->request + k, request);

  const Doubles value = goal_values(scale, request);
  const Doubles old_value = resting_values(scale, group, k, old_request);
  const Mask is_changed = jumps ? are_finite(request) : is_good & ((value != old_value) | is_first);
  const size_t n_changed = mask_count(is_changed);
  if (!n_changed) {
    return mask_count(is_good);
  }

  const Moves old = load_moves(mode, group, k);
  const Doubles phase = doubles_load(group->phase + k);
  const Doubles n_frames = doubles_load(group->n_frames + k);
  MotionStates states =
    moves_states(mode, &old, phase + n_frames * (old.tempo * shared->period), &shared->memo);

  const Mask lands = jumps ? is_changed : is_first;
  Doubles goal = positions_of(scale, value);
  if (scale->kind == DEZIP_SCALE_CIRCULAR) {
    // At rest, the turns made so far are forgotten.
    states.position = doubles_pick(old.tempo > 0.0, states.position, old_value);
    states.reach = doubles_pick(old.tempo > 0.0, states.reach, old_value);
    goal = doubles_pick(lands, goal, nearest_turns(scale, goal, states.position));
  }

  Moves moves = moves_plan(mode, &shared->pace, states, goal, lands);
  if (n_changed < N_LANES) {
    moves = moves_pick(is_changed, moves, old);
  }
  store_moves(mode, group, k, &moves);
  doubles_store(group->phase + k, doubles_pick(is_changed, doubles_set(0.0), phase));
  doubles_store(group->n_frames + k, doubles_pick(is_changed, doubles_set(0.0), n_frames));
  return mask_count(is_good);
}

/// Takes the lanes whose segments are over at phase `u` on to their next. Returns the phase then.
static TARGET ALWAYS_INLINE Doubles
end_segments(DezipMode mode,
             const SharedSettings* shared,
             Moves* moves,
             Doubles* phase,
             Doubles n_frames,
             Doubles u)
{
  // The next segment counts frames from where this one did, so it is no matter which call sees
  // the end. Its phase there is negative.
  const Mask goes_on = (u >= PHASE_END) & moves->ends_early;
  if (mask_count(goes_on)) {
    const MotionStates stop = {.position = moves->reach, .reach = moves->reach};
    const Moves next = moves_plan(mode, &shared->pace, stop, moves->goal, mask_not(goes_on));
    const Doubles next_phase = (*phase - 1.0) / moves->tempo * next.tempo;
    *phase = doubles_pick(goes_on, next_phase, *phase);
    *moves = moves_pick(goes_on, next, *moves);
    u = *phase + n_frames * (moves->tempo * shared->period);
  }

  const Mask arrives = mask_not((u < PHASE_END) & (moves->tempo > 0.0));
  *moves = moves_pick(arrives, moves_at_rest(moves->goal), *moves);
  *phase = doubles_pick(arrives, doubles_set(0.0), *phase);
  return doubles_pick(arrives, doubles_set(0.0), u);
}

/// Lets time pass for the lanes from `k` on, and writes their values. Returns how many still move.
static TARGET ALWAYS_INLINE size_t
run_lanes(DezipMode mode,
          SharedSettings* shared,
          Group* group,
          size_t k,
          Elapsed elapsed,
          float* out)
{
  const Scale* const scale = &shared->scale;
  Doubles value = resting_values(scale, group, k, doubles_load_floats(group->request + k));
  Moves moves = load_moves(mode, group, k);

  if (mask_count(moves.tempo > 0.0)) {
    Doubles phase = doubles_load(group->phase + k);
    Doubles n_frames = doubles_load(group->n_frames + k) + elapsed.n_frames;
    Doubles u = phase + n_frames * (moves.tempo * shared->period);
    if (elapsed.seconds > 0.0) {
      phase = u = u + elapsed.seconds * moves.tempo;
      n_frames = doubles_set(0.0);
    }
    if (mask_count(u >= PHASE_END)) {
      u = end_segments(mode, shared, &moves, &phase, n_frames, u);
      store_moves(mode, group, k, &moves);
    }
    doubles_store(group->phase + k, phase);
    doubles_store(group->n_frames + k, n_frames);

    Doubles level = moves_states(mode, &moves, u, &shared->memo).position;
    if (mode == DEZIP_SMOOTHSTEP) {
      // This keeps rounding among the goals.
      level = doubles_clamp(level, doubles_min(doubles_min(moves.start, moves.goal), moves.reach),
                            doubles_max(doubles_max(moves.start, moves.goal), moves.reach));
    }
    if (scale->kind == DEZIP_SCALE_LOGARITHMIC) {
      level = logarithmic_levels(level);
    }
    value = doubles_pick(moves.tempo > 0.0, values_of(scale, level), value);
  }

  const Doubles largest = doubles_set((double)FLT_MAX);
  doubles_store_floats(out, doubles_clamp(value, -largest, largest));
  return mask_count(moves.tempo > 0.0);
}

/// Where a value lies in its group, in a form that is a constant if the lanes fill a group.
static ALWAYS_INLINE size_t
first_lane(size_t index)
{
  return index % GROUP_SIZE / N_LANES * N_LANES;
}

static TARGET ALWAYS_INLINE size_t
serve_lanes(DezipMode mode, DezipScale scale, const Course* course, Group* groups, BankJob job)
{
  SharedSettings shared = {.scale = {scale, course->scale.minimum, course->scale.maximum},
                           .pace = course->motion.pace,
                           .period = course->motion.period};
  size_t count = 0;
  for (size_t i = 0; job.goals && i < job.n; i += N_LANES) {
    const size_t index = job.first + i;
    count += aim_lanes(mode, &shared, groups + index / GROUP_SIZE, first_lane(index), job.goals + i,
                       job.jumps);
  }
  for (size_t i = 0; !job.goals && i < job.n; i += N_LANES) {
    const size_t index = job.first + i;
    count += run_lanes(mode, &shared, groups + index / GROUP_SIZE, first_lane(index), job.elapsed,
                       job.out + i);
  }
  return count;
}

/// Gives each mode loops of its own on the linear scale.
static TARGET size_t
serve_bank(const Course* course, Group* groups, const BankJob* job)
{
  if (course->scale.kind != DEZIP_SCALE_LINEAR) {
    return serve_lanes(course->motion.mode, course->scale.kind, course, groups, *job);
  }

  switch (course->motion.mode) {
  case DEZIP_SMOOTHSTEP:
    return serve_lanes(DEZIP_SMOOTHSTEP, DEZIP_SCALE_LINEAR, course, groups, *job);
  case DEZIP_EXPONENTIAL:
    return serve_lanes(DEZIP_EXPONENTIAL, DEZIP_SCALE_LINEAR, course, groups, *job);
  case DEZIP_LINEAR:
    return serve_lanes(DEZIP_LINEAR, DEZIP_SCALE_LINEAR, course, groups, *job);
  default:
    return serve_lanes(DEZIP_SLEW, DEZIP_SCALE_LINEAR, course, groups, *job);
  }
}

#endif
