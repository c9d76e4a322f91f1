// SPDX-License-Identifier: ISC

#include "measure/compare/comparison.h"

#include "formats/audio/audio_in.h"
#include "support/progress.h"
#include "support/report.h"

#include <math.h>

enum {
  BLOCK_LENGTH = 4096,
  LEAST_RATE = 4000,
  JOINED_STEPS = 10, ///< Faults that are no further apart make one difference
};

/// The least click that counts: so far under the original's mean level, and above 16-bit dither
static const double click_depth_db = 50.0;
static const double least_click_db = -66.0;

/// Copies a channel out of `frames`, or with `is_mixed` the mean of them all.
static void
take_channel(const float* frames, size_t n_channels, size_t channel, bool is_mixed, float* samples)
{
  for (size_t i = 0; i < BLOCK_LENGTH; ++i, frames += n_channels) {
    samples[i] = is_mixed ? 0.0F : frames[channel];
    for (size_t each = 0; is_mixed && each < n_channels; ++each) {
      samples[i] += frames[each] / (float)n_channels;
    }
  }
}

static Recording
recording_new(const AudioIn* in, size_t n_channels, int lower_rate)
{
  const Recording recording = {
    .name = in->name, .levels = g_new(Levels, n_channels), .clicks = g_new(Clicks, n_channels)};
  for (size_t i = 0; i < n_channels; ++i) {
    recording.levels[i] = levels_new((uint32_t)in->info.samplerate);
    recording.clicks[i] = clicks_new((uint32_t)in->info.samplerate, (uint32_t)lower_rate);
  }
  return recording;
}

static bool
record(Recording* recording, AudioIn* in, size_t n_channels, Progress* progress, uint64_t n_before)
{
  const size_t n_stored = (size_t)in->info.channels;
  float* const frames = g_new(float, n_stored* BLOCK_LENGTH);
  bool ok = true;
  for (uint64_t start = 0; ok && !in->is_done; start = in->n_read) {
    ok = audio_in_read(in, frames, BLOCK_LENGTH);
    for (size_t i = 0; ok && i < n_channels; ++i) {
      float samples[BLOCK_LENGTH];
      take_channel(frames, n_stored, i, n_stored > n_channels, samples);
      levels_add(&recording->levels[i], samples, (size_t)(in->n_read - start));
      clicks_add(&recording->clicks[i], samples, (size_t)(in->n_read - start));
    }
    progress_update(progress, n_before + in->n_read);
  }
  g_free(frames);

  // A sound that is cut off clicks as much at a file's end as before silence.
  static const float silence[BLOCK_LENGTH];
  for (size_t i = 0; i < n_channels; ++i) {
    clicks_add(&recording->clicks[i], silence, BLOCK_LENGTH);
  }

  recording->seconds = (double)in->n_read / in->info.samplerate;
  recording->n_broken = in->n_broken;
  recording->first_broken = (double)in->first_broken / in->info.samplerate;
  return ok && (in->n_read || report_error_at(in->name, 0, "it has no audio to compare"));
}

static bool
record_both(Comparison* comparison, AudioIn* original, AudioIn* copy)
{
  const int lower_rate = MIN(original->info.samplerate, copy->info.samplerate);
  if (lower_rate < LEAST_RATE) {
    return report_error("cannot compare audio at %d Hz; the least is %d Hz", lower_rate,
                        LEAST_RATE);
  }

  const size_t n_channels = (size_t)MIN(original->info.channels, copy->info.channels);
  if (original->info.channels != copy->info.channels) {
    if (n_channels > 1) {
      return report_error("%s has %d channels and %s has %d; export both with the same channels",
                          original->name, original->info.channels, copy->name, copy->info.channels);
    }
    report_warning("%s is mono, so the other file is mixed down to be compared",
                   copy->info.channels == 1 ? copy->name : original->name);
  }

  comparison->n_channels = n_channels;
  comparison->original = recording_new(original, n_channels, lower_rate);
  comparison->copy = recording_new(copy, n_channels, lower_rate);

  const bool has_lengths = original->n_expected && copy->n_expected;
  Progress progress = progress_begin(has_lengths ? original->n_expected + copy->n_expected : 0);
  const bool ok = record(&comparison->original, original, n_channels, &progress, 0) &&
                  record(&comparison->copy, copy, n_channels, &progress, original->n_read);
  progress_end(&progress);
  return ok;
}

static void
add_fault(GArray* differences, FaultKind kind, Fault fault)
{
  if (!differences->len ||
      fault.step >
        g_array_index(differences, Difference, differences->len - 1).end + JOINED_STEPS) {
    const Difference next = {
      .start = fault.step, .has_one_channel = true, .channel = fault.channel};
    g_array_append_val(differences, next);
  }

  // A level is taken over two steps, and a peak over one.
  Difference* const last = &g_array_index(differences, Difference, differences->len - 1);
  last->end = MAX(last->end, fault.step + (kind == FAULT_CLICK ? 1 : 2));
  last->has_one_channel = last->has_one_channel && last->channel == fault.channel;
  if (!last->faults[kind].is_found || fault.db > last->faults[kind].db) {
    last->faults[kind] = fault;
  }
}

static void
find_differences(Comparison* comparison, double tolerance_db)
{
  const Recording* const original = &comparison->original;
  const Recording* const copy = &comparison->copy;
  const double mean = levels_mean(original->levels, comparison->n_channels);
  const double click_floor_db = fmax(10.0 * log10(mean) - click_depth_db, least_click_db);
  comparison->floor_power = levels_floor(mean);
  comparison->n_steps = (int64_t)ceil(fmax(original->seconds, copy->seconds) * STEPS_PER_SECOND);

  for (int64_t step = 0; step < comparison->n_steps; ++step) {
    for (size_t i = 0; i < comparison->n_channels; ++i) {
      const double stray =
        levels_stray(&original->levels[i], &copy->levels[i], step, comparison->floor_power);
      comparison->worst_stray = fmax(comparison->worst_stray, fabs(stray));
      if (fabs(stray) > tolerance_db) {
        add_fault(comparison->differences, stray < 0.0 ? FAULT_QUIETER : FAULT_LOUDER,
                  (Fault){true, fabs(stray), step, i, 0});
      }

      const size_t band =
        clicks_find_new(&original->clicks[i], &copy->clicks[i], step, click_floor_db);
      if (band < N_BANDS) {
        add_fault(comparison->differences, FAULT_CLICK,
                  (Fault){true, clicks_peak(&copy->clicks[i], band, step), step, i, band});
      }
    }
  }
}

bool
comparison_run(Comparison* comparison,
               const char* original_path,
               const char* copy_path,
               double tolerance_db)
{
  *comparison = (Comparison){.differences = g_array_new(FALSE, FALSE, sizeof(Difference))};

  AudioIn original = {0};
  AudioIn copy = {0};
  const bool ok = audio_in_open(&original, original_path) && audio_in_open(&copy, copy_path) &&
                  record_both(comparison, &original, &copy);
  audio_in_close(&copy);
  audio_in_close(&original);
  if (ok) {
    find_differences(comparison, tolerance_db);
  }
  return ok;
}

static void
recording_clear(Recording* recording, size_t n_channels)
{
  for (size_t i = 0; i < n_channels; ++i) {
    levels_clear(&recording->levels[i]);
    clicks_clear(&recording->clicks[i]);
  }
  g_free(recording->levels);
  g_free(recording->clicks);
}

void
comparison_clear(Comparison* comparison)
{
  recording_clear(&comparison->original, comparison->n_channels);
  recording_clear(&comparison->copy, comparison->n_channels);
  g_array_unref(comparison->differences);
}
