// SPDX-License-Identifier: ISC

#include "formats/twin/refusal.h"

#include "model/record.h"

#include <glib.h>
#include <lv2/atom/atom.h>
#include <lv2/buf-size/buf-size.h>
#include <lv2/core/lv2.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char*
check_binary(const Plugin* plugin)
{
  const LilvNode* const uri = lilv_plugin_get_library_uri(plugin->lilv);
  char* const path = uri ? lilv_node_get_path(uri, NULL) : NULL;
  char* const reason = path && !access(path, R_OK)
                         ? NULL
                         : g_strdup_printf("its binary %s is missing", path ? path : "file");
  lilv_free(path);
  return reason;
}

static char*
check_features(const Plugin* plugin)
{
  const char* need = NULL;
  LilvNodes* const required = lilv_plugin_get_required_features(plugin->lilv);
  LILV_FOREACH(nodes, i, required)
  {
    need = need ? need : record_broken_promise(lilv_node_as_string(lilv_nodes_get(required, i)));
  }
  lilv_nodes_free(required);
  return need ? g_strdup_printf("it needs %s", need) : NULL;
}

static char*
check_block_length(const Plugin* plugin)
{
  LilvNode* const least = record_get(plugin->world, plugin->lilv, LV2_BUF_SIZE__minBlockLength);
  const int n_frames = lilv_node_is_int(least) ? lilv_node_as_int(least) : 0;
  lilv_node_free(least);
  return n_frames > 1 ? g_strdup_printf("it needs blocks of at least %d frames", n_frames) : NULL;
}

static bool
holds_only_sequences(const Plugin* plugin, const Port* port)
{
  LilvNode* const predicate = lilv_new_uri(plugin->world, LV2_ATOM__bufferType);
  LilvNodes* const types = lilv_port_get_value(plugin->lilv, port->lilv, predicate);
  bool only = lilv_nodes_size(types);
  LILV_FOREACH(nodes, i, types)
  {
    only = only && !strcmp(lilv_node_as_string(lilv_nodes_get(types, i)), LV2_ATOM__Sequence);
  }
  lilv_nodes_free(types);
  lilv_node_free(predicate);
  return only;
}

static char*
check_port(const Plugin* plugin, const Port* port)
{
  if (port->type == PORT_UNKNOWN) {
    return g_strdup_printf("its port '%s' is of a type that cannot be sliced", port->symbol);
  }
  if (port->type == PORT_ATOM && !holds_only_sequences(plugin, port)) {
    return g_strdup_printf("its port '%s' holds atoms that are not a sequence", port->symbol);
  }
  if (g_str_has_prefix(port->symbol, EXTRA_PORT_PREFIX)) {
    return g_strdup_printf("its port '%s' has a symbol that the twin needs", port->symbol);
  }
  return NULL;
}

char*
twin_refusal(const Plugin* plugin)
{
  if (!plugin->n_ports || !lilv_plugin_verify(plugin->lilv)) {
    return g_strdup_printf("its description lacks a name or valid ports");
  }

  char* reason = check_features(plugin);
  reason = reason ? reason : check_block_length(plugin);
  for (uint32_t i = 0; !reason && i < plugin->n_ports; ++i) {
    reason = check_port(plugin, &plugin->ports[i]);
  }
  return reason ? reason : check_binary(plugin);
}
