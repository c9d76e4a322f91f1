// SPDX-License-Identifier: ISC

/* A position that follows a law to its goal, one segment after another.

   The phase is computed from the number of frames since the segment began, never from the frame
   before, so it does not depend on how the frames were divided into blocks. */

#ifndef DEZIP_MOTION_H
#define DEZIP_MOTION_H

#include "dezip.h"
#include "motion/segment.h"
#include "motion/trace.h"
#include "motion/train.h"

typedef struct {
  double rate;     ///< Of the frames that are counted, or 0 before there are any
  double n_frames; ///< Since `phase`; whole
  double phase;
  double period; ///< 1 / rate
  Segment segment;
  DezipMode mode;
  double goal;
  Pace pace;
  union { // By mode
    struct {
      double recalled_phase; ///< Where a new goal last met a decay,
      double recalled_share; ///< and what was left of it there
    };
    Train train;
    Trace trace;
  };
} Motion;

static inline bool
mode_is_curve(DezipMode mode)
{
  return mode >= DEZIP_ACCELERATE && mode <= DEZIP_BOUNCE;
}

/// Whether a move depends on earlier goals, and so has more state than its segment.
static inline bool
mode_has_history(DezipMode mode)
{
  return mode_is_curve(mode) || mode == DEZIP_TRACE;
}

static inline bool
mode_overshoots(DezipMode mode)
{
  return mode == DEZIP_BOW || mode == DEZIP_ELASTIC || mode == DEZIP_BOUNCE;
}

static inline bool
motion_is_moving(const Motion* motion)
{
  return motion->segment.kind != SEGMENT_REST;
}

/// Whether passing time changes anything. At rest, a trace measures the gap to the next goal.
static inline bool
motion_counts_time(const Motion* motion)
{
  return motion_is_moving(motion) || motion->mode == DEZIP_TRACE;
}

static inline double
motion_phase_per_frame(const Motion* motion)
{
  return motion->segment.tempo * motion->period;
}

/// The phase `n_frames` from now, were the segment to last that long.
static inline double
motion_phase_after(const Motion* motion, double n_frames)
{
  return motion->phase + (motion->n_frames + n_frames) * motion_phase_per_frame(motion);
}

static inline double
motion_phase(const Motion* motion)
{
  return motion_phase_after(motion, 0.0);
}

static ALWAYS_INLINE void
motion_begin(Motion* motion, Segment segment)
{
  // Copied whole, it goes through the stack, where wide loads wait for the narrow stores before.
  motion->segment.kind = segment.kind;
  motion->segment.falling = segment.falling;
  motion->segment.start = segment.start;
  motion->segment.end = segment.end;
  motion->segment.tangent = segment.tangent;
  motion->segment.reach = segment.reach;
  motion->segment.tempo = segment.tempo;
  motion->phase = 0.0;
  motion->n_frames = 0.0;
}

/// Rests at `position`, and makes it the goal.
void
dz_motion_rest(Motion* motion, double position);

/// Rests, and forgets all of the mode before. `n_axes` is 1 or N_AXES.
void
dz_motion_set_mode(Motion* motion, DezipMode mode, int n_axes);

/// Gives a trace a new goal, on each of its axes. `position` is read only at rest.
void
dz_motion_trace(Motion* motion, const double* position, const double* goal, bool falling);

/// Drops the present plan and sets off from `state` for `goal`.
void
dz_motion_start(Motion* motion, MotionState state, double goal);

/// Takes a new goal in mid-move. Returns false if the present segment goes on unchanged.
bool
dz_motion_retarget(Motion* motion, double goal);

/// Plans again from where the motion is, for a new range or time.
void
dz_motion_replan(Motion* motion);

/// Sets the adjust times. The move keeps its progress, so automating them stalls nothing.
void
dz_motion_set_times(Motion* motion, double rise_time, double fall_time);

/// Sets the adjust range, 0 for none. If that returns true, the motion needs a new plan.
bool
dz_motion_set_range(Motion* motion, double range, double unit);

/// Counts frames at a finite and positive `rate` from now on.
void
dz_motion_set_rate(Motion* motion, double rate);

/// Does nothing unless `seconds` is finite and positive.
void
dz_motion_advance(Motion* motion, double seconds);

void
dz_motion_skip(Motion* motion, uint32_t n_frames);

/// Returns how many of the next `n_frames` come before the segment's end.
uint32_t
dz_motion_frames_left(const Motion* motion, uint32_t n_frames);

/// The position at phase `u` of the present segment.
double
dz_motion_position(const Motion* motion, double u);

MotionState
dz_motion_state(const Motion* motion);

#endif
