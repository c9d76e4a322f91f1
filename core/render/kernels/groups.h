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

/// Sets the goals of the lanes from `k` on. Returns how many were good.
static TARGET ALWAYS_INLINE size_t
aim_lanes(DezipMode mode,
          const SharedSettings* shared,
          Group* group,
          size_t k,
          const float* goals,
          bool jumps)
{
  const Scale* const scale = &shared->scale;
  const Doubles given = doubles_load_floats(goals);
  const Doubles old_request = doubles_load_floats(group->request + k);
  const Mask is_good = are_finite(given);
  const Doubles request = doubles_pick(is_good, doubles_flush(given), old_request);
  doubles_store_floats(group->request + k, request);

  const Doubles value = values_of(scale, request);
  const Doubles old_value = values_of(scale, old_request);
  const Mask is_changed = jumps ? are_finite(request) : is_good & (value != old_value);
  const size_t n_changed = mask_count(is_changed);
  if (!n_changed) {
    return mask_count(is_good);
  }

  const Moves old = load_moves(mode, group, k);
  const Doubles phase = doubles_load(group->phase + k);
  const Doubles n_frames = doubles_load(group->n_frames + k);
  MotionStates states = moves_states(mode, &old, phase + n_frames * (old.tempo * shared->period));

  const Mask lands = jumps ? is_changed : mask_not(are_finite(old_request));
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
          const SharedSettings* shared,
          Group* group,
          size_t k,
          Elapsed elapsed,
          float* out)
{
  const Scale* const scale = &shared->scale;
  const Doubles request = doubles_load_floats(group->request + k);
  Doubles value = doubles_pick(are_finite(request), values_of(scale, request), doubles_set(0.0));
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

    Doubles level = moves_states(mode, &moves, u).position;
    if (scale->kind == DEZIP_SCALE_LOGARITHMIC) {
      level = logarithmic_levels(level);
    }
    value = doubles_pick(moves.tempo > 0.0, values_of(scale, level), value);
  }

  const Doubles largest = doubles_set((double)FLT_MAX);
  doubles_store_floats(out, doubles_clamp(value, -largest, largest));
  return mask_count(moves.tempo > 0.0);
}

static TARGET ALWAYS_INLINE size_t
serve_in_mode(DezipMode mode, const Course* course, Group* groups, BankJob job)
{
  const SharedSettings shared = {course->scale, course->motion.pace, course->motion.period};
  size_t count = 0;
  if (job.goals) {
    for (size_t i = 0; i < job.n; i += N_LANES) {
      const size_t index = job.first + i;
      count += aim_lanes(mode, &shared, groups + index / GROUP_SIZE, index % GROUP_SIZE,
                         job.goals + i, job.jumps);
    }
  } else {
    for (size_t i = 0; i < job.n; i += N_LANES) {
      const size_t index = job.first + i;
      count += run_lanes(mode, &shared, groups + index / GROUP_SIZE, index % GROUP_SIZE,
                         job.elapsed, job.out + i);
    }
  }
  return count;
}

static TARGET size_t
serve_bank(const Course* course, Group* groups, const BankJob* job)
{
  switch (course->motion.mode) {
  case DEZIP_SMOOTHSTEP:
    return serve_in_mode(DEZIP_SMOOTHSTEP, course, groups, *job);
  case DEZIP_EXPONENTIAL:
    return serve_in_mode(DEZIP_EXPONENTIAL, course, groups, *job);
  case DEZIP_LINEAR:
    return serve_in_mode(DEZIP_LINEAR, course, groups, *job);
  default:
    return serve_in_mode(DEZIP_SLEW, course, groups, *job);
  }
}

#endif
