// SPDX-License-Identifier: ISC

// The options that smooth and apply share, and the controls of dezip's plugins that they set.

#ifndef DEZIP_RENDER_SMOOTHING_H
#define DEZIP_RENDER_SMOOTHING_H

#include "formats/automation/automation.h"
#include "host/instance.h"
#include "support/args.h"

#include "dezip.h"

#include <stdbool.h>

#define CONTROL_URI "urn:dezip:control"

/// Which part of a move falls on the time of its row.
typedef enum {
  ALIGN_START,
  ALIGN_CENTRE,
  ALIGN_END,
} Alignment;

typedef struct {
  float mode;
  DezipScale scale;
  Alignment alignment;
  double time_ms;
  double fall_time_ms;
  double range;
  double minimum, maximum;
  bool split;
  bool enabled;
  bool interpolate;
} Smoothing;

typedef struct {
  Smoothing smoothing;
  const char* mode;  ///< As typed, or NULL
  const char* scale; ///< As typed, or NULL
  ReadOptions reading;
} SmoothingOptions;

SmoothingOptions
smoothing_defaults(void);

/// Has `args` read the shared options into `options`.
void
smoothing_add_options(Args* args, SmoothingOptions* options);

/// Finds a value of `mode` or `scale` by its label or number, or reports the choices.
bool
smoothing_find_choice(const Plugin* plugin, const char* symbol, const char* name, float* value);

/// Returns the label of a mode or a scale in lower case, to be freed, or NULL past the last.
char*
smoothing_choice_name(const Plugin* plugin, const char* symbol, float value);

/// Sets `smoothing.scale` from the name that was typed, if any.
bool
smoothing_find_scale(SmoothingOptions* options, const Plugin* plugin);

/// Sets those of the controls that an instance of one of dezip's plugins has.
void
smoothing_configure(const Smoothing* smoothing, Instance* instance);

/// Returns the signed distance in the scale's own measure: in octaves, or the short way round.
double
smoothing_distance(const Smoothing* smoothing, double from, double to);

#endif
