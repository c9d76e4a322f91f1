// SPDX-License-Identifier: ISC

#include "midi/filter/zones.h"

#include "midi/output/address.h"

enum {
  LAST_CHANNEL = N_CHANNELS - 1,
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

uint32_t
zones_configure(Zones* zones, int master, uint8_t n_members)
{
  if ((master != 0 && master != LAST_CHANNEL) || n_members >= N_CHANNELS) {
    return 0;
  }

  const bool is_upper = master == LAST_CHANNEL;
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
