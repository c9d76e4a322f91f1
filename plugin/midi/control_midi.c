// SPDX-License-Identifier: ISC

// urn:dezip:control-midi: sends a control as a smooth controller, pitch bend or pressure.

#include "common/controls.h"
#include "common/sequence.h"
#include "midi/output/address.h"
#include "midi/output/glides.h"
#include "plugins.h"

#include <lv2/midi/midi.h>

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/// The plugin's own controls, which follow the shared ones.
enum {
  OWN_INTERVAL,
  OWN_CHANNEL,
  OWN_MESSAGE,
  OWN_CONTROLLER,
  OWN_IN,
  N_OWN_CONTROLS,
};

enum {
  PORT_MIDI_OUT = N_SPLIT_CONTROLS + N_OWN_CONTROLS,
};

static const float defaults[N_OWN_CONTROLS] = {
  [OWN_INTERVAL] = DEFAULT_INTERVAL_MS,
  [OWN_CHANNEL] = 1.0F,
  [OWN_CONTROLLER] = LV2_MIDI_CTL_MSB_MODWHEEL,
};

typedef enum {
  MESSAGE_CONTROLLER,
  MESSAGE_FINE_CONTROLLER,
  MESSAGE_BEND,
  MESSAGE_PRESSURE,
} Message;

typedef struct {
  Controls controls;
  ControlPort ports[N_OWN_CONTROLS];
  LV2_Atom_Sequence* out;
  Outlet outlet;
  Glides glides;
  uint64_t glide_memory[];
} ControlMidi;

static Address
address_of(const ControlPort* ports)
{
  const int channel = control_port_choice(&ports[OWN_CHANNEL], 1, N_CHANNELS) - 1;
  const int message = control_port_choice(&ports[OWN_MESSAGE], 0, MESSAGE_PRESSURE);

  if (message == MESSAGE_BEND) {
    return (Address){(uint8_t)(LV2_MIDI_MSG_BENDER + channel), 0, true};
  }
  if (message == MESSAGE_PRESSURE) {
    return (Address){(uint8_t)(LV2_MIDI_MSG_CHANNEL_PRESSURE + channel), 0, false};
  }

  const int controller = control_port_choice(&ports[OWN_CONTROLLER], 0, LAST_CONTROLLER);
  return (Address){(uint8_t)(LV2_MIDI_MSG_CONTROLLER + channel), (uint8_t)controller,
                   message == MESSAGE_FINE_CONTROLLER && controller < LSB_OFFSET};
}

static void
set_goal(ControlMidi* self)
{
  const Address address = address_of(self->ports);
  const double share = fmin(fmax((double)self->ports[OWN_IN].value, 0.0), 1.0);
  const float goal = (float)(share * address_top(address));

  if (lv2_midi_message_type(&address.status) == LV2_MIDI_MSG_CONTROLLER &&
      !controller_is_continuous(address.number)) {
    glides_jump(&self->glides, 0, address, goal);
  } else {
    glides_set_goal(&self->glides, 0, address, goal);
  }
}

static void
read_controls(ControlMidi* self)
{
  const bool is_first = !self->glides.now;
  const bool controls_changed = controls_poll(&self->controls);
  const bool own_changed = control_ports_poll(self->ports, N_OWN_CONTROLS);

  if (is_first || controls_changed || own_changed) {
    glides_configure(&self->glides, self->ports[OWN_INTERVAL].value);
  }
  if (is_first || own_changed) {
    set_goal(self);
  }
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

  ControlMidi* const self = calloc(1, sizeof(ControlMidi) + glides_size(1));
  if (self) {
    self->outlet.types = types;
    control_ports_init(self->ports, N_OWN_CONTROLS, defaults);
    controls_init(&self->controls, rate);
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  ControlMidi* const self = instance;

  if (port < N_SPLIT_CONTROLS) {
    controls_connect(&self->controls, port, data);
  } else if (port < PORT_MIDI_OUT) {
    control_port_connect(&self->ports[port - N_SPLIT_CONTROLS], data);
  } else if (port == PORT_MIDI_OUT) {
    self->out = data;
  }
}

static void
activate(LV2_Handle instance)
{
  ControlMidi* const self = instance;

  glides_init(&self->glides, self->glide_memory, 1, &self->controls, &self->outlet);
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  ControlMidi* const self = instance;

  if (n_frames) {
    read_controls(self);
  }

  outlet_open(&self->outlet, self->out);
  glides_end_block(&self->glides, n_frames);
}

const LV2_Descriptor control_midi_descriptor = {
  .URI = "urn:dezip:control-midi",
  .instantiate = instantiate,
  .connect_port = connect_port,
  .activate = activate,
  .run = run,
  .cleanup = free,
};
