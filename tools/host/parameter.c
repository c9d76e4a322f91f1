// SPDX-License-Identifier: ISC

#include "host/parameter.h"

#include "host/events.h"
#include "support/report.h"

#include <lv2/patch/patch.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/// Returns the text of a property of `subject`, or `absent`, to be freed.
static char*
get(LilvWorld* world, const LilvNode* subject, const char* property, const char* absent)
{
  LilvNode* const predicate = lilv_new_uri(world, property);
  LilvNode* const value = lilv_world_get(world, subject, predicate, NULL);
  char* const text = g_strdup(value ? lilv_node_as_string(value) : absent);
  lilv_node_free(value);
  lilv_node_free(predicate);
  return text;
}

static Parameter
read_parameter(LilvWorld* world, const LilvNode* node)
{
  g_autofree char* range = get(world, node, LILV_NS_RDFS "range", "");
  char* const uri = g_strdup(lilv_node_as_string(node));
  return (Parameter){.uri = uri,
                     .symbol = uri_last_part(uri),
                     .label = get(world, node, LILV_NS_RDFS "label", ""),
                     .type = g_strdup(uri_last_part(range))};
}

static void
clear_parameter(void* element)
{
  const Parameter* const parameter = element;
  g_free(parameter->uri);
  g_free(parameter->label);
  g_free(parameter->type);
}

static int
compare_uris(const void* a, const void* b)
{
  return strcmp(((const Parameter*)a)->uri, ((const Parameter*)b)->uri);
}

static bool
is_numeric(const Plugin* plugin, const char* uri)
{
  uint32_t i = plugin->n_ports;
  while (i < plugin->n_total && strcmp(plugin->ports[i].property, uri) != 0) {
    ++i;
  }
  return i < plugin->n_total;
}

GArray*
parameters_new(const Plugin* plugin)
{
  GArray* const parameters = g_array_new(false, false, sizeof(Parameter));
  g_array_set_clear_func(parameters, clear_parameter);
  if (!events_find_port(plugin, PORT_PATCH | PORT_MAIN_CONTROL)) {
    return parameters;
  }

  LilvNode* const writable = lilv_new_uri(plugin->world, LV2_PATCH__writable);
  LilvNodes* const nodes = lilv_plugin_get_value(plugin->lilv, writable);
  LILV_FOREACH(nodes, i, nodes)
  {
    const LilvNode* const node = lilv_nodes_get(nodes, i);
    if (!is_numeric(plugin, lilv_node_as_string(node))) {
      const Parameter parameter = read_parameter(plugin->world, node);
      g_array_append_val(parameters, parameter);
    }
  }
  lilv_nodes_free(nodes);
  lilv_node_free(writable);
  g_array_sort(parameters, compare_uris);
  return parameters;
}

const Parameter*
parameters_find(const GArray* parameters, const char* name)
{
  const Parameter* labelled = NULL;
  size_t n_labelled = 0;
  for (guint i = 0; *name && i < parameters->len; ++i) {
    const Parameter* const parameter = &g_array_index(parameters, Parameter, i);
    if (!strcmp(name, parameter->uri) || !strcasecmp(name, parameter->symbol)) {
      return parameter;
    }
    if (!strcasecmp(name, parameter->label)) {
      labelled = parameter;
      ++n_labelled;
    }
  }
  return n_labelled == 1 ? labelled : NULL;
}

static LV2_Atom*
new_atom(const Parameter* parameter, const void* body, size_t size)
{
  g_autofree char* type = g_strconcat(LV2_ATOM_PREFIX, parameter->type, NULL);
  LV2_Atom* const atom = g_malloc(sizeof(LV2_Atom) + size);
  *atom = (LV2_Atom){(uint32_t)size, g_quark_from_string(type)};
  memcpy(atom + 1, body, size);
  return atom;
}

/// Most plugins say nothing about a file that they cannot open, and play on without it.
static LV2_Atom*
parse_path(const Parameter* parameter, const char* text)
{
  g_autofree char* path = realpath(text, NULL);
  const int error = !path || access(path, R_OK)             ? errno
                    : g_file_test(path, G_FILE_TEST_IS_DIR) ? EISDIR
                                                            : 0;
  if (!path || error) {
    report_error("--set: cannot read '%s' for %s: %s", text, parameter->symbol, strerror(error));
    return NULL;
  }
  return new_atom(parameter, path, strlen(path) + 1);
}

LV2_Atom*
parameter_parse(const Parameter* parameter, const char* text)
{
  const char* const type = parameter->type;
  if (!strcmp(type, "Path")) {
    return parse_path(parameter, text);
  }
  if (!strcmp(type, "String")) {
    return new_atom(parameter, text, strlen(text) + 1);
  }
  report_error("--set: %s takes a type of value that cannot be typed", parameter->symbol);
  return NULL;
}
