// SPDX-License-Identifier: ISC

#include "wrap/knobs.h"

#include "model/slice.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static DezipScale
scale_of(const PortLayout* port)
{
  return port->is_logarithmic ? DEZIP_SCALE_LOGARITHMIC : DEZIP_SCALE_LINEAR;
}

static double
span_of(const PortLayout* port)
{
  if (port->minimum == -FLT_MAX || port->maximum == FLT_MAX) {
    return 0.0;
  }
  return dezip_position_from_value(scale_of(port), (double)port->maximum) -
         dezip_position_from_value(scale_of(port), (double)port->minimum);
}

static DezipSettings
settings_of(const Knobs* self, const Knob* knob)
{
  // There are no limits here, since the original must get even a goal that is outside its own.
  const DezipSettings* const shared = &self->controls.settings;
  return (DezipSettings){
    .mode = shared->mode,
    .scale = scale_of(&knob->port),
    .time = shared->time,
    .range = knob->span * (shared->range > 0.0 ? shared->range : 1.0),
  };
}

bool
knobs_init(Knobs* knobs, const Layout* layout, double rate)
{
  size_t n_knobs = 0;
  for (uint32_t i = 0; i < layout->n_ports; ++i) {
    n_knobs += layout->ports[i].role == ROLE_KNOB;
  }

  controls_init(&knobs->controls, rate);
  knobs->slice_size = SLICE_DEFAULT_SIZE;
  control_ports_init(&knobs->slice_port, 1, &(float){SLICE_DEFAULT_SIZE});
  knobs->goals = calloc(n_knobs + 1, sizeof(ControlPort));
  knobs->knobs = calloc(n_knobs + 1, sizeof(Knob));
  knobs->moving = calloc(n_knobs + 1, sizeof(Knob*));
  if (!knobs->goals || !knobs->knobs || !knobs->moving) {
    return false;
  }

  for (const PortLayout* port = layout->ports; knobs->n_knobs < n_knobs; ++port) {
    if (port->role == ROLE_KNOB) {
      ControlPort* const goal = &knobs->goals[knobs->n_knobs];
      Knob* const knob = &knobs->knobs[knobs->n_knobs++];
      control_ports_init(goal, 1, &port->initial);
      *knob = (Knob){.goal = goal, .span = span_of(port), .port = *port};
      dezip_init(&knob->smoother, settings_of(knobs, knob));
    }
  }
  return true;
}

void
knobs_clear(Knobs* knobs)
{
  free(knobs->moving);
  free(knobs->knobs);
  free(knobs->goals);
}

void
knobs_connect(Knobs* knobs, uint32_t knob, const void* data)
{
  control_port_connect(&knobs->goals[knob], data);
}

void
knobs_connect_extra(Knobs* knobs, ExtraPort port, const void* data)
{
  static const Control controls[] = {
    [EXTRA_MODE] = CONTROL_MODE,
    [EXTRA_TIME] = CONTROL_TIME,
    [EXTRA_RANGE] = CONTROL_RANGE,
  };

  if (port == EXTRA_SLICE) {
    control_port_connect(&knobs->slice_port, data);
  } else {
    controls_connect(&knobs->controls, controls[port], data);
  }
}

void
knobs_jump(Knobs* knobs)
{
  knobs->n_moving = 0;
  for (uint32_t i = 0; i < knobs->n_knobs; ++i) {
    Knob* const knob = &knobs->knobs[i];
    control_port_read(&knobs->goals[i]);
    knob->value = knob->goal->value;
    knob->is_moving = false;
    dezip_reset(&knob->smoother, (double)knob->value);
  }
}

static void
set_goal(Knobs* self, Knob* knob, float goal)
{
  if (!knob->is_moving) {
    knob->is_moving = true;
    knob->low = fminf(knob->port.minimum, knob->value);
    knob->high = fmaxf(knob->port.maximum, knob->value);
    self->moving[self->n_moving++] = knob;
  }

  // Modes that overshoot stop at the limits, unless the host itself has gone past them.
  knob->low = fminf(knob->low, goal);
  knob->high = fmaxf(knob->high, goal);
  dezip_set_goal(&knob->smoother, (double)goal);
}

static void
read_settings(Knobs* self)
{
  if (controls_poll(&self->controls)) {
    for (uint32_t i = 0; i < self->n_knobs; ++i) {
      dezip_configure(&self->knobs[i].smoother, settings_of(self, &self->knobs[i]));
    }
  }

  if (control_ports_poll(&self->slice_port, 1)) {
    self->slice_size = (uint32_t)control_port_choice(&self->slice_port, 1, SLICE_MAX_SIZE);
  }
}

bool
knobs_poll(Knobs* knobs)
{
  read_settings(knobs);

  if (control_ports_differ(knobs->goals, knobs->n_knobs)) {
    for (uint32_t i = 0; i < knobs->n_knobs; ++i) {
      if (control_port_read(&knobs->goals[i])) {
        set_goal(knobs, &knobs->knobs[i], knobs->goals[i].value);
      }
    }
  }
  return knobs->n_moving;
}

void
knobs_advance(Knobs* knobs, uint32_t n_frames)
{
  for (uint32_t i = knobs->n_moving; i-- > 0;) {
    Knob* const knob = knobs->moving[i];
    const double value = dezip_skip(&knob->smoother, knobs->controls.rate, n_frames);

    knob->is_moving = dezip_is_moving(&knob->smoother);
    if (knob->is_moving) {
      const double at_least = value > (double)knob->low ? value : (double)knob->low;
      knob->value = at_least < (double)knob->high ? (float)at_least : knob->high;
    } else {
      knob->value = knob->goal->value;
      knobs->moving[i] = knobs->moving[--knobs->n_moving];
    }
  }
}
