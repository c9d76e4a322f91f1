// SPDX-License-Identifier: ISC

// Measures plugins in child processes, on every core. docs/check.md describes the method.

#ifndef DEZIP_MEASURE_MEASURE_H
#define DEZIP_MEASURE_MEASURE_H

#include "measure/finding.h"
#include "measure/survey.h"
#include "support/args.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  MEASURE_DEFAULT_TIMEOUT = 10, ///< Seconds
};

/// The caller sets `subject` and `is_wanted`, and leaves the rest at zero.
typedef struct {
  MeasureSubject subject;
  bool* is_wanted; ///< By port index, from g_new(); a port that is not smoothable is skipped

  Survey* survey;         ///< If it has a failure, its rule allows no slicing
  Finding* findings;      ///< By port index
  FindingSounds** sounds; ///< By port index: NULL, unless they are kept and there are figures
  uint32_t n_unsampled;   ///< Controls that there was no time for
} Measurement;

typedef struct {
  double timeout; ///< Seconds for a plugin to start, or to run one block
  bool is_full;   ///< Measures every control, however long it takes
  bool keeps_sounds;
} MeasureOptions;

/// Sets the defaults, and has `args` read --full and --timeout into `options`.
void
measure_add_options(Args* args, MeasureOptions* options);

/// Shows progress, and gives each measurement in order to `on_done`, which may be NULL.
void
measure_plugins(Measurement* measurements,
                size_t count,
                const MeasureOptions* options,
                void (*on_done)(Measurement* measurement, void* data),
                void* data);

/// Frees `is_wanted` and the results. It may be called again.
void
measurement_clear(Measurement* measurement);

/// Finds only the runs that a plugin bears, by its description and by its sound. It prints nothing.
RunRule
measure_run_rule(const MeasureSubject* subject);

#endif
