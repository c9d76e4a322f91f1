// SPDX-License-Identifier: ISC

// Reads control inputs, which a host may leave unconnected or fill with NaN. All is real-time safe.

#ifndef DEZIP_COMMON_CONTROL_PORT_H
#define DEZIP_COMMON_CONTROL_PORT_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/// It must not move once it is set up, since it may point into itself.
typedef struct {
  const float* data; ///< Never NULL: an unconnected port points at `seen`
  float seen;        ///< What the port held when last read
  float value;       ///< The last finite value, or the default
} ControlPort;

/// Compared by their bits, 0 and −0 differ, and a port that stays at NaN does not seem to change.
static inline uint32_t
bits_of(const float* value)
{
  uint32_t bits = 0;
  memcpy(&bits, value, sizeof(bits));
  return bits;
}

/// Converts a value for an output port, where an overshoot must not become infinite.
static inline float
saturate(double value)
{
  const double largest = (double)FLT_MAX;
  return (float)(value > largest ? largest : value < -largest ? -largest : value);
}

/// Sets up `n` unconnected ports.
static inline void
control_ports_init(ControlPort* ports, uint32_t n, const float* defaults)
{
  for (uint32_t i = 0; i < n; ++i) {
    ports[i] = (ControlPort){&ports[i].seen, defaults[i], defaults[i]};
  }
}

/// With NULL, the last value stands.
static inline void
control_port_connect(ControlPort* port, const void* data)
{
  port->data = data ? (const float*)data : &port->seen;
}

/// Makes the value NaN until the port is next read and is finite.
static inline void
control_port_forget(ControlPort* port)
{
  port->seen = port->value = NAN;
}

/// Reads a port, and returns true if its value changed.
static inline bool
control_port_read(ControlPort* port)
{
  port->seen = *port->data;
  const bool is_new = bits_of(&port->seen) != bits_of(&port->value) && isfinite(port->seen);
  port->value = is_new ? port->seen : port->value;
  return is_new;
}

/// Whether any of `n` ports needs reading. Most blocks change none, so this has no branch.
static inline bool
control_ports_differ(const ControlPort* ports, uint32_t n)
{
  uint32_t difference = 0;
#pragma GCC unroll 9
  for (uint32_t i = 0; i < n; ++i) {
    difference |= bits_of(ports[i].data) ^ bits_of(&ports[i].seen);
  }
  return difference;
}

/// Reads `n` ports, and returns true if any value changed.
static inline bool
control_ports_poll(ControlPort* ports, uint32_t n)
{
  bool changed = false;
  if (control_ports_differ(ports, n)) {
    for (uint32_t i = 0; i < n; ++i) {
      changed |= control_port_read(&ports[i]);
    }
  }
  return changed;
}

static inline bool
control_port_is_on(const ControlPort* port)
{
  return port->value > 0.0F;
}

/// Returns the nearest whole number from `first` to `last`, which are not negative.
static inline int
control_port_choice(const ControlPort* port, int first, int last)
{
  const float value = port->value;
  return value <= (float)first ? first : value >= (float)last ? last : (int)(value + 0.5F);
}

#endif
