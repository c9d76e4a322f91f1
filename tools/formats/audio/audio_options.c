// SPDX-License-Identifier: ISC

#include "formats/audio/audio_options.h"

#include "formats/automation/unit.h"
#include "support/report.h"

#include <glib.h>
#include <sndfile.h>

enum {
  OPTION_SAMPLE_FORMAT,
  OPTION_BITRATE,
  OPTION_QUALITY,
};

static const Option table[] = {
  {OPTION_SAMPLE_FORMAT, 0, "sample-format", "NAME",
   "8, 16, 24, 32, float or double (the input's)"},
  {OPTION_BITRATE, 0, "bitrate", "KBPS", "of MP3, Vorbis or Opus (near the input's)"},
  {OPTION_QUALITY, 0, "quality", "NUMBER", "instead of a bit rate: from 0 to the best, 10"},
  {0},
};

static bool
take_sample_format(const char* name, int* samples)
{
  static const struct {
    const char* names;
    int samples;
  } formats[] = {
    {"8 s8 u8", SF_FORMAT_PCM_S8}, {"16 s16", SF_FORMAT_PCM_16},   {"24 s24", SF_FORMAT_PCM_24},
    {"32 s32", SF_FORMAT_PCM_32},  {"float f32", SF_FORMAT_FLOAT}, {"double f64", SF_FORMAT_DOUBLE},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(formats); ++i) {
    if (is_one_of(name, formats[i].names)) {
      *samples = formats[i].samples;
      return true;
    }
  }
  return report_error("--sample-format: '%s' is not one of: 8, 16, 24, 32, float, double", name);
}

static bool
take_bitrate(const char* text, double* kbps)
{
  char* unit = NULL;
  *kbps = g_ascii_strtod(text, &unit);
  return (*kbps >= 1.0 && *kbps <= 5000.0 && (!*unit || is_one_of(unit, "k kbps kb/s"))) ||
         report_error("--bitrate: '%s' is not a rate in kb/s, such as 192 or 192k", text);
}

static bool
take_option(void* state, const Args* args)
{
  AudioOptions* const options = state;
  const int id = args->option->id;
  options->has_quality = options->has_quality || id == OPTION_QUALITY;
  const bool ok = id == OPTION_SAMPLE_FORMAT ? take_sample_format(args->value, &options->samples)
                  : id == OPTION_BITRATE     ? take_bitrate(args->value, &options->kbps)
                                             : args_number(args, 0.0, 10.0, &options->quality);
  return ok && (!options->has_quality || options->kbps <= 0.0 ||
                report_error("give --bitrate or --quality, not both"));
}

void
audio_options_add(Args* args, AudioOptions* options)
{
  args_add_options(args, table, take_option, options);
}
