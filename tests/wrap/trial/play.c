// SPDX-License-Identifier: ISC

#include "trial.h"

#include "host/instance.h"
#include "random.h"
#include "zipper.h"

#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
  MAX_FRAMES = 1024,
  N_BLOCKS = 60,
};

typedef struct {
  uint64_t hash; ///< FNV-1a
  bool is_finite;
} Outcome;

static void
add_bytes(Outcome* outcome, const void* bytes, size_t size)
{
  for (size_t i = 0; i < size; ++i) {
    outcome->hash = (outcome->hash ^ ((const uint8_t*)bytes)[i]) * 0x100000001B3U;
  }
}

static void
send_note(Instance* instance, const Port* port, int block, uint32_t frame)
{
  const struct {
    LV2_Atom_Event event;
    uint8_t message[8];
  } note = {
    {{frame}, {3, features_map(&instance->features, LV2_MIDI__MidiEvent)}},
    {block % 2 ? LV2_MIDI_MSG_NOTE_OFF : LV2_MIDI_MSG_NOTE_ON, (uint8_t)(48 + block / 2), 100},
  };
  lv2_atom_sequence_append_event(instance->buffers[port->index], SEQUENCE_SIZE, &note.event);
}

static void
fill_input(Instance* instance, const Port* port, Random* random, int block, uint32_t n_frames)
{
  if (port->type == PORT_ATOM) {
    send_note(instance, port, block, random_below(random, n_frames));
  }
  for (uint32_t i = 0; port->type == PORT_AUDIO && i < n_frames; ++i) {
    ((float*)instance->buffers[port->index])[i] = (float)random_between(random, -0.25, 0.25);
  }
}

static void
move_control(Instance* instance, const Port* port, int block)
{
  // Each port has its own numbers, so that the original and the wrapped plugin get the same ones.
  Random random = {(uint64_t)block << 32U | port->index};
  const PortRange range = port_range(port, ZIPPER_RATE);
  if (port_is_continuous(port) && !(port->flags & PORT_DESIGNATED) &&
      strncmp(port->symbol, "dezip_", 6) != 0 && isfinite(range.maximum - range.minimum) &&
      !random_below(&random, 8)) {
    instance->controls[port->index] = (float)random_between(&random, range.minimum, range.maximum);
  }
}

static void
read_output(const Instance* instance, const Port* port, uint32_t n_frames, Outcome* outcome)
{
  const void* const buffer = instance->buffers[port->index];
  if (port->type == PORT_CONTROL) {
    add_bytes(outcome, &instance->controls[port->index], sizeof(float));
  } else if (port->type == PORT_ATOM) {
    const LV2_Atom* const atom = buffer;
    add_bytes(outcome, atom, sizeof(*atom) + (atom->type == instance->chunk_type ? 0 : atom->size));
  } else if (buffer) {
    add_bytes(outcome, buffer, n_frames * sizeof(float));
    for (uint32_t i = 0; i < n_frames; ++i) {
      outcome->is_finite = outcome->is_finite && isfinite(((const float*)buffer)[i]);
    }
  }
}

static void
play_block(Instance* instance, Random* random, int block, bool moves, Outcome* outcome)
{
  const Port* const ports = instance->plugin->ports;
  const Port* const end = ports + instance->plugin->n_ports;
  const uint32_t n_frames = block % 3 ? MAX_FRAMES : 1 + random_below(random, MAX_FRAMES);

  for (const Port* port = ports; port < end; ++port) {
    if (port->is_input) {
      fill_input(instance, port, random, block, n_frames);
    }
    if (moves && block) {
      move_control(instance, port, block);
    }
  }
  instance_run(instance, n_frames);
  for (const Port* port = ports; port < end; ++port) {
    if (!port->is_input) {
      read_output(instance, port, n_frames, outcome);
    }
  }
}

bool
trial_play(const Plugin* plugin, bool moves)
{
  Instance* const instance =
    instance_new(plugin, (RunLimits){.rate = ZIPPER_RATE, .max_frames = MAX_FRAMES});
  if (!instance) {
    return false;
  }

  Random random = {1};
  Outcome outcome = {0xCBF29CE484222325U, true};
  for (int block = 0; block < N_BLOCKS; ++block) {
    play_block(instance, &random, block, moves, &outcome);
  }
  instance_free(instance);
  printf("\noutput %016" PRIx64 " %s\n", outcome.hash, outcome.is_finite ? "finite" : "not finite");
  return true;
}

static void
print_peaks(const float* samples)
{
  double least = INFINITY;
  double greatest = 0.0;
  for (size_t cycle = ZIPPER_RATE / 2; cycle < ZIPPER_N_FRAMES; cycle += ZIPPER_RATE / 1000) {
    double peak = 0.0;
    for (size_t i = 0; i < ZIPPER_RATE / 1000; ++i) {
      peak = fmax(peak, fabs((double)samples[cycle + i]));
    }
    least = fmin(least, peak);
    greatest = fmax(greatest, peak);
  }
  printf(" %g %g\n", least, greatest);
}

static uint32_t
first_audio_port(const Plugin* plugin, bool is_input)
{
  const Port* port = plugin->ports;
  while (port->type != PORT_AUDIO || port->is_input != is_input) {
    ++port;
  }
  return port->index;
}

bool
trial_zipper(const Plugin* plugin, const char* symbol, double low, double high)
{
  static float in[ZIPPER_N_FRAMES + ZIPPER_BLOCK];
  static float out[ZIPPER_N_FRAMES + ZIPPER_BLOCK];

  Instance* const instance =
    instance_new(plugin, (RunLimits){.rate = ZIPPER_RATE, .max_frames = ZIPPER_BLOCK});
  float* const control = instance ? instance_control(instance, symbol) : NULL;
  if (control) {
    zipper_tone(in, ZIPPER_N_FRAMES);
    for (size_t frame = 0; frame < ZIPPER_N_FRAMES; frame += ZIPPER_BLOCK) {
      lilv_instance_connect_port(instance->lilv, first_audio_port(plugin, true), in + frame);
      lilv_instance_connect_port(instance->lilv, first_audio_port(plugin, false), out + frame);
      *control = (float)zipper_sweep(frame, low, high);
      instance_run(instance, ZIPPER_BLOCK);
    }
    printf("%.1f", zipper_measure(out, ZIPPER_N_FRAMES));
    print_peaks(out);
  }

  const bool ok = control;
  instance_free(instance);
  return ok;
}
