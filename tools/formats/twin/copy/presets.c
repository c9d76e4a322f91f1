// SPDX-License-Identifier: ISC

#include "formats/twin/copy/presets.h"

#include "formats/twin/bundle.h"
#include "formats/twin/copy/adopt.h"
#include "formats/twin/copy/sources.h"
#include "formats/twin/name.h"
#include "host/host.h"
#include "support/report.h"

#include <lv2/core/lv2.h>
#include <lv2/presets/presets.h>
#include <lv2/state/state.h>

/// Returns the URIs of the original's presets, as nodes of `graph`.
static GPtrArray*
list_presets(Graph* graph, const Plugin* original)
{
  LilvNode* const preset_class = lilv_new_uri(original->world, LV2_PRESETS__Preset);
  LilvNodes* const presets = lilv_plugin_get_related(original->lilv, preset_class);
  GPtrArray* const distinct = g_ptr_array_new();
  LILV_FOREACH(nodes, i, presets)
  {
    const LilvNode* const preset = lilv_nodes_get(presets, i);
    if (lilv_node_is_uri(preset)) {
      nodes_add(distinct, graph_uri(graph, lilv_node_as_uri(preset)));
    }
  }
  lilv_nodes_free(presets);
  lilv_node_free(preset_class);
  return distinct;
}

static bool
has_values(Graph* graph, const SordNode* preset)
{
  return graph_has(graph, preset, LV2_CORE__port, NULL) ||
         graph_has(graph, preset, LV2_STATE__state, NULL);
}

static bool
world_has_values(LilvWorld* world, const char* preset_uri)
{
  LilvNode* const nodes[] = {lilv_new_uri(world, preset_uri), lilv_new_uri(world, LV2_CORE__port),
                             lilv_new_uri(world, LV2_STATE__state)};
  const bool has = lilv_world_ask(world, nodes[0], nodes[1], NULL) ||
                   lilv_world_ask(world, nodes[0], nodes[2], NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(nodes); ++i) {
    lilv_node_free(nodes[i]);
  }
  return has;
}

static bool
has_values_in(const char* file_uri, const char* preset_uri)
{
  Graph graph;
  graph_init(&graph);
  sources_read_manifest(&graph, file_uri);
  const bool has = has_values(&graph, graph_uri(&graph, preset_uri));
  graph_clear(&graph);
  return has;
}

/// Reads the manifest that holds all of a preset. lilv does not say which one that is.
static void
seek_manifest(Graph* graph, LilvWorld* world, const SordNode* preset)
{
  g_autoptr(GPtrArray) folders = host_search_folders(world);
  for (size_t i = 0; i < folders->len; ++i) {
    g_autoptr(GDir) entries = g_dir_open(folders->pdata[i], 0, NULL);
    for (const char* name = NULL; entries && (name = g_dir_read_name(entries));) {
      g_autofree char* path = g_build_filename(folders->pdata[i], name, MANIFEST_FILE, NULL);
      LilvNode* const file = lilv_new_file_uri(world, NULL, path);
      if (!has_values(graph, preset) && has_values_in(lilv_node_as_uri(file), node_text(preset))) {
        sources_read_manifest(graph, lilv_node_as_uri(file));
      }
      lilv_node_free(file);
    }
  }
}

/// Reads a preset into the graph, and returns whether it is whole and sets anything.
static bool
read_preset(Graph* graph, LilvWorld* world, const SordNode* preset)
{
  const bool is_whole = sources_read_resource(graph, world, node_text(preset));
  if (is_whole && !has_values(graph, preset) && world_has_values(world, node_text(preset))) {
    seek_manifest(graph, world, preset);
  }
  return is_whole && has_values(graph, preset);
}

static void
declare(Graph* graph, const char* preset_uri, const char* twin_uri)
{
  const SordNode* const preset = graph_uri(graph, preset_uri);
  graph_add(graph, preset, RDF_TYPE, graph_uri(graph, LV2_PRESETS__Preset));
  graph_add(graph, preset, LV2_CORE__appliesTo, graph_uri(graph, twin_uri));
}

void
describe_presets(Description* description, const Plugin* original)
{
  Graph* const graph = &description->data;
  Graph* const manifest = &description->manifest;
  g_autoptr(GPtrArray) presets = list_presets(graph, original);
  for (size_t i = 0; i < presets->len; ++i) {
    const SordNode* const preset = presets->pdata[i];
    if (!read_preset(graph, original->world, preset)) {
      report_warning("leaving out the preset %s, which is empty or cannot be read",
                     node_text(preset));
      continue;
    }

    g_autofree char* uri = twin_preset_uri(original->uri, node_text(preset));
    adopt(graph, preset, graph_uri(graph, uri));
    declare(graph, uri, node_text(description->plugin));
    declare(manifest, uri, node_text(description->plugin));
    graph_add(manifest, graph_uri(manifest, uri), SEE_ALSO, graph_uri(manifest, HERE PRESETS_FILE));
    nodes_add(description->presets, graph_uri(graph, uri));
  }
}

bool
lacks_presets(const TwinPair* pair, const Plugin* original, Graph* graph)
{
  g_autoptr(GPtrArray) presets = list_presets(graph, original);
  LilvNode* const applies_to = lilv_new_uri(pair->world, LV2_CORE__appliesTo);
  bool lacks = false;
  for (size_t i = 0; !lacks && i < presets->len; ++i) {
    g_autofree char* uri = twin_preset_uri(original->uri, node_text(presets->pdata[i]));
    LilvNode* const copy = lilv_new_uri(pair->world, uri);
    lacks = !lilv_world_ask(pair->world, copy, applies_to, lilv_plugin_get_uri(pair->twin)) &&
            read_preset(graph, original->world, presets->pdata[i]);
    lilv_node_free(copy);
  }
  lilv_node_free(applies_to);
  return lacks;
}
