// SPDX-License-Identifier: ISC

// How a lane is smoothed, and the options of smooth and apply that say so.

#ifndef DEZIP_RENDER_SMOOTHING_H
#define DEZIP_RENDER_SMOOTHING_H

#include "formats/automation/automation.h"
#include "host/instance.h"
#include "support/args.h"

#include "dezip.h"

#include <stdbool.h>

#define CONTROL_URI "urn:dezip:control"
#define RESET_SYMBOL "reset_time" ///< Of a Setting from --reset

enum {
  N_MODES = DEZIP_TRACE + 1,
  MAX_MODES = 16,      ///< In one --mode
  MAX_SETTINGS = 1024, ///< On one command line, with those of its presets
};

typedef struct {
  const char* name;
  double end_share;   ///< What is left of a move that counts as ended, or 0 if it has to arrive
  double own_range;   ///< The range where neither that nor limits are given, or 0 for none
  double own_step_ms; ///< What a step takes whatever the time is, or 0 if it takes the time
  bool joins_goals;   ///< It draws a line to a goal that comes within the time of the one before
  bool overshoots;
} ModeTraits;

extern const ModeTraits mode_traits[N_MODES];

/// Which part of a move falls on the time of its row.
typedef enum {
  ALIGN_START,
  ALIGN_CENTRE,
  ALIGN_END,
} Alignment;

typedef struct {
  DezipMode mode;
  DezipScale scale;
  Alignment alignment;
  double time_ms;
  double fall_time_ms;
  double range;
  double minimum, maximum;
  bool split;
  bool enabled;
  bool interpolate;
  bool no_lag;
} Smoothing;

static inline const ModeTraits*
smoothing_traits(const Smoothing* smoothing)
{
  return &mode_traits[smoothing->mode];
}

static inline bool
smoothing_has_limits(const Smoothing* smoothing)
{
  return smoothing->minimum < smoothing->maximum;
}

/// Returns the settings for one of the core's smoothers. If it is not enabled, their time is 0.
DezipSettings
smoothing_settings(const Smoothing* smoothing);

/// Sets those of the controls that an instance of one of dezip's plugins has.
void
smoothing_configure(const Smoothing* smoothing, Instance* instance);

/// Returns the signed distance in the scale's own measure: in octaves, or the short way round.
double
smoothing_distance(const Smoothing* smoothing, double from, double to);

/// Reports settings that contradict each other. `lane` is named in the message, unless it is NULL.
bool
smoothing_check(const Smoothing* smoothing, const char* lane);

/// Warns if a circular scale would wrap the lane's own values.
void
smoothing_warn_of_wrapping(const Smoothing* smoothing, const Lane* lane, const char* file);

// The command line, in smoothing_options.c

/// One value from an option, or from a preset that an option names.
typedef struct {
  const char* symbol; ///< Of the plugins' control, where they have one
  double value;
  const char* lane;   ///< What the option has before '=', or NULL if it is for every lane
  const char* preset; ///< If the symbol is "preset", its name
  const char* option; ///< For messages
  bool is_from_preset;
  bool is_exact; ///< A lane is called exactly `lane`, so one in another case is not meant
} Setting;

typedef struct {
  Smoothing smoothing; ///< What every lane gets. Change a default here, before parsing
  ReadOptions reading;
  const char* mode;  ///< As typed for every lane, or NULL
  const char* scale; ///< Likewise
  bool takes_mode_list;
  DezipMode modes[MAX_MODES]; ///< What `mode` lists
  size_t n_modes;
  Setting settings[MAX_SETTINGS];
  size_t n_settings;
} SmoothingOptions;

SmoothingOptions
smoothing_defaults(void);

/// Has `args` read apply's options for smoothing into `options`.
void
smoothing_add_options(Args* args, SmoothingOptions* options);

/// The same for smooth, which also has limits, a bypass, resets and a list of modes.
void
smoothing_add_all_options(Args* args, SmoothingOptions* options);

/// After parsing, reads the presets that were named, from those of one of dezip's plugins.
bool
smoothing_load_presets(SmoothingOptions* options, const char* plugin_uri);

/** Reports a setting for a lane that is not among `names`, and lists those.

    They are all that smoothing_for_lane() will be given, headings and symbols, and end in NULL. */
bool
smoothing_check_names(SmoothingOptions* options, const char* const* names);

/** Returns `base` with the command line's settings for the lane with this heading or symbol.

    Either may be NULL. A lane's own settings outrank those for all, and an option outranks a preset
    of its own rank. Start `base` as `options->smoothing`, and give it the control's own scale. */
Smoothing
smoothing_for_lane(const SmoothingOptions* options,
                   Smoothing base,
                   const char* heading,
                   const char* symbol);

/// Returns what is set for every lane under a control's symbol, or else `fallback`.
double
smoothing_value(const SmoothingOptions* options, const char* symbol, double fallback);

/// Whether the setting is for this lane, or for all.
bool
setting_applies(const Setting* setting, const char* heading, const char* symbol);

/// Finds a mode by its name or number, or reports the choices.
bool
smoothing_find_mode(const char* name, DezipMode* mode);

#endif
