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
  Route** streams; ///< The signals and sequences that are connected in this block
  uint32_t n_streams;
  bool may_cut;    ///< No input stands in the way in this block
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

/// Whether the rest of the block can be cut once more without losing an event or firing a trigger.
bool
routes_can_cut(const Routes* routes);

/// Connects a slice's frames, on all ports but `except`, which may be NULL.
void
routes_open_slice(Routes* routes, FrameSpan span, const Route* except);

void
routes_close_slice(Routes* routes, bool is_last);

/// Lets the plugin add to its atom output after a sliced block, as many do when work is done.
void
routes_resume(Routes* routes);

/// Follows routes_resume().
void
routes_suspend(Routes* routes);

#endif
