// SPDX-License-Identifier: ISC

/* A course without its settings, in 64 bytes: what a bank keeps for each value.

   Four lie side by side in a group, so that a kernel loads one field of them all at once. The
   kind of a segment follows from the mode, and its direction from its ends. */

#ifndef DEZIP_PACKED_H
#define DEZIP_PACKED_H

#include "motion/course.h"

enum {
  GROUP_SIZE = 4,
};

/// The fields mean what those of a Course, its Motion and its Segment do.
typedef struct {
  double goal[GROUP_SIZE]; ///< A position, even at rest; `start` and `reach` then equal it
  double start[GROUP_SIZE];
  double tangent[GROUP_SIZE];
  double reach[GROUP_SIZE];
  double tempo[GROUP_SIZE]; ///< 0 at rest
  double phase[GROUP_SIZE];
  double n_frames[GROUP_SIZE];
  float request[GROUP_SIZE];

  /// 1 if the segment ends at `reach`, as a brake or the run before a decay does; 0 if at `goal`.
  float ends_early[GROUP_SIZE];
} Group;

typedef struct {
  int n_curves;
  bool falling;
  double stride;
  double ages[TRAIN_MAX_CURVES];
  double stops[TRAIN_MAX_CURVES + 1];
} PackedTrain;

typedef struct {
  TraceTiming timing;
  TraceAxis axis;
} PackedTrace;

/// What a value needs besides in modes 4 to 10.
typedef struct {
  double lowest;
  double highest;
  union {
    PackedTrain train;
    PackedTrace trace;
  };
} History;

/// Stores a course as value `index`. `histories` is used only in modes 4 to 10.
void
dz_pack(const Course* course, Group* groups, History* histories, size_t index);

/// Loads value `index` into a course that has the settings and the rate that it was packed with.
void
dz_unpack(Course* course, const Group* groups, const History* histories, size_t index);

#endif
