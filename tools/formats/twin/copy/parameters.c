// SPDX-License-Identifier: ISC

#include "formats/twin/copy/parameters.h"

#include "formats/twin/bundle.h"
#include "formats/twin/copy/sources.h"
#include "formats/twin/name.h"

#include <lv2/core/lv2.h>
#include <lv2/patch/patch.h>

#include <stdlib.h>
#include <string.h>

static char*
prototype_uri(const Plugin* original)
{
  return twin_part_uri(original->uri, "parameters");
}

void
describe_parameters(Description* description, const Plugin* original)
{
  Graph* const data = &description->data;
  if (!graph_has(data, description->plugin, LV2_PATCH__writable, NULL) &&
      !graph_has(data, description->plugin, LV2_PATCH__readable, NULL)) {
    return;
  }

  Graph* const graph = &description->manifest;
  g_autofree char* uri = prototype_uri(original);
  const SordNode* const prototype = graph_uri(graph, uri);
  graph_add(graph, graph_uri(graph, node_text(description->plugin)), LV2_CORE__prototype,
            prototype);
  graph_add(graph, prototype, RDF_TYPE, graph_uri(graph, LV2_CORE__PluginBase));

  // Hosts read every manifest in any case.
  for (size_t i = 0; i < data->files->len; ++i) {
    const char* const file = node_text(data->files->pdata[i]);
    if (!g_str_has_suffix(file, "/" MANIFEST_FILE)) {
      graph_add(graph, prototype, SEE_ALSO, graph_uri(graph, file));
    }
  }
}

static gboolean
is_same_file(const void* node, const void* uri)
{
  char* const paths[] = {lilv_file_uri_parse(node_text(node), NULL),
                         lilv_file_uri_parse(uri, NULL)};
  g_autofree char* first = paths[0] ? realpath(paths[0], NULL) : NULL;
  g_autofree char* second = paths[1] ? realpath(paths[1], NULL) : NULL;
  lilv_free(paths[1]);
  lilv_free(paths[0]);
  return first && second && !strcmp(first, second);
}

bool
names_other_files(const TwinPair* pair, const Plugin* original, const Graph* graph)
{
  g_autofree char* uri = prototype_uri(original);
  LilvNode* const prototype = lilv_new_uri(pair->world, uri);
  LilvNode* const see_also = lilv_new_uri(pair->world, SEE_ALSO);
  LilvNodes* const files = lilv_world_find_nodes(pair->world, prototype, see_also, NULL);
  bool names = false;
  LILV_FOREACH(nodes, i, files)
  {
    const char* const file = lilv_node_as_string(lilv_nodes_get(files, i));
    names = names || !g_ptr_array_find_with_equal_func(graph->files, file, is_same_file, NULL);
  }
  lilv_nodes_free(files);
  lilv_node_free(see_also);
  lilv_node_free(prototype);
  return names;
}
