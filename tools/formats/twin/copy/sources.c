// SPDX-License-Identifier: ISC

#include "formats/twin/copy/sources.h"

#include <lv2/core/lv2.h>

#include <string.h>
#include <unistd.h>

void
sources_read_manifest(Graph* graph, const char* file_uri)
{
  const char* const slash = strrchr(file_uri, '/');
  g_autofree char* uri =
    g_strdup_printf("%.*s/manifest.ttl", slash ? (int)(slash - file_uri) : 0, file_uri);
  char* const path = strncmp(uri, "file:", 5) ? NULL : lilv_file_uri_parse(uri, NULL);
  if (path && !access(path, R_OK)) {
    graph_read_file(graph, uri);
  }
  lilv_free(path);
}

bool
sources_read_resource(Graph* graph, LilvWorld* world, const char* uri)
{
  LilvNode* const resource = lilv_new_uri(world, uri);
  LilvNode* const see_also = lilv_new_uri(world, SEE_ALSO);
  LilvNodes* const files = lilv_world_find_nodes(world, resource, see_also, NULL);
  bool ok = true;
  LILV_FOREACH(nodes, i, files)
  {
    const char* const file = lilv_node_as_string(lilv_nodes_get(files, i));
    ok = graph_read_file(graph, file) && ok;
    sources_read_manifest(graph, file);
  }
  lilv_nodes_free(files);
  lilv_node_free(see_also);
  lilv_node_free(resource);
  return ok;
}

void
sources_read_plugin(Graph* graph, LilvWorld* world, const LilvPlugin* lilv)
{
  const LilvNodes* const files = lilv_plugin_get_data_uris(lilv);
  LILV_FOREACH(nodes, i, files)
  {
    graph_read_file(graph, lilv_node_as_string(lilv_nodes_get(files, i)));
  }

  const SordNode* const plugin = graph_uri(graph, lilv_node_as_uri(lilv_plugin_get_uri(lilv)));
  g_autoptr(GPtrArray) prototypes = graph_take(graph, plugin, LV2_CORE__prototype);
  for (size_t i = 0; i < prototypes->len; ++i) {
    if (sord_node_get_type(prototypes->pdata[i]) == SORD_URI) {
      sources_read_resource(graph, world, node_text(prototypes->pdata[i]));
    }
    graph_move(graph, prototypes->pdata[i], plugin);
  }
}
