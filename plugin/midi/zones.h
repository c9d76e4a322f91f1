// SPDX-License-Identifier: ISC

/* The zones of MIDI Polyphonic Expression (MPE).

   The lower zone's master is channel 1, and its members count up from 2. The upper zone's master
   is channel 16, and its members count down from 15. A set of channels has bit 0 for channel 1. */

#ifndef DEZIP_MIDI_ZONES_H
#define DEZIP_MIDI_ZONES_H

#include <stdbool.h>
#include <stdint.h>

/// How far a master channel has chosen registered parameter 6, which configures its zone.
typedef struct {
  bool is_registered, has_msb, has_lsb;
} ParameterChoice;

/// All zeros is the state before any configuration: one lower zone with 15 members.
typedef struct {
  bool is_configured;
  uint8_t n_members[2]; ///< Of the lower zone and of the upper; 0 if it is off
  ParameterChoice choices[2];
} Zones;

/// Returns the member channels of both zones.
uint32_t
zones_members(const Zones* zones);

/// Returns the members of the zone whose master is `channel`, from 0; or none.
uint32_t
zones_members_of(const Zones* zones, int channel);

/** Follows a control change, and returns the channels that a receiver may reset because of it.

    Only an MPE Configuration Message gives any. */
uint32_t
zones_read(Zones* zones, const uint8_t* message);

#endif
