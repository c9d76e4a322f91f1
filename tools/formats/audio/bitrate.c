// SPDX-License-Identifier: ISC

#include "formats/audio/bitrate.h"

#include "support/report.h"

#include <vorbis/vorbisenc.h>

#include <math.h>

/// The rate for each channel, where the input has none to follow
static const double lossless_input_kbps = 96.0;

/// For each channel. An input averages less only if it is mostly silent, and the output may not be.
static const double least_average_kbps = 32.0;

/// Returns the nominal rate of Vorbis at a quality from 0 to 1. It states none above 50 kHz.
static double
vorbis_kbps(const SF_INFO* info, double quality)
{
  vorbis_info setup;
  vorbis_info_init(&setup);
  const bool ok =
    !vorbis_encode_init_vbr(&setup, info->channels, MIN(info->samplerate, 48000), (float)quality);
  const double kbps = ok ? (double)setup.bitrate_nominal / 1000.0 : 0.0;
  vorbis_info_clear(&setup);
  return kbps;
}

/// Returns the rate at a level of compression, which falls as that rises.
static double
kbps_at(const SF_INFO* info, double level)
{
  switch (info->format & SF_FORMAT_SUBMASK) {
  case SF_FORMAT_VORBIS:
    return vorbis_kbps(info, 1.0 - level);
  case SF_FORMAT_OPUS:
    return (256.0 - 250.0 * level) * info->channels;
  default:
    // MPEG-1, MPEG-2 and MPEG-2.5
    return info->samplerate >= 32000   ? 320.0 - 288.0 * level
           : info->samplerate >= 16000 ? 160.0 - 152.0 * level
                                       : 64.0 - 56.0 * level;
  }
}

static double
find_level(const SF_INFO* info, double kbps)
{
  double low = 0.0;
  double high = 1.0;
  for (int i = 0; i < 16; ++i) {
    const double level = (low + high) / 2.0;
    *(kbps_at(info, level) >= kbps ? &low : &high) = level;
  }
  return low;
}

bool
bitrate_set(SNDFILE* file, const SF_INFO* info, const AudioIn* in, const AudioOptions* options)
{
  const double least = round(kbps_at(info, 1.0));
  const double most = round(kbps_at(info, 0.0));
  if (options->kbps > 0.0 && (options->kbps < least || options->kbps > most)) {
    return report_error("--bitrate: %g is outside the %g to %g kb/s of this format at %d Hz",
                        options->kbps, least, most, info->samplerate);
  }

  const bool is_average = options->kbps <= 0.0 && in->kbps > 0.0 && !in->is_constant_rate;
  const double kbps = options->kbps > 0.0 ? options->kbps
                      : is_average        ? fmax(in->kbps, least_average_kbps * info->channels)
                      : in->kbps > 0.0    ? in->kbps
                                          : lossless_input_kbps * info->channels;

  // LAME refuses a level of exactly 1.
  double level =
    options->has_quality ? fmin(1.0 - options->quality / 10.0, 0.999) : find_level(info, kbps);
  int mode = options->has_quality ? SF_BITRATE_MODE_VARIABLE
             : is_average         ? SF_BITRATE_MODE_AVERAGE
                                  : SF_BITRATE_MODE_CONSTANT;
  sf_command(file, SFC_SET_COMPRESSION_LEVEL, &level, sizeof(level));
  if ((info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG) {
    sf_command(file, SFC_SET_BITRATE_MODE, &mode, sizeof(mode));
  }
  return true;
}
