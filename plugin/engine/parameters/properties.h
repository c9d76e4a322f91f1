// SPDX-License-Identifier: ISC

/* The numeric parameters, which are set by patch:Set messages and not through ports.

   The host's message becomes a knob's goal, and the plugin gets a message of the engine's own in
   each slice (messages.h). The plugin may also change a value by itself (reports.h).

   All but properties_init() and properties_clear() is real-time safe. */

#ifndef DEZIP_ENGINE_PARAMETERS_PROPERTIES_H
#define DEZIP_ENGINE_PARAMETERS_PROPERTIES_H

#include "common/sequence.h"
#include "engine/atoms.h"
#include "engine/knobs.h"
#include "engine/parameters/transport.h"
#include "engine/switches.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum {
  N_ECHO_BLOCKS = 2, ///< After so many, a value that the plugin reports is no echo
};

typedef struct {
  LV2_URID key; ///< First, for searching
  LV2_URID type;
  uint32_t index; ///< Among the plugin's parameters
  ControlPlan plan;
  Knob* knob;       ///< NULL if it never glides
  double goal;      ///< NaN while it is not known
  double span;      ///< Between its limits, or 0 without them or a knob
  double held;      ///< What the plugin has, or NaN
  double forgotten; ///< What it had before the last state or program

  // The engine's own messages
  double sent_before;  ///< The value before the last
  uint64_t sent_block; ///< When the last was sent, or 0
  uint64_t sent_frame; ///< The start of the run that it was sent in
  bool echoes;         ///< The plugin has answered one of them
  bool is_due;         ///< It is in `due`
  bool owes_echo;      ///< The host has set it or asked for it, and has had no answer yet

  // The host's messages in one block
  uint64_t block;
  uint64_t heard_until; ///< The end of the last run in which the plugin got one of them, or 0
  bool is_taken;        ///< They become goals, and the plugin does not get them
  bool is_early;        ///< They count from the block's start, though they are on its last frame

  // Shared with the threads that save and restore state
  _Atomic double unsent;   ///< The goal until the plugin has it, or else NaN
  _Atomic double restored; ///< What to send after a restore, or NaN
} Property;

/// A message that gives one of the parameters a finite number, or all zeros.
typedef struct {
  Property* property;
  const LV2_Atom* atom;
  double value;
} Assignment;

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
  HostTransport transport;
  bool ignores_times;
  uint64_t forgetful_block; ///< The last with a new state or program
  atomic_bool is_restored;

  // The block that is running
  uint64_t block;   ///< Counts from 1
  bool has_program; ///< A message in it may set any parameter, and would leave a glide half-way
  Reader goals;     ///< The host's events from the next that is a goal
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

Assignment
properties_read_assignment(const Properties* properties, const LV2_Atom* message);

/// Starts to read a sequence. NULL, or any other atom, reads as empty.
Reader
properties_open(const Properties* properties, const LV2_Atom_Sequence* events);

/// Starts a block.
void
properties_begin(Properties* properties);

/// Sends the plugin a value from its next run on, by a glide if `may_glide` and its plan allow.
void
properties_set(Properties* properties, Property* property, double goal, bool may_glide);

/// Notes a value that the plugin has from elsewhere. A glide to any other goal ends.
void
properties_adopt(Properties* properties, Property* property, double value);

/// Has a switch declicked, if the plugin is about to get a value that it does not hold.
void
properties_note_flip(Properties* properties,
                     const Property* property,
                     double value,
                     uint64_t frame);

/// Says that the plugin's values are no longer known, as after a program, and ends the glides.
void
properties_forget_now(Properties* properties);

/** Like properties_forget_now(), but from any thread, and with effect from the next block.

    `goals` is NULL, or has by index a value to send then, or NaN. */
void
properties_forget(Properties* properties, const double* goals);

#endif
