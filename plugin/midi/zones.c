// SPDX-License-Identifier: ISC

#include "midi/zones.h"

#include "midi/address.h"

#include <lv2/midi/midi.h>

enum {
  LAST_CHANNEL = N_CHANNELS - 1,
  RPN_CONFIGURATION = 6,
};

uint32_t
zones_members_of(const Zones* zones, int channel)
{
  if (channel == 0) {
    return (2U << (zones->is_configured ? zones->n_members[0] : LAST_CHANNEL)) - 2U;
  }
  const uint32_t n = channel == LAST_CHANNEL ? zones->n_members[1] : 0;
  return ((1U << n) - 1U) << (LAST_CHANNEL - n);
}

uint32_t
zones_members(const Zones* zones)
{
  return zones_members_of(zones, 0) | zones_members_of(zones, LAST_CHANNEL);
}

/// Returns the channels of a zone with its master, or none if the zone is off.
static uint32_t
channels_of(const Zones* zones, bool is_upper)
{
  const int master = is_upper ? LAST_CHANNEL : 0;
  const uint32_t members = zones_members_of(zones, master);
  return members ? members | 1U << master : 0;
}

static uint32_t
configure(Zones* zones, bool is_upper, uint8_t n_members)
{
  const Zones old = *zones;

  // The newer zone takes what it needs. The other keeps the rest, less a channel for its master.
  const int n_free = n_members < N_CHANNELS - 2 ? N_CHANNELS - 2 - n_members : 0;
  if (n_members && zones->n_members[!is_upper] > n_free) {
    zones->n_members[!is_upper] = (uint8_t)n_free;
  }
  zones->n_members[is_upper] = n_members;
  zones->is_configured = true;

  // The specification resets the channels that change; some receivers reset the whole zone.
  return channels_of(&old, is_upper) | channels_of(zones, is_upper) |
         (channels_of(&old, !is_upper) ^ channels_of(zones, !is_upper));
}

uint32_t
zones_read(Zones* zones, const uint8_t* message)
{
  const int channel = message[0] % N_CHANNELS;
  if (channel != 0 && channel != LAST_CHANNEL) {
    return 0;
  }

  const bool is_upper = channel == LAST_CHANNEL;
  ParameterChoice* const choice = &zones->choices[is_upper];
  switch (message[1]) {
  case LV2_MIDI_CTL_RPN_MSB:
    *choice = (ParameterChoice){true, message[2] == 0, choice->has_lsb};
    break;
  case LV2_MIDI_CTL_RPN_LSB:
    *choice = (ParameterChoice){true, choice->has_msb, message[2] == RPN_CONFIGURATION};
    break;
  case LV2_MIDI_CTL_NRPN_MSB:
  case LV2_MIDI_CTL_NRPN_LSB:
    choice->is_registered = false;
    break;
  case LV2_MIDI_CTL_RESET_CONTROLLERS:
    *choice = (ParameterChoice){false, false, false};
    break;
  case LV2_MIDI_CTL_MSB_DATA_ENTRY:
    if (choice->is_registered && choice->has_msb && choice->has_lsb && message[2] < N_CHANNELS) {
      return configure(zones, is_upper, message[2]);
    }
    break;
  default:
    break;
  }
  return 0;
}
