// SPDX-License-Identifier: ISC

// What the ports' values mean: the part of the window that knows dezip's symbols.

#ifndef DEZIP_UI_PREVIEW_H
#define DEZIP_UI_PREVIEW_H

#include "common/fader.h"
#include "ui/form.h"

#include "dezip.h"

/// How the plugin smooths at the form's values. Numbers are in its smoother's units.
typedef struct {
  DezipSettings settings;
  double goals[MAX_GOALS];
  int n_goals;
  double low, high; ///< The ends of a typical step
  bool is_fader;    ///< The numbers are amplitudes
  Fader fader;      ///< All zeros unless it is one
  bool is_enabled;
  bool is_resetting;
} Preview;

Preview
preview_of(const Form* form);

/// Returns the seconds by which a move starts before its goal, which is 0 without look-ahead.
double
preview_lead(const Preview* preview, double from, double to);

/// Dims the controls that have no effect, tints those that have a curve of their own, and gives
/// `range` the unit that it has at present.
void
mark_widgets(Form* form);

/// Returns an amplitude in decibels, with silence as the fader's lowest setting.
double
decibels_of(double amplitude);

#endif
