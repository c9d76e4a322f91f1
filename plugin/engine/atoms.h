// SPDX-License-Identifier: ISC

// Reads and changes the numbers in atom objects, within their bounds. All is real-time safe.

#ifndef DEZIP_ENGINE_ATOMS_H
#define DEZIP_ENGINE_ATOMS_H

#include <lv2/atom/atom.h>
#include <lv2/urid/urid.h>

#include <stdbool.h>

/// All zeros, as in a host that maps no URIs, match no atom.
typedef struct {
  LV2_URID atom_Blank, atom_Bool, atom_Double, atom_Float, atom_Int, atom_Long, atom_Object;
  LV2_URID atom_Sequence, atom_URID;
  LV2_URID midi_MidiEvent;
  LV2_URID patch_Get, patch_Patch, patch_Put, patch_Set;
  LV2_URID patch_body, patch_property, patch_subject, patch_value;
  LV2_URID time_Position;
  LV2_URID time_bar, time_barBeat, time_beat, time_beatsPerBar, time_beatsPerMinute, time_frame;
  LV2_URID time_speed;
} Urids;

/// Accepts NULL for the map. Not real-time safe.
Urids
urids_map(const LV2_URID_Map* map);

bool
atom_is_object(const Urids* urids, const LV2_Atom* atom);

/// Returns an object's class, or 0 for any other atom.
LV2_URID
atom_class(const Urids* urids, const LV2_Atom* atom);

/// Returns the value of a property of an object, or NULL.
const LV2_Atom*
atom_get(const LV2_Atom* object, LV2_URID key);

/// Returns the URID in an atom, or 0. Accepts NULL.
LV2_URID
atom_urid(const Urids* urids, const LV2_Atom* atom);

/// Returns the number in an atom, or NaN. Accepts NULL.
double
atom_number(const Urids* urids, const LV2_Atom* atom);

/// Returns the size of the body of a number of this type, or 0 if it is no such type.
uint32_t
atom_number_size(const Urids* urids, LV2_URID type);

/// Gives a number another finite value, and keeps its type. Ignores NULL and any other atom.
void
atom_set_number(const Urids* urids, const LV2_Atom* atom, double value);

/// Returns the status byte of a MIDI event without its channel, or 0. A note-on has a velocity.
uint8_t
atom_midi_status(const Urids* urids, const LV2_Atom* atom);

#endif
