// SPDX-License-Identifier: ISC

// The control ports that the plugins share, and the settings that they stand for.

#ifndef DEZIP_COMMON_CONTROLS_H
#define DEZIP_COMMON_CONTROLS_H

#include "common/control_port.h"
#include "dezip.h"

#include <stdbool.h>
#include <stdint.h>

/// Every plugin starts with these ports, up to one of the three counts, and then adds its own.
typedef enum {
  CONTROL_MODE,
  CONTROL_TIME,
  CONTROL_RANGE,
  CONTROL_ENABLED,
  CONTROL_SPLIT,
  CONTROL_FALL_TIME,
  CONTROL_MINIMUM,
  CONTROL_MAXIMUM,
  CONTROL_SCALE,
} Control;

enum {
  N_BASIC_CONTROLS = CONTROL_ENABLED + 1,
  N_SPLIT_CONTROLS = CONTROL_FALL_TIME + 1,
  N_CONTROLS = CONTROL_SCALE + 1,
};

typedef struct {
  ControlPort ports[N_CONTROLS];
  bool enabled;
  DezipSettings settings; ///< From the last good value of each port
  double rate;
} Controls;

/// Whether a plugin can work at the sample rate that a host gave.
bool
controls_accept_rate(double rate);

/// Sets the defaults and leaves all ports unconnected. `controls` must not move afterwards.
void
controls_init(Controls* controls, double rate);

/// Whether a move in this mode can pass its start or its goal.
static inline bool
mode_may_overshoot(DezipMode mode)
{
  return mode == DEZIP_BOW || mode == DEZIP_ELASTIC || mode == DEZIP_BOUNCE;
}

/// Gives a control another default. Call this before any port is connected.
void
controls_set_default(Controls* controls, Control control, float value);

/// Connects a port below N_CONTROLS. With NULL, its last value stands. Real-time safe.
void
controls_connect(Controls* controls, uint32_t port, const void* data);

/// Works out `settings` and `enabled` from the ports' values. Real-time safe.
void
controls_update(Controls* controls);

/// Reads the ports, and returns true if any value changed. Real-time safe.
static inline bool
controls_poll(Controls* controls)
{
  const bool changed = control_ports_poll(controls->ports, N_CONTROLS);
  if (changed) {
    controls_update(controls);
  }
  return changed;
}

#endif
