// SPDX-License-Identifier: ISC

#include "model/plugin.h"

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
  unsigned flag; ///< Of PortFlag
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

static const FlagUri number_types[] = {
  {LV2_ATOM__Float, 0},           {LV2_ATOM__Double, 0},          {LV2_ATOM__Int, PORT_INTEGER},
  {LV2_ATOM__Long, PORT_INTEGER}, {LV2_ATOM__Bool, PORT_TOGGLED}, {0},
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

/// Returns a port's or parameter's values for a predicate, to be freed, or NULL.
static LilvNodes*
get_all(const Plugin* plugin, const Port* port, const char* predicate)
{
  LilvNode* const node = lilv_new_uri(plugin->world, predicate);
  LilvNode* const parameter = port->property ? lilv_new_uri(plugin->world, port->property) : NULL;
  LilvNodes* const values = parameter ? lilv_world_find_nodes(plugin->world, parameter, node, NULL)
                                      : lilv_port_get_value(plugin->lilv, port->lilv, node);
  lilv_node_free(parameter);
  lilv_node_free(node);
  return values;
}

/// Like get_all(), for the first value.
static LilvNode*
get(const Plugin* plugin, const Port* port, const char* predicate)
{
  LilvNodes* const values = get_all(plugin, port, predicate);
  LilvNode* const value = values ? lilv_node_duplicate(lilv_nodes_get_first(values)) : NULL;
  lilv_nodes_free(values);
  return value;
}

/// Frees a node, and returns its finite number or NaN. Some plugins write theirs as strings.
static float
take_number(LilvNode* value)
{
  char* end = NULL;
  float number = strtof(text_of(value), &end);
  if (lilv_node_is_float(value)) {
    number = lilv_node_as_float(value); // Unlike strtof(), this ignores the host's locale
  } else if (lilv_node_is_bool(value)) {
    number = lilv_node_as_bool(value);
  } else if (*end || end == text_of(value)) {
    number = NAN;
  }
  lilv_node_free(value);
  return isfinite(number) ? number : NAN;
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
  LilvNodes* const values = get_all(plugin, port, predicate);
  unsigned flags = 0;
  for (; table->uri; ++table) {
    flags |= contains(values, table->uri) ? table->flag : 0U;
  }
  lilv_nodes_free(values);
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

/// Reads what ports and parameters have in common. Fails only if memory runs out.
static bool
read_facts(const Plugin* plugin, Port* port)
{
  port->minimum = take_number(get(plugin, port, LV2_CORE__minimum));
  port->maximum = take_number(get(plugin, port, LV2_CORE__maximum));
  port->initial = take_number(get(plugin, port, LV2_CORE__default));

  const float size = take_number(get(plugin, port, LV2_RESIZE_PORT__minimumSize));
  port->minimum_size = size > 0.0F && size < 0x1p31F ? (uint32_t)size : 0;

  LilvNode* const unit = get(plugin, port, LV2_UNITS__unit);
  const bool is_standard = starts_with(text_of(unit), LV2_UNITS_PREFIX);
  port->unit = strdup(is_standard ? text_of(unit) + strlen(LV2_UNITS_PREFIX) : "");
  port->unit_symbol = take_text(get_of(plugin, unit, LV2_UNITS__symbol));
  lilv_node_free(unit);
  port->name = take_text(get(plugin, port, port->property ? LILV_NS_RDFS "label" : LV2_CORE__name));
  port->designation = take_text(get(plugin, port, LV2_CORE__designation));
  port->flags |= port->designation ? read_flags(plugin, port) : 0U;
  return port->unit && port->unit_symbol && port->name && port->designation;
}

static bool
add_port(Plugin* plugin)
{
  Port* const port = &plugin->ports[plugin->n_total++];
  port->lilv = lilv_plugin_get_port_by_index(plugin->lilv, plugin->n_ports++);
  const LilvNodes* const classes = lilv_port_get_classes(plugin->lilv, port->lilv);
  while (port->type < PORT_UNKNOWN && !contains(classes, type_uris[port->type])) {
    ++port->type;
  }
  port->is_input = contains(classes, LV2_CORE__InputPort);
  port->symbol = lilv_node_as_string(lilv_port_get_symbol(plugin->lilv, port->lilv));
  return read_facts(plugin, port);
}

/// Leaves out a parameter that is no number. Fails only if memory runs out.
static bool
add_parameter(Plugin* plugin, const LilvNode* parameter)
{
  LilvNode* const range = get_of(plugin, parameter, LILV_NS_RDFS "range");
  const FlagUri* type = number_types;
  while (type->uri && strcmp(type->uri, text_of(range)) != 0) {
    ++type;
  }
  lilv_node_free(range);
  if (!type->uri || !lilv_node_is_uri(parameter)) {
    return true;
  }

  Port* const port = &plugin->ports[plugin->n_total++];
  *port = (Port){.type = PORT_CONTROL,
                 .is_input = true,
                 .flags = type->flag,
                 .property = strdup(text_of(parameter)),
                 .atom_type = type->uri};
  port->symbol = port->property ? uri_last_part(port->property) : NULL;
  return port->property && read_facts(plugin, port);
}

static int
compare_parameters(const void* a, const void* b)
{
  return strcmp(((const Port*)a)->property, ((const Port*)b)->property);
}

static bool
add_all(Plugin* plugin, uint32_t n_ports, const LilvNodes* parameters)
{
  bool ok = true;
  while (ok && plugin->n_ports < n_ports) {
    ok = add_port(plugin);
  }

  const bool takes_messages =
    ports_find_events(plugin->ports, n_ports, PORT_PATCH | PORT_MAIN_CONTROL);
  LILV_FOREACH(nodes, i, parameters)
  {
    ok = ok && (!takes_messages || add_parameter(plugin, lilv_nodes_get(parameters, i)));
  }
  if (ok) {
    qsort(plugin->ports + n_ports, plugin->n_total - n_ports, sizeof(Port), compare_parameters);
  }
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    plugin->ports[i].index = i;
  }
  return ok;
}

const char*
uri_last_part(const char* uri)
{
  const char* part = uri + strlen(uri);
  while (part > uri && !strchr("#/:", part[-1])) {
    --part;
  }
  return part;
}

Plugin*
plugin_new(LilvWorld* world, const LilvPlugin* lilv)
{
  const uint32_t n_ports = lilv_plugin_get_num_ports(lilv);
  LilvNode* const writable = lilv_new_uri(world, LV2_PATCH__writable);
  LilvNodes* const parameters = lilv_plugin_get_value(lilv, writable);
  Plugin* plugin =
    calloc(1, sizeof(Plugin) + (n_ports + lilv_nodes_size(parameters)) * sizeof(Port));
  if (plugin) {
    *plugin = (Plugin){world, lilv, lilv_node_as_uri(lilv_plugin_get_uri(lilv)),
                       .ports = (Port*)(plugin + 1)};
  }
  if (plugin && !add_all(plugin, n_ports, parameters)) {
    plugin_free(plugin);
    plugin = NULL;
  }
  lilv_nodes_free(parameters);
  lilv_node_free(writable);
  return plugin;
}

void
plugin_free(Plugin* plugin)
{
  for (uint32_t i = 0; plugin && i < plugin->n_total; ++i) {
    free(plugin->ports[i].property);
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

static bool
plugin_prefers(const Plugin* plugin, const char* feature)
{
  LilvNodes* const features = lilv_plugin_get_supported_features(plugin->lilv);
  const bool result = contains(features, feature);
  lilv_nodes_free(features);
  return result;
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
                        plugin_prefers(plugin, LV2_BUF_SIZE_PREFIX "coarseBlockLength");
  LilvNode* const least =
    get_of(plugin, lilv_plugin_get_uri(plugin->lilv), LV2_BUF_SIZE__minBlockLength);
  const int n_frames = lilv_node_is_int(least) ? lilv_node_as_int(least) : 0;
  lilv_node_free(least);
  return (RunRule){.shortest = n_frames > 1 ? (uint32_t)n_frames : 0, .is_whole = is_whole};
}

LilvNodes*
port_scale_points(const Plugin* plugin, const Port* port)
{
  return get_all(plugin, port, LV2_CORE__scalePoint);
}

char*
scale_point_read(const Plugin* plugin, const LilvNode* point, float* value)
{
  *value = take_number(get_of(plugin, point, LILV_NS_RDF "value"));
  return isnan(*value) ? NULL : take_text(get_of(plugin, point, LILV_NS_RDFS "label"));
}

bool
port_find_label(const Plugin* plugin, const Port* port, const char* label, float* value)
{
  bool found = false;
  LilvNodes* const points = port_scale_points(plugin, port);
  LILV_FOREACH(nodes, i, points)
  {
    float number = 0.0F;
    char* const text = scale_point_read(plugin, lilv_nodes_get(points, i), &number);
    found = text && !strcasecmp(label, text);
    free(text);
    if (found) {
      *value = number;
      break;
    }
  }
  lilv_nodes_free(points);
  return found;
}
