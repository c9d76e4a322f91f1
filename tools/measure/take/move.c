// SPDX-License-Identifier: ISC

#include "measure/take/move.h"

#include "measure/take/signal.h"

#include <glib.h>

#include <math.h>
#include <stdlib.h>

typedef struct {
  double low, high; ///< Values, or their logarithms
  bool is_logarithmic;
} Travel;

/// A limit that is not declared is put at twice the size of the default from it, or at 2.
static Travel
travel_of(const Subject* subject, const Port* port)
{
  const PortRange range = port_range(port, subject->conditions.rate);
  const double initial = (double)range.initial;
  const double reach = 2.0 * fmax(fabs(initial), 1.0);
  const double low = isfinite(range.minimum) ? (double)range.minimum : initial - reach;
  const double high = isfinite(range.maximum) ? (double)range.maximum : initial + reach;
  return port->flags & PORT_LOGARITHMIC && low > 0.0 && high > 0.0
           ? (Travel){log(low), log(high), true}
           : (Travel){low, high, false};
}

float
position_value(const Subject* subject, const Port* port, double position)
{
  const Travel travel = travel_of(subject, port);
  const double place = travel.low + (travel.high - travel.low) * position;
  const PortRange range = port_range(port, subject->conditions.rate);
  const float value = (float)(travel.is_logarithmic ? exp(place) : place);
  return fminf(fmaxf(value, range.minimum), range.maximum);
}

double
value_position(const Subject* subject, const Port* port, float value)
{
  const Travel travel = travel_of(subject, port);
  const double place = travel.is_logarithmic ? log((double)value) : (double)value;
  return (place - travel.low) / (travel.high - travel.low);
}

static int
compare_floats(const void* a, const void* b)
{
  return (*(const float*)a > *(const float*)b) - (*(const float*)a < *(const float*)b);
}

/// Returns a sorted array of floats: all of an enumeration's values, or some of an integer's.
static GArray*
switch_values(const Subject* subject, const Port* port, float value)
{
  GArray* const values = g_array_new(false, false, sizeof(float));
  LilvNodes* const points =
    port->flags & PORT_ENUMERATION ? port_scale_points(subject->plugin, port) : NULL;
  LILV_FOREACH(nodes, i, points)
  {
    float number = NAN;
    free(scale_point_read(subject->plugin, lilv_nodes_get(points, i), &number));
    g_array_append_vals(values, &number, isnan(number) ? 0U : 1U);
  }
  lilv_nodes_free(points);

  if (!values->len && (port->flags & PORT_TOGGLED || port_is_continuous(port))) {
    g_array_append_vals(values, (const float[]){0.0F, 1.0F}, 2);
  } else if (!values->len) {
    const float low = ceilf(position_value(subject, port, 0.0));
    const float high = floorf(position_value(subject, port, 1.0));
    g_array_append_vals(values,
                        (const float[]){low, high, roundf(position_value(subject, port, 0.5)),
                                        fminf(value + 1.0F, high), fmaxf(value - 1.0F, low)},
                        5);
  }
  g_array_sort(values, compare_floats);
  return values;
}

size_t
switch_other_values(const Subject* subject,
                    const Port* port,
                    float value,
                    float* others,
                    size_t capacity)
{
  g_autoptr(GArray) all = switch_values(subject, port, value);
  const float* const values = (const float*)(void*)all->data;
  const size_t last = all->len - 1;
  size_t above = 0;
  while (above < last && values[above] <= value) {
    ++above;
  }
  size_t below = last;
  while (below && values[below] >= value) {
    --below;
  }

  const bool is_low = value - values[0] <= values[last] - value;
  const size_t order[] = {values[above] > value ? above : below, is_low ? last : 0, last / 2,
                          is_low ? 0 : last};
  size_t count = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(order) && count < capacity; ++i) {
    bool is_new = values[order[i]] != value;
    for (size_t j = 0; j < count; ++j) {
      is_new = is_new && values[order[i]] != others[j];
    }
    if (is_new) {
      others[count++] = values[order[i]];
    }
  }
  return count;
}

Move
move_hold(const Port* port, float value)
{
  return (Move){.port = port, .points[0] = {0, value}, .n_points = 1};
}

void
move_add_ramp(Move* move, uint32_t start, uint32_t end, float value)
{
  g_assert(move->n_points + 2 <= MOVE_MAX_POINTS);
  move->points[move->n_points] = (MovePoint){start, move->points[move->n_points - 1].value};
  move->points[move->n_points + 1] = (MovePoint){end, value};
  move->n_points += 2;
}

void
move_add_step(Move* move, uint32_t frame, float value)
{
  move_add_ramp(move, frame, frame, value);
}

float
move_value(const Move* move, const Subject* subject, uint32_t frame)
{
  if (!move->n_points) {
    // It rests until the notes have begun, or one that acts only on new notes would seem heard.
    const double phase = 2.0 * G_PI * ZIPPER_SWEEP_HZ * frame / subject->conditions.rate;
    const double offset =
      frame > signal_note_frame(subject->conditions.rate) ? 0.5 * sin(phase) : 0.0;
    return position_value(subject, move->port, move->centre + offset * move->depth);
  }

  const MovePoint* last = move->points + move->n_points - 1;
  while (last->frame > frame) {
    --last;
  }
  if (last == move->points + move->n_points - 1) {
    return last->value;
  }
  const float share = (float)(frame - last->frame) / (float)(last[1].frame - last->frame);
  return last->value + (last[1].value - last->value) * share;
}
