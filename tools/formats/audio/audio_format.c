// SPDX-License-Identifier: ISC

#include "formats/audio/audio_format.h"

#include "formats/automation/unit.h"
#include "support/output.h"
#include "support/report.h"

static const struct {
  const char* extensions;
  int container;
  int fallback; ///< For samples that it cannot hold
} containers[] = {
  {"wav wave bwf", SF_FORMAT_WAV, SF_FORMAT_FLOAT},
  {"rf64", SF_FORMAT_RF64, SF_FORMAT_FLOAT},
  {"w64", SF_FORMAT_W64, SF_FORMAT_FLOAT},
  {"aif aiff aifc", SF_FORMAT_AIFF, SF_FORMAT_FLOAT},
  {"au snd", SF_FORMAT_AU, SF_FORMAT_FLOAT},
  {"caf", SF_FORMAT_CAF, SF_FORMAT_FLOAT},
  {"flac", SF_FORMAT_FLAC, SF_FORMAT_PCM_24},
  {"ogg oga", SF_FORMAT_OGG, SF_FORMAT_VORBIS},
  {"opus", SF_FORMAT_OGG, SF_FORMAT_OPUS},
  {"mp3", SF_FORMAT_MPEG, SF_FORMAT_MPEG_LAYER_III},
};

static SF_FORMAT_INFO
describe(int format)
{
  SF_FORMAT_INFO info = {format, "unknown", ""};
  sf_command(NULL, SFC_GET_FORMAT_INFO, &info, sizeof(info));
  return info;
}

static bool
change_container(SF_INFO* info, int container, int fallback, const char* path)
{
  const int old = info->format & SF_FORMAT_TYPEMASK;
  const int samples = info->format & SF_FORMAT_SUBMASK;
  const bool is_wav = old == SF_FORMAT_WAVEX || old == SF_FORMAT_RF64;
  if (old == container || (container == SF_FORMAT_WAV && is_wav)) {
    return true;
  }

  // libsndfile allows MP3 samples in a WAV file, but cannot write them.
  info->format = container | samples;
  if (old == SF_FORMAT_MPEG || !sf_format_check(info)) {
    info->format = container | fallback;
    report_warning("%s cannot hold the input's samples (%s), so it gets %s", path,
                   describe(samples).name, describe(fallback).name);
  }
  return sf_format_check(info) || report_error("%s cannot hold %d channels at %d Hz", path,
                                               info->channels, info->samplerate);
}

static bool
follow_extension(SF_INFO* info, const char* path)
{
  const char* const extension = path_extension(path);
  for (size_t i = 0; i < sizeof(containers) / sizeof(containers[0]); ++i) {
    if (is_one_of(extension, containers[i].extensions)) {
      return change_container(info, containers[i].container, containers[i].fallback, path);
    }
  }

  const char* const own = describe(info->format & SF_FORMAT_TYPEMASK).extension;
  return !*extension || (own && is_one_of(extension, own)) ||
         report_error("cannot write audio as .%s; use .wav, .flac, .aiff, .ogg or .mp3", extension);
}

bool
audio_format_choose(SF_INFO* info, const char* path, uint64_t n_frames)
{
  if (!follow_extension(info, path)) {
    return false;
  }

  // WAV and AIFF count their bytes in 32 bits.
  const int container = info->format & SF_FORMAT_TYPEMASK;
  const int samples = info->format & SF_FORMAT_SUBMASK;
  const int bits = samples == SF_FORMAT_DOUBLE ? 64 : audio_format_bits(samples);
  const bool is_huge = (double)n_frames * info->channels * (bits ? bits : 32) / 8.0 > 0xFFF00000;
  if (is_huge && (container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX)) {
    info->format = SF_FORMAT_RF64 | samples;
  }
  return !is_huge || container != SF_FORMAT_AIFF ||
         report_error("%s would be over AIFF's limit of 4 GiB; use .wav or .caf", path);
}

int
audio_format_bits(int format)
{
  switch (format & SF_FORMAT_SUBMASK) {
  case SF_FORMAT_FLOAT:
  case SF_FORMAT_DOUBLE:
  case SF_FORMAT_VORBIS:
  case SF_FORMAT_OPUS:
  case SF_FORMAT_MPEG_LAYER_I:
  case SF_FORMAT_MPEG_LAYER_II:
  case SF_FORMAT_MPEG_LAYER_III:
    return 0;
  case SF_FORMAT_PCM_S8:
  case SF_FORMAT_PCM_U8:
    return 8;
  case SF_FORMAT_ALAC_20:
    return 20;
  case SF_FORMAT_PCM_24:
  case SF_FORMAT_ALAC_24:
  case SF_FORMAT_DWVW_24:
    return 24;
  case SF_FORMAT_PCM_32:
  case SF_FORMAT_ALAC_32:
    return 32;
  default:
    return 16;
  }
}
