// SPDX-License-Identifier: ISC

// What a plugin's description says of a port or a parameter.

#ifndef DEZIP_ENGINE_PORT_H
#define DEZIP_ENGINE_PORT_H

#include "dezip.h"

#include <lv2/core/lv2.h>
#include <lv2/parameters/parameters.h>

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum {
  PORT_CONTROL,
  PORT_AUDIO,
  PORT_CV,
  PORT_ATOM,
  PORT_UNKNOWN,
} PortType;

typedef enum {
  PORT_OPTIONAL = 1 << 0,
  PORT_TOGGLED = 1 << 1,
  PORT_INTEGER = 1 << 2,
  PORT_ENUMERATION = 1 << 3,
  PORT_TRIGGER = 1 << 4,
  PORT_LOGARITHMIC = 1 << 5,
  PORT_EXPENSIVE = 1 << 6,
  PORT_CAUSES_ARTIFACTS = 1 << 7,
  PORT_SAMPLE_RATE = 1 << 8, ///< Its limits are multiples of the sample rate
  PORT_SIDE_CHAIN = 1 << 9,
  PORT_HOST_DRIVEN = 1 << 10, ///< Its lv2:designation has the host set it, as with the tempo
  PORT_LATENCY = 1 << 11,
  PORT_FREE_WHEELING = 1 << 12,
  PORT_MAIN_CONTROL = 1 << 13, ///< The atom port that is designated lv2:control
  PORT_MIDI = 1 << 14,         ///< It supports MIDI events
  PORT_POSITION = 1 << 15,     ///< It supports time:Position
  PORT_PATCH = 1 << 16,        ///< It supports patch:Message
} PortFlag;

/** A port, or a writable numeric lv2:Parameter, which counts as a control input.

    Parameters follow the real ports in a plugin's array, and have indices of their own there. */
typedef struct {
  const struct LilvPortImpl* lilv; ///< NULL for a parameter
  uint32_t index;
  PortType type;
  bool is_input;
  unsigned flags;        ///< Of PortFlag
  const char* symbol;    ///< For a parameter, the last part of its URI
  char* property;        ///< A parameter's URI, or NULL for a real port
  const char* atom_type; ///< The URI of a parameter's type
  char* name;
  char* unit;        ///< What follows '#' in a standard unit's URI ("db"), or ""
  char* unit_symbol; ///< The units:symbol of its unit, where the world has that, or ""
  char* designation; ///< A URI, or ""
  float minimum, maximum, initial; ///< As declared; NaN where not
  uint32_t minimum_size;           ///< Bytes of buffer that it asks for, or 0
} Port;

/// A port's numbers at one sample rate. A limit that is not declared is infinite.
typedef struct {
  float minimum, maximum, initial;
} PortRange;

static inline bool
port_is_control_input(const Port* port)
{
  return port->type == PORT_CONTROL && port->is_input;
}

/// Whether it is a control input that is no toggle, integer, enumeration or trigger.
static inline bool
port_is_continuous(const Port* port)
{
  return port_is_control_input(port) &&
         !(port->flags & (PORT_TOGGLED | PORT_INTEGER | PORT_ENUMERATION | PORT_TRIGGER));
}

/// Returns why a port never glides, in words to follow "it is", or NULL if it may.
static inline const char*
port_why_unsmoothed(const Port* port)
{
  static const struct {
    PortFlag flag;
    const char* words;
  } reasons[] = {
    {PORT_TRIGGER, "a trigger"},
    {PORT_TOGGLED, "a toggle"},
    {PORT_ENUMERATION, "an enumeration"},
    {PORT_INTEGER, "an integer"},
    {PORT_HOST_DRIVEN, "set by the host"},
    {PORT_EXPENSIVE, "expensive to change"},
    {PORT_CAUSES_ARTIFACTS, "marked as causing artifacts"},
  };

  if (!port_is_control_input(port)) {
    return "not a control input";
  }
  for (size_t i = 0; i < sizeof(reasons) / sizeof(reasons[0]); ++i) {
    if (port->flags & reasons[i].flag) {
      return reasons[i].words;
    }
  }
  return NULL;
}

static inline bool
port_is_smoothable(const Port* port)
{
  return !port_why_unsmoothed(port);
}

/// Whether it is a toggle, enumeration or integer that users set, as they do a bypass.
static inline bool
port_is_switch(const Port* port)
{
  const bool is_bypass = !strcmp(port->designation, LV2_CORE_PREFIX "enabled") ||
                         !strcmp(port->designation, LV2_PARAMETERS__bypass);
  return port_is_control_input(port) && !(port->flags & PORT_TRIGGER) &&
         (is_bypass || (!port_is_continuous(port) && !(port->flags & PORT_HOST_DRIVEN)));
}

/// Returns what a control is known by in stored data: a port's symbol, or a parameter's URI.
static inline const char*
port_key(const Port* port)
{
  return port->property ? port->property : port->symbol;
}

static inline PortRange
port_range(const Port* port, double rate)
{
  const float scale = port->flags & PORT_SAMPLE_RATE ? (float)rate : 1.0F;
  PortRange range = {isnan(port->minimum) ? -INFINITY : port->minimum * scale,
                     isnan(port->maximum) ? INFINITY : port->maximum * scale, port->initial};

  if (isnan(port->initial)) {
    range.initial = fminf(fmaxf(0.0F, range.minimum), range.maximum);
  } else if (port->initial <= port->maximum) {
    // Plugins give such a default either as a multiple, like the limits, or in Hz.
    range.initial *= scale;
  }
  return range;
}

/// "G" is the symbol that LSP's plugins give to a gain coefficient.
static inline bool
port_is_coefficient(const Port* port)
{
  const char* const unit = *port->unit ? port->unit : port->unit_symbol;
  return !strcmp(unit, "coef") || !strcmp(unit, "G");
}

/// Whether its range is one full turn, in degrees or in radians.
static inline bool
port_spans_a_turn(const Port* port)
{
  const float span = port->maximum - port->minimum;
  return span == 360.0F || fabsf(span - 6.2832F) < 0.005F;
}

/** Returns the scale that a control glides on, unless it is an angle.

    In octaves, a move to or from 0 would spend nearly all of its time in silence, and two gains
    that cross would leave a hole. So those go straight, even if they are drawn logarithmically. */
static inline DezipScale
port_scale(const Port* port)
{
  return port->flags & PORT_LOGARITHMIC && !(port->minimum <= 0.0F) && !port_is_coefficient(port)
           ? DEZIP_SCALE_LOGARITHMIC
           : DEZIP_SCALE_LINEAR;
}

/// Returns the distance between its limits on its scale, or 0 without both.
static inline double
port_span(const Port* port, double rate)
{
  const PortRange range = port_range(port, rate);
  const double span = dezip_position_from_value(port_scale(port), (double)range.maximum) -
                      dezip_position_from_value(port_scale(port), (double)range.minimum);
  return isfinite(range.minimum) && isfinite(range.maximum) ? fabs(span) : 0.0;
}

/// Returns the array's atom input with one of these PortFlags, the main one if it can, or NULL.
static inline const Port*
ports_find_events(const Port* ports, uint32_t n_ports, unsigned flags)
{
  const Port* found = NULL;
  for (const Port* port = ports; port < ports + n_ports; ++port) {
    if (port->type == PORT_ATOM && port->is_input && port->flags & flags &&
        (!found || port->flags & PORT_MAIN_CONTROL)) {
      found = port;
    }
  }
  return found;
}

#endif
