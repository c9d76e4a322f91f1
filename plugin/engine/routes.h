// SPDX-License-Identifier: ISC

/* Points the plugin's ports at each slice's part of the host's buffers.

   Outside a sliced block the plugin is connected to the buffers themselves. All but
   routes_init() and routes_clear() is real-time safe. */

#ifndef DEZIP_ENGINE_ROUTES_H
#define DEZIP_ENGINE_ROUTES_H

#include "engine/events.h"
#include "engine/knobs.h"
#include "engine/port.h"

#include <lv2/core/lv2.h>

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  ROLE_METER,      ///< A control output: the last slice's value stands
  ROLE_KNOB,       ///< A control input that has a knob
  ROLE_SETTING,    ///< Any other control input but a trigger
  ROLE_TRIGGER,    ///< A block that starts with it on is not cut
  ROLE_SIGNAL,     ///< Audio or CV, in or out
  ROLE_EVENTS_IN,  ///< An atom sequence, split among the slices
  ROLE_EVENTS_OUT, ///< An atom sequence, joined from the slices
} Role;

typedef struct {
  void* data; ///< The host's buffer, or NULL
  uint32_t index;
  Role role;
  ControlPort* watcher; ///< What else reads the host's float, or NULL
  union {
    Knob* knob;
    struct {
      float held; ///< What a setting or trigger reads after the first slice
      float off;  ///< A trigger's value at rest
    };
    Splitter splitter;
    Joiner joiner;
  };
} Route;

/// Starts as all zeros, but for the first two.
typedef struct {
  const LV2_Descriptor* descriptor;
  LV2_Handle handle;
  Route* ports; ///< By index
  uint32_t n_ports;
  Route** signals; ///< Those that are connected in this block
  uint32_t n_signals;
  Route** sequences; ///< Likewise
  uint32_t n_sequences;
  bool can_cut;    ///< One more cut would neither lose an event nor fire a trigger again
  bool is_holding; ///< Settings and triggers are connected to their `held`
} Routes;

/// The bytes that a slice's sequence needs.
typedef struct {
  uint32_t host_size; ///< Of the host's atom buffers, or 0 if it does not say
  uint32_t reserve;   ///< For the engine's own events
} SequenceSizes;

/// Makes routes for the real ports, none of them a knob's. Fails only if memory runs out.
bool
routes_init(Routes* routes, const Port* ports, uint32_t n_ports, SequenceSizes sizes);

void
routes_clear(Routes* routes);

static inline void
routes_connect(const Routes* routes, const Route* route, void* data)
{
  routes->descriptor->connect_port(routes->handle, route->index, data);
}

/// Starts a block that may be sliced.
void
routes_begin(Routes* routes);

static inline void
routes_open_signals(const Routes* routes, uint32_t offset)
{
  for (uint32_t i = 0; i < routes->n_signals; ++i) {
    routes_connect(routes, routes->signals[i], (float*)routes->signals[i]->data + offset);
  }
}

/** Connects a slice's events, on all ports but `except`, which may be NULL.

    A slice that is the whole block reads the host's own sequences, which may then have any size. */
void
routes_open_sequences(Routes* routes, FrameSpan span, const Route* except);

void
routes_close_sequences(Routes* routes);

/// Follows the first of several slices: the host's floats may now hold outputs.
void
routes_hold_settings(Routes* routes);

/// Follows the last slice, and connects the host's buffers again.
void
routes_end(Routes* routes);

/// Lets the plugin add to its atom output after a sliced block, as many do when work is done.
void
routes_resume(Routes* routes);

/// Follows routes_resume().
void
routes_suspend(Routes* routes);

#endif
