// SPDX-License-Identifier: ISC

#include "motion/train.h"

#include "motion/curves.h"

#include <string.h>

static double
curve_share(const Curve* curve, double u)
{
  curve_shares(curve, u, 1, &u);
  return u;
}

static double
distance_squared(const double a[N_AXES], const double b[N_AXES])
{
  double sum = 0.0;
  for (int axis = 0; axis < N_AXES; ++axis) {
    sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  }
  return sum;
}

/// Every joint lies on an eighth. Landing on it exactly leaves no sliver of a segment before it.
static double
snap_to_eighth(double age)
{
  const double eighth = (double)(int)(age * 8.0 + 0.5) / 8.0;
  return fabs(age - eighth) < 1e-9 ? eighth : age;
}

static void
age_curves(Train* train, double u)
{
  int n_done = 0;
  for (int i = 0; i < train->n_curves; ++i) {
    train->ages[i] = snap_to_eighth(train->ages[i] + u * train->stride);
    n_done += train->ages[i] >= 1.0;
  }

  if (n_done) {
    train->n_curves -= n_done;
    const size_t n_left = (size_t)train->n_curves;
    memmove(train->ages, train->ages + n_done, n_left * sizeof(train->ages[0]));
    memmove(train->stops, train->stops + n_done, (n_left + 1) * sizeof(train->stops[0]));
  }
}

static double
find_stride(const Train* train, DezipMode mode)
{
  const double to_room = 1.0 / TRAIN_MAX_CURVES - train->ages[train->n_curves - 1];
  double stride = to_room > 0.0 ? to_room : 1.0;
  for (int i = 0; i < train->n_curves; ++i) {
    stride = lesser(stride, curve_next_joint(curve_of(mode), train->ages[i]) - train->ages[i]);
  }
  return stride;
}

void
dz_train_clear(Train* train, const double position[N_AXES])
{
  train->n_curves = 0;
  memcpy(train->stops[0], position, sizeof(train->stops[0]));
}

Segment
dz_train_plan(Train* train, DezipMode mode, const Pace* pace, bool falling, double u)
{
  age_curves(train, u);

  const int n = train->n_curves;
  if (train_has_room(train, 0.0) && distance_squared(train->goal, train->stops[n]) > 0.0) {
    memcpy(train->stops[n + 1], train->goal, sizeof(train->goal));
    train->ages[n] = 0.0;
    train->n_curves = n + 1;
    if (!n) {
      falling = train->goal[0] < train->stops[0][0];
    }
  }

  if (!train->n_curves || pace->time[falling] == 0.0) {
    return (Segment){.kind = SEGMENT_REST};
  }

  train->stride = find_stride(train, mode);
  const double stretch = greater(dz_train_size(train) / pace->range, 1.0);
  return (Segment){.kind = SEGMENT_TRAIN,
                   .falling = falling,
                   .tempo = pace->per_time[falling] / (stretch * train->stride)};
}

double
dz_train_position(const Train* train, DezipMode mode, int axis, double u)
{
  double moved = 0.0;
  for (int i = 0; i < train->n_curves; ++i) {
    const double share = curve_share(curve_of(mode), train->ages[i] + u * train->stride);
    moved += (train->stops[i + 1][axis] - train->stops[i][axis]) * share;
  }
  return train->stops[0][axis] + moved;
}

double
dz_train_slope(const Train* train, DezipMode mode, int axis, double u)
{
  // A second-order difference on the side where the segment goes on: good to 1e-8 of the step.
  const double h = (u < 0.5 ? 1.0 : -1.0) * lesser(1e-6, 0.25 * train->stride);

  const Curve* const curve = curve_of(mode);
  double slope = 0.0;
  for (int i = 0; i < train->n_curves; ++i) {
    const double age = train->ages[i] + u * train->stride;
    const double rise = 4.0 * curve_share(curve, age + h) - 3.0 * curve_share(curve, age) -
                        curve_share(curve, age + 2.0 * h);
    slope += (train->stops[i + 1][axis] - train->stops[i][axis]) * rise;
  }
  return slope * train->stride / (2.0 * h);
}

double
dz_train_size(const Train* train)
{
  double largest = 0.0;
  for (int i = 0; i < train->n_curves; ++i) {
    largest = greater(largest, distance_squared(train->stops[i], train->stops[i + 1]));
  }
  return sqrt(largest);
}
