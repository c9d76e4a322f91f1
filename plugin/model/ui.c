// SPDX-License-Identifier: ISC

#include "model/ui.h"

#include <lv2/core/lv2.h>

#include <string.h>
#include <unistd.h>

const char*
ui_original_uri(const char* uri)
{
  const size_t length = strlen(UI_URI_PREFIX);
  const char* const colon = strncmp(uri, UI_URI_PREFIX, length) ? NULL : strchr(uri + length, ':');
  return colon ? colon + 1 : NULL;
}

bool
ui_is_installed(const LilvUI* ui)
{
  char* const path = lilv_node_get_path(lilv_ui_get_binary_uri(ui), NULL);
  const bool is_readable = path && !access(path, R_OK);
  lilv_free(path);
  return is_readable;
}

/// A GUI's URI, and the world that describes it.
typedef struct {
  LilvWorld* world;
  const char* uri;
} Resource;

/// Whether `b` has every URI for a property that `a` has. Worlds cannot share nodes.
static bool
has_all(const char* property, Resource a, Resource b)
{
  LilvNode* const nodes[] = {lilv_new_uri(a.world, a.uri), lilv_new_uri(a.world, property),
                             lilv_new_uri(b.world, b.uri), lilv_new_uri(b.world, property)};
  LilvNodes* const values = lilv_world_find_nodes(a.world, nodes[0], nodes[1], NULL);
  bool all = true;
  LILV_FOREACH(nodes, i, values)
  {
    LilvNode* const value = lilv_new_uri(b.world, lilv_node_as_string(lilv_nodes_get(values, i)));
    all = all && value && lilv_world_ask(b.world, nodes[2], nodes[3], value);
    lilv_node_free(value);
  }
  lilv_nodes_free(values);
  for (size_t i = 0; i < 4; ++i) {
    lilv_node_free(nodes[i]);
  }
  return all;
}

const char*
ui_find_original(const TwinPair* pair,
                 const LilvUIs* originals,
                 const char* uri,
                 const LilvUI** found)
{
  const Resource twin = {pair->world, uri};
  const Resource original = {pair->original_world, ui_original_uri(uri)};
  LilvNode* const node = original.uri ? lilv_new_uri(original.world, original.uri) : NULL;
  *found = originals && node ? lilv_uis_get_by_uri(originals, node) : NULL;
  lilv_node_free(node);
  if (!*found || !ui_is_installed(*found)) {
    return "is no longer installed";
  }

  // The host would take the widget of one toolkit for that of another, and crash.
  lilv_world_load_resource(original.world, lilv_ui_get_uri(*found));
  if (!has_all(LILV_NS_RDF "type", twin, original)) {
    return "has changed its toolkit";
  }
  return has_all(LV2_CORE__requiredFeature, original, twin) ? NULL : "requires more of its host";
}

const char*
ui_check_all(const TwinPair* pair)
{
  LilvUIs* const twins = lilv_plugin_get_uis(pair->twin);
  LilvUIs* const originals = lilv_plugin_get_uis(pair->original);
  unsigned n_installed = 0;
  LILV_FOREACH(uis, i, originals)
  {
    n_installed += ui_is_installed(lilv_uis_get(originals, i));
  }

  const char* fault = n_installed > lilv_uis_size(twins) ? "is missing from the twin" : NULL;
  LILV_FOREACH(uis, i, twins)
  {
    const char* const uri = lilv_node_as_uri(lilv_ui_get_uri(lilv_uis_get(twins, i)));
    const LilvUI* found = NULL;
    fault = fault ? fault : ui_find_original(pair, originals, uri, &found);
  }
  lilv_uis_free(originals);
  lilv_uis_free(twins);
  return fault;
}
