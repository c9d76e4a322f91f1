// SPDX-License-Identifier: ISC

#include "formats/audio/audio_format.h"

#include "formats/automation/unit.h"
#include "support/output.h"
#include "support/report.h"

static const struct {
  const char* extensions;
  int format;
  int fallback; ///< For samples that it cannot hold
  ContainerKind kind;
} containers[] = {
  {"wav wave bwf amb", SF_FORMAT_WAV, SF_FORMAT_FLOAT, CONTAINER_WAV},
  {"", SF_FORMAT_WAVEX, SF_FORMAT_FLOAT, CONTAINER_WAV},
  {"rf64", SF_FORMAT_RF64, SF_FORMAT_FLOAT, CONTAINER_WAV},
  {"w64", SF_FORMAT_W64, SF_FORMAT_FLOAT, CONTAINER_W64},
  {"aif aiff aifc", SF_FORMAT_AIFF, SF_FORMAT_FLOAT, CONTAINER_AIFF},
  {"au snd", SF_FORMAT_AU, SF_FORMAT_FLOAT, CONTAINER_AU},
  {"caf", SF_FORMAT_CAF, SF_FORMAT_FLOAT, CONTAINER_CAF},
  {"flac", SF_FORMAT_FLAC, SF_FORMAT_PCM_24, CONTAINER_FLAC},
  {"ogg oga", SF_FORMAT_OGG, SF_FORMAT_VORBIS, CONTAINER_OGG},
  {"opus", SF_FORMAT_OGG, SF_FORMAT_OPUS, CONTAINER_OGG},
  {"mp3", SF_FORMAT_MPEG, SF_FORMAT_MPEG_LAYER_III, CONTAINER_MPEG},
};

enum {
  N_CONTAINERS = sizeof(containers) / sizeof(containers[0]),
};

static SF_FORMAT_INFO
describe(int format)
{
  SF_FORMAT_INFO info = {format, "unknown", ""};
  sf_command(NULL, SFC_GET_FORMAT_INFO, &info, sizeof(info));
  return info;
}

static size_t
find_container(int format)
{
  size_t i = 0;
  while (i < N_CONTAINERS && containers[i].format != (format & SF_FORMAT_TYPEMASK)) {
    ++i;
  }
  return i;
}

ContainerKind
audio_format_container(int format)
{
  const size_t i = find_container(format);
  return i < N_CONTAINERS ? containers[i].kind : CONTAINER_OTHER;
}

/// Sets the container, and the samples to use if it cannot hold the input's.
static bool
follow_extension(int input, const char* path, int* container, int* fallback)
{
  const char* const extension = path_extension(path);
  *container = input ? input & SF_FORMAT_TYPEMASK : SF_FORMAT_WAV;
  for (size_t i = 0; i < N_CONTAINERS; ++i) {
    if (is_one_of(extension, containers[i].extensions)) {
      const bool stays = containers[i].format == SF_FORMAT_WAV && *container == SF_FORMAT_WAVEX;
      *container = stays ? *container : containers[i].format;
      *fallback = containers[i].fallback;
      return true;
    }
  }

  const size_t own = find_container(*container);
  const char* const own_extension = describe(*container).extension;
  *fallback = own < N_CONTAINERS ? containers[own].fallback : SF_FORMAT_PCM_16;
  return !*extension || (own_extension && is_one_of(extension, own_extension)) ||
         report_error("cannot write audio as .%s; use .wav, .flac, .aiff, .ogg or .mp3", extension);
}

/// Sets the format, and returns whether libsndfile can write such samples in such a container.
static bool
try_samples(SF_INFO* info, int container, int samples)
{
  // Each container has its 8-bit samples either signed or unsigned.
  if (samples == SF_FORMAT_PCM_S8 || samples == SF_FORMAT_PCM_U8) {
    const ContainerKind kind = audio_format_container(container);
    samples = kind == CONTAINER_OTHER          ? samples
              : container_traits(kind).is_wave ? SF_FORMAT_PCM_U8
                                               : SF_FORMAT_PCM_S8;
  }
  info->format = container | samples;

  // sf_format_check() passes MPEG layers that it cannot write, and ALAC's surround channels come
  // out in the wrong order.
  const bool is_mpeg = samples >= SF_FORMAT_MPEG_LAYER_I;
  const bool is_alac = samples >= SF_FORMAT_ALAC_16 && samples <= SF_FORMAT_ALAC_32;
  return samples && (!is_mpeg || info->format == (SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III)) &&
         (!is_alac || info->channels <= 2) && sf_format_check(info);
}

static bool
choose_samples(SF_INFO* info,
               int container,
               int fallback,
               const char* path,
               const AudioOptions* options)
{
  const int input = info->format & SF_FORMAT_SUBMASK;
  const int wanted = options->samples ? options->samples : input;

  // Ogg holds either codec, but .opus promises one.
  if ((fallback != SF_FORMAT_OPUS || wanted == fallback) && try_samples(info, container, wanted)) {
    return true;
  }
  if (!try_samples(info, container, fallback)) {
    return report_error("%s cannot hold %d channels at %d Hz", path, info->channels,
                        info->samplerate);
  }
  if (options->samples) {
    return report_error("--sample-format: %s cannot hold %s", path, describe(wanted).name);
  }
  if (input && !options->has_quality && options->kbps <= 0.0) {
    report_warning("%s cannot hold the input's samples (%s), so it gets %s", path,
                   describe(input).name, describe(fallback).name);
  }
  return true;
}

static bool
check_rate(const SF_INFO* info, const char* path)
{
  const int samples = info->format & SF_FORMAT_SUBMASK;
  const char* const rates = samples == SF_FORMAT_OPUS ? "8000 12000 16000 24000 48000"
                            : samples == SF_FORMAT_MPEG_LAYER_III
                              ? "8000 11025 12000 16000 22050 24000 32000 44100 48000"
                              : NULL;
  char rate[16];
  g_snprintf(rate, sizeof(rate), "%d", info->samplerate);
  return !rates || is_one_of(rate, rates) ||
         report_error(
           "%s cannot hold audio at %s Hz, and dezip does not resample; its rates are %s", path,
           rate, rates);
}

bool
audio_format_choose(SF_INFO* info, const char* path, uint64_t n_frames, const AudioOptions* options)
{
  int container = 0;
  int fallback = 0;
  if (!follow_extension(info->format, path, &container, &fallback) ||
      !choose_samples(info, container, fallback, path, options) || !check_rate(info, path)) {
    return false;
  }
  if ((options->has_quality || options->kbps > 0.0) && !audio_format_has_bitrate(info->format)) {
    return report_error("--%s is for MP3, Vorbis and Opus, which %s is not",
                        options->has_quality ? "quality" : "bitrate", path);
  }

  // WAV and AIFF count their bytes in 32 bits.
  const int samples = info->format & SF_FORMAT_SUBMASK;
  const bool is_huge = (double)n_frames * (double)audio_format_frame_size(info) > 0xFFF00000;
  if (is_huge && audio_format_is_plain(samples) &&
      (container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX)) {
    info->format = SF_FORMAT_RF64 | samples;
  }
  return !is_huge || container != SF_FORMAT_AIFF ||
         report_error("%s would be over AIFF's limit of 4 GiB; use .wav or .caf", path);
}

size_t
audio_format_frame_size(const SF_INFO* info)
{
  const int samples = info->format & SF_FORMAT_SUBMASK;
  const int size = samples == SF_FORMAT_DOUBLE  ? 8
                   : samples == SF_FORMAT_FLOAT ? 4
                   : samples == SF_FORMAT_ULAW || samples == SF_FORMAT_ALAW
                     ? 1
                     : audio_format_bits(samples) / 8;
  return (size_t)size * (size_t)info->channels;
}

bool
audio_format_is_plain(int format)
{
  return (format & SF_FORMAT_SUBMASK) <= SF_FORMAT_ALAW;
}

bool
audio_format_has_bitrate(int format)
{
  const ContainerKind kind = audio_format_container(format);
  return kind == CONTAINER_OGG || kind == CONTAINER_MPEG;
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
