// SPDX-License-Identifier: ISC

// What the filter knows of its stream: the notes, pairs and zones, and a glide for each value.

#ifndef DEZIP_MIDI_FILTER_STATE_H
#define DEZIP_MIDI_FILTER_STATE_H

#include "midi/filter/parameter.h"
#include "midi/filter/selection.h"
#include "midi/filter/zones.h"
#include "midi/output/glides.h"

#include <stdbool.h>
#include <stdint.h>

/// A channel's glides: one for each controller, two in the mode messages' place, one for each key.
enum {
  INDEX_BEND = LAST_CONTROLLER + 1,
  INDEX_PRESSURE,
  INDEX_FIRST_KEY = 128,
  GLIDES_PER_CHANNEL = INDEX_FIRST_KEY + N_KEYS,
  N_GLIDES = N_CHANNELS * GLIDES_PER_CHANNEL,
};

/// What became of the last message of a 14-bit pair.
typedef enum {
  PAIR_NONE,
  PAIR_MSB_PASSED,   ///< It was not to glide, and neither is the LSB that completes it
  PAIR_MSB_WITHHELD, ///< It became a goal
  PAIR_LSB,
} PairState;

typedef struct {
  uint64_t lsb_deadline; ///< An LSB before this frame belongs to the last MSB
  PairState state;
} Pair;

/// The sustain pedal. Many receivers have no sostenuto, so no note is taken to be held by that.
typedef enum {
  PEDAL_UP,
  PEDAL_DOWN,
  PEDAL_HOLDS, ///< It is down, and keeps a released note sounding
} Pedal;

typedef struct {
  uint64_t keys[N_KEYS / 64];     ///< A bit for each key that is held
  uint64_t new_keys[N_KEYS / 64]; ///< Those that were struck on the frame of the last note-on
  uint64_t after_note_on;         ///< The frame after that one, or 0 before any note
  Pedal pedal;
} Notes;

typedef struct {
  Notes notes;
  Parameter parameter;
  Pair pairs[LSB_OFFSET];
} Channel;

/// Starts as all zeros, but for `glides`, which has N_GLIDES.
typedef struct {
  Selection selection;
  Zones zones;
  Channel channels[N_CHANNELS];
  Glides glides;
  bool has_pairs; ///< A 14-bit pair has been read, so one value may take two messages
} Filter;

/// Returns the members of all MPE zones: those that the stream declares, or else that `mpe`
/// implies.
static inline uint32_t
filter_members(const Filter* filter)
{
  return filter->selection.mpe || filter->zones.is_configured ? zones_members(&filter->zones) : 0;
}

/// Returns the members of the MPE zone whose master is `channel`, or none.
static inline uint32_t
filter_members_of(const Filter* filter, int channel)
{
  return zones_members_of(&filter->zones, channel) & filter_members(filter);
}

static inline bool
filter_is_member(const Filter* filter, int channel)
{
  return has_channel(filter_members(filter), channel);
}

static inline uint32_t
glide_index(int channel, int index_in_channel)
{
  return (uint32_t)(channel * GLIDES_PER_CHANNEL + index_in_channel);
}

#endif
