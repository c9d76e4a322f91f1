// SPDX-License-Identifier: ISC

/* The numeric parameters, which are set by patch:Set messages and not through ports.

   The host's message becomes a knob's goal, and the plugin gets a message of the engine's own in
   each slice. The plugin may also change a value by itself, so the engine reads its output too.

   All but properties_init() and properties_clear() is real-time safe. */

#ifndef DEZIP_ENGINE_PROPERTIES_H
#define DEZIP_ENGINE_PROPERTIES_H

#include "engine/atoms.h"
#include "engine/events.h"
#include "engine/knobs.h"
#include "engine/switches.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define NO_FRAME UINT32_MAX

typedef struct {
  LV2_URID key; ///< First, for searching
  LV2_URID type;
  uint32_t index; ///< Among the plugin's parameters
  ControlPlan plan;
  Knob* knob;       ///< NULL if it never glides
  double goal;      ///< NaN while it is not known
  double tolerance; ///< By which a plugin may round a value that it reports back
  double held;      ///< What the plugin has, or NaN

  // The engine's own messages
  double sent_before;  ///< The value before the last
  uint64_t sent_block; ///< When the last was sent, or 0
  bool is_due;         ///< It is in `due`
  bool owes_echo;      ///< The host has set it or asked for it, and has had no answer yet

  // The host's messages in one block
  uint64_t block;
  bool is_taken; ///< They become goals, and the plugin does not get them
  bool is_early; ///< They count from the block's start, though they are on its last frame

  // Shared with the threads that save and restore state
  _Atomic double unsent;   ///< The goal until the plugin has it, or else NaN
  _Atomic double restored; ///< What to send after a restore, or NaN
} Property;

/// Starts as all zeros.
typedef struct {
  Property* list; ///< In order of key
  uint32_t count;
  Property** by_index; ///< From the first parameter's index on
  Property** due;      ///< Those whose goal the plugin does not have yet
  uint32_t n_due;
  const Urids* urids;
  Knobs* knobs;
  Switches* switches;
  LV2_URID subject; ///< The plugin's URI
  LV2_URID alias;   ///< The URI by which the host knows it, or 0
  bool ignores_times;
  atomic_bool is_restored;

  // The block that is running
  uint64_t block; ///< Counts from 1
  Reader goals;   ///< The host's events from the next that is a goal
  const LV2_Atom_Event* position;
} Properties;

/// Makes room for `capacity`. The caller then sets the fields from `urids` to `ignores_times`.
bool
properties_init(Properties* properties, uint32_t capacity);

void
properties_clear(Properties* properties);

/// Adds the parameters in order of index. Call properties_sort() after the last.
void
properties_add(Properties* properties,
               const Port* port,
               const ControlPlan* plan,
               Knob* knob,
               const LV2_URID_Map* map);

void
properties_sort(Properties* properties);

/// Returns the parameter with this URID, or NULL.
Property*
properties_find(const Properties* properties, LV2_URID key);

/// Returns the bytes that a slice's sequence may need beyond the host's events.
uint32_t
properties_reserve(const Properties* properties);

/** Reads a block's events, and takes the goals that count from its start.

    Unless `may_glide`, the plugin gets all of the host's messages as they are. */
void
properties_begin(Properties* properties,
                 const LV2_Atom_Sequence* events,
                 uint32_t n_frames,
                 bool may_glide);

/// Like properties_begin(), where the plugin gets the host's own buffer.
void
properties_overhear(Properties* properties, const LV2_Atom_Sequence* events, RunSpan run);

/// Takes the goals up to and on `frame` of the block. Returns the next one's frame, or NO_FRAME.
uint32_t
properties_take_goals(Properties* properties, uint32_t frame);

/// Sends the plugin a value from its next run on, by a glide if `may_glide` and its plan allow.
void
properties_set(Properties* properties, Property* property, double goal, bool may_glide);

/// Returns a slice's events: the glides, the transport, and the host's that are no goals.
LV2_Atom_Sequence*
properties_split(Properties* properties, Splitter* splitter, FrameSpan span, RunSpan run);

/// Follows the values that the plugin reports in a run's output, and takes out echoes of glides.
void
properties_read_output(Properties* properties, LV2_Atom_Sequence* output, RunSpan run);

/** Says that the plugin's values are no longer known, as after a restore, and ends the glides.

    Any thread may call it. It takes effect with the next block, as does each `restored`. */
void
properties_forget(Properties* properties);

#endif
