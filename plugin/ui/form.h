// SPDX-License-Identifier: ISC

// All that the window shows of one plugin: a widget for each control port, and a panel for each
// group of them. It is made from the plugin's description alone.

#ifndef DEZIP_UI_FORM_H
#define DEZIP_UI_FORM_H

#include "ui/widget.h"

enum {
  MAX_WIDGETS = 48,
  MAX_PANELS = 8,
  MAX_GOALS = 3,
  MAX_MAIN_ROWS = 3,
};

/// The places that every form has. A panel for each pg:group follows.
enum {
  PANEL_MAIN,   ///< The controls of the highest priority, and a few of no group
  PANEL_MODES,  ///< `mode`
  PANEL_HEADER, ///< The bypass switch
  FIRST_GROUP_PANEL,
};

typedef struct {
  char title[LABEL_SIZE];
  Rect area;
} Panel;

typedef struct {
  char name[LABEL_SIZE];
  char help[HELP_SIZE];
  Widget widgets[MAX_WIDGETS]; ///< In the order of reading, which the Tab key follows
  int n_widgets;
  int n_main;  ///< So many of the first widgets are main controls
  int n_goals; ///< `n_main` if those are what the plugin smooths, or else 0
  Panel panels[MAX_PANELS];
  int n_panels;
  Rect step_area, history_area, help_area;
} Form;

/// Reads a plugin's description from its bundle. Returns NULL, or else what went wrong.
const char*
form_load(Form* form, const char* bundle_path, const char* plugin_uri);

/// Returns the value of the port with this symbol, or NaN if there is none.
float
form_value(const Form* form, const char* symbol);

#endif
