// SPDX-License-Identifier: ISC

/* An Ardour project, as the XML of one of its snapshots. Only what a function here names is
   changed, and all else is written back as it was read. Functions report their own errors. */

#ifndef DEZIP_FORMATS_ARDOUR_PROJECT_H
#define DEZIP_FORMATS_ARDOUR_PROJECT_H

#include <glib.h>
#include <libxml/tree.h>

#include <stdbool.h>

typedef enum {
  LANES_NONE,
  LANES_OFF, ///< Some control has points, but none of those is set to play them
  LANES_PLAYING,
} Lanes;

/// One plugin on a track, on a bus, or anywhere else. Its strings are as they were read.
typedef struct {
  xmlNode* element;
  char* track;  ///< The name of what holds it, or ""
  char* name;   ///< Its label in the mixer
  char* id;     ///< An LV2 plugin's URI
  char* preset; ///< The URI of the preset that was last loaded, or ""
  bool is_lv2;
  Lanes lanes;
} Processor;

typedef struct {
  xmlDoc* document;
  Processor* processors;
  size_t n_processors;
} Project;

/// Call project_clear() whether or not this succeeds.
bool
project_read(Project* project, const char* path);

void
project_clear(Project* project);

/// Writes a file that appears whole or not at all.
bool
project_write(const Project* project, const char* path);

/// Makes it another LV2 plugin with the same ports. With a NULL `preset`, that stays as it is.
void
processor_replace(const Processor* processor, const char* uri, const char* preset);

/// Does nothing if it has a side chain, whose ports are named after it and connected by name.
void
processor_rename(const Processor* processor, const char* name);

/** Removes the ports whose symbols start with `prefix`.

    Their values, lanes, MIDI bindings and places in mixer scenes go. Returns whether any of them
    had automation or a binding. */
bool
processor_remove_ports(const Processor* processor, const char* prefix);

#endif
