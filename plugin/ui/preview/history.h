// SPDX-License-Identifier: ISC

/* The recent past of the goals and their smoothed values.

   The window smooths the goals itself, with the plugin's settings, since most of the plugins have
   no port that gives the value. Like a seismograph's paper, the history stops soon after the values
   rest, so the last move stays in view and nothing needs drawing. */

#ifndef DEZIP_UI_HISTORY_H
#define DEZIP_UI_HISTORY_H

#include "ui/preview/preview.h"

#include "dezip.h"

enum {
  HISTORY_POINTS = 400,
};

typedef struct {
  double goal, value;
  double lead; ///< Seconds until the listener reaches the point at which the host set this goal
} HistoryPoint;

typedef struct {
  DezipSmoother smoother;     ///< For one goal
  DezipVectorSmoother vector; ///< For more
  int n_axes;
  double goals[MAX_GOALS];
  double lead;                                    ///< Of the move to the newest goal
  HistoryPoint points[HISTORY_POINTS][MAX_GOALS]; ///< A ring
  int oldest;
  int n_to_go;  ///< Points until it stops
  double span;  ///< Seconds that the ring covers; 0 before the first history_follow()
  double spare; ///< Seconds since the newest point
} History;

/// Takes up the present goals and settings, under which a typical move lasts `move_time` seconds.
void
history_follow(History* history, const Preview* preview, double move_time);

/// Lets time pass, and returns whether the history moved on.
bool
history_advance(History* history, double seconds);

/// Returns point `i`, counted from the oldest.
static inline HistoryPoint
history_point(const History* history, int i, int axis)
{
  return history->points[(history->oldest + i) % HISTORY_POINTS][axis];
}

#endif
