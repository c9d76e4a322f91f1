// SPDX-License-Identifier: ISC

#include "model/plugin.h"

#include "dezip.h"

#include <lv2/atom/atom.h>
#include <lv2/buf-size/buf-size.h>
#include <lv2/core/lv2.h>
#include <lv2/midi/midi.h>
#include <lv2/parameters/parameters.h>
#include <lv2/patch/patch.h>
#include <lv2/port-groups/port-groups.h>
#include <lv2/port-props/port-props.h>
#include <lv2/resize-port/resize-port.h>
#include <lv2/time/time.h>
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

typedef struct {
  const char* uri;
  PortFlag flag;
} FlagUri;

static const FlagUri properties[] = {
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
  {0},
};

static const FlagUri designations[] = {
  {LV2_CORE__latency, PORT_LATENCY},
  {LV2_CORE__freeWheeling, PORT_FREE_WHEELING},
  {LV2_CORE__control, PORT_MAIN_CONTROL},
  {0},
};

static const FlagUri event_types[] = {
  {LV2_MIDI__MidiEvent, PORT_MIDI},
  {LV2_TIME__Position, PORT_POSITION},
  {LV2_PATCH__Message, PORT_PATCH},
  {0},
};

/// How the designations start by which a host sets a port itself. Any other names a parameter.
static const char* const host_designations[] = {
  LV2_CORE_PREFIX,
  LV2_TIME_PREFIX,
  LV2_BUF_SIZE_PREFIX,
  LV2_PARAMETERS__sampleRate,
  LV2_PARAMETERS__bypass,
  "http://ardour.org/lv2/",
  "http://kxstudio.sf.net/ns/lv2ext/",
  NULL,
};

static bool
starts_with(const char* text, const char* start)
{
  return !strncmp(text, start, strlen(start));
}

static bool
contains(const LilvNodes* nodes, const char* uri)
{
  LILV_FOREACH(nodes, i, nodes)
  {
    if (!strcmp(lilv_node_as_string(lilv_nodes_get(nodes, i)), uri)) {
      return true;
    }
  }
  return false;
}

static const char*
text_of(const LilvNode* node)
{
  return node ? lilv_node_as_string(node) : "";
}

/// Returns the port's value for a predicate, to be freed, or NULL.
static LilvNode*
get(const Plugin* plugin, const Port* port, const char* predicate)
{
  LilvNode* const node = lilv_new_uri(plugin->world, predicate);
  LilvNode* const value = lilv_port_get(plugin->lilv, port->lilv, node);
  lilv_node_free(node);
  return value;
}

/// Returns NaN unless there is a finite number. Some plugins write theirs as strings.
static float
get_number(const Plugin* plugin, const Port* port, const char* predicate)
{
  LilvNode* const value = get(plugin, port, predicate);
  char* end = NULL;
  float number = strtof(text_of(value), &end);
  if (lilv_node_is_float(value)) {
    number = lilv_node_as_float(value); // Unlike strtof(), this ignores the host's locale
  } else if (*end || end == text_of(value)) {
    number = NAN;
  }
  lilv_node_free(value);
  return value && isfinite(number) ? number : NAN;
}

/// Like get(), for what a port refers to, such as its unit. `subject` may be NULL.
static LilvNode*
get_of(const Plugin* plugin, const LilvNode* subject, const char* predicate)
{
  LilvNode* const node = lilv_new_uri(plugin->world, predicate);
  const bool is_resource = lilv_node_is_uri(subject) || lilv_node_is_blank(subject);
  LilvNode* const value = is_resource ? lilv_world_get(plugin->world, subject, node, NULL) : NULL;
  lilv_node_free(node);
  return value;
}

/// Frees a node, and returns a copy of its text: "" for no node, and NULL if memory runs out.
static char*
take_text(LilvNode* node)
{
  char* const text = strdup(text_of(node));
  lilv_node_free(node);
  return text;
}

static unsigned
get_flags(const Plugin* plugin, const Port* port, const char* predicate, const FlagUri* table)
{
  LilvNode* const node = lilv_new_uri(plugin->world, predicate);
  LilvNodes* const values = lilv_port_get_value(plugin->lilv, port->lilv, node);
  unsigned flags = 0;
  for (; table->uri; ++table) {
    flags |= contains(values, table->uri) ? table->flag : 0U;
  }
  lilv_nodes_free(values);
  lilv_node_free(node);
  return flags;
}

static unsigned
read_flags(const Plugin* plugin, const Port* port)
{
  unsigned flags = get_flags(plugin, port, LV2_CORE__portProperty, properties) |
                   get_flags(plugin, port, LV2_CORE__designation, designations) |
                   get_flags(plugin, port, LV2_ATOM__supports, event_types);
  for (const char* const* start = host_designations; *start; ++start) {
    flags |= starts_with(port->designation, *start) ? PORT_HOST_DRIVEN : 0U;
  }

  LilvNode* const group = get(plugin, port, LV2_PORT_GROUPS__group);
  LilvNode* const main_group = get_of(plugin, group, LV2_PORT_GROUPS__sideChainOf);
  flags |= main_group && port->type == PORT_AUDIO ? PORT_SIDE_CHAIN : 0U;
  lilv_node_free(main_group);
  lilv_node_free(group);
  return flags;
}

/// Fails only if memory runs out.
static bool
read_port(const Plugin* plugin, uint32_t index, Port* port)
{
  port->lilv = lilv_plugin_get_port_by_index(plugin->lilv, index);
  port->index = index;
  const LilvNodes* const classes = lilv_port_get_classes(plugin->lilv, port->lilv);
  while (port->type < PORT_UNKNOWN && !contains(classes, type_uris[port->type])) {
    ++port->type;
  }
  port->is_input = contains(classes, LV2_CORE__InputPort);
  port->symbol = lilv_node_as_string(lilv_port_get_symbol(plugin->lilv, port->lilv));
  port->minimum = get_number(plugin, port, LV2_CORE__minimum);
  port->maximum = get_number(plugin, port, LV2_CORE__maximum);
  port->initial = get_number(plugin, port, LV2_CORE__default);

  const float size = get_number(plugin, port, LV2_RESIZE_PORT__minimumSize);
  port->minimum_size = size > 0.0F && size < 0x1p31F ? (uint32_t)size : 0;

  LilvNode* const unit = get(plugin, port, LV2_UNITS__unit);
  const bool is_standard = starts_with(text_of(unit), LV2_UNITS_PREFIX);
  port->unit = strdup(is_standard ? text_of(unit) + strlen(LV2_UNITS_PREFIX) : "");
  port->unit_symbol = take_text(get_of(plugin, unit, LV2_UNITS__symbol));
  lilv_node_free(unit);
  port->name = take_text(get(plugin, port, LV2_CORE__name));
  port->designation = take_text(get(plugin, port, LV2_CORE__designation));
  port->flags = port->designation ? read_flags(plugin, port) : 0U;
  return port->unit && port->unit_symbol && port->name && port->designation;
}

Plugin*
plugin_new(LilvWorld* world, const LilvPlugin* lilv)
{
  const uint32_t n_ports = lilv_plugin_get_num_ports(lilv);
  Plugin* const plugin = calloc(1, sizeof(Plugin) + n_ports * sizeof(Port));
  if (!plugin) {
    return NULL;
  }

  *plugin = (Plugin){world, lilv, lilv_node_as_uri(lilv_plugin_get_uri(lilv)), (Port*)(plugin + 1),
                     n_ports};
  for (uint32_t i = 0; i < n_ports; ++i) {
    if (!read_port(plugin, i, &plugin->ports[i])) {
      plugin_free(plugin);
      return NULL;
    }
  }
  return plugin;
}

void
plugin_free(Plugin* plugin)
{
  for (uint32_t i = 0; plugin && i < plugin->n_ports; ++i) {
    free(plugin->ports[i].name);
    free(plugin->ports[i].unit);
    free(plugin->ports[i].unit_symbol);
    free(plugin->ports[i].designation);
  }
  free(plugin);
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
  const bool result = contains(required, feature);
  lilv_nodes_free(required);
  return result;
}

RunRule
plugin_run_rule(const Plugin* plugin)
{
  const bool is_whole = plugin_requires(plugin, LV2_BUF_SIZE__fixedBlockLength) ||
                        plugin_requires(plugin, LV2_BUF_SIZE__powerOf2BlockLength) ||
                        plugin_requires(plugin, LV2_BUF_SIZE_PREFIX "coarseBlockLength");
  LilvNode* const least =
    get_of(plugin, lilv_plugin_get_uri(plugin->lilv), LV2_BUF_SIZE__minBlockLength);
  const int n_frames = lilv_node_is_int(least) ? lilv_node_as_int(least) : 0;
  lilv_node_free(least);
  return (RunRule){.shortest = n_frames > 1 ? (uint32_t)n_frames : 0, .is_whole = is_whole};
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

const char*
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

bool
port_is_smoothable(const Port* port)
{
  return !port_why_unsmoothed(port);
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

double
port_span(const Port* port, double rate)
{
  const PortRange range = port_range(port, rate);
  const DezipScale scale =
    port->flags & PORT_LOGARITHMIC ? DEZIP_SCALE_LOGARITHMIC : DEZIP_SCALE_LINEAR;
  const double span = dezip_position_from_value(scale, (double)range.maximum) -
                      dezip_position_from_value(scale, (double)range.minimum);
  return isfinite(range.minimum) && isfinite(range.maximum) ? fabs(span) : 0.0;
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
      found = strdup(text);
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
