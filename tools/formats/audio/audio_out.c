// SPDX-License-Identifier: ISC

#include "formats/audio/audio_out.h"

#include "formats/audio/audio_format.h"
#include "support/report.h"

#include <glib.h>

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/// libsndfile's encoders lose or garble the cause of a failed write, but leave it in errno.
static bool
disk_failed(void)
{
  return errno == ENOSPC || errno == EFBIG || errno == EDQUOT || errno == EIO;
}

static bool
report_failure(const AudioOut* out, const char* message)
{
  return output_report(&out->output, disk_failed() ? strerror(errno) : message);
}

static void
copy_chunk(SNDFILE* from, SNDFILE* to, int get, int set, size_t size)
{
  void* const chunk = g_malloc0(size);
  if (sf_command(from, get, chunk, (int)size) == SF_TRUE) {
    sf_command(to, set, chunk, (int)size);
  }
  free(chunk);
}

static void
copy_tags(const AudioIn* in, SNDFILE* to)
{
  for (int tag = SF_STR_FIRST; tag <= SF_STR_LAST; ++tag) {
    const char* const text = sf_get_string(in->file, tag);
    if (text && *text && tag != SF_STR_SOFTWARE) {
      sf_set_string(to, tag, text);
    }
  }

  copy_chunk(in->file, to, SFC_GET_CHANNEL_MAP_INFO, SFC_SET_CHANNEL_MAP_INFO,
             (size_t)in->info.channels * sizeof(int));
  copy_chunk(in->file, to, SFC_GET_BROADCAST_INFO, SFC_SET_BROADCAST_INFO,
             sizeof(SF_BROADCAST_INFO));
  copy_chunk(in->file, to, SFC_GET_INSTRUMENT, SFC_SET_INSTRUMENT, sizeof(SF_INSTRUMENT));
  copy_chunk(in->file, to, SFC_GET_CUE, SFC_SET_CUE, sizeof(SF_CUES));
}

bool
audio_out_open(AudioOut* out, const char* path, const AudioIn* in, uint64_t n_frames)
{
  *out = (AudioOut){.info = in->info};
  if (!audio_format_choose(&out->info, path, n_frames) || !output_open(&out->output, path, true)) {
    return false;
  }

  out->bits = audio_format_bits(out->info.format);
  errno = 0;
  out->file = sf_open_fd(fileno(out->output.stream), SFM_WRITE, &out->info, SF_FALSE);
  if (!out->file) {
    report_failure(out, sf_strerror(NULL));
    return output_close(&out->output, false);
  }

  // A PEAK chunk has the time of day in it, and the same work should give the same bytes.
  if ((out->info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_RF64) {
    sf_command(out->file, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
  }
  copy_tags(in, out->file);
  return true;
}

static void
inspect(AudioOut* out, float* samples, size_t n_samples)
{
  for (size_t i = 0; i < n_samples; ++i) {
    const float level = fabsf(samples[i]);
    if (level <= 1.0F) {
      continue;
    }

    if (!isfinite(level)) {
      samples[i] = 0.0F;
      ++out->n_broken;
    } else {
      out->first_over =
        out->n_over++ ? out->first_over : out->n_written + i / (size_t)out->info.channels;
      out->peak = fmaxf(out->peak, level);
    }
  }
}

/// libsndfile writes floats on another scale than it reads them, which would change every sample.
static int*
quantise(const AudioOut* out, const float* samples, size_t n_samples)
{
  const double scale = ldexp(1.0, out->bits - 1);
  const long long step = 1LL << (unsigned)(32 - out->bits);
  int* const integers = g_new(int, n_samples);
  for (size_t i = 0; i < n_samples; ++i) {
    const double level = (double)samples[i] * scale;
    const double clipped = level < -scale ? -scale : level > scale - 1.0 ? scale - 1.0 : level;
    integers[i] = (int)(llrint(clipped) * step);
  }
  return integers;
}

bool
audio_out_write(AudioOut* out, float* frames, uint32_t n_frames)
{
  const size_t n_samples = (size_t)n_frames * (size_t)out->info.channels;
  inspect(out, frames, n_samples);
  int* const integers = out->bits ? quantise(out, frames, n_samples) : NULL;

  out->n_written += n_frames;
  errno = 0;
  const sf_count_t n_written = out->bits ? sf_writef_int(out->file, integers, n_frames)
                                         : sf_writef_float(out->file, frames, n_frames);
  g_free(integers);
  return (n_written == n_frames && !sf_error(out->file) && !disk_failed()) ||
         report_failure(out, sf_strerror(out->file));
}

static void
warn(const AudioOut* out)
{
  if (out->n_over) {
    report_warning("%" PRIu64 " samples %s, the first at %.3f s; the peak is %+.1f dBFS",
                   out->n_over,
                   out->bits ? "clipped" : "are over full scale and will clip if played",
                   (double)out->first_over / out->info.samplerate, 20.0 * log10((double)out->peak));
  }
  if (out->n_broken) {
    report_warning("%" PRIu64 " samples were NaN or infinite, and are silent now", out->n_broken);
  }
}

bool
audio_out_close(AudioOut* out, bool is_whole)
{
  // Encoders write their last bytes now.
  errno = 0;
  const int error = sf_close(out->file);
  if (is_whole && (error || disk_failed())) {
    is_whole = report_failure(out, sf_error_number(error));
  }

  const bool ok = output_close(&out->output, is_whole);
  if (ok) {
    warn(out);
  }
  return ok;
}
