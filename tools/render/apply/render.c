// SPDX-License-Identifier: ISC

#include "render/apply/render.h"

#include "support/progress.h"
#include "support/report.h"

#include <glib.h>

#include <stdlib.h>

enum {
  MIN_CHUNK = 4096, ///< Frames read and written at a time
};

typedef struct {
  AudioIn* in;
  AudioOut* out;
  Sequencer* sequencer;
  uint32_t block;
  uint32_t chunk; ///< A multiple of `block`
  uint64_t n_tail;
  uint64_t n_played;
  uint32_t latency;
  bool has_warned;
} Stream;

/// A latency is valid only after a run, and some effects take a few to settle on it.
static void
watch_latency(Stream* stream)
{
  const uint32_t latency = insert_latency(stream->sequencer->insert);
  if (!stream->n_played) {
    stream->latency = latency;
  } else if (latency != stream->latency && !stream->has_warned) {
    stream->has_warned = true;
    report_warning("the latency changed from %u to %u frames by %.3f s; only %u are taken out",
                   stream->latency, latency,
                   (double)(stream->n_played + stream->chunk) / stream->in->info.samplerate,
                   stream->latency);
  }
}

/// Returns the frame of the effect's output at which the file ends, once that is known.
static uint64_t
last_frame(const Stream* stream)
{
  return stream->in->is_done ? stream->in->n_read + stream->n_tail + stream->latency : NEVER;
}

static bool
play_chunk(Stream* stream, float* frames)
{
  const size_t n_channels = (size_t)stream->in->info.channels;
  if (!audio_in_read(stream->in, frames, stream->chunk)) {
    return false;
  }

  for (uint32_t done = 0; done < stream->chunk; done += stream->block) {
    sequencer_run(stream->sequencer, frames + done * n_channels, stream->block);
  }
  watch_latency(stream);

  const uint64_t start = stream->n_played;
  stream->n_played += stream->chunk;
  const uint64_t first = start > stream->latency ? start : stream->latency;
  const uint64_t end = earlier(stream->n_played, last_frame(stream));
  return first >= end || audio_out_write(stream->out, frames + (first - start) * n_channels,
                                         (uint32_t)(end - first));
}

bool
render(AudioIn* in, AudioOut* out, Sequencer* sequencer, uint32_t block, uint64_t n_tail)
{
  Stream stream = {.in = in,
                   .out = out,
                   .sequencer = sequencer,
                   .block = block,
                   .chunk = (MIN_CHUNK + block - 1) / block * block,
                   .n_tail = n_tail};

  float* const frames = g_new0(float, (size_t)stream.chunk*(size_t)in->info.channels);
  const bool has_length = in->n_expected || in->info.seekable;
  Progress progress = progress_begin(has_length ? (uint64_t)in->info.frames + n_tail : 0);
  bool ok = true;
  while (ok && stream.n_played < last_frame(&stream)) {
    ok = play_chunk(&stream, frames);
    progress_update(&progress, stream.n_played);
  }

  progress_end(&progress);
  free(frames);
  return ok;
}
