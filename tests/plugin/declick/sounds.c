// SPDX-License-Identifier: ISC

#include "sounds.h"

#include <complex.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define TAU 6.283185307179586

const Chord chords[N_CHORDS] = {
  {"1 kHz", {1000.0}, 1},
  {"41 Hz", {41.2}, 1},
  {"440 Hz, 8 harmonics", {440.0}, 8},
  {"A major", {220.0, 277.18, 329.63}, 1},
  {"E major from 82 Hz", {82.41, 123.47, 164.81, 207.65, 246.94, 329.63}, 1},
  {"A major from 55 to 3520 Hz", {55.0, 220.0, 277.18, 329.63, 1318.5, 3520.0}, 1},
  {"E major from 41 Hz, 4 harmonics", {41.2, 51.91, 61.74}, 4},
  {"A major, 4 harmonics", {220.0, 277.18, 329.63}, 4},
};

typedef struct {
  double hz[48];
  double peak[48];
  int count;
} Partials;

static Partials
partials_of(const Chord* chord)
{
  Partials partials = {.count = 0};
  for (int note = 0; note < 6 && chord->hz[note] > 0.0; ++note) {
    for (int harmonic = 1; harmonic <= chord->n_harmonics; ++harmonic) {
      partials.hz[partials.count] = chord->hz[note] * harmonic;
      partials.peak[partials.count++] = 0.15 / harmonic;
    }
  }
  return partials;
}

static double complex
phasor(double angle)
{
  return cos(angle) + sin(angle) * (double complex)I;
}

void
play_chord(const Chord* chord, double rate, Random* random, float* out, uint32_t n_frames)
{
  const Partials partials = partials_of(chord);
  double complex now[48];
  double complex step[48];
  for (int p = 0; p < partials.count; ++p) {
    now[p] = partials.peak[p] * phasor(random_between(random, 0.0, TAU));
    step[p] = phasor(TAU * partials.hz[p] / rate);
  }

  for (uint32_t i = 0; i < n_frames; ++i) {
    double sum = 0.0;
    for (int p = 0; p < partials.count; ++p) {
      sum += creal(now[p] *= step[p]);
    }
    out[i] = (float)sum;
  }
}

typedef struct {
  double a1, a2, y1, y2;
} Resonator;

static Resonator
resonator(double hz, double width_hz, double rate)
{
  const double radius = exp(-0.5 * TAU * width_hz / rate);
  return (Resonator){2.0 * radius * cos(TAU * hz / rate), -radius * radius, 0.0, 0.0};
}

/// Its gain at 0 Hz is 1.
static double
resonate(Resonator* r, double in)
{
  const double out = (1.0 - r->a1 - r->a2) * in + r->a1 * r->y1 + r->a2 * r->y2;
  r->y2 = r->y1;
  r->y1 = out;
  return out;
}

void
play_sound(Sound sound, double rate, Random* random, float* out, uint32_t n_frames)
{
  Resonator low = resonator(300.0, 300.0, rate);
  Resonator formants[] = {resonator(700.0, 90.0, rate), resonator(1200.0, 110.0, rate)};
  const double start = random_between(random, 0.0, 1.0);
  double glottis = 0.0;

  for (uint32_t i = 0; i < n_frames; ++i) {
    const double time = start + i / rate;
    const double noise = random_between(random, -0.5, 0.5);
    const double age = fmod(time, 0.11); // Of a syllable or a drum hit
    double sample = sound == NOISE ? noise : 0.0;
    if (sound == RUMBLE) {
      sample = resonate(&low, noise);
    } else if (sound == SPEECH) {
      glottis = fmod(glottis + (130.0 + 30.0 * sin(20.0 * time)) / rate, 1.0);
      const double voice = (glottis - 0.5 + 0.1 * noise) * sin(0.5 * TAU * age / 0.11);
      sample = 0.3 * resonate(&formants[1], resonate(&formants[0], voice));
    } else if (sound == DRUMS) {
      const double kick = sin(TAU * (50.0 * age + 3.0 * (1.0 - exp(-50.0 * age))));
      sample = 0.6 * kick * exp(-30.0 * age) + 0.6 * noise * exp(-120.0 * age);
    }
    out[i] = (float)sample;
  }
}

void
throw_switch(Switch kind, double rate, uint32_t frame, float* samples, uint32_t n_frames)
{
  Resonator filter = resonator(1500.0, 800.0, rate); // Starts empty, and rings
  for (uint32_t i = 0; i < n_frames; ++i) {
    if (kind == (i < frame ? UNMUTE : MUTE)) {
      samples[i] = 0.0F;
    } else if (i >= frame && kind != UNMUTE) {
      samples[i] = kind == FLIP ? -samples[i] : (float)resonate(&filter, (double)samples[i]);
    }
  }
}

/// A Fourier transform in place, which leaves the bins in bit-reversed order.
static void
transform(double complex* x, uint32_t n)
{
  for (uint32_t half = n / 2; half > 0; half /= 2) {
    for (uint32_t k = 0; k < half; ++k) {
      const double complex twiddle = phasor(-0.5 * TAU * k / half);
      for (uint32_t i = k; i < n; i += 2 * half) {
        const double complex difference = x[i] - x[i + half];
        x[i] += x[i + half];
        x[i + half] = difference * twiddle;
      }
    }
  }
}

double
click_db(const Chord* chord, double rate, const float* samples, uint32_t n_frames)
{
  double complex* const bins = calloc(n_frames, sizeof(*bins));
  for (uint32_t i = 0; i < n_frames; ++i) {
    const double t = 2.0 * i / (n_frames - 1) - 1.0;
    bins[i] = (double)samples[i] * exp(22.0 * (sqrt(1.0 - t * t) - 1.0));
  }
  transform(bins, n_frames);

  const Partials partials = partials_of(chord);
  double noise = 0.0;
  double total = 0.0;
  for (uint32_t i = 0; i < n_frames; i += 2) { // The even places hold the lower half
    uint32_t bin = 0;
    for (uint32_t bit = 1; bit < n_frames; bit *= 2) {
      bin = 2 * bin + ((i & bit) != 0);
    }

    bool is_signal = false;
    for (int p = 0; p < partials.count; ++p) {
      is_signal = is_signal || fabs(bin * rate / n_frames - partials.hz[p]) <= 200.0;
    }
    const double power = creal(bins[i] * conj(bins[i]));
    noise += is_signal ? 0.0 : power;
    total += power;
  }
  free(bins);
  return 10.0 * log10(noise / total);
}
