// SPDX-License-Identifier: ISC

#include "wrap/routes.h"

#include <lv2/atom/util.h>

#include <stdlib.h>

enum {
  LEAST_SEQUENCE_SIZE = 32768, ///< Bytes; what common hosts give a port that asks for nothing
};

static bool
init_splitter(Splitter* splitter, uint32_t port_size, uint32_t host_size)
{
  const uint32_t asked = port_size > host_size ? port_size : host_size;
  splitter->capacity =
    lv2_atom_pad_size(asked > LEAST_SEQUENCE_SIZE ? asked : LEAST_SEQUENCE_SIZE) +
    (uint32_t)sizeof(LV2_Atom_Sequence_Body);
  splitter->part = calloc(sizeof(LV2_Atom) + splitter->capacity, 1);
  return splitter->part;
}

static Role
role_of(const Port* port, Handling handling)
{
  if (port->type == PORT_ATOM) {
    return port->is_input ? ROLE_EVENTS_IN : ROLE_EVENTS_OUT;
  }
  if (!port_is_control_input(port)) {
    return port->type == PORT_CONTROL ? ROLE_METER : ROLE_SIGNAL;
  }
  if (handling == HANDLING_SMOOTHED) {
    return ROLE_KNOB;
  }
  return port->flags & PORT_TRIGGER ? ROLE_TRIGGER : ROLE_SWITCH;
}

bool
routes_init(Routes* routes,
            const Original* original,
            const Plugin* plugin,
            const TwinRecord* record,
            uint32_t sequence_size)
{
  routes->original = original;
  routes->ports = calloc(plugin->n_ports + 1U, sizeof(Route));
  routes->streams = calloc(plugin->n_ports + 1U, sizeof(Route*));

  bool ok = routes->ports && routes->streams;
  uint32_t n_knobs = 0;
  for (uint32_t i = 0; ok && i < plugin->n_ports; ++i) {
    const Port* const port = &plugin->ports[i];
    Route* const route = &routes->ports[routes->n_ports++];
    route->index = i;
    route->role = role_of(port, record->ports[i].handling);
    if (route->role == ROLE_KNOB) {
      route->knob = n_knobs++;
    } else if (route->role == ROLE_TRIGGER) {
      route->held = port_range(port, 1.0).initial;
    } else if (route->role == ROLE_EVENTS_IN) {
      ok = init_splitter(&route->splitter, port->minimum_size, sequence_size);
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
  free(routes->streams);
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
  return route->data && (route->role == ROLE_SWITCH || route->role == ROLE_TRIGGER);
}

void
routes_begin(Routes* routes)
{
  routes->n_streams = 0;
  routes->may_cut = true;
  routes->is_holding = false;

  for (Route* route = routes->ports; route < routes->ports + routes->n_ports; ++route) {
    if (is_stream(route)) {
      routes->streams[routes->n_streams++] = route;
    }

    if (route->data && route->role == ROLE_SWITCH) {
      // The host may use the same float for an output, which the first slice would overwrite.
      route->held = *(const float*)route->data;
    } else if (route->data && route->role == ROLE_TRIGGER) {
      /* Some plugins fire in each run that finds it on, and others when it comes on, while a host
         may hold it on for many blocks. Only one run for each block is right for both. */
      routes->may_cut &= *(const float*)route->data == route->held;
    } else if (route->data && route->role == ROLE_EVENTS_IN) {
      routes->may_cut &= splitter_begin(&route->splitter, route->data);
    } else if (route->data && route->role == ROLE_EVENTS_OUT) {
      joiner_begin(&route->joiner, route->data);
    }
  }
}

bool
routes_can_cut(const Routes* routes)
{
  bool can = routes->may_cut;
  for (uint32_t i = 0; i < routes->n_streams; ++i) {
    const Route* const route = routes->streams[i];
    can = can && (route->role != ROLE_EVENTS_OUT || joiner_has_room(&route->joiner));
  }
  return can;
}

void
routes_open_slice(Routes* routes, uint32_t start, uint32_t n_frames, bool is_last)
{
  const FrameSpan span = {start, is_last ? INT64_MAX : (int64_t)start + n_frames - 1};

  for (uint32_t i = 0; i < routes->n_streams; ++i) {
    Route* const route = routes->streams[i];
    void* data = NULL;
    if (route->role == ROLE_SIGNAL) {
      data = (float*)route->data + start;
    } else if (route->role == ROLE_EVENTS_IN) {
      data = splitter_take(&route->splitter, span);
    } else {
      data = joiner_open(&route->joiner, span);
    }
    original_connect(routes->original, route->index, data);
  }
}

void
routes_close_slice(Routes* routes)
{
  for (uint32_t i = 0; i < routes->n_streams; ++i) {
    if (routes->streams[i]->role == ROLE_EVENTS_OUT) {
      joiner_close(&routes->streams[i]->joiner);
    }
  }

  if (!routes->is_holding) {
    routes->is_holding = true;
    for (Route* route = routes->ports; route < routes->ports + routes->n_ports; ++route) {
      if (is_held(route)) {
        original_connect(routes->original, route->index, &route->held);
      }
    }
  }
}

void
routes_end(Routes* routes)
{
  for (const Route* route = routes->ports; route < routes->ports + routes->n_ports; ++route) {
    if (is_stream(route) || is_held(route)) {
      original_connect(routes->original, route->index, route->data);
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
  for (uint32_t i = 0; i < routes->n_streams; ++i) {
    Route* const route = routes->streams[i];
    if (is_joined(route)) {
      original_connect(routes->original, route->index, joiner_reopen(&route->joiner));
    }
  }
}

void
routes_suspend(Routes* routes)
{
  for (uint32_t i = 0; i < routes->n_streams; ++i) {
    Route* const route = routes->streams[i];
    if (is_joined(route)) {
      joiner_close(&route->joiner);
      original_connect(routes->original, route->index, route->data);
    }
  }
}
