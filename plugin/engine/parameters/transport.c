// SPDX-License-Identifier: ISC

#include "engine/parameters/transport.h"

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

static void
update(double* known, double said)
{
  *known = isfinite(said) ? said : *known;
}

HostTransport
transport_new(double rate)
{
  return (HostTransport){rate, (double)NAN, (double)NAN, (double)NAN};
}

void
transport_read(HostTransport* transport, const Urids* urids, const LV2_Atom* position)
{
  update(&transport->speed, get(urids, position, urids->time_speed));
  update(&transport->beats_per_minute, get(urids, position, urids->time_beatsPerMinute));
  update(&transport->beats_per_bar, get(urids, position, urids->time_beatsPerBar));
}

// What is not known is NaN here, and so is all that depends on it, which then stays as it is.
void
transport_advance(const HostTransport* transport,
                  const Urids* urids,
                  LV2_Atom* position,
                  int64_t n_frames)
{
  const double frames = (double)n_frames * transport->speed;
  const double beats = frames / transport->rate * transport->beats_per_minute / 60.0;
  const double beats_per_bar = transport->beats_per_bar;
  const double bars = floor((get(urids, position, urids->time_barBeat) + beats) / beats_per_bar);

  add(urids, position, urids->time_frame, frames);
  add(urids, position, urids->time_beat, beats);
  add(urids, position, urids->time_bar, bars);
  add(urids, position, urids->time_barBeat, isfinite(bars) ? beats - bars * beats_per_bar : beats);
}
