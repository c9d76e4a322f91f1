// SPDX-License-Identifier: ISC

#include "host/parameter.h"

#include "host/events.h"
#include "support/report.h"

#include <lv2/patch/patch.h>

#include <errno.h>
#include <float.h>
#include <math.h>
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
  g_autofree char* minimum = get(world, node, LV2_CORE__minimum, "-inf");
  g_autofree char* maximum = get(world, node, LV2_CORE__maximum, "inf");
  char* const uri = g_strdup(lilv_node_as_string(node));
  return (Parameter){.uri = uri,
                     .symbol = uri_last_part(uri),
                     .label = get(world, node, LILV_NS_RDFS "label", ""),
                     .type = g_strdup(uri_last_part(range)),
                     .minimum = strtod(minimum, NULL),
                     .maximum = strtod(maximum, NULL)};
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
    const Parameter parameter = read_parameter(plugin->world, lilv_nodes_get(nodes, i));
    g_array_append_val(parameters, parameter);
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

static LV2_Atom*
parse_number(const Parameter* parameter, const char* text)
{
  const char* const type = parameter->type;
  const bool is_real = !strcmp(type, "Float") || !strcmp(type, "Double");
  const double limit = is_real ? (double)FLT_MAX : !strcmp(type, "Long") ? 0x1p53 : INT32_MAX;
  const double minimum = fmax(parameter->minimum, -limit);
  const double maximum = fmin(parameter->maximum, limit);

  char* end = NULL;
  const double number = strtod(text, &end);
  if (end == text || *end || !(number >= minimum && number <= maximum) ||
      (!is_real && number != floor(number))) {
    report_error("--set: %s takes a %s number from %g to %g, not '%s'", parameter->symbol,
                 is_real ? "plain" : "whole", minimum, maximum, text);
    return NULL;
  }

  return !strcmp(type, "Float")    ? new_atom(parameter, &(float){(float)number}, sizeof(float))
         : !strcmp(type, "Double") ? new_atom(parameter, &number, sizeof(double))
         : !strcmp(type, "Long")
           ? new_atom(parameter, &(int64_t){(int64_t)number}, sizeof(int64_t))
           : new_atom(parameter, &(int32_t){(int32_t)number}, sizeof(int32_t));
}

static bool
is_among(const char* word, const char* const* words)
{
  return g_strv_contains(words, word);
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
  if (is_among(type, (const char*[]){"Float", "Double", "Int", "Long", NULL})) {
    return parse_number(parameter, text);
  }

  const bool is_bool = !strcmp(type, "Bool");
  const int32_t is_on = is_among(text, (const char*[]){"on", "true", "1", NULL});
  if (is_bool && (is_on || is_among(text, (const char*[]){"off", "false", "0", NULL}))) {
    return new_atom(parameter, &is_on, sizeof(is_on));
  }
  report_error("--set: %s takes %s, not '%s'", parameter->symbol,
               is_bool ? "on or off" : "a type of value that cannot be typed", text);
  return NULL;
}
