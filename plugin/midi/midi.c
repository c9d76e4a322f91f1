// SPDX-License-Identifier: ISC

// urn:dezip:midi: smooths controllers, pitch bend and pressure, and passes everything else.

#include "common/controls.h"
#include "common/sequence.h"
#include "midi/filter/filter.h"
#include "plugins.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
  N_EXCLUDED_RANGES = 4,
  QUEUE_SIZE = 32768, ///< Bytes of events that can wait for room in the output
};

/// The plugin's own ports, which follow the shared controls.
enum {
  OWN_INTERVAL,
  OWN_CHANNEL,
  OWN_CONTROLLERS,
  OWN_CONTROLLER,
  OWN_FINE,
  OWN_BEND,
  OWN_PRESSURE,
  OWN_MIDI_IN,
  OWN_MIDI_OUT,
  OWN_KEY_PRESSURE,
  OWN_MPE,
  OWN_LSB_FIRST,
  OWN_EXCLUDED, ///< The two ends of each range
  N_OWN_PORTS = OWN_EXCLUDED + 2 * N_EXCLUDED_RANGES,
};

static const float defaults[N_OWN_PORTS] = {
  [OWN_INTERVAL] = DEFAULT_INTERVAL_MS,
  [OWN_CONTROLLERS] = 1.0F,
  [OWN_BEND] = 1.0F,
};

static_assert((int)N_GLIDES <= (int)SCHEDULE_MAX, "every glide can move at once");

typedef struct {
  Controls controls;
  ControlPort ports[N_OWN_PORTS]; ///< Those of the two atom ports stay unconnected
  const LV2_Atom_Sequence* in;
  LV2_Atom_Sequence* out;
  Outlet outlet;
  Filter filter;
  uint64_t queue[QUEUE_SIZE / sizeof(uint64_t)];
  uint64_t glide_memory[];
} Midi;

static void
configure(Midi* self)
{
  const ControlPort* const ports = self->ports;
  Selection* const selection = &self->filter.selection;

  *selection = (Selection){
    .channel = control_port_choice(&ports[OWN_CHANNEL], 0, N_CHANNELS),
    .controller = control_port_choice(&ports[OWN_CONTROLLER], 0, LAST_CONTROLLER),
    .controllers = control_port_is_on(&ports[OWN_CONTROLLERS]),
    .bend = control_port_is_on(&ports[OWN_BEND]),
    .pressure = control_port_is_on(&ports[OWN_PRESSURE]),
    .key_pressure = control_port_is_on(&ports[OWN_KEY_PRESSURE]),
    .mpe = control_port_is_on(&ports[OWN_MPE]),
    .fine = control_port_is_on(&ports[OWN_FINE]),
    .lsb_first = control_port_is_on(&ports[OWN_LSB_FIRST]),
  };
  for (int i = OWN_EXCLUDED; i < N_OWN_PORTS; i += 2) {
    selection_exclude(selection, control_port_choice(&ports[i], 0, LAST_CONTROLLER),
                      control_port_choice(&ports[i + 1], 0, LAST_CONTROLLER));
  }
  glides_configure(&self->filter.glides, ports[OWN_INTERVAL].value);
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

/// Returns the most bytes that the rest of the input can need, so that no glide delays a note.
static uint64_t
room_to_reserve(const Filter* filter, uint64_t n_input_bytes)
{
  // Any event may pass, and the goal of any glide may have to come before it.
  const uint64_t n_owed = filter->glides.schedule.size * MESSAGE_SPACE;
  const uint64_t n_bytes = (n_input_bytes + 7U) / 8U * 8U + n_owed;
  return filter->has_pairs ? 2 * n_bytes : n_bytes;
}

static void
read_events(Midi* self, uint32_t n_frames)
{
  Reader reader = reader_open(self->in, &self->outlet.types);
  uint64_t n_left = reader.n_left;
  for (const LV2_Atom_Event* event = NULL; (event = reader_next(&reader)); n_left = reader.n_left) {
    self->outlet.reserved = room_to_reserve(&self->filter, n_left);
    glides_send(&self->filter.glides, frame_of(event, self->outlet.frame, n_frames));
    filter_read(&self->filter, &event->body);
  }
  self->outlet.reserved = 0;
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

  Midi* const self = calloc(1, sizeof(Midi) + glides_size(N_GLIDES));
  if (self) {
    controls_init(&self->controls, rate);
    self->outlet = (Outlet){types, .queue = (uint8_t*)self->queue, .queue_capacity = QUEUE_SIZE};
    control_ports_init(self->ports, N_OWN_PORTS, defaults);
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  Midi* const self = instance;

  if (port < N_SPLIT_CONTROLS) {
    controls_connect(&self->controls, port, data);
  } else if (port == N_SPLIT_CONTROLS + OWN_MIDI_IN) {
    self->in = data;
  } else if (port == N_SPLIT_CONTROLS + OWN_MIDI_OUT) {
    self->out = data;
  } else if (port < N_SPLIT_CONTROLS + N_OWN_PORTS) {
    control_port_connect(&self->ports[port - N_SPLIT_CONTROLS], data);
  }
}

static void
activate(LV2_Handle instance)
{
  Midi* const self = instance;

  // Writing every byte here keeps page faults out of run().
  memset(self->queue, 0, sizeof(self->queue));
  memset(&self->filter, 0, sizeof(self->filter));
  self->outlet.queue_size = 0;
  glides_init(&self->filter.glides, self->glide_memory, N_GLIDES, &self->controls, &self->outlet);
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Midi* const self = instance;

  const bool controls_changed = controls_poll(&self->controls);
  if (control_ports_poll(self->ports, N_OWN_PORTS) || controls_changed ||
      !self->filter.glides.now) {
    configure(self);
  }

  // A shared buffer holds the input's size where the output's capacity should be. With no room
  // known for glides, the events stay as they are, and the next values count as first ones.
  const bool is_shared = self->in && self->in == self->out;
  outlet_open(&self->outlet, is_shared ? NULL : self->out);
  if (is_shared) {
    filter_forget(&self->filter);
  } else {
    read_events(self, n_frames);
  }
  glides_end_block(&self->filter.glides, n_frames);
}

const LV2_Descriptor midi_descriptor = {
  .URI = "urn:dezip:midi",
  .instantiate = instantiate,
  .connect_port = connect_port,
  .activate = activate,
  .run = run,
  .cleanup = free,
};
