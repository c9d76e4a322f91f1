// SPDX-License-Identifier: ISC

/* Watches the switches that click, and fades the audio outputs over each flip.

   All but switches_init() and switches_clear() is real-time safe. */

#ifndef DEZIP_ENGINE_SWITCHES_H
#define DEZIP_ENGINE_SWITCHES_H

#include "common/control_port.h"
#include "engine/declick/declick.h"
#include "engine/plan.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  SWITCHES_MAX_WAITING = 32, ///< Flips within the plugin's latency; further ones keep their click
};

/// Frames count from the plugin's activation.
typedef struct {
  uint64_t start, end;
} RunSpan;

typedef struct {
  uint64_t frame;
  uint32_t n_hold;
} Fade;

/// Starts as all zeros.
typedef struct {
  ControlPort* ports;
  ControlPlan* plans; ///< Of those ports
  uint32_t n_ports;
  Declicker* declickers; ///< For each audio output; NULL if no switch clicks
  uint32_t n_outputs;
  ControlPort latency;
  double rate;
  bool is_enabled;
  uint64_t first_frame;               ///< A flip on it has no sound before it to fade from
  Fade waiting[SWITCHES_MAX_WAITING]; ///< In order of time
  uint32_t n_waiting;
} Switches;

/// Makes room for `n_switches`, ports or parameters. Fails only if memory runs out.
bool
switches_init(Switches* switches, uint32_t n_switches, uint32_t n_outputs, double rate);

void
switches_clear(Switches* switches);

/// Returns the port to connect.
ControlPort*
switches_add_port(Switches* switches, const ControlPlan* plan);

/// Forgets the sound so far, and takes the ports as they are on `frame`.
void
switches_reset(Switches* switches, uint64_t frame);

/// Notes that a switch with this plan flips on `frame`, in a block that has not been faded yet.
void
switches_flip(Switches* switches, const ControlPlan* plan, uint64_t frame);

/// Notes the flips of ports, before a run that starts on `frame`.
void
switches_poll(Switches* switches, uint64_t frame);

/// Fades a block of one of the outputs in place.
void
switches_fade(Switches* switches, uint32_t output, float* samples, RunSpan block);

/// Follows the last output's switches_fade().
void
switches_end_block(Switches* switches, RunSpan block);

#endif
