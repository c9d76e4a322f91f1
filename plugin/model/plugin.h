// SPDX-License-Identifier: ISC

// A plugin's ports, read once from its description. Nothing here is real-time safe.

#ifndef DEZIP_MODEL_PLUGIN_H
#define DEZIP_MODEL_PLUGIN_H

#include "model/slice.h"

#include <lilv/lilv.h>

#include <stdbool.h>
#include <stdint.h>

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

typedef struct {
  const LilvPort* lilv;
  uint32_t index;
  PortType type;
  bool is_input;
  unsigned flags; ///< Of PortFlag
  const char* symbol;
  char* name;
  char* unit;        ///< What follows '#' in a standard unit's URI ("db"), or ""
  char* unit_symbol; ///< The units:symbol of its unit, where the world has that, or ""
  char* designation; ///< A URI, or ""
  float minimum, maximum, initial; ///< As declared; NaN where not
  uint32_t minimum_size;           ///< Bytes of buffer that it asks for, or 0
} Port;

typedef struct {
  LilvWorld* world;
  const LilvPlugin* lilv;
  const char* uri;
  Port* ports;
  uint32_t n_ports;
} Plugin;

/// A port's numbers at one sample rate. A limit that is not declared is infinite.
typedef struct {
  float minimum, maximum, initial;
} PortRange;

/// Returns a description that is valid as long as `world` is, or NULL if memory runs out.
Plugin*
plugin_new(LilvWorld* world, const LilvPlugin* lilv);

/// Accepts NULL.
void
plugin_free(Plugin* plugin);

/// Returns the port with exactly this symbol, or NULL.
const Port*
plugin_port(const Plugin* plugin, const char* symbol);

/// Whether the plugin requires the feature with this URI.
bool
plugin_requires(const Plugin* plugin, const char* feature);

/// Returns what the plugin declares of the lengths of its runs.
RunRule
plugin_run_rule(const Plugin* plugin);

bool
port_is_control_input(const Port* port);

/// Whether it is a control input that is no toggle, integer, enumeration or trigger.
bool
port_is_continuous(const Port* port);

/// Returns why a port is never smoothed, in words to follow "it is", or NULL if it may be.
const char*
port_why_unsmoothed(const Port* port);

bool
port_is_smoothable(const Port* port);

PortRange
port_range(const Port* port, double rate);

/// Returns the distance between its limits, in octaves if it is logarithmic, or 0 without both.
double
port_span(const Port* port, double rate);

/// Finds the scale point with this label, in any case.
bool
port_find_label(const Plugin* plugin, const Port* port, const char* label, float* value);

/// Returns the label of the scale point with this value, to be freed, or NULL.
char*
port_label(const Plugin* plugin, const Port* port, float value);

#endif
