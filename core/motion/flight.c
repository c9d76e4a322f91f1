// SPDX-License-Identifier: ISC

#include "motion/flight.h"

#include "shapes.h"
#include "vec3.h"

/* With b ≤ ½ the speed is at most |v|(1 − 2u)² + V · 4u(1 − u) if the leg alone peaks at V. For
   |v| ≤ V that sums to V. So the time t must make the leg, |d − vt/6|, no longer than 2Vt/3. */
static double
time_at_top_speed(DezipVec3 way, DezipVec3 velocity, double top_speed)
{
  const DezipVec3 share = vec3_times(velocity, 1.0 / top_speed);
  const double a = 4.0 / 9.0 - vec3_dot(share, share) / 36.0;
  const double b = vec3_dot(way, share) / 3.0;
  return (sqrt(b * b + 4.0 * a * vec3_dot(way, way)) - b) / (2.0 * a * top_speed);
}

double
dz_flight_plan(Flight* flight, FlightState state, DezipVec3 goal, double seconds, double top_speed)
{
  const double speed = vec3_length(state.velocity);
  const DezipVec3 velocity =
    vec3_times(state.velocity, speed > top_speed ? top_speed / speed : 1.0);
  const DezipVec3 way = vec3_minus(goal, state.position);

  seconds = greater(seconds, time_at_top_speed(way, velocity, top_speed));

  // A brake over t covers vt/3. It leaves half the room, or the next plan might have none to turn
  // in.
  const double brake_seconds = state.urgency * seconds > 3.0 ? 1.5 / state.urgency : 0.5 * seconds;
  flight->start = state.position;
  flight->coast = vec3_times(velocity, brake_seconds / 3.0);
  flight->leg = vec3_minus(way, flight->coast);
  flight->room_used = state.urgency * brake_seconds / 3.0;

  seconds = greater(seconds, 1.5 * vec3_length(flight->leg) / top_speed);
  flight->brake_end = brake_seconds / seconds;
  return 1.0 / seconds;
}

FlightState
dz_flight_state(const Flight* flight, double u, double tempo)
{
  const double rest = greater(1.0 - u / flight->brake_end, 0.0);
  const double brake_left = rest * rest * rest;
  const double brake_rate = 3.0 * rest * rest * tempo / flight->brake_end;
  const double leg_left = shape_smoothstep(1.0 - u);
  const double leg_rate = shape_smoothstep_slope(u) * tempo;

  // The way ahead leaves the hull no sooner than the start's weight in the mean would reach 0.
  const double used = flight->room_used;
  const double weight = used * brake_left + (1.0 - used) * leg_left;
  const double weight_rate = used * brake_rate + (1.0 - used) * leg_rate;

  const DezipVec3 moved =
    vec3_plus_times(vec3_times(flight->coast, 1.0 - brake_left), flight->leg, shape_smoothstep(u));
  return (FlightState){
    .position = vec3_plus_times(flight->start, moved, 1.0),
    .velocity = vec3_plus_times(vec3_times(flight->coast, brake_rate), flight->leg, leg_rate),
    .urgency = weight_rate / weight};
}
