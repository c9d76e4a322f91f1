// SPDX-License-Identifier: ISC

/* Decides what becomes of each incoming event: it passes, or it is the new goal of a glide.

   Smoothing may change how a controller gets to a value, never what the receiver ends up with,
   nor an event that was not a move. All is real-time safe. */

#ifndef DEZIP_MIDI_FILTER_H
#define DEZIP_MIDI_FILTER_H

#include "midi/glides.h"
#include "midi/selection.h"
#include "midi/zones.h"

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

/// What the last message of a pair leaves for an LSB that follows it.
typedef enum {
  PAIR_WHOLE,
  PAIR_FIRST_MSB,    ///< It passed as a first value, which the LSB completes
  PAIR_MSB_WITHHELD, ///< It became a goal
} PairState;

typedef struct {
  uint64_t keys[N_KEYS / 64]; ///< A bit for each key that is held
  uint64_t note_frame;        ///< When the last note started
  uint8_t pairs[LSB_OFFSET];  ///< A PairState for each
} Channel;

/// Starts as all zeros, but for `glides`, which has N_GLIDES.
typedef struct {
  Selection selection;
  Zones zones;
  Channel channels[N_CHANNELS];
  Glides glides;
} Filter;

/// Takes an event that comes at `glides.now`.
void
filter_read(Filter* filter, const LV2_Atom* event);

/// Ends all glides with no further message, and forgets all values and notes.
void
filter_forget(Filter* filter);

/// Returns the channels that are members of an MPE zone, or none if `mpe` is off.
static inline uint32_t
filter_members(const Filter* filter)
{
  return filter->selection.mpe ? zones_members(&filter->zones) : 0;
}

static inline uint32_t
glide_index(int channel, int index_in_channel)
{
  return (uint32_t)(channel * GLIDES_PER_CHANNEL + index_in_channel);
}

/// The part of filter_read() for a whole message of a continuous controller, bend or pressure.
void
filter_read_value(Filter* filter, const uint8_t* message, uint32_t size);

#endif
