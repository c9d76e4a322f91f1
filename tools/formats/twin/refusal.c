// SPDX-License-Identifier: ISC

#include "formats/twin/refusal.h"

#include "formats/twin/copy/digest.h"
#include "formats/twin/copy/parameters.h"
#include "formats/twin/copy/presets.h"
#include "formats/twin/copy/sources.h"
#include "host/host.h"
#include "model/record.h"

#include <glib.h>
#include <lv2/atom/atom.h>
#include <lv2/dynmanifest/dynmanifest.h>
#include <lv2/patch/patch.h>
#include <lv2/resize-port/resize-port.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char*
check_binary(const LilvPlugin* plugin)
{
  const LilvNode* const uri = lilv_plugin_get_library_uri(plugin);
  char* const path = uri ? lilv_node_get_path(uri, NULL) : NULL;
  char* const reason = path && !access(path, R_OK)
                         ? NULL
                         : g_strdup_printf("its binary %s is missing", path ? path : "file");
  lilv_free(path);
  return reason;
}

/// A twin runs no code to find its original, so it sees only what a bundle's files declare.
static bool
is_in_dynamic_manifest(const Plugin* plugin)
{
  LilvNode* const type = lilv_new_uri(plugin->world, LILV_NS_RDF "type");
  LilvNode* const dynamic = lilv_new_uri(plugin->world, LV2_DYN_MANIFEST_PREFIX "DynManifest");
  const bool is_possible = lilv_world_ask(plugin->world, NULL, type, dynamic);
  lilv_node_free(dynamic);
  lilv_node_free(type);
  if (!is_possible) {
    return false;
  }

  TwinPair files = {0};
  char* const bundle = lilv_node_get_path(lilv_plugin_get_bundle_uri(plugin->lilv), NULL);
  pair_open(&files, bundle);
  const bool is_declared = files.world && host_lookup(files.world, plugin->uri);
  pair_close(&files);
  lilv_free(bundle);
  return !is_declared;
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
  if (plugin_requires(plugin, LV2_RESIZE_PORT__resize)) {
    return g_strdup("it needs port buffers that grow while it runs");
  }
  if (is_in_dynamic_manifest(plugin)) {
    return g_strdup("it is described by a dynamic manifest, not by files");
  }

  char* reason = NULL;
  for (uint32_t i = 0; !reason && i < plugin->n_ports; ++i) {
    reason = check_port(plugin, &plugin->ports[i]);
  }
  return reason ? reason : check_binary(plugin->lilv);
}

/// A host gives a twin no longer blocks than the twin's own description asks for.
static bool
needs_longer_blocks(const TwinPair* pair, const Plugin* original)
{
  Plugin* const twin = plugin_new(pair->world, pair->twin);
  const bool needs = twin && plugin_run_rule(original).shortest > plugin_run_rule(twin).shortest;
  plugin_free(twin);
  return needs;
}

/// A twin with no digest has its own copy of the parameters' description to compare instead.
static bool
is_described_alike(const TwinPair* pair, const Plugin* original, Graph* graph)
{
  LilvNode* const property = lilv_new_uri(pair->world, RECORD_DIGEST);
  const LilvNode* const twin = lilv_plugin_get_uri(pair->twin);
  LilvNode* const recorded = lilv_world_get(pair->world, twin, property, NULL);
  g_autofree char* then = recorded ? g_strdup(lilv_node_as_string(recorded)) : NULL;
  g_autofree char* now = digest_of(graph, original->uri, then ? NULL : LV2_PATCH__writable);
  lilv_node_free(recorded);
  lilv_node_free(property);

  if (!then) {
    Graph copy;
    graph_init(&copy);
    sources_read_plugin(&copy, pair->world, pair->twin);
    then = digest_of(&copy, lilv_node_as_uri(twin), LV2_PATCH__writable);
    graph_clear(&copy);
  }
  return !strcmp(then, now);
}

/// Returns a change after which the twin plays on, with a description that is out of date; or NULL.
static const char*
find_drift(const TwinPair* pair, const Plugin* original)
{
  Graph graph;
  graph_init(&graph);
  sources_read_plugin(&graph, original->world, original->lilv);
  const char* const drift = !is_described_alike(pair, original, &graph) ? "has a new description"
                            : names_other_files(pair, original, &graph) ? "has moved"
                            : lacks_presets(pair, original, &graph)     ? "has new presets"
                                                                        : NULL;
  graph_clear(&graph);
  return drift;
}

char*
twin_staleness(TwinPair* pair, const Plugin* original)
{
  if (!original) {
    return g_strdup("the original is no longer installed; install it, or unwrap it");
  }

  const char* fault = pair_check(pair);
  fault = !fault && needs_longer_blocks(pair, original) ? "now needs longer blocks" : fault;
  if (fault) {
    return g_strdup_printf("the original %s; wrap it again", fault);
  }

  g_autofree char* refusal = twin_refusal(original);
  if (refusal) {
    return g_strdup_printf("the original is unusable: %s; install it again, or unwrap it", refusal);
  }
  g_autofree char* damage = check_binary(pair->twin);
  if (damage) {
    return g_strdup_printf("%s; wrap it again", damage);
  }

  const char* const drift = find_drift(pair, original);
  return drift ? g_strdup_printf("the original %s; wrap it again", drift) : NULL;
}
