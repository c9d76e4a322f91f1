// SPDX-License-Identifier: ISC

// The plot and the sounds that dezip check writes.

#include "commands/check/check.h"

#include "formats/svg/spectra.h"
#include "measure/judge/trial.h"
#include "support/output.h"

#include <glib.h>
#include <sndfile.h>

#include <math.h>

size_t
count_sounds(const Measurement* measurements, size_t count)
{
  size_t n_sounds = 0;
  for (const Measurement* each = measurements; each < measurements + count; ++each) {
    for (size_t i = 0; i < each->subject.plugin->n_total; ++i) {
      n_sounds += each->sounds[i].before != NULL;
    }
  }
  return n_sounds;
}

/// Returns the levels of the bins of a sound's end, to be freed, as shares of its whole power.
static double*
levels_of(const Spectrum* spectrum, const Sound* sound)
{
  double* const levels = g_new0(double, spectrum->n_bins);
  double total = 0.0;
  for (size_t channel = 0; channel < sound->n_channels; ++channel) {
    spectrum_analyse(spectrum,
                     sound_channel(sound, channel) + sound->n_frames - spectrum->n_frames);
    for (size_t i = 0; i < spectrum->n_bins; ++i) {
      levels[i] += spectrum->bins[i];
      total += spectrum->bins[i];
    }
  }
  for (size_t i = 0; i < spectrum->n_bins; ++i) {
    levels[i] /= total;
  }
  return levels;
}

static char*
legend_of(const char* when, double figure_db)
{
  return isfinite(figure_db) ? g_strdup_printf("%s: \u2212%.1f dB", when, fabs(figure_db))
                             : g_strdup(when);
}

static void
draw_control(Spectra* plot, const Spectrum* spectrum, const Measurement* measurement, size_t index)
{
  const Plugin* const plugin = measurement->subject.plugin;
  const Finding* const finding = &measurement->findings[index];
  g_autofree char* name = plugin_display_name(plugin);
  g_autofree char* title = g_strdup_printf("%s (%s), %s", plugin->ports[index].symbol,
                                           verdict_name(finding->verdict), name);
  g_autofree char* before = legend_of("before", finding->before_db);
  g_autofree char* after = legend_of("after", finding->after_db);
  g_autofree double* before_levels = levels_of(spectrum, measurement->sounds[index].before);
  g_autofree double* after_levels = levels_of(spectrum, measurement->sounds[index].after);
  spectra_add(plot, title, (SpectrumLine){before, before_levels},
              (SpectrumLine){after, after_levels});
}

bool
write_spectra(const Measurement* measurements, size_t count, const char* path)
{
  Output output;
  if (!output_open(&output, path, false)) {
    return false;
  }

  // Every sound is longer than this window, which weighs a switch's flips and a sweep's parts
  // alike.
  const double rate = measurements->subject.conditions.rate;
  Transforms transforms;
  transforms_init(&transforms, rate);
  const Spectrum* const spectrum = &transforms.quick;
  Spectra plot =
    spectra_begin(output.stream, count_sounds(measurements, count), spectrum->n_bins, rate);
  for (const Measurement* each = measurements; each < measurements + count; ++each) {
    for (size_t i = 0; i < each->subject.plugin->n_total; ++i) {
      if (each->sounds[i].before) {
        draw_control(&plot, spectrum, each, i);
      }
    }
  }
  spectra_end(&plot);
  transforms_clear(&transforms);
  return output_close(&output, true);
}

static bool
write_sound(const Sound* sound, const char* stem, const char* when)
{
  g_autofree char* path = g_strdup_printf("%s-%s.wav", stem, when);
  Output output;
  if (!output_open(&output, path, true)) {
    return false;
  }

  const size_t n_samples = (size_t)sound->n_channels * sound->n_frames;
  float* const frames = g_new(float, n_samples);
  for (size_t i = 0; i < n_samples; ++i) {
    frames[i] = sound_channel(sound, i % sound->n_channels)[i / sound->n_channels];
  }

  SF_INFO info = {.samplerate = (int)sound->rate,
                  .channels = (int)sound->n_channels,
                  .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
  SNDFILE* const file = sf_open_fd(fileno(output.stream), SFM_WRITE, &info, SF_FALSE);
  bool ok = (file && sf_writef_float(file, frames, sound->n_frames) == sound->n_frames) ||
            output_report(&output, sf_strerror(file));
  g_free(frames);
  const int error = file ? sf_close(file) : 0;
  ok = ok && (!error || output_report(&output, sf_error_number(error)));
  return output_close(&output, ok);
}

bool
write_sounds(const Measurement* measurements, size_t count, const char* folder)
{
  for (size_t m = 0; m < count; ++m) {
    const Plugin* const plugin = measurements[m].subject.plugin;
    g_autofree char* prefix = count > 1 ? g_strdup_printf("%zu-", m + 1) : g_strdup("");

    for (size_t i = 0; i < plugin->n_total; ++i) {
      const FindingSounds* const sounds = &measurements[m].sounds[i];
      g_autofree char* stem = g_strdup_printf("%s/%s%s", folder, prefix, plugin->ports[i].symbol);
      if (sounds->before && !(write_sound(sounds->before, stem, "before") &&
                              write_sound(sounds->after, stem, "after"))) {
        return false;
      }
    }
  }
  return true;
}
