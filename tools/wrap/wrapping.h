// SPDX-License-Identifier: ISC

// Measures plugins and writes their twins, for dezip wrap and dezip migrate.

#ifndef DEZIP_WRAP_WRAPPING_H
#define DEZIP_WRAP_WRAPPING_H

#include "measure/measure.h"
#include "wrap/choice.h"

#include <stdbool.h>
#include <stddef.h>

/// The caller sets the fields up to `keeps_plan`, and leaves the rest at zero.
typedef struct {
  const Plugin* plugin;
  const char* folder;   ///< Absolute; where the bundle goes
  const Choice* choice; ///< NULL for the earlier twin's
  bool skips_measuring;

  /** States to measure in beside the default one. Set the subject of each, and `is_wanted` unless
      that is all that is chosen. Their findings add to the plan, and stay there for good. */
  Measurement* states;
  size_t n_states;

  /// For each state, a text that stands for its subject, or NULL. With these the cache is used.
  char* const* state_keys;

  /// The earlier twin is up to date: its plan stands, and is written only if the states add to it.
  bool keeps_plan;

  char* path; ///< Of the bundle
  Plan plan;
  Measurement usual; ///< In the default state. Its survey is NULL if that was not measured
  bool is_new;       ///< It was written, or in a dry run would have been
  bool has_failed;   ///< That has been reported
} TwinJob;

typedef struct {
  MeasureOptions measuring;
  bool is_dry_run;
  void (*on_done)(const TwinJob* job, void* data); ///< May be NULL; is given each that succeeds
  void* data;
} WrapOptions;

/// Shows progress, and prints nothing on standard output. Returns whether every job succeeded.
bool
twins_make(TwinJob* jobs, size_t count, const WrapOptions* options);

/// Frees the results, and those of its states.
void
twin_job_clear(TwinJob* job);

#endif
