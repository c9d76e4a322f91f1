// SPDX-License-Identifier: ISC

/* The smoothstep law in space: a brake and a smoothstep at the same time.

     position = start + coast · (1 − (1 − u/b)³) + leg · (3u² − 2u³)

   The brake spends the velocity that the flight began with, by phase b ≤ ½. The leg goes from
   where the brake stops to the goal. While that stop lies among the goals given so far, the
   position is a weighted mean of them, and so stays inside their hull. */

#ifndef DEZIP_FLIGHT_H
#define DEZIP_FLIGHT_H

#include "motion/segment.h"

typedef struct {
  DezipVec3 position;
  DezipVec3 velocity;
  double urgency; ///< At this velocity, the position is surely in the hull for 1 / urgency seconds
} FlightState;

typedef struct {
  DezipVec3 start;
  DezipVec3 coast;
  DezipVec3 leg;
  double brake_end; ///< b
  double room_used; ///< `coast` as a share of the way that was sure to be in the hull
} Flight;

/// Plans a flight of at least `seconds`, longer if it would pass `top_speed`. Returns its tempo.
double
dz_flight_plan(Flight* flight, FlightState state, DezipVec3 goal, double seconds, double top_speed);

FlightState
dz_flight_state(const Flight* flight, double u, double tempo);

#endif
