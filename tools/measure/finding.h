// SPDX-License-Identifier: ISC

// What is measured of one control: whether it zippers or clicks, and what to do about it.

#ifndef DEZIP_MEASURE_FINDING_H
#define DEZIP_MEASURE_FINDING_H

#include "engine/plan.h"
#include "measure/take/signal.h"

#include <stdbool.h>
#include <stdint.h>

/// The share of a control's range that the usual sweep covers
#define FINDING_WIDE_DEPTH 0.5

/// Figures that are closer than this count as the same
#define FINDING_MARGIN_DB 3.0

typedef enum {
  VERDICT_SKIPPED,
  VERDICT_ZIPPERS,
  VERDICT_SMOOTH,
  VERDICT_UNHEARD,
  VERDICT_WORSE,
  VERDICT_CLICKS,
} Verdict;

enum {
  N_VERDICTS = VERDICT_CLICKS + 1,
};

/// What a child is doing, so that a crash can be put down to it.
typedef enum {
  STAGE_MOVING,
  STAGE_WAKING, ///< Other controls are being tried, so a crash says nothing of this one
  STAGE_SMOOTHING,
} Stage;

/// A way to hear a control: a signal, and a sweep about a position.
typedef struct {
  Signal signal;
  bool is_long; ///< By the zipper figure's own method, and not in a take of under a second
  double centre;
  double depth; ///< The share of the range that is swept
} Probe;

/// A number that was not measured is NaN.
typedef struct {
  Verdict verdict;
  char reason[160];      ///< A remark on the verdict, or ""
  char state[160];       ///< The settings of other controls that woke it, or ""
  bool is_fault;         ///< The plugin crashed, hung, or gave NaN or infinity
  bool depends_on_block; ///< The plugin's own smoothing of it goes by runs, and not by time
  bool ignores_times;    ///< It is a parameter that acts from the start of its run
  ControlPlan plan;      ///< Where it passes through, the slice is the one for if it is forced
  Probe probe;           ///< What the next three are of
  double before_db;      ///< The noise in a host's steps
  double after_db;       ///< The same by the plan, or what smoothing would make of it
  double floor_db;       ///< The same, held still
  Probe worst_probe;
  double worst_db; ///< The most noise in a host's steps, by any probe that hears it over its floor
  double load;     ///< The share of a core while it is smoothed live
  volatile Stage stage;
  volatile float value; ///< The last that it was given
} Finding;

const char*
verdict_name(Verdict verdict);

/// Returns a finding without figures, whose plan is a guess: a knob passes through when it traces.
Finding
finding_new(const Port* port, Verdict verdict, const char* reason);

/// Sets the verdict, its reason and the handling, which is no guess unless it is unheard.
void
finding_conclude(Finding* finding, Verdict verdict, Handling handling, const char* reason);

/// Whether it is noisy enough to be heard, and will be by its plan too.
bool
finding_stays_loud(const Finding* finding);

/// Returns how a probe differs from the usual one, to be freed: "on a 40 Hz tone", or "".
char*
probe_describe(Probe probe, double rate);

/// Returns all that is to be said of a finding beside its figures, to be freed. It may be "".
char*
finding_remarks(const Finding* finding, double rate);

#endif
