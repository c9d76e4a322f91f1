// SPDX-License-Identifier: ISC

#include "measure/take/signal.h"

#include "host/events.h"
#include "measure/take/subject.h"

#include <glib.h>
#include <lv2/midi/midi.h>

#include <math.h>

enum {
  TREMOLO_HZ = 8,

  /** D♯6, 1244.5 Hz. Slices of n frames put noise at 48000/n Hz from each harmonic, and for this
      note that is over 200 Hz from every other harmonic, for each power of two up to 128. */
  NOTE = 87,
};

/// A tone fades in, or the click of its onset would ring on in reverbs and raise their floor.
static const double fade_seconds = 0.08;

uint32_t
signal_note_frame(double rate)
{
  return usual_block(rate);
}

static uint32_t
odd_period(double rate, double hz)
{
  return MAX((uint32_t)(rate / hz) | 1U, 5);
}

/* A whole number of frames in a cycle puts every alias of a harmonic on another harmonic. An odd
   number keeps the noise of slices, whose lengths are powers of two, away from them. */
ZipperMask
signal_mask(Signal signal, double rate)
{
  ZipperMask mask = {rate, ZIPPER_BAND_HZ, .has_harmonics = true};
  switch (signal) {
  case SIGNAL_TONE:
  case SIGNAL_BASS:
    mask.period = (uint32_t)lround(rate / (signal == SIGNAL_TONE ? ZIPPER_TONE_HZ : 40.0));
    mask.has_harmonics = false;
    return mask;
  case SIGNAL_TREBLE:
    mask.period = odd_period(rate, 9600.0);
    return mask;
  default:
    mask.period = odd_period(rate, 1297.0);
    return mask;
  }
}

/// The second channel is ahead by 60°, so that stereo width is heard.
static void
add_tone(float* samples, uint32_t n_frames, uint32_t period, uint32_t channel, double peak)
{
  for (uint32_t first = 0; first < period; ++first) {
    const float sample = (float)(peak * sin(2.0 * G_PI * ((double)first / period + channel / 6.0)));
    for (uint32_t i = first; i < n_frames; i += period) {
      samples[i] += sample;
    }
  }
}

/// Each sample is a hash of its frame and channel.
static void
write_noise(float* samples, uint32_t n_frames, uint32_t channel, float peak)
{
  for (uint32_t i = 0; i < n_frames; ++i) {
    uint64_t bits = ((uint64_t)channel << 32U | i) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 31U) * 0xBF58476D1CE4E5B9U;
    samples[i] = ((float)(bits >> 40U) * 0x1p-23F - 1.0F) * peak;
  }
}

/// The gain is sin⁴, which has nothing further than twice its rate from the tone.
static void
add_tremolo(float* samples, uint32_t n_frames, double rate)
{
  const uint32_t period = (uint32_t)(rate / TREMOLO_HZ);
  for (uint32_t first = 0; first < period; ++first) {
    const double root = 0.5 - 0.5 * cos(2.0 * G_PI * first / period);
    for (uint32_t i = first; i < n_frames; i += period) {
      samples[i] *= (float)(2.0 * root * root);
    }
  }
}

static void
fade_in(float* samples, uint32_t n_frames, double rate)
{
  for (uint32_t i = 0; i < n_frames && i < fade_seconds * rate; ++i) {
    const double u = i / (fade_seconds * rate);
    samples[i] *= (float)(u - sin(2.0 * G_PI * u) / (2.0 * G_PI));
  }
}

float*
signal_new(Signal signal, double rate, uint32_t n_frames, uint32_t channel)
{
  float* const samples = g_new0(float, n_frames);
  if (signal == SIGNAL_NOISE || signal == SIGNAL_LOUD_NOISE) {
    write_noise(samples, n_frames, channel, signal == SIGNAL_NOISE ? 0.25F : 1.0F);
    return samples;
  }

  if (signal == SIGNAL_MIXTURE) {
    add_tone(samples, n_frames, signal_mask(SIGNAL_BASS, rate).period, channel, 0.15);
    add_tone(samples, n_frames, signal_mask(SIGNAL_MIDDLE, rate).period, channel, 0.25);
    add_tone(samples, n_frames, signal_mask(SIGNAL_TREBLE, rate).period, channel, 0.15);
  } else {
    add_tone(samples, n_frames, signal_mask(signal, rate).period, channel, 0.5);
  }
  (signal == SIGNAL_MIXTURE || signal == SIGNAL_TREMOLO ? add_tremolo : fade_in)(samples, n_frames,
                                                                                 rate);
  return samples;
}

/// Sends a message at the start of the block that `frame` is in.
static void
send_at(Instance* instance, uint32_t start, uint32_t frame, uint8_t status, uint8_t note)
{
  if (frame >= start && frame < start + (uint32_t)instance->features.max_frames) {
    events_send_midi(instance, 0, (const uint8_t[]){status, note, 100}, 3);
  }
}

void
signal_send_notes(Signal signal, Instance* instance, uint32_t start, uint32_t n_frames)
{
  const uint32_t note_frame = signal_note_frame((double)instance->features.rate);
  const bool is_chord = signal == SIGNAL_NOISE || signal == SIGNAL_LOUD_NOISE;
  send_at(instance, start, note_frame, LV2_MIDI_MSG_NOTE_ON, NOTE);
  for (uint8_t note = 36; is_chord && note <= 60; note += 12) {
    send_at(instance, start, note_frame, LV2_MIDI_MSG_NOTE_ON, note);
  }
  if (signal == SIGNAL_MIXTURE) {
    send_at(instance, start, n_frames / 4 * 3, LV2_MIDI_MSG_NOTE_OFF, NOTE);
  }
}
