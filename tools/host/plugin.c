// SPDX-License-Identifier: ISC

#include "host/plugin.h"

#include <glib.h>

#include <lv2/atom/atom.h>
#include <lv2/core/lv2.h>
#include <lv2/port-props/port-props.h>
#include <lv2/resize-port/resize-port.h>
#include <lv2/units/units.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char* const type_uris[] = {
  [PORT_CONTROL] = LV2_CORE__ControlPort,
  [PORT_AUDIO] = LV2_CORE__AudioPort,
  [PORT_CV] = LV2_CORE__CVPort,
  [PORT_ATOM] = LV2_ATOM__AtomPort,
};

static const struct {
  const char* uri;
  PortFlag flag;
} properties[] = {
  {LV2_CORE__connectionOptional, PORT_OPTIONAL},
  {LV2_CORE__toggled, PORT_TOGGLED},
  {LV2_CORE__integer, PORT_INTEGER},
  {LV2_CORE__enumeration, PORT_ENUMERATION},
  {LV2_CORE__sampleRate, PORT_SAMPLE_RATE},
  {LV2_CORE__reportsLatency, PORT_LATENCY},
  {LV2_CORE_PREFIX "isSideChain", PORT_SIDE_CHAIN},
  {LV2_PORT_PROPS__trigger, PORT_TRIGGER},
  {LV2_PORT_PROPS__logarithmic, PORT_LOGARITHMIC},
  {LV2_PORT_PROPS__expensive, PORT_EXPENSIVE},
  {LV2_PORT_PROPS__causesArtifacts, PORT_CAUSES_ARTIFACTS},
};

typedef bool (*PortTest)(const LilvPlugin*, const LilvPort*, const LilvNode*);

static bool
passes(const Plugin* plugin, const Port* port, PortTest test, const char* uri)
{
  LilvNode* const node = lilv_new_uri(plugin->world, uri);
  const bool result = test(plugin->lilv, port->lilv, node);
  lilv_node_free(node);
  return result;
}

/// Returns the text of the port's value for a predicate, to be freed. It is empty if there is none.
static char*
get(const Plugin* plugin, const Port* port, const char* predicate)
{
  LilvNode* const node = lilv_new_uri(plugin->world, predicate);
  LilvNode* const value = lilv_port_get(plugin->lilv, port->lilv, node);
  char* const text = g_strdup(value ? lilv_node_as_string(value) : "");
  lilv_node_free(value);
  lilv_node_free(node);
  return text;
}

static double
get_number(const Plugin* plugin, const Port* port, const char* predicate)
{
  char* const text = get(plugin, port, predicate);
  char* end = NULL;
  const double number = strtod(text, &end);
  const bool is_number = end != text;
  free(text);
  return is_number ? number : (double)NAN;
}

static unsigned
read_flags(const Plugin* plugin, const Port* port)
{
  unsigned flags = 0;
  for (size_t i = 0; i < sizeof(properties) / sizeof(properties[0]); ++i) {
    flags |=
      passes(plugin, port, lilv_port_has_property, properties[i].uri) ? properties[i].flag : 0;
  }

  char* const designation = get(plugin, port, LV2_CORE__designation);
  flags |= *designation ? PORT_DESIGNATED : 0U;
  flags |= !strcmp(designation, LV2_CORE__latency) ? PORT_LATENCY : 0U;
  flags |= !strcmp(designation, LV2_CORE__freeWheeling) ? PORT_FREE_WHEELING : 0U;
  free(designation);
  return flags;
}

static void
read_port(const Plugin* plugin, uint32_t index, Port* port)
{
  port->lilv = lilv_plugin_get_port_by_index(plugin->lilv, index);
  port->index = index;
  while (port->type < PORT_UNKNOWN &&
         !passes(plugin, port, lilv_port_is_a, type_uris[port->type])) {
    ++port->type;
  }
  port->is_input = passes(plugin, port, lilv_port_is_a, LV2_CORE__InputPort);
  port->flags = read_flags(plugin, port);
  port->symbol = lilv_node_as_string(lilv_port_get_symbol(plugin->lilv, port->lilv));
  port->name = get(plugin, port, LV2_CORE__name);
  port->minimum = (float)get_number(plugin, port, LV2_CORE__minimum);
  port->maximum = (float)get_number(plugin, port, LV2_CORE__maximum);
  port->initial = (float)get_number(plugin, port, LV2_CORE__default);

  const double size = get_number(plugin, port, LV2_RESIZE_PORT__minimumSize);
  port->minimum_size = size > 0.0 && size <= INT32_MAX ? (uint32_t)size : 0;

  char* const unit = get(plugin, port, LV2_UNITS__unit);
  const size_t length = strlen(LV2_UNITS_PREFIX);
  port->unit = g_strdup(strncmp(unit, LV2_UNITS_PREFIX, length) ? "" : unit + length);
  free(unit);
}

Plugin*
plugin_new(LilvWorld* world, const LilvPlugin* lilv)
{
  Plugin* const plugin = g_new0(Plugin, 1);
  plugin->world = world;
  plugin->lilv = lilv;
  plugin->uri = lilv_node_as_uri(lilv_plugin_get_uri(lilv));
  plugin->n_ports = lilv_plugin_get_num_ports(lilv);
  plugin->ports = g_new0(Port, plugin->n_ports);
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    read_port(plugin, i, &plugin->ports[i]);
  }
  return plugin;
}

void
plugin_free(Plugin* plugin)
{
  if (plugin) {
    for (uint32_t i = 0; i < plugin->n_ports; ++i) {
      free(plugin->ports[i].name);
      free(plugin->ports[i].unit);
    }
    free(plugin->ports);
    free(plugin);
  }
}

const Port*
plugin_port(const Plugin* plugin, const char* symbol)
{
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    if (!strcmp(plugin->ports[i].symbol, symbol)) {
      return &plugin->ports[i];
    }
  }
  return NULL;
}

bool
plugin_requires(const Plugin* plugin, const char* feature)
{
  LilvNodes* const required = lilv_plugin_get_required_features(plugin->lilv);
  LilvNode* const node = lilv_new_uri(plugin->world, feature);
  const bool result = required && lilv_nodes_contains(required, node);
  lilv_node_free(node);
  lilv_nodes_free(required);
  return result;
}

bool
port_is_control_input(const Port* port)
{
  return port->type == PORT_CONTROL && port->is_input;
}

bool
port_is_continuous(const Port* port)
{
  return port_is_control_input(port) &&
         !(port->flags & (PORT_TOGGLED | PORT_INTEGER | PORT_ENUMERATION | PORT_TRIGGER));
}

PortRange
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

/// Returns the label, to be freed, of the scale point with `label`, or else with `*value`.
static char*
find_point(const Plugin* plugin, const Port* port, const char* label, float* value)
{
  char* found = NULL;
  LilvScalePoints* const points = lilv_port_get_scale_points(plugin->lilv, port->lilv);
  LILV_FOREACH(scale_points, i, points)
  {
    const LilvScalePoint* const point = lilv_scale_points_get(points, i);
    const char* const text = lilv_node_as_string(lilv_scale_point_get_label(point));
    const float number = strtof(lilv_node_as_string(lilv_scale_point_get_value(point)), NULL);
    if (label ? !strcasecmp(label, text) : number == *value) {
      *value = number;
      found = g_strdup(text);
      break;
    }
  }
  lilv_scale_points_free(points);
  return found;
}

bool
port_find_label(const Plugin* plugin, const Port* port, const char* label, float* value)
{
  char* const text = find_point(plugin, port, label, value);
  const bool found = text;
  free(text);
  return found;
}

char*
port_label(const Plugin* plugin, const Port* port, float value)
{
  return find_point(plugin, port, NULL, &value);
}
