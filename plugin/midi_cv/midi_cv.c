// SPDX-License-Identifier: ISC

// urn:dezip:midi-cv: a controller, pitch bend or pressure in, a signal and a control out.

#include "common/scalar.h"
#include "common/sequence.h"
#include "midi_cv/source.h"
#include "plugins.h"

#include <stdlib.h>

/// The plugin's own controls. They follow the scalar's ports, whose `in` is the MIDI input.
enum {
  OWN_CHANNEL,
  OWN_MESSAGE,
  OWN_CONTROLLER,
  N_OWN_CONTROLS,
};

enum {
  PORT_VALUE = SCALAR_OUT + 1,
  FIRST_OWN_PORT,
  N_CHANNELS = 16,
  LAST_CONTROLLER = 119, ///< The higher numbers are channel mode messages
};

typedef struct {
  Scalar scalar;
  ControlPort ports[N_OWN_CONTROLS];
  const LV2_Atom_Sequence* in;
  float* value;
  AtomTypes types;
  Source source;
} MidiCv;

/** `minimum` and `maximum` are the ends of the travel, in either order.

    As limits they would make the output jump when they move, so they are limits only where the
    value could otherwise pass them. */
static void
adapt_settings(DezipSettings* settings)
{
  const double low = fmin(settings->minimum, settings->maximum);
  const double high = fmax(settings->minimum, settings->maximum);
  const bool needs_limits =
    mode_may_overshoot(settings->mode) || settings->scale == DEZIP_SCALE_CIRCULAR;
  settings->minimum = needs_limits ? low : 0.0;
  settings->maximum = needs_limits ? high : 0.0;
  if (settings->mode == DEZIP_SLEW && settings->range <= 0.0) {
    settings->range = dezip_position_from_value(settings->scale, high) -
                      dezip_position_from_value(settings->scale, low);
  }
}

/// The travel is even on the scale, and its ends are exact.
static float
goal_of(const MidiCv* self)
{
  const Controls* const controls = &self->scalar.controls;
  const DezipScale scale = controls->settings.scale;
  const float first = controls->ports[CONTROL_MINIMUM].value;
  const float last = controls->ports[CONTROL_MAXIMUM].value;
  const double share = source_share(&self->source);
  if (share == 0.0 || share == 1.0) {
    return share == 0.0 ? first : last;
  }

  const double position =
    dezip_ease_linear(share, 0.0, 1.0, dezip_position_from_value(scale, (double)first),
                      dezip_position_from_value(scale, (double)last));
  return saturate(dezip_value_from_position(scale, position));
}

static void
read_controls(MidiCv* self)
{
  Scalar* const scalar = &self->scalar;
  if (controls_poll(&scalar->controls) || isnan(scalar->goal.value)) {
    controls_update(&scalar->controls);
    adapt_settings(&scalar->controls.settings);
    scalar_configure(scalar);
  }

  control_ports_poll(self->ports, N_OWN_CONTROLS);
  source_select(&self->source,
                (SourceKind)control_port_choice(&self->ports[OWN_MESSAGE], 0, SOURCE_PRESSURE),
                control_port_choice(&self->ports[OWN_CHANNEL], 0, N_CHANNELS),
                control_port_choice(&self->ports[OWN_CONTROLLER], 0, LAST_CONTROLLER));
}

/// Plays the frames from `start` up to `end`. Of several messages on one frame, the last counts.
static void
play(MidiCv* self, uint32_t start, uint32_t end, bool jumps)
{
  Scalar* const scalar = &self->scalar;
  for (uint32_t n = 0; start < end; start += n) {
    scalar->goal.value = goal_of(self);
    dezip_set_goal(&scalar->smoother, (double)scalar->goal.value);
    if (jumps) {
      scalar_reset(scalar);
    }

    n = source_wait(&self->source, end - start);
    scalar_render(scalar, scalar->out ? scalar->out + start : NULL, n);
  }
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  MidiCv* const self = instance;
  read_controls(self);
  const bool jumps = scalar_wants_reset(&self->scalar);

  uint32_t done = 0;
  Reader reader = reader_open(self->in, &self->types);
  for (const LV2_Atom_Event* event = NULL; (event = reader_next(&reader));) {
    if (event->body.type == self->types.midi_event) {
      const int64_t frame = event->time.frames;
      const uint32_t end = frame < done ? done : frame > n_frames ? n_frames : (uint32_t)frame;
      play(self, done, end, jumps);
      done = end;
      source_receive(&self->source, (const uint8_t*)(event + 1), event->body.size);
    }
  }
  play(self, done, n_frames, jumps);

  scalar_report(&self->scalar);
  if (self->value) {
    *self->value = isnan(self->scalar.goal.value) ? goal_of(self) : scalar_skip(&self->scalar, 0);
  }
}

static void
activate(LV2_Handle instance)
{
  MidiCv* const self = instance;
  scalar_activate(&self->scalar);
  self->source = source_new(self->scalar.controls.rate);
}

static LV2_Handle
instantiate(const LV2_Descriptor* descriptor,
            double rate,
            const char* bundle_path,
            const LV2_Feature* const* features)
{
  (void)bundle_path;

  AtomTypes types;
  if (!controls_accept_rate(rate) || !atom_types_map(&types, descriptor->URI, features)) {
    return NULL;
  }

  MidiCv* const self = calloc(1, sizeof(MidiCv));
  if (self) {
    Controls* const controls = &self->scalar.controls;
    scalar_init(&self->scalar, rate);
    controls_set_default(controls, CONTROL_MODE, DEZIP_TRACE);
    controls_set_default(controls, CONTROL_TIME, 150.0F);
    controls_set_default(controls, CONTROL_MAXIMUM, 1.0F);
    control_ports_init(self->ports, N_OWN_CONTROLS,
                       (const float[N_OWN_CONTROLS]){[OWN_CONTROLLER] = 1.0F});
    self->types = types;
    activate(self);
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  MidiCv* const self = instance;
  if (port == SCALAR_IN) {
    self->in = data;
  } else if (port < PORT_VALUE) {
    scalar_connect_port(&self->scalar, port, data);
  } else if (port == PORT_VALUE) {
    self->value = data;
  } else if (port < FIRST_OWN_PORT + N_OWN_CONTROLS) {
    control_port_connect(&self->ports[port - FIRST_OWN_PORT], data);
  }
}

const LV2_Descriptor midi_cv_descriptor = {
  .URI = "urn:dezip:midi-cv",
  .instantiate = instantiate,
  .connect_port = connect_port,
  .activate = activate,
  .run = run,
  .cleanup = free,
};
