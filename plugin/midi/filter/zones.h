// SPDX-License-Identifier: ISC

/* The zones of MIDI Polyphonic Expression (MPE).

   The lower zone's master is channel 1, and its members count up from 2. The upper zone's master
   is channel 16, and its members count down from 15. */

#ifndef DEZIP_MIDI_FILTER_ZONES_H
#define DEZIP_MIDI_FILTER_ZONES_H

#include <stdbool.h>
#include <stdint.h>

/// All zeros is the state before any configuration: one lower zone with 15 members.
typedef struct {
  bool is_configured;
  uint8_t n_members[2]; ///< Of the lower zone and of the upper; 0 if it is off
} Zones;

/// Returns the member channels of both zones.
uint32_t
zones_members(const Zones* zones);

/// Returns the members of the zone whose master is `channel`, from 0; or none.
uint32_t
zones_members_of(const Zones* zones, int channel);

/// Follows an MPE Configuration Message, and returns the channels that a receiver may reset for it.
uint32_t
zones_configure(Zones* zones, int master, uint8_t n_members);

#endif
