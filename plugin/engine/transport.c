// SPDX-License-Identifier: ISC

#include "engine/transport.h"

#include <math.h>

static double
get(const Urids* urids, const LV2_Atom* position, LV2_URID key)
{
  return atom_number(urids, atom_get(position, key));
}

static void
add(const Urids* urids, LV2_Atom* position, LV2_URID key, double amount)
{
  atom_set_number(urids, atom_get(position, key), get(urids, position, key) + amount);
}

// What the host left out is NaN here, and so is all that depends on it, which then stays as it is.
void
transport_advance(const Urids* urids, LV2_Atom* position, int64_t n_frames, double rate)
{
  const double frames = (double)n_frames * get(urids, position, urids->time_speed);
  const double beats = frames / rate * get(urids, position, urids->time_beatsPerMinute) / 60.0;
  const double beats_per_bar = get(urids, position, urids->time_beatsPerBar);
  const double bars = floor((get(urids, position, urids->time_barBeat) + beats) / beats_per_bar);

  add(urids, position, urids->time_frame, frames);
  add(urids, position, urids->time_beat, beats);
  add(urids, position, urids->time_bar, bars);
  add(urids, position, urids->time_barBeat, isfinite(bars) ? beats - bars * beats_per_bar : beats);
}
