// SPDX-License-Identifier: ISC

// The plot and the sounds that dezip check writes.

#include "commands/check/check.h"

#include "formats/svg/spectra.h"
#include "support/output.h"

#include <glib.h>
#include <sndfile.h>

#include <math.h>

size_t
count_sounds(const Measurement* measurements, size_t count)
{
  size_t n_sounds = 0;
  for (const Measurement* each = measurements; each < measurements + count; ++each) {
    for (size_t i = 0; i < each->subject.plugin->n_ports; ++i) {
      n_sounds += each->sounds[i] != NULL;
    }
  }
  return n_sounds;
}

/// Returns the levels of a sound's bins, to be freed, as shares of its whole power.
static double*
levels_of(const Spectrum* spectrum, const Sound* sound)
{
  double* const levels = g_new0(double, spectrum->n_bins);
  double total = 0.0;
  for (size_t channel = 0; channel < SOUND_N_CHANNELS; ++channel) {
    spectrum_analyse(spectrum, sound->samples[channel] + ZIPPER_N_DROPPED);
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
  g_autofree double* before_levels = levels_of(spectrum, &measurement->sounds[index]->before);
  g_autofree double* after_levels = levels_of(spectrum, &measurement->sounds[index]->after);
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

  Spectrum spectrum;
  spectrum_init(&spectrum, ZIPPER_N_FRAMES - ZIPPER_N_DROPPED);
  Spectra plot =
    spectra_begin(output.stream, count_sounds(measurements, count), spectrum.n_bins, ZIPPER_RATE);
  for (const Measurement* each = measurements; each < measurements + count; ++each) {
    for (size_t i = 0; i < each->subject.plugin->n_ports; ++i) {
      if (each->sounds[i]) {
        draw_control(&plot, &spectrum, each, i);
      }
    }
  }
  spectra_end(&plot);
  spectrum_clear(&spectrum);
  return output_close(&output, true);
}

static bool
write_sound(const Sound* sound, int n_channels, const char* stem, const char* when)
{
  g_autofree char* path = g_strdup_printf("%s-%s.wav", stem, when);
  Output output;
  if (!output_open(&output, path, true)) {
    return false;
  }

  const size_t n_samples = (size_t)n_channels * ZIPPER_N_FRAMES;
  g_autofree float* frames = g_new(float, n_samples);
  for (size_t i = 0; i < n_samples; ++i) {
    frames[i] = sound->samples[i % (size_t)n_channels][i / (size_t)n_channels];
  }

  SF_INFO info = {
    .samplerate = ZIPPER_RATE, .channels = n_channels, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
  SNDFILE* const file = sf_open_fd(fileno(output.stream), SFM_WRITE, &info, SF_FALSE);
  bool ok = (file && sf_writef_float(file, frames, ZIPPER_N_FRAMES) == ZIPPER_N_FRAMES) ||
            output_report(&output, sf_strerror(file));
  const int error = file ? sf_close(file) : 0;
  ok = ok && (!error || output_report(&output, sf_error_number(error)));
  return output_close(&output, ok);
}

bool
write_sounds(const Measurement* measurements, size_t count, const char* folder)
{
  for (size_t m = 0; m < count; ++m) {
    const Plugin* const plugin = measurements[m].subject.plugin;
    const int n_channels = (int)MIN(plugin_count_outputs(plugin), SOUND_N_CHANNELS);
    g_autofree char* prefix = count > 1 ? g_strdup_printf("%zu-", m + 1) : g_strdup("");

    for (size_t i = 0; i < plugin->n_ports; ++i) {
      const FindingSounds* const sounds = measurements[m].sounds[i];
      g_autofree char* stem = g_strdup_printf("%s/%s%s", folder, prefix, plugin->ports[i].symbol);
      if (sounds && !(write_sound(&sounds->before, n_channels, stem, "before") &&
                      write_sound(&sounds->after, n_channels, stem, "after"))) {
        return false;
      }
    }
  }
  return true;
}
