// SPDX-License-Identifier: ISC

#include "formats/audio/audio_out.h"

#include "formats/audio/audio_format.h"
#include "formats/audio/bitrate.h"
#include "formats/audio/header.h"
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

/// Ogg has one layout for each number of channels, so a speaker may need silent ones beside it.
static bool
fit_speakers(AudioOut* out, const char* path)
{
  const Speakers speakers = out->in->speakers;
  const int n_channels = out->info.channels;
  const ContainerKind kind = out->destination.kind;
  const bool has_all = __builtin_popcount(speakers.mask) == n_channels;
  const bool is_usual = speakers_are_usual(speakers, n_channels);
  if (kind == CONTAINER_OGG && n_channels > 2 && has_all && !speakers.is_ambisonic) {
    if (!speakers_fit_ogg(speakers, &out->order)) {
      return report_error("%s has no place for the input's speakers (mask 0x%X); use .flac or .wav",
                          path, speakers.mask);
    }
    out->info.channels = (int)out->order.n_channels;
    if (out->info.channels != n_channels) {
      report_warning(
        "%s cannot have just the input's %d speakers, so it gets %d more that are silent", path,
        n_channels, out->info.channels - n_channels);
    }
    return true;
  }

  const bool has_mask = kind == CONTAINER_FLAC ||
                        (container_traits(kind).is_wave && out->destination.has_plain_samples);
  const bool has_layout = container_traits(kind).is_apple && (has_all || !speakers.mask);
  if (speakers.is_ambisonic && !(has_mask && kind != CONTAINER_FLAC) &&
      !(has_layout && n_channels == 4)) {
    report_warning("%s leaves out the mark that says its channels are ambisonic", path);
  } else if (kind == CONTAINER_OGG && !speakers.mask && speakers_usual_mask(n_channels) &&
             !is_usual) {
    report_warning("%s cannot say that its %d channels are for no speakers; they are coded and "
                   "played as surround",
                   path, n_channels);
  } else if (!is_usual && speakers.mask && !has_mask && !has_layout) {
    report_warning("%s leaves out which speaker each channel is for; they are in the order of WAV",
                   path);
  }
  return true;
}

bool
audio_out_open(AudioOut* out,
               const char* path,
               AudioIn* in,
               uint64_t n_frames,
               const AudioOptions* options)
{
  *out = (AudioOut){.in = in, .info = in->info};
  if (!audio_format_choose(&out->info, path, n_frames, options)) {
    return false;
  }

  const int format = out->info.format;
  out->bits = audio_format_bits(format);
  out->destination = (Destination){.kind = audio_format_container(format),
                                   .speakers = in->speakers,
                                   .n_channels = in->info.channels,
                                   .has_plain_samples = audio_format_is_plain(format),
                                   .frame_size = audio_format_frame_size(&out->info)};
  if (!fit_speakers(out, path) || !output_open(&out->output, path, true)) {
    return false;
  }

  errno = 0;
  out->file = sf_open_fd(fileno(out->output.stream), SFM_WRITE, &out->info, SF_FALSE);
  if (!out->file) {
    report_failure(out, sf_strerror(NULL));
    return output_close(&out->output, false);
  }

  // A PEAK chunk has the time of day in it, and the same work should give the same bytes.
  if ((format & SF_FORMAT_TYPEMASK) != SF_FORMAT_RF64) {
    sf_command(out->file, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
  }
  return !audio_format_has_bitrate(format) || bitrate_set(out->file, &out->info, in, options) ||
         audio_out_close(out, false);
}

/** Whether any sample is over full scale, or NaN.

    Without their signs, floats compare as their bits do, and a loop on integers vectorises. */
static bool
has_any_over(const float* samples, size_t n_samples)
{
  static const int32_t one = 0x3F800000;

  int32_t over = 0;
  for (size_t i = 0; i < n_samples; ++i) {
    int32_t bits = 0;
    memcpy(&bits, &samples[i], sizeof(bits));
    over |= one - (bits & INT32_MAX);
  }
  return over < 0;
}

static void
count_overs(AudioOut* out, float* samples, size_t n_samples)
{
  for (size_t i = 0; i < n_samples; ++i) {
    const float level = fabsf(samples[i]);
    if (!isfinite(level)) {
      samples[i] = 0.0F;
      ++out->n_broken;
    } else if (level > 1.0F) {
      out->first_over =
        out->n_over++ ? out->first_over : out->n_written + i / (size_t)out->in->info.channels;
      out->peak = fmaxf(out->peak, level);
    }
  }
}

/** Returns a sample as the nearest integer within ±`scale`, for a `scale` of up to 2^31.

    libsndfile writes floats on another scale than it reads them, which would change every sample.
    Beside 1.5 × 2^52 a double has no fraction, so the sum rounds, and unlike lrint() it vectorises.
 */
static inline int32_t
quantise(float sample, double scale)
{
  const double level = (double)sample * scale;
  const double raised = level < -scale ? -scale : level;
  const double sum = (raised > scale - 1.0 ? scale - 1.0 : raised) + 0x1.8p52;
  uint64_t bits = 0;
  memcpy(&bits, &sum, sizeof(bits));
  return (int32_t)(uint32_t)bits;
}

static sf_count_t
write_samples(const AudioOut* out, const float* samples, size_t n_samples)
{
  if (!out->bits) {
    return sf_write_float(out->file, samples, (sf_count_t)n_samples);
  }

  // libsndfile writes shorts as they are, but converts ints 8 kB at a time.
  const double scale = ldexp(1.0, out->bits - 1);
  void* const buffer = g_malloc(n_samples * sizeof(int32_t));
  sf_count_t n_written = 0;
  if (out->bits == 16) {
    int16_t* const shorts = buffer;
    for (size_t i = 0; i < n_samples; ++i) {
      shorts[i] = (int16_t)quantise(samples[i], scale);
    }
    n_written = sf_write_short(out->file, shorts, (sf_count_t)n_samples);
  } else {
    int32_t* const ints = buffer;
    const unsigned shift = 32U - (unsigned)out->bits;
    for (size_t i = 0; i < n_samples; ++i) {
      ints[i] = (int32_t)((uint32_t)quantise(samples[i], scale) << shift);
    }
    n_written = sf_write_int(out->file, ints, (sf_count_t)n_samples);
  }
  g_free(buffer);
  return n_written;
}

bool
audio_out_write(AudioOut* out, float* frames, uint32_t n_frames)
{
  const size_t n_channels = (size_t)out->in->info.channels;
  if (has_any_over(frames, n_frames * n_channels)) {
    count_overs(out, frames, n_frames * n_channels);
  }

  const size_t n_samples = (size_t)n_frames * (size_t)out->info.channels;
  float* const reordered = out->order.n_channels ? g_new(float, n_samples) : NULL;
  if (reordered) {
    reorder(&out->order, frames, n_channels, reordered, n_frames);
  }

  out->n_written += n_frames;
  errno = 0;
  const sf_count_t n_written = write_samples(out, reordered ? reordered : frames, n_samples);
  g_free(reordered);
  return (n_written == (sf_count_t)n_samples && !sf_error(out->file) && !disk_failed()) ||
         report_failure(out, sf_strerror(out->file));
}

/// The metadata waits until now, since a pipe may have some after its audio.
static bool
write_metadata(AudioOut* out)
{
  Metadata metadata = metadata_new((uint64_t)out->info.samplerate, out->n_written);
  g_autoptr(GArray) chunks = metadata_convert(&metadata, &out->in->container, &out->destination);
  const bool ok = header_rewrite(out->output.stream, &out->destination, chunks, out->n_written) ||
                  output_report(&out->output, strerror(errno));
  if (ok && metadata.left_out->len) {
    g_autofree char* names = g_strjoinv(", ", (char**)metadata.left_out->pdata);
    report_warning("%s leaves out %s", out->output.name, names);
  }
  metadata_clear(&metadata);
  return ok;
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

  is_whole = is_whole && write_metadata(out);
  if (is_whole) {
    warn(out);
  }
  return output_close(&out->output, is_whole);
}
