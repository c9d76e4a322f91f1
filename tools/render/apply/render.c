// SPDX-License-Identifier: ISC

#include "render/apply/render.h"

#include "support/progress.h"
#include "support/report.h"

#include <glib.h>

#include <math.h>

enum {
  MIN_CHUNK = 8192,      ///< Frames read and written at a time
  LATENCY_FRAMES = 4096, ///< Some plugins take a few runs with sound to settle on their latency
};

/// A tail is over once it has stayed under this level, half a step of 16 bits, for this long.
static const float quiet_level = 0x1p-16F;
static const double quiet_seconds = 0.1;

typedef struct {
  Sources* sources;
  AudioOut* out;
  Sequencer* sequencer;
  uint32_t chunk; ///< A multiple of the block
  float* frames;
  float* side_frames;
  Tail tail;
  uint64_t n_played;
  uint64_t sound_end; ///< The frame after the last that was not quiet
  uint32_t latency;
  bool has_warned;
  RenderResult result;
} Stream;

static void
watch_latency(Stream* stream, uint64_t block_start)
{
  const uint32_t latency = insert_latency(stream->sequencer->insert);
  if (block_start < LATENCY_FRAMES) {
    stream->latency = latency;
  } else if (latency != stream->latency && !stream->has_warned) {
    stream->has_warned = true;
    report_warning("the latency changed from %u to %u frames by %.3f s; only %u are taken out",
                   stream->latency, latency,
                   (double)stream->sequencer->frame / stream->sources->audio.info.samplerate,
                   stream->latency);
  }
}

/// Returns the frame of the plugin's output at which `n_more` past the input end, once it is known.
static uint64_t
after_input(const Stream* stream, uint64_t n_more)
{
  const AudioIn* const in = &stream->sources->audio;
  return in->is_done ? in->n_read + stream->latency + n_more : NEVER;
}

static bool
has_sound(const float* samples, size_t n_samples, float level)
{
  for (size_t i = 0; i < n_samples; ++i) {
    if (fabsf(samples[i]) > level) {
      return true;
    }
  }
  return false;
}

/// Shortens the tail if it falls quiet in the chunk that was just played.
static void
watch_tail(Stream* stream)
{
  const SF_INFO* const info = &stream->sources->audio.info;
  const size_t n_channels = (size_t)info->channels;
  const uint64_t input_end = after_input(stream, 0);
  const uint64_t n_quiet = frame_at(quiet_seconds, info->samplerate);
  for (uint32_t i = 0; i < stream->chunk; ++i) {
    const uint64_t frame = stream->n_played + i;
    if (frame >= n_quiet && frame - n_quiet >= MAX(input_end, stream->sound_end)) {
      stream->tail.n_frames = earlier(stream->tail.n_frames, frame - input_end);
      return;
    }
    if (has_sound(stream->frames + i * n_channels, n_channels, quiet_level)) {
      stream->sound_end = frame + 1;
    }
  }
}

static bool
play_chunk(Stream* stream)
{
  Sources* const sources = stream->sources;
  RenderResult* const result = &stream->result;
  const ChannelCounts channels = stream->sequencer->insert->channels;
  const size_t n_samples = (size_t)stream->chunk * channels.n_main;
  if (!audio_in_read(&sources->audio, stream->frames, stream->chunk) ||
      (channels.n_side &&
       !audio_in_read(&sources->side_chain, stream->side_frames, stream->chunk))) {
    return false;
  }

  const uint64_t start = stream->n_played;
  result->has_input = result->has_input || has_sound(stream->frames, n_samples, 0.0F);
  for (size_t done = 0; done < stream->chunk; done += stream->sequencer->schedule->block) {
    sequencer_run(stream->sequencer, stream->frames + done * channels.n_main,
                  stream->side_frames + done * channels.n_side);
    watch_latency(stream, start + done);
  }
  result->has_output = result->has_output || has_sound(stream->frames, n_samples, 0.0F);
  if (stream->tail.ends_when_quiet) {
    watch_tail(stream);
  }

  stream->n_played += stream->chunk;
  const uint64_t first = MAX(start, stream->latency);
  const uint64_t end = earlier(stream->n_played, after_input(stream, stream->tail.n_frames));
  return first >= end ||
         audio_out_write(stream->out, stream->frames + (first - start) * channels.n_main,
                         (uint32_t)(end - first));
}

RenderResult
render(Sources* sources, AudioOut* out, Sequencer* sequencer, Tail tail)
{
  const ChannelCounts channels = sequencer->insert->channels;
  const size_t chunk = round_up(MIN_CHUNK, sequencer->schedule->block);
  Stream stream = {.sources = sources,
                   .out = out,
                   .sequencer = sequencer,
                   .chunk = (uint32_t)chunk,
                   .frames = g_new0(float, chunk* channels.n_main),
                   .side_frames = g_new0(float, chunk* channels.n_side + 1),
                   .tail = tail,
                   .result.ok = true};

  const uint64_t n_expected = sources->audio.n_expected;
  Progress progress =
    progress_begin(n_expected && !tail.ends_when_quiet ? n_expected + tail.n_frames : n_expected);
  while (stream.result.ok && stream.n_played < after_input(&stream, stream.tail.n_frames)) {
    stream.result.ok = play_chunk(&stream);
    progress_update(&progress, stream.n_played);
  }

  progress_end(&progress);
  g_free(stream.side_frames);
  g_free(stream.frames);
  return stream.result;
}
