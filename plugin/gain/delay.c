// SPDX-License-Identifier: ISC

#include "gain/delay.h"

#include "dezip.h"

#include <math.h>
#include <string.h>

static const double fade_time = 0.02;

DelayLine
delay_new(float* memory, uint32_t n_channels, uint32_t max_length, double rate)
{
  return (DelayLine){
    .rings = memory,
    .n_channels = n_channels,
    .size = max_length + CHUNK,
    .fade_length = (uint32_t)fmin(ceil(rate * fade_time), max_length + 1.0),
  };
}

void
delay_start(DelayLine* line, uint32_t length)
{
  line->length = line->tap = length;
  line->n_recorded = line->size;
}

void
delay_set_length(DelayLine* line, uint32_t length)
{
  line->n_recorded = delay_is_idle(line) ? 0 : line->n_recorded;
  line->length = length;
}

static float*
ring_of(const DelayLine* line, uint32_t channel)
{
  return line->rings + (size_t)channel * line->size;
}

/// Returns where a tap reads for frame `i` of the chunk.
static uint32_t
position_of(const DelayLine* line, uint32_t tap, uint32_t i)
{
  return (line->head + line->size - tap + i) % line->size;
}

/// Returns how many of `n_frames` from a position come before the ring's end.
static uint32_t
frames_before_end(const DelayLine* line, uint32_t position, uint32_t n_frames)
{
  return n_frames < line->size - position ? n_frames : line->size - position;
}

static void
record(const DelayLine* line, float* ring, const float* in, uint32_t n_frames)
{
  const uint32_t n_first = frames_before_end(line, line->head, n_frames);
  memcpy(ring + line->head, in, n_first * sizeof(float));
  memcpy(ring, in + n_first, (n_frames - n_first) * sizeof(float));
}

static void
play(const DelayLine* line, const float* ring, float* out, uint32_t n_frames)
{
  const uint32_t position = position_of(line, line->tap, 0);
  const uint32_t n_first = frames_before_end(line, position, n_frames);
  memcpy(out, ring + position, n_first * sizeof(float));
  memcpy(out + n_first, ring, (n_frames - n_first) * sizeof(float));
}

/// Goes frame by frame, so that a fade starts on the same one however the host cuts the blocks.
static void
play_changing(DelayLine* line, float out[][CHUNK], uint32_t n_frames)
{
  for (uint32_t i = 0; i < n_frames; ++i) {
    if (!line->n_to_fade && line->tap != line->length && line->n_recorded + i >= line->length) {
      line->old_tap = line->tap;
      line->tap = line->length;
      line->n_to_fade = line->fade_length;
    }

    const float old_share =
      (float)dezip_ease_smoothstep(line->n_to_fade, 0.0, line->fade_length, 0.0, 1.0);
    for (uint32_t c = 0; c < line->n_channels; ++c) {
      const float sample = ring_of(line, c)[position_of(line, line->tap, i)];
      const float old = ring_of(line, c)[position_of(line, line->old_tap, i)];
      out[c][i] = line->n_to_fade ? old * old_share + sample * (1.0F - old_share) : sample;
    }
    line->n_to_fade -= line->n_to_fade > 0;
  }
}

void
delay_run(DelayLine* line, const float* const* in, float out[][CHUNK], uint32_t n_frames)
{
  static const float silence[CHUNK];
  const bool is_changing = line->n_to_fade || line->tap != line->length;

  for (uint32_t c = 0; c < line->n_channels; ++c) {
    record(line, ring_of(line, c), in[c] ? in[c] : silence, n_frames);
    if (!is_changing) {
      play(line, ring_of(line, c), out[c], n_frames);
    }
  }
  if (is_changing) {
    play_changing(line, out, n_frames);
  }

  line->head = position_of(line, 0, n_frames);
  line->n_recorded += line->n_recorded < line->size ? n_frames : 0;
}
