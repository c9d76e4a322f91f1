// SPDX-License-Identifier: ISC

/* The law of modes 4 to 9: a train of overlapping curves, one for each change of goal.

   Restarting a curve on every new goal would stall it. Instead each curve runs to its end, and
   the position is their sum. All age at one tempo, so none overtakes another, and a train of
   curves that only rise is always a weighted mean of its goals.

   A new curve sets off once the last is an eighth done; until then the newest goal waits. That
   bounds the train's length, however often the goal changes. */

#ifndef DEZIP_TRAIN_H
#define DEZIP_TRAIN_H

#include "motion/segment.h"

enum {
  TRAIN_MAX_CURVES = 8,
};

typedef struct {
  int n_curves;
  double stride;                              ///< How much the curves age in this segment
  double ages[TRAIN_MAX_CURVES];              ///< From 0 to 1 at the segment's start, oldest first
  double goal[N_AXES];                        ///< The newest goal, which may be waiting
  double stops[TRAIN_MAX_CURVES + 1][N_AXES]; ///< Curve i goes from stop i to stop i + 1
} Train;

/// Empties the train, at `position`.
void
dz_train_clear(Train* train, const double position[N_AXES]);

/// Whether a new curve may set off at phase `u` of the segment.
static inline bool
train_has_room(const Train* train, double u)
{
  const int n = train->n_curves;
  return !n ||
         (n < TRAIN_MAX_CURVES && train->ages[n - 1] + u * train->stride >= 1.0 / TRAIN_MAX_CURVES);
}

/** Ages the curves to phase `u`, sets off for a waiting goal if there is room, and returns the
    next segment. That lasts until a curve ends or has a corner, or there is room again. */
Segment
dz_train_plan(Train* train, DezipMode mode, const Pace* pace, bool falling, double u);

double
dz_train_position(const Train* train, DezipMode mode, int axis, double u);

/// d position / du
double
dz_train_slope(const Train* train, DezipMode mode, int axis, double u);

/// The length of the longest curve.
double
dz_train_size(const Train* train);

#endif
