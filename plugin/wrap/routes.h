// SPDX-License-Identifier: ISC

/* Points the original's ports at each slice's part of the host's buffers.

   Outside a sliced block the original is connected to the buffers themselves. All but
   routes_init() and routes_clear() is real-time safe. */

#ifndef DEZIP_WRAP_ROUTES_H
#define DEZIP_WRAP_ROUTES_H

#include "engine/events.h"
#include "model/record.h"
#include "wrap/original.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  ROLE_METER,      ///< A control output: the last slice's value stands
  ROLE_KNOB,       ///< A smoothed control input
  ROLE_SWITCH,     ///< Any other control input but a trigger
  ROLE_TRIGGER,    ///< A block in which it is on is not cut
  ROLE_SIGNAL,     ///< Audio or CV, in or out
  ROLE_EVENTS_IN,  ///< An atom sequence, split among the slices
  ROLE_EVENTS_OUT, ///< An atom sequence, joined from the slices
} Role;

typedef struct {
  void* data; ///< The host's buffer, or NULL
  uint32_t index;
  Role role;
  union {
    uint32_t knob; ///< Which of the knobs it is
    float held;    ///< What a switch reads after the first slice, or a trigger's value when off
    Splitter splitter;
    Joiner joiner;
  };
} Route;

/// Starts as all zeros.
typedef struct {
  const Original* original;
  Route* ports; ///< By index
  uint32_t n_ports;
  Route** streams; ///< The signals and sequences that are connected in this block
  uint32_t n_streams;
  bool may_cut;    ///< No input stands in the way in this block
  bool is_holding; ///< Switches and triggers are connected to their `held`
} Routes;

/// `sequence_size` is the host's for atom buffers, or 0. Fails only if memory runs out.
bool
routes_init(Routes* routes,
            const Original* original,
            const Plugin* plugin,
            const TwinRecord* record,
            uint32_t sequence_size);

void
routes_clear(Routes* routes);

/// Starts a block that may be sliced.
void
routes_begin(Routes* routes);

/// Whether the rest of the block can be cut once more without losing an event or firing a trigger.
bool
routes_can_cut(const Routes* routes);

/// Connects the frames from `start` on. The last slice also gets any events that are late.
void
routes_open_slice(Routes* routes, uint32_t start, uint32_t n_frames, bool is_last);

void
routes_close_slice(Routes* routes);

/// Ends a block that was sliced.
void
routes_end(Routes* routes);

/// Lets the original add to its atom output after a sliced block, as many do when work is done.
void
routes_resume(Routes* routes);

/// Follows routes_resume().
void
routes_suspend(Routes* routes);

#endif
