// SPDX-License-Identifier: ISC

#include "engine/routes.h"

#include <lv2/atom/util.h>

#include <stdlib.h>

enum {
  LEAST_SEQUENCE_SIZE = 32768, ///< Bytes; what common hosts give a port that asks for nothing
};

static bool
init_splitter(Splitter* splitter, uint32_t port_size, SequenceSizes sizes)
{
  const uint32_t asked = port_size > sizes.host_size ? port_size : sizes.host_size;
  splitter->reserve = sizes.reserve;
  splitter->capacity =
    lv2_atom_pad_size(asked > LEAST_SEQUENCE_SIZE ? asked : LEAST_SEQUENCE_SIZE) +
    (uint32_t)sizeof(LV2_Atom_Sequence_Body) + sizes.reserve;
  splitter->part = calloc(sizeof(LV2_Atom) + splitter->capacity, 1);
  return splitter->part;
}

static Role
role_of(const Port* port)
{
  if (port->type == PORT_ATOM) {
    return port->is_input ? ROLE_EVENTS_IN : ROLE_EVENTS_OUT;
  }
  if (!port_is_control_input(port)) {
    return port->type == PORT_CONTROL ? ROLE_METER : ROLE_SIGNAL;
  }
  return port->flags & PORT_TRIGGER ? ROLE_TRIGGER : ROLE_SETTING;
}

bool
routes_init(Routes* routes, const Port* ports, uint32_t n_ports, SequenceSizes sizes)
{
  routes->ports = calloc(n_ports + 1U, sizeof(Route));
  routes->signals = calloc(n_ports + 1U, sizeof(Route*));
  routes->sequences = calloc(n_ports + 1U, sizeof(Route*));

  bool ok = routes->ports && routes->signals && routes->sequences;
  for (const Port* port = ports; ok && port < ports + n_ports; ++port) {
    Route* const route = &routes->ports[routes->n_ports++];
    route->index = port->index;
    route->role = role_of(port);
    if (route->role == ROLE_TRIGGER) {
      route->off = port_range(port, 1.0).initial;
    } else if (route->role == ROLE_EVENTS_IN) {
      ok = init_splitter(&route->splitter, port->minimum_size, sizes);
    }
  }
  return ok;
}

void
routes_clear(Routes* routes)
{
  for (uint32_t i = 0; i < routes->n_ports; ++i) {
    if (routes->ports[i].role == ROLE_EVENTS_IN) {
      free(routes->ports[i].splitter.part);
    }
  }
  free(routes->sequences);
  free(routes->signals);
  free(routes->ports);
}

static bool
is_stream(const Route* route)
{
  return route->data && (route->role == ROLE_SIGNAL || route->role == ROLE_EVENTS_IN ||
                         route->role == ROLE_EVENTS_OUT);
}

static bool
is_held(const Route* route)
{
  return route->data && (route->role == ROLE_SETTING || route->role == ROLE_TRIGGER);
}

void
routes_begin(Routes* routes)
{
  routes->n_signals = routes->n_sequences = 0;
  routes->can_cut = true;
  routes->is_holding = false;

  Route* const end = routes->ports + routes->n_ports;
  for (Route* route = routes->ports; route < end; ++route) {
    switch (route->data ? route->role : ROLE_METER) {
    case ROLE_METER:
    case ROLE_KNOB:
      break;
    case ROLE_SETTING:
    case ROLE_TRIGGER:
      // The host may use the same float for an output, which the first slice would overwrite.
      route->held = *(const float*)route->data;

      /* Some plugins fire in each run that finds a trigger on, and others when it comes on, while a
         host may hold it on for many blocks. Only one run for each block is right for both. */
      routes->can_cut &= route->role == ROLE_SETTING || route->held == route->off;
      break;
    case ROLE_SIGNAL:
      routes->signals[routes->n_signals++] = route;
      break;
    case ROLE_EVENTS_IN:
      routes->sequences[routes->n_sequences++] = route;
      routes->can_cut &= splitter_begin(&route->splitter, route->data);
      break;
    case ROLE_EVENTS_OUT:
      routes->sequences[routes->n_sequences++] = route;
      joiner_begin(&route->joiner, route->data);
      break;
    }
  }
}

void
routes_open_sequences(Routes* routes, FrameSpan span, const Route* except)
{
  for (uint32_t i = 0; i < routes->n_sequences; ++i) {
    Route* const route = routes->sequences[i];
    if (route->role == ROLE_EVENTS_OUT) {
      routes_connect(routes, route, joiner_open(&route->joiner, span));
    } else if (route != except && (span.first || span.last != INT64_MAX)) {
      routes_connect(routes, route, splitter_take(&route->splitter, span));
    }
  }
}

void
routes_close_sequences(Routes* routes)
{
  for (uint32_t i = 0; i < routes->n_sequences; ++i) {
    Route* const route = routes->sequences[i];
    if (route->role == ROLE_EVENTS_OUT) {
      joiner_close(&route->joiner);
      routes->can_cut &= joiner_has_room(&route->joiner);
    }
  }
}

void
routes_hold_settings(Routes* routes)
{
  Route* const end = routes->ports + routes->n_ports;
  routes->is_holding = true;
  for (Route* route = routes->ports; route < end; ++route) {
    if (is_held(route)) {
      routes_connect(routes, route, &route->held);
    }
  }
}

void
routes_end(Routes* routes)
{
  const Route* const end = routes->ports + routes->n_ports;
  for (const Route* route = routes->ports; route < end; ++route) {
    if (is_stream(route) || (routes->is_holding && is_held(route))) {
      routes_connect(routes, route, route->data);
    }
  }
}

/// Whether it is an atom output that holds the last block's slices.
static bool
is_joined(const Route* route)
{
  return route->role == ROLE_EVENTS_OUT && route->data == route->joiner.whole;
}

void
routes_resume(Routes* routes)
{
  for (uint32_t i = 0; i < routes->n_sequences; ++i) {
    Route* const route = routes->sequences[i];
    if (is_joined(route)) {
      routes_connect(routes, route, joiner_reopen(&route->joiner));
    }
  }
}

void
routes_suspend(Routes* routes)
{
  for (uint32_t i = 0; i < routes->n_sequences; ++i) {
    Route* const route = routes->sequences[i];
    if (is_joined(route)) {
      joiner_close(&route->joiner);
      routes_connect(routes, route, route->data);
    }
  }
}
