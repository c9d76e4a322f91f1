// SPDX-License-Identifier: ISC

// An amplifier with one quirk of real plugins for each URI. quirks.py describes the ports.

#include <lv2/atom/atom.h>
#include <lv2/core/lv2.h>

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
  GAIN,
  ON,
  IN,
  OUT,
  LATENCY,
  BAND_0,
  BAND_1,
  BAND_2,
  N_PORTS
};

enum {
  LINE_LENGTH = 8192,
};

typedef struct Amp Amp;

typedef struct {
  const char* uri;
  float (*sample)(Amp* self, float in);        ///< NULL for a plain gain
  uint32_t (*begin)(Amp* self, uint32_t size); ///< Returns how many frames to play; the rest is 0
} Quirk;

struct Amp {
  const Quirk* quirk;
  float* ports[N_PORTS];
  float last_gain;
  uint32_t frame;
  uint32_t changed_frame; ///< When the gain last changed
  uint32_t n_changes;
  unsigned seed;
  bool has_note;
  double poles[3];
  float line[LINE_LENGTH];
};

static float
gain(const Amp* self)
{
  return *self->ports[GAIN];
}

static double
processor_seconds(void)
{
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static float
glide(Amp* self, float in)
{
  double value = (double)gain(self);
  for (int i = 0; i < 3; ++i) {
    value = self->poles[i] += (value - self->poles[i]) * 0.001;
  }
  return in * (float)value;
}

static float
bands(Amp* self, float in)
{
  return in * (*self->ports[ON] > 0.0F ? *self->ports[BAND_1] : 1.0F);
}

static float
distort(Amp* self, float in)
{
  return fminf(fmaxf(in * 10.0F, -1.0F), 1.0F) * gain(self);
}

static float
hiss(Amp* self, float in)
{
  return in * gain(self) + 0.001F * ((float)rand_r(&self->seed) / (float)RAND_MAX - 0.5F);
}

static float
delay(Amp* self, float in)
{
  self->line[self->frame % LINE_LENGTH] = in;
  const double place = self->frame + LINE_LENGTH - 1.0 - (double)gain(self) * 8000.0;
  const float early = self->line[(uint32_t)place % LINE_LENGTH];
  const float late = self->line[((uint32_t)place + 1) % LINE_LENGTH];
  return early + (late - early) * (float)(place - floor(place));
}

/// Drops a sample at a change, at most once in 32 frames.
static float
click(Amp* self, float in)
{
  const bool drops = self->changed_frame == self->frame && self->frame % 32 == 0;
  return drops ? 0.0F : in;
}

/// At a change it repeats what came a cycle of the tone ago, which only noise shows.
static float
restart(Amp* self, float in)
{
  const float before = self->line[self->frame % 48];
  self->line[self->frame % 48] = in;
  return gain(self) * (self->frame - self->changed_frame < 2 ? before : in);
}

static float
sing(Amp* self, float in)
{
  (void)in;
  return self->has_note ? gain(self) * (float)sin(self->frame * 0.07) : 0.0F;
}

static float
not_a_number(Amp* self, float in)
{
  (void)self;
  return in * NAN;
}

static uint32_t
listen(Amp* self, uint32_t size)
{
  const LV2_Atom* const events = (const void*)self->ports[IN];
  self->has_note = self->has_note || events->size > sizeof(LV2_Atom_Sequence_Body);
  return size;
}

static uint32_t
need_32(Amp* self, uint32_t size)
{
  (void)self;
  return size < 32 ? 0 : size;
}

static uint32_t
need_sixteens(Amp* self, uint32_t size)
{
  (void)self;
  return size / 16 * 16;
}

static uint32_t
need_block(Amp* self, uint32_t size)
{
  (void)self;
  return size == 1024 ? size : 0;
}

static uint32_t
need_8_if_band(Amp* self, uint32_t size)
{
  return size < 8 && *self->ports[BAND_0] > 0.0F ? 0 : size;
}

/// Only a run that starts on one frame of its own goes wrong.
static uint32_t
stumble(Amp* self, uint32_t size)
{
  return self->frame == 20001 ? 0 : size;
}

static uint32_t
crash_under_4(Amp* self, uint32_t size)
{
  (void)self;
  if (size < 4) {
    abort();
  }
  return size;
}

static uint32_t
crash(Amp* self, uint32_t size)
{
  return crash_under_4(self, 0) + size;
}

static uint32_t
crash_if_moved(Amp* self, uint32_t size)
{
  return self->n_changes > 1 ? crash(self, size) : size;
}

static uint32_t
crash_if_smoothed(Amp* self, uint32_t size)
{
  return self->n_changes > 100 ? crash(self, size) : size;
}

static uint32_t
hang(Amp* self, uint32_t size)
{
  while (self) {
    pause();
  }
  return size;
}

static uint32_t
quit(Amp* self, uint32_t size)
{
  (void)self;
  puts("chatter");
  fputs("chatter\n", stderr);
  exit(size ? EXIT_SUCCESS : EXIT_FAILURE);
}

static uint32_t
report_latency(Amp* self, uint32_t size)
{
  *self->ports[LATENCY] = roundf(gain(self) * 100.0F);
  return size;
}

/// A change takes 20 µs, which in slices of n frames at 48 kHz is 96% / n of a core.
static uint32_t
toil(Amp* self, uint32_t size)
{
  const double end = self->changed_frame == self->frame ? processor_seconds() + 20e-6 : 0.0;
  while (end > 0.0 && processor_seconds() < end) {
  }
  return size;
}

#define URI(name) "urn:dezip:test:" name

static const Quirk quirks[] = {
  {URI("plain"), NULL, NULL},
  {URI("gliding"), glide, NULL},
  {URI("bands"), bands, NULL},
  {URI("distorting"), distort, NULL},
  {URI("hissing"), hiss, NULL},
  {URI("delay"), delay, NULL},
  {URI("clicking"), click, NULL},
  {URI("restarting"), restart, NULL},
  {URI("synth"), sing, listen},
  {URI("nan"), not_a_number, NULL},
  {URI("needs-32"), NULL, need_32},
  {URI("needs-sixteens"), NULL, need_sixteens},
  {URI("needs-block"), NULL, need_block},
  {URI("needs-8-if-band"), NULL, need_8_if_band},
  {URI("stumbles"), NULL, stumble},
  {URI("crashes-under-4"), NULL, crash_under_4},
  {URI("crashes"), NULL, crash},
  {URI("crashes-if-moved"), NULL, crash_if_moved},
  {URI("crashes-if-smoothed"), NULL, crash_if_smoothed},
  {URI("hangs"), NULL, hang},
  {URI("quits"), NULL, quit},
  {URI("latent"), NULL, report_latency},
  {URI("costly"), NULL, toil},
};

enum {
  N_QUIRKS = sizeof(quirks) / sizeof(quirks[0]),
};

static LV2_Descriptor descriptors[N_QUIRKS];

static LV2_Handle
instantiate(const LV2_Descriptor* descriptor,
            double rate,
            const char* bundle_path,
            const LV2_Feature* const* features)
{
  (void)rate;
  (void)bundle_path;
  (void)features;

  static unsigned n_instances;
  Amp* const self = calloc(1, sizeof(Amp));
  if (self) {
    self->quirk = &quirks[descriptor - descriptors];
    self->seed = ++n_instances;
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  ((Amp*)instance)->ports[port] = data;
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Amp* const self = instance;
  const Quirk* const quirk = self->quirk;
  if (gain(self) != self->last_gain) {
    self->last_gain = gain(self);
    self->changed_frame = self->frame;
    ++self->n_changes;
  }

  const uint32_t n_played = quirk->begin ? quirk->begin(self, n_frames) : n_frames;
  for (uint32_t i = 0; i < n_frames; ++i, ++self->frame) {
    const float in = quirk->sample == sing ? 0.0F : self->ports[IN][i];
    const float out = quirk->sample ? quirk->sample(self, in) : in * gain(self);
    self->ports[OUT][i] = i < n_played ? out : 0.0F;
  }
}

LV2_SYMBOL_EXPORT const LV2_Descriptor*
lv2_descriptor(uint32_t index)
{
  if (index >= N_QUIRKS) {
    return NULL;
  }

  descriptors[index] = (LV2_Descriptor){.URI = quirks[index].uri,
                                        .instantiate = instantiate,
                                        .connect_port = connect_port,
                                        .run = run,
                                        .cleanup = free};
  return &descriptors[index];
}
