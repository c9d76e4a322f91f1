// SPDX-License-Identifier: ISC

/* How a control moves in a take.

   A position runs from 0 at a control's minimum to 1 at its maximum, evenly in octaves if it is
   logarithmic and above 0. */

#ifndef DEZIP_MEASURE_TAKE_MOVE_H
#define DEZIP_MEASURE_TAKE_MOVE_H

#include "measure/take/subject.h"

#include <stddef.h>
#include <stdint.h>

enum {
  MOVE_MAX_POINTS = 16,
};

typedef struct {
  uint32_t frame;
  float value;
} MovePoint;

/// Straight lines through its points or, if it has none, the zipper figure's sine.
typedef struct {
  const Port* port; ///< NULL if nothing moves
  double centre;    ///< The sine's, as a position
  double depth;     ///< The share of the positions that it covers
  MovePoint points[MOVE_MAX_POINTS];
  size_t n_points;
} Move;

float
position_value(const Subject* subject, const Port* port, double position);

double
value_position(const Subject* subject, const Port* port, float value);

/** Writes up to `capacity` values of a switch other than `value`, and returns their number.

    The first is the next one up, or else down. The second is the end of its range that is furthest.
 */
size_t
switch_other_values(const Subject* subject,
                    const Port* port,
                    float value,
                    float* others,
                    size_t capacity);

/// Returns a move that holds a value, to which steps and ramps can be added in order.
Move
move_hold(const Port* port, float value);

void
move_add_ramp(Move* move, uint32_t start, uint32_t end, float value);

void
move_add_step(Move* move, uint32_t frame, float value);

float
move_value(const Move* move, const Subject* subject, uint32_t frame);

#endif
