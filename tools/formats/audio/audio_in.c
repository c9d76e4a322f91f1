// SPDX-License-Identifier: ISC

#include "formats/audio/audio_in.h"

#include "formats/audio/audio_format.h"
#include "formats/audio/container/iff.h"
#include "formats/audio/container/ogg.h"
#include "formats/audio/container/scan.h"
#include "formats/automation/automation.h"
#include "support/report.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
  PROBE_SIZE = 4096,   ///< Bytes of audio that libsndfile is shown along with a pipe's header
  FLAC_LENGTH_AT = 22, ///< The offset of the low 32 bits of STREAMINFO's count of frames
};

static bool
report_unreadable(const AudioIn* in)
{
  const bool is_damaged = sf_error(NULL) == SF_ERR_MALFORMED_FILE;
  return source_check(&in->source) &&
         report_error_at(in->name, 0, "%s: %s",
                         is_damaged ? "the file is cut off or damaged" : "cannot read it as audio",
                         sf_strerror(NULL));
}

static void
set_view(AudioIn* in, uint64_t start, uint64_t size)
{
  g_clear_pointer(&in->file, sf_close);
  in->view = (View){.source = &in->source, .start = start, .size = size};
}

/// Opens the file up to `end`, with the size of its audio in its header as dezip has found it.
static bool
open_corrected(AudioIn* in, uint64_t end, uint64_t audio_size)
{
  const Container* const container = &in->container;
  set_view(in, container->start, end - container->start);

  g_autoptr(GString) patch = g_string_new(NULL);
  if (container->kind == CONTAINER_WAV || container->kind == CONTAINER_CAF) {
    const bool is_caf = container->kind == CONTAINER_CAF;
    in->view.patch_at = container->audio_chunk + 4;
    (container->is_big_endian ? put_big : put_little)(
      patch, is_caf ? audio_size + 4 : MIN(audio_size, UINT32_MAX), is_caf ? 8 : 4);
  } else if (container->kind == CONTAINER_FLAC) {
    // With no length, libsndfile decodes all that there is, and the length can be checked.
    in->view.patch_at = container->start + FLAC_LENGTH_AT;
    put_big(patch, 0, 4);
  }
  in->view.patch_size = patch->len;
  memcpy(in->view.patch, patch->str, patch->len);

  in->info = (SF_INFO){0};
  in->file = view_open(&in->view, &in->info);
  return in->file;
}

/// The audio may be padded to a whole block. Then the header's count of frames says where it ends.
static void
drop_padding(AudioIn* in)
{
  const Container* const container = &in->container;
  uint64_t n_stated = 0;
  uint64_t block_length = 0;
  if (container->kind == CONTAINER_AIFF && audio_format_is_plain(in->info.format)) {
    Bytes common = chunks_find(container->chunks, "COMM", true);
    bytes_take(&common, 2);
    n_stated = bytes_number(&common, 4);

    uint8_t block_size[4] = {0};
    source_read(&in->source, container->audio_chunk + 12, block_size, 4);
    block_length =
      bytes_number(&(Bytes){block_size, 4, true}, 4) / audio_format_frame_size(&in->info);
  } else if (container_traits(container->kind).is_wave && !audio_format_is_plain(in->info.format)) {
    Bytes fact = chunks_find(container->chunks, "fact", container->is_big_endian);
    Bytes format = chunks_find(container->chunks, "fmt ", container->is_big_endian);
    bytes_take(&format, 18);
    n_stated = bytes_number(&fact, 4);
    block_length = bytes_number(&format, 2);
  }

  if (n_stated && n_stated < in->n_expected && in->n_expected - n_stated <= MAX(block_length, 1)) {
    in->n_most = in->n_expected = n_stated;
  }
}

/// Opens plain samples without their header, so that libsndfile has no length to believe.
static bool
open_samples(AudioIn* in)
{
  const Container* const container = &in->container;
  const bool is_swapped = sf_command(in->file, SFC_RAW_DATA_NEEDS_ENDSWAP, NULL, 0);
  const bool is_big_endian = is_swapped != (G_BYTE_ORDER == G_BIG_ENDIAN);
  SF_INFO raw = in->info;
  raw.format = SF_FORMAT_RAW | (raw.format & SF_FORMAT_SUBMASK) |
               (is_big_endian ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE);

  set_view(in, container->audio_start, container->audio_size);
  in->file = view_open(&in->view, &raw);
  in->n_expected = container->audio_size < UNKNOWN_SIZE ? (uint64_t)raw.frames : 0;
  drop_padding(in);

  const bool may_run_into_chunks =
    container->audio_size == UNKNOWN_SIZE && container_traits(container->kind).is_iff;
  source_stream(&in->source, container->audio_start, may_run_into_chunks ? MAX_TAIL_BYTES : 0);
  return in->file || report_unreadable(in);
}

static bool
open_mpeg(AudioIn* in)
{
  set_view(in, in->container.audio_start, in->container.audio_size);
  const bool ok = mpeg_open(&in->mpeg, &in->view, &in->info);
  in->n_expected = (uint64_t)in->info.frames;
  in->kbps = in->mpeg.kbps;
  in->is_constant_rate = in->mpeg.is_constant;
  return ok;
}

/// Opens the next stream of a chain, since libsndfile stops at the end of the first.
static bool
open_ogg_stream(AudioIn* in, uint64_t start)
{
  const uint64_t end = g_array_index(in->stream_ends, uint64_t, 0);
  g_array_remove_index(in->stream_ends, 0);
  set_view(in, start, end - start);

  SF_INFO info = {0};
  in->file = view_open(&in->view, &info);
  if (!in->file) {
    return report_unreadable(in);
  }
  in->info = in->info.format ? in->info : info;
  return (info.samplerate == in->info.samplerate && info.channels == in->info.channels) ||
         report_error_at(in->name, 0, "the sample rate or the channels change in mid-file");
}

static bool
open_ogg(AudioIn* in)
{
  in->stream_ends = g_array_new(FALSE, FALSE, sizeof(uint64_t));
  ogg_read_headers(&in->container, &in->source);
  if (!ogg_scan(&in->container, &in->source, in->stream_ends) ||
      !open_ogg_stream(in, in->container.start)) {
    return false;
  }

  Bytes first = chunks_find(in->container.chunks, ID_IDENTIFICATION, false);
  const bool is_vorbis = bytes_start_with(bytes_take(&first, 20), "\1vorbis");
  const uint64_t nominal = is_vorbis ? bytes_number(&first, 4) : 0;
  const double seconds = (double)MAX(in->info.frames, 1) / in->info.samplerate;
  const uint64_t n_bytes = in->view.start + in->view.size - in->container.audio_start;
  in->is_constant_rate = nominal && nominal < INT32_MAX;
  in->kbps = (in->is_constant_rate ? (double)nominal : 8.0 * (double)n_bytes / seconds) / 1000.0;
  in->n_expected =
    in->stream_ends->len || in->info.frames == SF_COUNT_MAX ? 0 : (uint64_t)in->info.frames;
  return true;
}

static bool
open_whole(AudioIn* in, const char* path)
{
  Container* const container = &in->container;
  if (container->kind == CONTAINER_MPEG) {
    return open_mpeg(in);
  }
  if (container->kind == CONTAINER_OGG) {
    return open_ogg(in);
  }

  // libsndfile knows files with no header, such as .vox and .gsm, by their names.
  const uint64_t end = container->kind == CONTAINER_FLAC
                         ? container->audio_start + container->audio_size
                         : in->source.size;
  if (!open_corrected(in, end, container->audio_size) && container->kind == CONTAINER_OTHER &&
      g_file_test(path, G_FILE_TEST_IS_REGULAR) && strcmp(path, "-") != 0) {
    in->file = sf_open(path, SFM_READ, &in->info);
  }
  if (!in->file) {
    return report_unreadable(in);
  }

  if (container->kind == CONTAINER_FLAC) {
    Bytes fields = chunks_find(container->chunks, "STREAMINFO", true);
    bytes_take(&fields, 13);
    in->n_expected = bytes_number(&fields, 5) & 0xFFFFFFFFFU;
    return true;
  }
  if ((in->info.format & SF_FORMAT_SUBMASK) >= SF_FORMAT_MPEG_LAYER_I) {
    return open_mpeg(in);
  }
  if (container->kind != CONTAINER_OTHER && audio_format_is_plain(in->info.format)) {
    return open_samples(in);
  }
  in->n_expected = in->info.frames < SF_COUNT_MAX / 2 ? (uint64_t)in->info.frames : 0;
  drop_padding(in);
  return true;
}

/// Plain samples are played as they come. Anything else waits for the end of the pipe.
static bool
open_decoder(AudioIn* in, const char* path)
{
  Container* const container = &in->container;
  Source* const source = &in->source;
  if (source->pipe && !container_traits(container->kind).is_framed) {
    source_has(source, container->audio_start + PROBE_SIZE);
    const uint64_t size =
      MIN(container->audio_size, source->size - MIN(source->size, container->audio_start));
    if (open_corrected(in, container->audio_start + size, size) &&
        container->kind != CONTAINER_OTHER && audio_format_is_plain(in->info.format)) {
      in->is_tail_unread = true;
      return open_samples(in);
    }
    if (!in->file && sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT) {
      return report_unreadable(in);
    }
  }
  return scan_tail(container, source) && open_whole(in, path);
}

static bool
check_length(const AudioIn* in, uint64_t n_frames)
{
  return n_frames <= (uint64_t)MAX_SECONDS * (uint64_t)in->info.samplerate ||
         report_error_at(in->name, 0, "the audio is over the limit of %d hours", MAX_HOURS);
}

bool
audio_in_open(AudioIn* in, const char* path)
{
  *in = (AudioIn){.n_most = UINT64_MAX};
  if (!source_open(&in->source, path)) {
    return false;
  }

  in->name = in->source.name;
  scan_head(&in->container, &in->source);
  if (!open_decoder(in, path)) {
    return false;
  }
  in->info.frames = (sf_count_t)in->n_expected;
  in->speakers = speakers_read(&in->container, &in->info, &in->order);
  return check_length(in, in->n_expected);
}

void
audio_in_silence(AudioIn* in, int rate, int n_channels, uint64_t n_frames)
{
  *in = (AudioIn){.name = "silence",
                  .info = {.samplerate = rate, .channels = n_channels},
                  .n_expected = n_frames,
                  .speakers = {.mask = speakers_usual_mask(n_channels)},
                  .container = {.kind = CONTAINER_OTHER, .chunks = chunks_new()}};
}

void
audio_in_close(AudioIn* in)
{
  g_clear_pointer(&in->file, sf_close);
  g_clear_pointer(&in->stream_ends, g_array_unref);
  mpeg_close(&in->mpeg);
  container_clear(&in->container);
  source_close(&in->source);
}

/// Returns how many frames there were, or reports a fault and returns -1.
static sf_count_t
decode(AudioIn* in, float* frames, sf_count_t n_frames)
{
  if (in->mpeg.handle) {
    return mpeg_read(&in->mpeg, frames, (size_t)n_frames);
  }

  sf_count_t n_read = sf_readf_float(in->file, frames, n_frames);
  while (n_read < n_frames && !sf_error(in->file) && in->stream_ends && in->stream_ends->len) {
    if (!open_ogg_stream(in, in->view.start + in->view.size)) {
      return -1;
    }
    n_read += sf_readf_float(in->file, frames + n_read * in->info.channels, n_frames - n_read);
  }

  // Once a pipe of no stated size has ended, it shows where its audio does.
  if (in->is_tail_unread && !in->source.pipe && in->container.audio_size == UNKNOWN_SIZE) {
    in->is_tail_unread = false;
    if (!scan_tail(&in->container, &in->source)) {
      return -1;
    }
    in->n_most = MAX(in->container.audio_size / audio_format_frame_size(&in->info), in->n_read);
  }
  n_read = (sf_count_t)MIN((uint64_t)n_read, in->n_most - in->n_read);

  // An error after the last frame that the header promised does no harm.
  const uint64_t end = in->n_read + (uint64_t)n_read;
  if (sf_error(in->file) && (!in->n_expected || end != in->n_expected)) {
    report_error_at(in->name, 0, "the file is cut off or damaged at %.3f s: %s",
                    (double)end / in->info.samplerate, sf_strerror(in->file));
    return -1;
  }
  return n_read;
}

/// Returns the most bytes that a stream with no audio in it may take.
static uint64_t
overhead(ContainerKind kind)
{
  return kind == CONTAINER_OGG ? 256 : kind == CONTAINER_MPEG || kind == CONTAINER_OTHER ? 4096 : 0;
}

static bool
check_end(AudioIn* in)
{
  Container* const container = &in->container;
  const double rate = in->info.samplerate;
  if (!source_check(&in->source)) {
    return false;
  }

  // The pages of Ogg and the frames of MP3 were counted at the start.
  if (in->n_read < in->n_expected && !in->stream_ends && !in->mpeg.handle) {
    return report_error_at(in->name, 0, "the file is cut off at %.3f s of %.3f s",
                           (double)in->n_read / rate, (double)in->n_expected / rate);
  }
  if (in->is_tail_unread && !scan_tail(container, &in->source)) {
    return false;
  }

  const uint64_t n_bytes = container->audio_size + container->n_stray;
  if (!in->n_read && n_bytes > overhead(container->kind)) {
    return report_error_at(
      in->name, 0, "the file is damaged: none of its %" PRIu64 " bytes of audio can be decoded",
      n_bytes);
  }
  if (container->n_stray) {
    report_warning("%s has %" PRIu64
                   " bytes after the %.3f s of audio that its header states; they are left out",
                   in->name, container->n_stray, (double)in->n_read / rate);
  }
  return true;
}

/** One NaN would stay in a filter's state, and silence all that follows. So would a number whose
    square overflows a float. Sound stays far below `most`, even on the scale of 32-bit integers. */
static void
mend_samples(AudioIn* in, float* samples, size_t n_samples)
{
  static const float most = 1e10F;

  const bool has_warned = in->n_broken;
  for (size_t i = 0; i < n_samples; ++i) {
    if (!(fabsf(samples[i]) <= most)) {
      samples[i] = 0.0F;
      in->first_broken =
        in->n_broken++ ? in->first_broken : in->n_read + i / (size_t)in->info.channels;
    }
  }
  if (in->n_broken && !has_warned) {
    report_warning("%s: at %.3f s, %" PRIu64
                   " %s NaN, infinite or over +200 dBFS; all such samples "
                   "are read as 0",
                   in->name, (double)in->first_broken / in->info.samplerate, in->n_broken,
                   in->n_broken > 1 ? "samples were" : "sample was");
  }
}

bool
audio_in_read(AudioIn* in, float* frames, uint32_t n_frames)
{
  const bool has_file = in->info.format && !in->is_done;
  const sf_count_t n_decoded = has_file ? decode(in, frames, n_frames) : 0;
  if (n_decoded < 0) {
    return false;
  }

  const size_t n_channels = (size_t)in->info.channels;
  if (!audio_format_bits(in->info.format)) {
    mend_samples(in, frames, (size_t)n_decoded * n_channels);
  }
  if (in->order.n_channels) {
    reorder(&in->order, frames, n_channels, frames, (size_t)n_decoded);
  }
  memset(frames + (size_t)n_decoded * n_channels, 0,
         (n_frames - (size_t)n_decoded) * n_channels * sizeof(float));

  const uint64_t n_read =
    in->info.format ? (uint64_t)n_decoded : MIN(n_frames, in->n_expected - in->n_read);
  in->n_read += n_read;
  in->is_done = in->is_done || n_read < n_frames;
  return !has_file || (check_length(in, in->n_read) && (!in->is_done || check_end(in)));
}
