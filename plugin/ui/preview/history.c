// SPDX-License-Identifier: ISC

#include "ui/preview/history.h"

#include "ui/ticks.h"

#include <math.h>

enum {
  POINTS_AT_REST = HISTORY_POINTS / 8, ///< How far the history runs on after a move
};

static bool
is_moving(const History* history)
{
  return history->n_axes == 1 ? dezip_is_moving(&history->smoother)
                              : dezip_vector_is_moving(&history->vector);
}

static void
add_point(History* history, double seconds)
{
  HistoryPoint* const point = history->points[history->oldest];
  history->oldest = (history->oldest + 1) % HISTORY_POINTS;

  if (history->n_axes == 1) {
    point[0] = (HistoryPoint){dezip_goal(&history->smoother),
                              dezip_advance(&history->smoother, seconds), history->lead};
  } else {
    const DezipVec3 value = dezip_vector_advance(&history->vector, seconds);
    point[0] = (HistoryPoint){history->goals[0], value.x, 0.0};
    point[1] = (HistoryPoint){history->goals[1], value.y, 0.0};
    point[2] = (HistoryPoint){history->goals[2], value.z, 0.0};
  }
}

void
history_follow(History* history, const Preview* preview, double move_time)
{
  if (!preview->n_goals) {
    return;
  }
  if (history->span == 0.0) {
    history->n_axes = preview->n_goals;
    dezip_init(&history->smoother, preview->settings);
    dezip_vector_init(&history->vector, preview->settings);
  }

  const double value_before = dezip_value(&history->smoother);
  const double* const goals = preview->goals;
  if (goals[0] != history->goals[0]) {
    history->lead = preview_lead(preview, history->goals[0], goals[0]);
  }
  for (int axis = 0; axis < history->n_axes; ++axis) {
    history->n_to_go = goals[axis] == history->goals[axis] ? history->n_to_go : POINTS_AT_REST;
    history->goals[axis] = goals[axis];
  }

  // A bypassed fader runs on underneath. The other plugins pass their goals straight through.
  const DezipSettings settings =
    preview->is_enabled || preview->is_fader ? preview->settings : (DezipSettings){.time = 0.0};
  dezip_configure(&history->smoother, settings);
  (preview->is_resetting ? dezip_reset : dezip_set_goal)(&history->smoother, goals[0]);
  dezip_vector_configure(&history->vector, settings);
  dezip_vector_set_goal(&history->vector, (DezipVec3){goals[0], goals[1], goals[2]});
  if (is_moving(history) || dezip_value(&history->smoother) != value_before) {
    history->n_to_go = POINTS_AT_REST;
  }

  // Points that were taken at another pace would mislead.
  const double span = round_up_to_tick(fmax(4.0 * move_time, 1.0));
  if (span != history->span) {
    history->span = span;
    history->spare = 0.0;
    history->n_to_go = is_moving(history) ? POINTS_AT_REST : 0;
    for (int i = 0; i < HISTORY_POINTS; ++i) {
      add_point(history, 0.0);
    }
  }
}

bool
history_advance(History* history, double seconds)
{
  const double period = history->span / HISTORY_POINTS;
  bool has_moved = false;

  // After a long wait, as when the window was hidden, one point takes all that would not show.
  history->spare += seconds;
  while (history->n_to_go && history->spare >= period) {
    const double step = fmax(period, history->spare - history->span);
    add_point(history, step);
    history->spare -= step;
    history->n_to_go = is_moving(history) ? POINTS_AT_REST : history->n_to_go - 1;
    has_moved = true;
  }
  if (!history->n_to_go) {
    // The picture stands still, but a trace has to know how long its goal has.
    dezip_advance(&history->smoother, history->spare);
    dezip_vector_advance(&history->vector, history->spare);
    history->spare = 0.0;
  }
  return has_moved;
}
