// SPDX-License-Identifier: ISC

#include "measure/take/take.h"

#include "host/events.h"
#include "measure/children.h"

#include <glib.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/// Plugins set themselves up in the first frames, and first touch their memory.
static const double untimed_seconds = 0.08;

/** A load is the least of the means over spans of this length. They are long enough for a plugin's
    own bursts of work, and other work on the machine only ever adds to them. */
static const double span_seconds = 0.3;

typedef struct {
  const Take* take;
  Instance* instance;
  uint32_t block;
  uint32_t frame;
  float* inputs[2]; ///< NULL until an input needs it
  uint32_t n_input_frames;
  GPtrArray* signals; ///< The audio inputs, and the audio and CV outputs
  const float* latency;
  float value; ///< Of the control that moves
  GArray* cues;
  uint32_t n_runs;
  double span_time, span_frames;
  Sound* sound;
} Player;

static void
set_up(Player* self)
{
  const Take* const take = self->take;
  const Plugin* const plugin = take->subject->plugin;
  const Port* const moving = take->move.port;
  g_autofree ControlPlan* controls = g_new0(ControlPlan, plugin->n_total + 1);
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    if (port == moving) {
      controls[port->index] = take->plan;
      self->value = move_value(&take->move, take->subject, 0);
      events_set_control(self->instance, 0, port, self->value);
    } else if (take->changes && !isnan(take->changes[port->index])) {
      events_set_control(self->instance, 0, port, take->changes[port->index]);
    } else if (port->type == PORT_AUDIO || (port->type == PORT_CV && !port->is_input)) {
      g_ptr_array_add(self->signals, (void*)port);
    } else if (port->type == PORT_CONTROL && !port->is_input && port->flags & PORT_LATENCY) {
      self->latency = &self->instance->controls[port->index];
    }
  }
  instance_use_plan(self->instance,
                    &(Plan){take->rule, .controls = controls, .n_controls = plugin->n_total});
}

static uint32_t
next_run(Player* self, uint32_t offset)
{
  static const uint32_t extras[] = {1, 0, 2, 6, 0, 3, 12, 4, 1, 30, 5};
  const Cuts cuts = self->take->cuts;
  const uint32_t step =
    cuts.pattern == PATTERN_MULTIPLES ? cuts.length : cuts.pattern == PATTERN_ANY;
  const bool is_shifted = cuts.pattern >= PATTERN_SHIFTED && !offset;
  return cuts.length + step * extras[self->n_runs++ % G_N_ELEMENTS(extras)] +
         (is_shifted ? cuts.pattern - PATTERN_SHIFTED + 1 : 0);
}

static void
make_cues(Player* self)
{
  const Take* const take = self->take;
  const Port* const port = take->move.port;
  const float value = port ? move_value(&take->move, take->subject, self->frame) : self->value;
  g_array_set_size(self->cues, 0);
  if (port && value != self->value && take->stamp) {
    events_set_control(self->instance, take->stamp, port, value);
  } else if (port && value != self->value) {
    g_array_append_vals(self->cues, &(Cue){0, port->index, value}, 1);
  }
  self->value = value;
  if (take->witness) {
    *take->witness = value;
  }

  const uint32_t length = self->frame >= take->cuts.start ? take->cuts.length : 0;
  for (uint32_t at = 0; length && (at += next_run(self, at)) + length <= self->block;) {
    g_array_append_vals(self->cues, &(Cue){at, CUE_CUT, 0.0F}, 1);
  }
}

static void
fill_inputs(Player* self)
{
  const Take* const take = self->take;
  uint32_t n_inputs = 0;
  for (size_t i = 0; i < self->signals->len; ++i) {
    const Port* const port = self->signals->pdata[i];
    if (port->is_input) {
      const uint32_t side = n_inputs++ % 2;
      if (!self->inputs[side]) {
        self->inputs[side] =
          signal_new(take->signal, self->sound->rate, self->n_input_frames, side);
      }
      memcpy(self->instance->buffers[port->index], self->inputs[side] + self->frame,
             self->block * sizeof(float));
    }
  }
  if (!n_inputs) {
    signal_send_notes(take->signal, self->instance, self->frame, take->n_frames);
  }
}

static void
record_outputs(const Player* self)
{
  Sound* const sound = self->sound;
  const uint32_t n_frames = MIN(self->block, sound->n_frames - self->frame);
  double power = 0.0;
  size_t n_outputs = 0;
  for (size_t p = 0; p < self->signals->len; ++p) {
    const Port* const port = self->signals->pdata[p];
    if (!port->is_input) {
      const float* const samples = self->instance->buffers[port->index];
      float* const mix = sound_channel(sound, n_outputs++ % SOUND_MAX_CHANNELS) + self->frame;
      for (size_t i = 0; i < n_frames; ++i) {
        mix[i] += samples[i];
        power += (double)samples[i] * (double)samples[i];
      }
    }
  }

  sound->bad_value = isfinite(sound->power) ? self->value : sound->bad_value;
  sound->power += power;
}

static double
processor_seconds(void)
{
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void
note_block(Player* self, double seconds)
{
  Sound* const sound = self->sound;
  const float latency = self->latency ? *self->latency : 0.0F;
  if (self->frame < untimed_seconds * sound->rate) {
    sound->latency = latency;
    return;
  }

  sound->changes_latency = sound->changes_latency || fabsf(latency - sound->latency) >= 0.5F;
  self->span_time += seconds;
  self->span_frames += self->block;
  if (self->span_frames >= span_seconds * sound->rate) {
    sound->load = fmin(sound->load, self->span_time * sound->rate / self->span_frames);
    self->span_time = self->span_frames = 0.0;
  }
}

Sound*
take_play(const Take* take)
{
  // Plugins that draw on the C library's generators then sound the same in every take.
  srand(1); // NOLINT(cert-msc32-c,cert-msc51-cpp)
  srand48(1);

  const Subject* const subject = take->subject;
  const uint32_t block = take->block ? take->block : subject->conditions.block;
  Player self = {.take = take,
                 .instance = subject_instantiate(subject, block),
                 .block = block,
                 .n_input_frames = take->n_frames + block,
                 .signals = g_ptr_array_new(),
                 .cues = g_array_new(false, false, sizeof(Cue)),
                 .sound = g_malloc0(sound_size(take->n_frames))};
  if (!self.instance) {
    exit(EXIT_FAILURE);
  }
  self.sound->rate = subject->conditions.rate;
  self.sound->n_frames = take->n_frames;
  self.sound->n_channels = MIN(plugin_count_outputs(subject->plugin), SOUND_MAX_CHANNELS);
  self.sound->load = (double)NAN;

  set_up(&self);
  for (; self.frame < take->n_frames; self.frame += block) {
    fill_inputs(&self);
    make_cues(&self);
    const double start = processor_seconds();
    instance_play(self.instance,
                  &(Block){block, (const Cue*)(void*)self.cues->data, .n_cues = self.cues->len});
    note_block(&self, processor_seconds() - start);
    record_outputs(&self);
    child_beat();
  }

  instance_free(self.instance);
  g_free(self.inputs[0]);
  g_free(self.inputs[1]);
  g_array_unref(self.cues);
  g_ptr_array_unref(self.signals);
  return self.sound;
}
