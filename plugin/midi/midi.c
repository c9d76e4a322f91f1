// SPDX-License-Identifier: ISC

// urn:dezip:midi: smooths controllers, pitch bend and pressure, and passes everything else.

#include "common/controls.h"
#include "common/sequence.h"
#include "midi/backlog.h"
#include "midi/decoder.h"
#include "midi/glides.h"
#include "plugins.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/// The plugin's own controls, which follow the shared ones.
enum {
  OWN_INTERVAL,
  OWN_CHANNEL,
  OWN_CONTROLLERS,
  OWN_CONTROLLER,
  OWN_FINE,
  OWN_BEND,
  OWN_PRESSURE,
  N_OWN_CONTROLS,
};

enum {
  PORT_MIDI_IN = N_SPLIT_CONTROLS + N_OWN_CONTROLS,
  PORT_MIDI_OUT,
};

static const float defaults[N_OWN_CONTROLS] = {
  [OWN_INTERVAL] = DEFAULT_INTERVAL_MS,
  [OWN_CONTROLLERS] = 1.0F,
  [OWN_BEND] = 1.0F,
};

static_assert((int)N_GLIDES <= (int)SCHEDULE_MAX, "every glide can move at once");

typedef struct {
  Controls controls;
  ControlPort ports[N_OWN_CONTROLS];
  const LV2_Atom_Sequence* in;
  LV2_Atom_Sequence* out;
  AtomTypes types;
  Decoder decoder;
  Glides glides;
  Backlog backlog;
  uint64_t keys[N_GLIDES];
  Glide all[N_GLIDES];
} Midi;

static void
configure(Midi* self)
{
  const ControlPort* const ports = self->ports;

  self->decoder.selection = (Selection){
    .channel = control_port_choice(&ports[OWN_CHANNEL], 0, N_CHANNELS),
    .controller = control_port_choice(&ports[OWN_CONTROLLER], 0, LAST_CONTROLLER),
    .controllers = control_port_is_on(&ports[OWN_CONTROLLERS]),
    .bend = control_port_is_on(&ports[OWN_BEND]),
    .pressure = control_port_is_on(&ports[OWN_PRESSURE]),
    .fine = control_port_is_on(&ports[OWN_FINE]),
  };
  glides_configure(&self->glides, ports[OWN_INTERVAL].value);
}

/// Returns an event's frame, moved if need be to follow the `last` one and to be in the block.
static uint32_t
frame_of(const LV2_Atom_Event* event, uint32_t last, uint32_t n_frames)
{
  if (event->time.frames <= last || !n_frames) {
    return last;
  }
  return event->time.frames < n_frames ? (uint32_t)event->time.frames : n_frames - 1;
}

static Action
decide(const Midi* self, Decoder* decoder, const LV2_Atom_Event* event, uint32_t frame)
{
  if (event->body.type != self->types.midi_event) {
    return (Action){.kind = ACTION_NONE};
  }

  Action action = decoder_read(decoder, (const uint8_t*)(event + 1), event->body.size);
  if (action.kind == ACTION_GLIDE && glides_are_bypassed(&self->glides, frame)) {
    action.kind = ACTION_JUMP;
  }
  return action;
}

/// Returns the bytes that the passing events of this block need.
static uint64_t
measure_passing(const Midi* self, Reader reader, uint32_t n_frames)
{
  Decoder decoder = self->decoder;
  uint64_t space = 0;
  uint32_t frame = 0;
  for (const LV2_Atom_Event* event = reader_next(&reader); event; event = reader_next(&reader)) {
    frame = frame_of(event, frame, n_frames);
    if (decide(self, &decoder, event, frame).kind != ACTION_GLIDE) {
      space += event_space(&event->body);
    }
  }
  return space;
}

static void
act(Midi* self, Action action, bool lost)
{
  if (action.is_lsb) {
    action.value += (int)self->all[action.index].goal / COARSE_STEP * COARSE_STEP;
  }

  switch (action.kind) {
  case ACTION_NONE:
    break;
  case ACTION_GLIDE:
    glides_set_goal(&self->glides, action.index, action.address, action.value);
    break;
  case ACTION_JUMP:
    glides_note(&self->glides, action.index, action.address, action.value, lost);
    break;
  case ACTION_RESET_CHANNEL:
    for (int i = 0; i < N_RESET_GLIDES; ++i) {
      glides_stop(&self->glides, action.index + reset_indices[i]);
    }
    break;
  case ACTION_RESET_ALL:
    glides_stop_all(&self->glides);
    break;
  }
}

/// Returns the bytes that glides must leave free. They may not overtake events that wait.
static uint64_t
off_limits(const Midi* self, uint64_t still_to_pass)
{
  return self->backlog.size ? UINT64_MAX : still_to_pass;
}

static void
process(Midi* self, uint32_t n_frames)
{
  Reader reader = reader_open(self->in, &self->types);
  Writer writer = writer_open(self->out, &self->types);
  backlog_flush(&self->backlog, &writer);

  uint64_t still_to_pass = reader.n_left ? measure_passing(self, reader, n_frames) : 0;
  uint32_t frame = 0;
  for (const LV2_Atom_Event* event = reader_next(&reader); event; event = reader_next(&reader)) {
    frame = frame_of(event, frame, n_frames);
    glides_send(&self->glides, &writer, off_limits(self, still_to_pass), frame);

    const Action action = decide(self, &self->decoder, event, frame);
    bool lost = false;
    if (action.kind != ACTION_GLIDE) {
      lost = !self->out || !backlog_pass(&self->backlog, &writer, frame, &event->body);
      still_to_pass -= event_space(&event->body);
    }
    act(self, action, lost);
  }
  glides_end_block(&self->glides, &writer, off_limits(self, 0), n_frames);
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

  Midi* const self = calloc(1, sizeof(Midi));
  if (self) {
    controls_init(&self->controls, rate);
    self->types = types;
    control_ports_init(self->ports, N_OWN_CONTROLS, defaults);
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  Midi* const self = instance;

  if (port < N_SPLIT_CONTROLS) {
    controls_connect(&self->controls, port, data);
  } else if (port < PORT_MIDI_IN) {
    control_port_connect(&self->ports[port - N_SPLIT_CONTROLS], data);
  } else if (port == PORT_MIDI_IN) {
    self->in = data;
  } else if (port == PORT_MIDI_OUT) {
    self->out = data;
  }
}

static void
activate(LV2_Handle instance)
{
  Midi* const self = instance;

  // Writing every byte here keeps page faults out of run().
  memset(&self->backlog, 0, sizeof(self->backlog));
  memset(&self->decoder, 0, sizeof(self->decoder));
  glides_init(&self->glides, self->all, self->keys, N_GLIDES, &self->controls, &self->types);
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Midi* const self = instance;

  const bool controls_changed = controls_poll(&self->controls);
  if (control_ports_poll(self->ports, N_OWN_CONTROLS) || controls_changed || !self->glides.now) {
    configure(self);
  }

  // A shared buffer holds the input's size where the output's capacity should be. With no room
  // known for glides, the events stay as they are, and the next values count as first ones.
  if (self->in && self->in == self->out) {
    self->decoder = (Decoder){.selection = self->decoder.selection};
    glides_stop_all(&self->glides);
    glides_end_block(&self->glides, &(Writer){NULL, 0}, 0, n_frames);
  } else {
    process(self, n_frames);
  }
}

const LV2_Descriptor midi_descriptor = {
  .URI = "urn:dezip:midi",
  .instantiate = instantiate,
  .connect_port = connect_port,
  .activate = activate,
  .run = run,
  .cleanup = free,
};
