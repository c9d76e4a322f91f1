// SPDX-License-Identifier: ISC

/* An instrument that shows its input. Each MIDI event takes one frame, from its own on.

   The outputs are the event's first three bytes as one number over 2²⁴, its size over 2²⁴, and the
   last time:beat over 2¹⁰. */

#include <lv2/atom/util.h>
#include <lv2/core/lv2_util.h>
#include <lv2/midi/midi.h>
#include <lv2/time/time.h>
#include <lv2/urid/urid.h>

#include <stdlib.h>
#include <string.h>

enum {
  PORT_EVENTS,
  PORT_BYTES,
  PORT_SIZE,
  PORT_BEAT,
  N_PORTS,
};

typedef struct {
  void* ports[N_PORTS];
  LV2_URID midi_event, beat_key;
  float beat;
} Monitor;

static LV2_Handle
instantiate(const LV2_Descriptor* descriptor,
            double rate,
            const char* bundle_path,
            const LV2_Feature* const* features)
{
  (void)descriptor, (void)rate, (void)bundle_path;

  const LV2_URID_Map* const map = lv2_features_data(features, LV2_URID__map);
  Monitor* const self = map ? calloc(1, sizeof(Monitor)) : NULL;
  if (self) {
    self->midi_event = map->map(map->handle, LV2_MIDI__MidiEvent);
    self->beat_key = map->map(map->handle, LV2_TIME__beat);
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  ((Monitor*)instance)->ports[port] = data;
}

static void
show_beat(const Monitor* self, uint32_t first, uint32_t n_frames)
{
  for (uint32_t frame = first; frame < n_frames; ++frame) {
    ((float*)self->ports[PORT_BEAT])[frame] = self->beat * 0x1p-10F;
  }
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Monitor* const self = instance;
  float* const bytes = memset(self->ports[PORT_BYTES], 0, n_frames * sizeof(float));
  float* const sizes = memset(self->ports[PORT_SIZE], 0, n_frames * sizeof(float));
  show_beat(self, 0, n_frames);

  uint32_t next = 0;
  LV2_ATOM_SEQUENCE_FOREACH((const LV2_Atom_Sequence*)self->ports[PORT_EVENTS], event)
  {
    const uint32_t frame = (uint32_t)event->time.frames;
    next = frame > next ? frame : next;
    if (event->body.type != self->midi_event) {
      const LV2_Atom* beat = NULL;
      lv2_atom_object_get((const LV2_Atom_Object*)&event->body, self->beat_key, &beat, 0);
      self->beat = beat ? (float)((const LV2_Atom_Double*)beat)->body : self->beat;
      show_beat(self, frame, n_frames);
    } else if (next < n_frames) {
      uint8_t start[3] = {0};
      memcpy(start, event + 1, event->body.size < 3 ? event->body.size : 3);
      bytes[next] = (float)(start[0] << 16U | start[1] << 8U | start[2]) * 0x1p-24F;
      sizes[next++] = (float)event->body.size * 0x1p-24F;
    }
  }
}

LV2_SYMBOL_EXPORT const LV2_Descriptor*
lv2_descriptor(uint32_t index)
{
  static const LV2_Descriptor descriptor = {
    "urn:fixture:monitor", instantiate, connect_port, NULL, run, NULL, free, NULL,
  };
  return index ? NULL : &descriptor;
}
