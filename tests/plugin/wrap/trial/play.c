// SPDX-License-Identifier: ISC

#include "trial.h"

#include "host/instance.h"
#include "random.h"

#include <glib.h>
#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  RATE = 48000,
  MAX_FRAMES = 1024,
  N_BLOCKS = 60,
  SLICE = 8,
};

typedef struct {
  Instance* instance;
  const Port* ports;
  uint32_t n_ports;
  Manner manner;
  int64_t frame;      ///< Played so far
  int64_t note_frame; ///< Of this block's note
  uint64_t* hashes;   ///< Of each output, so that the order of reading them does not matter
  double energy;      ///< Of all signals; not finite if a sample was not
} Player;

/// One step of FNV-1a for each byte.
static void
add_bytes(uint64_t* hash, const void* bytes, size_t size)
{
  for (size_t i = 0; i < size; ++i) {
    *hash = (*hash ^ ((const uint8_t*)bytes)[i]) * 0x100000001B3U;
  }
}

static bool
is_knob(const Port* port)
{
  const PortRange range = port_range(port, RATE);
  return port_is_smoothable(port) && strncmp(port->symbol, "dezip_", 6) != 0 &&
         isfinite(range.maximum - range.minimum) && range.minimum < range.maximum;
}

static void
move_knobs(const Player* self, int block)
{
  for (const Port* port = self->ports; port < self->ports + self->n_ports; ++port) {
    Random random = {(uint64_t)block << 32U | port->index};
    const PortRange range = port_range(port, RATE);
    if (is_knob(port) && !random_below(&random, 8)) {
      self->instance->controls[port->index] =
        (float)random_between(&random, range.minimum, range.maximum);
    }
  }
}

/// Sends a knob off so slowly that its float never changes. That rules out a knob at 0.
static void
start_creeping(const Player* self)
{
  *instance_control(self->instance, "dezip_time") = 60000.0F;
  *instance_control(self->instance, "dezip_range") = 1e-15F;
  for (const Port* port = self->ports; port < self->ports + self->n_ports; ++port) {
    float* const value = &self->instance->controls[port->index];
    if (is_knob(port) && *value != 0.0F) {
      *value *= 0.5F;
      return;
    }
  }
  _Exit(EXIT_NO_KNOB);
}

static void
fill_input(const Player* self, const Port* port, int block, uint32_t n_frames)
{
  void* const buffer = self->instance->buffers[port->index];
  const int64_t note_frame = self->note_frame - self->frame;

  if (port->type == PORT_ATOM && note_frame >= 0 && note_frame < n_frames) {
    // A note would land a creeping knob, so only the first block has one then.
    const bool is_held = block && (self->manner.creeps || self->manner.chops);
    const uint8_t status = is_held     ? LV2_MIDI_MSG_NOTE_PRESSURE
                           : block % 2 ? LV2_MIDI_MSG_NOTE_OFF
                                       : LV2_MIDI_MSG_NOTE_ON;
    const struct {
      LV2_Atom_Event event;
      uint8_t message[8];
    } note = {
      {{note_frame}, {3, features_map(&self->instance->features, LV2_MIDI__MidiEvent)}},
      {status, (uint8_t)(48 + block / 2), 100},
    };
    lv2_atom_sequence_append_event(buffer, SEQUENCE_SIZE, &note.event);
  }
  for (uint32_t i = 0; port->type == PORT_AUDIO && i < n_frames; ++i) {
    Random random = {(uint64_t)(self->frame + i) << 16U | port->index};
    ((float*)buffer)[i] = (float)random_between(&random, -0.25, 0.25);
  }
}

static void
read_output(Player* self, const Port* port, uint32_t n_frames)
{
  uint64_t* const hash = &self->hashes[port->index];
  const LV2_Atom_Sequence* const sequence = self->instance->buffers[port->index];
  const float* const samples = self->instance->buffers[port->index];

  if (port->type == PORT_ATOM && sequence->atom.type == self->instance->sequence_type) {
    LV2_ATOM_SEQUENCE_FOREACH(sequence, event)
    {
      add_bytes(hash, &(int64_t){self->frame + event->time.frames}, sizeof(int64_t));
      add_bytes(hash, &event->body, lv2_atom_total_size(&event->body));
    }
  } else if (port->type == PORT_AUDIO || port->type == PORT_CV) {
    add_bytes(hash, samples, n_frames * sizeof(float));
    for (uint32_t i = 0; i < n_frames; ++i) {
      self->energy += (double)samples[i] * (double)samples[i];
    }
  }
}

/// Leaves NaNs where the next call will have its local variables.
__attribute__((noinline)) static void
soil_stack(void)
{
  volatile float floats[1024];
  for (size_t i = 0; i < sizeof(floats) / sizeof(floats[0]); ++i) {
    floats[i] = NAN;
  }
}

static void
play_run(Player* self, int block, uint32_t n_frames)
{
  for (uint32_t i = 0; i < self->n_ports; ++i) {
    if (self->ports[i].is_input) {
      fill_input(self, &self->ports[i], block, n_frames);
    }
  }
  if (self->manner.soils_stack) {
    soil_stack();
  }
  instance_run(self->instance, n_frames);
  for (uint32_t i = 0; i < self->n_ports; ++i) {
    if (!self->ports[i].is_input) {
      read_output(self, &self->ports[i], n_frames);
    }
  }
  self->frame += n_frames;
}

/// The first block is always whole and at rest, as a twin's is.
static void
play_block(Player* self, int block)
{
  Random random = {(uint64_t)block};
  const uint32_t n_frames = block % 3 ? MAX_FRAMES : 1 + random_below(&random, MAX_FRAMES);
  const int64_t end = self->frame + n_frames;
  self->note_frame = self->frame + random_below(&random, n_frames);

  if (self->manner.creeps && block == 1) {
    start_creeping(self);
  }
  if (self->manner.moves && block) {
    move_knobs(self, block);
  }
  while (self->frame < end) {
    const int64_t cut = self->manner.chops && block ? (self->frame / SLICE + 1) * SLICE : end;
    play_run(self, block, (uint32_t)((cut < end ? cut : end) - self->frame));
  }

  for (uint32_t i = 0; i < self->n_ports; ++i) {
    if (self->ports[i].type == PORT_CONTROL && !self->ports[i].is_input) {
      add_bytes(&self->hashes[i], &self->instance->controls[i], sizeof(float));
    }
  }
}

bool
trial_play(const Plugin* plugin, Manner manner)
{
  Instance* const instance =
    instance_new(plugin, (RunLimits){.rate = RATE, .max_frames = MAX_FRAMES});
  if (!instance) {
    return false;
  }

  Player self = {.instance = instance,
                 .ports = plugin->ports,
                 .n_ports = plugin->n_ports,
                 .manner = manner,
                 .hashes = g_new0(uint64_t, plugin->n_ports)};
  // Slices that depend on the machine's load would not give the same output twice.
  float* const freewheel = instance_control(instance, "dezip_freewheel");
  if (freewheel) {
    *freewheel = 1.0F;
  }
  if (manner.chooses_slice) {
    *instance_control(instance, "dezip_slice") = SLICE;
  }
  if (manner.jumps) {
    *instance_control(instance, "dezip_time") = 0.0F;
  }
  for (int block = 0; block < N_BLOCKS; ++block) {
    play_block(&self, block);
  }
  instance_free(instance);

  // Inputs are left out, since a twin has more of them.
  uint64_t hash = 0xCBF29CE484222325U;
  for (uint32_t i = 0; i < self.n_ports; ++i) {
    add_bytes(&hash, &self.hashes[i], self.ports[i].is_input ? 0 : sizeof(uint64_t));
  }
  free(self.hashes);

  // The new line sets this apart from whatever the plugin has printed.
  printf("\noutput %016" PRIx64 " %g\n", hash, self.energy);
  return true;
}
