// SPDX-License-Identifier: ISC

#include "measure/take.h"

#include "host/events.h"
#include "measure/children.h"
#include "measure/garbage.h"

#include <glib.h>
#include <lv2/atom/atom.h>
#include <lv2/midi/midi.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
  N_UNTIMED_BLOCKS = 4, ///< Plugins set themselves up in these, and first touch their memory

  /** A load is the least of the means over spans of this many blocks. They are long enough for a
      plugin's own bursts of work, and other work on the machine only ever adds to them. */
  N_SPAN_BLOCKS = 20,

  N_FADE_FRAMES = 2 * ZIPPER_BLOCK,
  PERIOD = ZIPPER_RATE / ZIPPER_TONE_HZ,
  CHANNEL_LEAD = PERIOD / 6, ///< Every other input is ahead by 60°, so that stereo width is heard

  /** D♯6, 1244.5 Hz. Slices of n frames put noise at 48000/n Hz from each harmonic, and for this
      note that is over 200 Hz from every other harmonic, for each power of two up to 128. */
  NOTE = 87,
};

static bool
is_signal(const Port* port)
{
  return port->type == PORT_AUDIO || port->type == PORT_CV;
}

bool
plugin_takes_audio(const Plugin* plugin)
{
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    if (port->is_input && port->type == PORT_AUDIO) {
      return true;
    }
  }
  return false;
}

uint32_t
plugin_count_outputs(const Plugin* plugin)
{
  uint32_t count = 0;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    count += is_signal(port) && !port->is_input;
  }
  return count;
}

Instance*
subject_instantiate(const MeasureSubject* subject)
{
  const RunLimits limits = {
    .rate = ZIPPER_RATE,
    .max_frames = ZIPPER_BLOCK,
    .is_fixed = plugin_run_rule(subject->plugin).is_whole,
  };

  child_beat();
  clean_heap();
  Instance* const instance = instance_new(subject->plugin, limits);
  if (instance && subject->settings) {
    settings_apply(subject->settings, instance);
  }
  return instance;
}

void
take_begin(Take* take, const MeasureSubject* subject, Signal signal, Sound* sound)
{
  // Plugins that draw on the C library's generators then sound the same in every take.
  srand(1); // NOLINT(cert-msc32-c,cert-msc51-cpp)
  srand48(1);

  const Plugin* const plugin = subject->plugin;
  *take = (Take){
    .instance = subject_instantiate(subject),
    .signal = signal,
    .sound = sound,
    .signals = g_new0(const Port*, plugin->n_ports + 1),
    .atoms = g_new0(const Port*, plugin->n_ports + 1),
  };
  if (!take->instance) {
    exit(EXIT_FAILURE);
  }

  const Port** next_signal = take->signals;
  const Port** next_atom = take->atoms;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    if (is_signal(port)) {
      *next_signal++ = port;
    } else if (port->type == PORT_ATOM) {
      *next_atom++ = port;
    } else if (port->type == PORT_CONTROL && !port->is_input && port->flags & PORT_LATENCY) {
      take->latency_port = &take->instance->controls[port->index];
    }
  }
  sound->n_frames = 0;
  sound->power = 0.0;
  sound->load = (double)NAN;
  sound->changes_latency = false;
}

void
take_end(Take* take)
{
  instance_free(take->instance);
  g_free(take->atoms);
  g_free(take->signals);
}

static double
processor_seconds(void)
{
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/// The tone fades in, or the click of its onset would ring on in reverbs and raise their floor.
static void
write_tone(float* samples, uint32_t first, uint32_t channel)
{
  float tone[ZIPPER_BLOCK + PERIOD];
  zipper_tone(tone, G_N_ELEMENTS(tone));
  memcpy(samples, tone + (first + channel % 2 * CHANNEL_LEAD) % PERIOD,
         ZIPPER_BLOCK * sizeof(float));

  for (uint32_t i = 0; i < ZIPPER_BLOCK && first + i < N_FADE_FRAMES; ++i) {
    const double u = (double)(first + i) / N_FADE_FRAMES;
    samples[i] *= (float)(u - sin(2.0 * G_PI * u) / (2.0 * G_PI));
  }
}

/// Each sample is a hash of its frame and channel, scaled to ±0.25.
static void
write_noise(float* samples, uint32_t first, uint32_t channel)
{
  for (uint32_t i = 0; i < ZIPPER_BLOCK; ++i) {
    uint64_t bits = ((uint64_t)channel << 32U | (first + i)) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 31U) * 0xBF58476D1CE4E5B9U;
    samples[i] = (float)(bits >> 40U) * 0x1p-25F - 0.25F;
  }
}

static void
hold_note(const Take* take, uint8_t note)
{
  events_send_midi(take->instance, 0, (const uint8_t[]){LV2_MIDI_MSG_NOTE_ON, note, 100}, 3);
}

void
take_open_block(Take* take)
{
  const uint32_t first = take->sound->n_frames;
  uint32_t channel = 0;
  for (const Port** port = take->signals; *port; ++port) {
    if ((*port)->is_input && (*port)->type == PORT_AUDIO) {
      float* const samples = take->instance->buffers[(*port)->index];
      (take->signal == SIGNAL_TONE ? write_tone : write_noise)(samples, first, channel++);
    }
  }

  if (first == TAKE_NOTE_FRAME && !plugin_takes_audio(take->instance->plugin)) {
    hold_note(take, NOTE);
    for (uint8_t note = 36; take->signal == SIGNAL_NOISE && note <= 60; note += 12) {
      hold_note(take, note);
    }
  }

  take->n_left = ZIPPER_BLOCK;
  take->start = processor_seconds();
}

static void
record_block(const Take* take)
{
  Sound* const sound = take->sound;
  for (size_t channel = 0; channel < SOUND_N_CHANNELS; ++channel) {
    memset(sound->samples[channel] + sound->n_frames, 0, ZIPPER_BLOCK * sizeof(float));
  }

  size_t n_outputs = 0;
  for (const Port** port = take->signals; *port; ++port) {
    if (!(*port)->is_input) {
      const float* const samples = take->instance->buffers[(*port)->index];
      float* const mix = sound->samples[n_outputs++ % SOUND_N_CHANNELS] + sound->n_frames;
      double power = 0.0;
      for (size_t i = 0; i < ZIPPER_BLOCK; ++i) {
        mix[i] += samples[i];
        power += (double)samples[i] * (double)samples[i];
      }
      sound->power += power;
    }
  }
  sound->n_frames += ZIPPER_BLOCK;
}

static void
close_block(Take* take)
{
  Sound* const sound = take->sound;
  const uint32_t block = sound->n_frames / ZIPPER_BLOCK;
  const float latency = take->latency_port ? *take->latency_port : 0.0F;

  take->block_load = (processor_seconds() - take->start) * ZIPPER_RATE / ZIPPER_BLOCK;
  if (block >= N_UNTIMED_BLOCKS) {
    take->span_load += take->block_load / N_SPAN_BLOCKS;
    if ((block + 1 - N_UNTIMED_BLOCKS) % N_SPAN_BLOCKS == 0) {
      sound->load = fmin(sound->load, take->span_load);
      take->span_load = 0.0;
    }
    sound->changes_latency = sound->changes_latency || fabsf(latency - take->latency) >= 0.5F;
  } else {
    take->latency = latency;
  }
  record_block(take);
  child_beat();
}

static void
connect_signals(const Take* take, uint32_t offset)
{
  for (const Port** port = take->signals; *port; ++port) {
    float* const samples = take->instance->buffers[(*port)->index];
    lilv_instance_connect_port(take->instance->lilv, (*port)->index, samples + offset);
  }
}

/// Makes the atom inputs empty sequences, or the atom outputs free space.
static void
reset_atoms(const Take* take, bool inputs)
{
  const Instance* const instance = take->instance;
  for (const Port** port = take->atoms; *port; ++port) {
    if ((*port)->is_input == inputs) {
      const uint32_t space = instance_atom_size(*port) - (uint32_t)sizeof(LV2_Atom);
      *(LV2_Atom*)instance->buffers[(*port)->index] =
        inputs ? (LV2_Atom){sizeof(LV2_Atom_Sequence_Body), instance->sequence_type}
               : (LV2_Atom){space, instance->chunk_type};
    }
  }
}

/// A worker answers only after a block's last slice, though every slice is owed an end_run.
static void
run_slice(const Take* take, uint32_t n_frames)
{
  Worker* const worker = &take->instance->features.worker;

  connect_signals(take, ZIPPER_BLOCK - take->n_left);
  reset_atoms(take, false);
  lilv_instance_run(take->instance->lilv, n_frames);
  reset_atoms(take, true);
  if (n_frames == take->n_left) {
    worker_end_run(worker);
    connect_signals(take, 0);
  } else if (worker->interface && worker->interface->end_run) {
    worker->interface->end_run(worker->handle);
  }
}

void
take_run(Take* take, uint32_t n_frames)
{
  if (n_frames == ZIPPER_BLOCK) {
    instance_run(take->instance, n_frames);
  } else {
    run_slice(take, n_frames);
  }

  take->n_left -= n_frames;
  if (!take->n_left) {
    close_block(take);
  }
}
