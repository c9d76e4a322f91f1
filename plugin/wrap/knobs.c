// SPDX-License-Identifier: ISC

#include "wrap/knobs.h"

#include "common/floats.h"
#include "model/slice.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/// Returns log2(2|x| / 1e-6) with the sign of x, or near zero a straight line through it.
static double
to_octaves(float x)
{
  return asinh((double)x / 1e-6) / log(2.0);
}

static double
span_of(const PortLayout* port)
{
  if (port->minimum == -FLT_MAX || port->maximum == FLT_MAX) {
    return 0.0;
  }
  return port->is_logarithmic ? to_octaves(port->maximum) - to_octaves(port->minimum)
                              : (double)port->maximum - (double)port->minimum;
}

static DezipSettings
settings_of(const Knobs* self, const Knob* knob)
{
  // There are no limits here, since the original must get even a goal that is outside its own.
  const DezipSettings* const shared = &self->controls.settings;
  return (DezipSettings){
    .mode = shared->mode,
    .scale = knob->port.is_logarithmic ? DEZIP_SCALE_LOGARITHMIC : DEZIP_SCALE_LINEAR,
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
  knobs->watches = calloc(n_knobs + 1, sizeof(Watch));
  knobs->knobs = calloc(n_knobs + 1, sizeof(Knob));
  knobs->moving = calloc(n_knobs + 1, sizeof(Knob*));
  if (!knobs->watches || !knobs->knobs || !knobs->moving) {
    return false;
  }

  for (const PortLayout* port = layout->ports; knobs->n_knobs < n_knobs; ++port) {
    if (port->role == ROLE_KNOB) {
      Knob* const knob = &knobs->knobs[knobs->n_knobs];
      *knob = (Knob){.goal = port->initial, .span = span_of(port), .port = *port};
      dezip_init(&knob->smoother, settings_of(knobs, knob));
      knobs->watches[knobs->n_knobs].seen = port->initial;
      knobs_connect(knobs, knobs->n_knobs++, NULL);
    }
  }
  return true;
}

void
knobs_clear(Knobs* knobs)
{
  free(knobs->moving);
  free(knobs->knobs);
  free(knobs->watches);
}

void
knobs_connect(Knobs* knobs, uint32_t knob, const void* data)
{
  Watch* const watch = &knobs->watches[knob];
  watch->port = data ? (const float*)data : &watch->seen;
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
    knobs->slice_port = data;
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
    const float value = knobs->watches[i].seen = *knobs->watches[i].port;
    knob->value = knob->goal = isfinite(value) ? value : knob->goal;
    knob->is_moving = false;
    dezip_reset(&knob->smoother, (double)knob->goal);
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
  knob->goal = goal;
  dezip_set_goal(&knob->smoother, (double)goal);
}

static void
read_goals(Knobs* self)
{
  for (uint32_t i = 0; i < self->n_knobs; ++i) {
    const float value = *self->watches[i].port;
    if (bits_of(&value) != bits_of(&self->watches[i].seen)) {
      self->watches[i].seen = value;
      if (isfinite(value) && bits_of(&value) != bits_of(&self->knobs[i].goal)) {
        set_goal(self, &self->knobs[i], value);
      }
    }
  }
}

static void
read_settings(Knobs* self)
{
  if (controls_poll(&self->controls)) {
    for (uint32_t i = 0; i < self->n_knobs; ++i) {
      dezip_configure(&self->knobs[i].smoother, settings_of(self, &self->knobs[i]));
    }
  }

  const float size = self->slice_port ? *self->slice_port : NAN;
  if (size != (float)self->slice_size && isfinite(size)) {
    self->slice_size = (uint32_t)(fminf(fmaxf(size, 1.0F), SLICE_MAX_SIZE) + 0.5F);
  }
}

bool
knobs_poll(Knobs* knobs)
{
  read_settings(knobs);

  uint32_t changed = 0;
  for (const Watch* watch = knobs->watches; watch < knobs->watches + knobs->n_knobs; ++watch) {
    changed |= bits_of(watch->port) ^ bits_of(&watch->seen);
  }
  if (changed) {
    read_goals(knobs);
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
      knob->value = knob->goal;
      knobs->moving[i] = knobs->moving[--knobs->n_moving];
    }
  }
}
