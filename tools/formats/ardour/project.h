// SPDX-License-Identifier: ISC

// An Ardour project, as the XML of one of its snapshots, and the plugins in it.

#ifndef DEZIP_FORMATS_ARDOUR_PROJECT_H
#define DEZIP_FORMATS_ARDOUR_PROJECT_H

#include <glib.h>
#include <libxml/tree.h>

#include <stdbool.h>
#include <stdint.h>

#define SNAPSHOT_EXTENSION ".ardour"

/// The automation of one control, which is a port or a parameter.
typedef struct {
  const char* parameter; ///< Its URI, or NULL for a port
  uint32_t port;         ///< Its index
  bool plays;            ///< It is not set to Manual
  double lowest, highest;
} ProcessorLane;

typedef struct {
  const char* symbol;
  float value;
} ProcessorValue;

/// One plugin on a track, a bus or a region, or anywhere else. Its strings are as they were read.
typedef struct {
  GPtrArray* elements;      ///< The first is in use; freezing a track adds a copy
  const char* track;        ///< The name of its track or bus, or ""
  const char* region;       ///< The name of its region, or ""
  const char* name;         ///< Its label in the mixer
  const char* uri;          ///< For a plugin that is not LV2, its format's own ID
  const char* preset;       ///< The URI of the preset that was last loaded, or ""
  const char* state_folder; ///< The path of the folder that holds its state.ttl, or NULL
  GArray* values;           ///< Of ProcessorValue, for its control ports
  GArray* lanes;            ///< Of ProcessorLane: those that play, or that have been drawn on
  bool is_lv2;
  bool is_active; ///< It and its track are on, or will be when the track is unfrozen
  bool is_frozen;
} Processor;

typedef struct {
  char* path;
  xmlDoc* document;
  xmlNode* session;
  GArray* processors;    ///< Of Processor
  GHashTable* followers; ///< From a control's ID to its MIDI bindings and its places in scenes
  GStringChunk* strings;
} Project;

/// Reports a failure unless `is_quiet`. Call project_clear() whether or not this succeeds.
bool
project_read(Project* project, const char* path, bool is_quiet);

void
project_clear(Project* project);

/// Finds the ID of an LV2 plugin's element, and the N of its folder plugins/ID/stateN, if it has
/// one.
bool
project_find_state(const xmlNode* element, const char** id, uint32_t* number);

#endif
