// SPDX-License-Identifier: ISC

// Measures plugins in child processes, on every core. docs/check.md describes the method.

#ifndef DEZIP_MEASURE_MEASURE_H
#define DEZIP_MEASURE_MEASURE_H

#include "measure/finding.h"
#include "measure/survey.h"
#include "measure/take/sound.h"
#include "support/args.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The sounds that a finding's figures are of.
typedef struct {
  Sound* before;
  Sound* after;
} FindingSounds;

/// The caller sets the fields up to `keeps_state`, and leaves the rest at zero.
typedef struct {
  Subject subject; ///< Its plugin, settings and lanes
  bool* is_wanted; ///< By index, from g_new()

  /// Only the subject's own state is surveyed, and a control that is unheard in it is not woken.
  bool keeps_state;

  Survey* survey;
  Finding* findings;     ///< By index
  FindingSounds* sounds; ///< By index: NULL, unless they are kept and there are figures
  char* printed;         ///< What the plugin printed where it first failed, or NULL
  uint32_t n_unsampled;  ///< Controls that were left out, of a large plugin
} Measurement;

typedef struct {
  Conditions conditions;
  double timeout;   ///< Seconds for a plugin to start, or to run one block
  bool is_full;     ///< Measures every control, however long it takes
  bool is_thorough; ///< Looks for each control's most noise, even where the plan does not need it
  bool keeps_sounds;
} MeasureOptions;

MeasureOptions
measure_defaults(void);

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

/** Adds what was measured to a plan: the one way in which a measurement becomes a plan.

    A finding takes the place of a guess. Of two findings, the safer stands. What the user has
    excluded or forced stays so. */
void
plan_add_measurement(Plan* plan, const Measurement* measurement);

#endif
