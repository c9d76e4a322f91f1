// SPDX-License-Identifier: ISC

#include "formats/twin/describe.h"

#include "formats/turtle/turtle.h"
#include "formats/twin/bundle.h"
#include "formats/twin/copy/adopt.h"
#include "formats/twin/copy/digest.h"
#include "formats/twin/copy/parameters.h"
#include "formats/twin/copy/presets.h"
#include "formats/twin/copy/sources.h"
#include "formats/twin/copy/uis.h"
#include "formats/twin/extra_ports.h"
#include "formats/twin/name.h"
#include "formats/twin/write_record.h"

#include <glib.h>
#include <lv2/core/lv2.h>

#include <stdlib.h>
#include <string.h>

static void
rename_plugin(Graph* graph, const SordNode* plugin)
{
  g_autoptr(GPtrArray) names = graph_take(graph, plugin, LILV_NS_DOAP "name");
  for (size_t i = 0; i < names->len; ++i) {
    g_autofree char* name = twin_name(node_text(names->pdata[i]));
    const char* const language = sord_node_get_language(names->pdata[i]);
    graph_add(graph, plugin, LILV_NS_DOAP "name", graph_literal(graph, name, NULL, language));
  }
}

/// Makes every port a blank node, which the original cannot share, labelled to sort by index.
static void
adopt_ports(Graph* graph, const SordNode* plugin)
{
  g_autoptr(GPtrArray) ports = graph_take(graph, plugin, LV2_CORE__port);
  for (size_t i = 0; i < ports->len; ++i) {
    SordNode* const index =
      sord_get(graph->model, ports->pdata[i], graph_uri(graph, LV2_CORE__index), NULL, NULL);
    g_autofree char* label =
      g_strdup_printf("port%010lu", index ? strtoul(node_text(index), NULL, 10) : 0);
    const SordNode* const port = graph_blank(graph, label);
    adopt(graph, ports->pdata[i], port);
    graph_add(graph, plugin, LV2_CORE__port, port);
    sord_node_free(graph->world, index);
  }
}

static void
fill_manifest(Description* self, const Plugin* original, const Plan* plan)
{
  Graph* const graph = &self->manifest;
  const SordNode* const plugin = graph_uri(graph, node_text(self->plugin));

  graph_add(graph, plugin, RDF_TYPE, graph_uri(graph, LV2_CORE__Plugin));
  graph_add(graph, plugin, LV2_CORE__binary, graph_uri(graph, HERE WRAPPER_FILE));
  graph_add(graph, plugin, SEE_ALSO, graph_uri(graph, HERE PLUGIN_FILE));
  write_record(graph, plugin, original, plan);

  g_autofree char* digest = digest_of(&self->data, original->uri, NULL);
  graph_add(graph, plugin, RECORD_DIGEST, graph_literal(graph, digest, NULL, NULL));
  graph_add(graph, plugin, RECORD_FIT,
            graph_literal(graph, pair_fit_of(original).text, NULL, NULL));
}

bool
description_init(Description* description, const Plugin* original, const Plan* plan)
{
  *description = (Description){.presets = g_ptr_array_new()};
  Graph* const graph = &description->data;
  graph_init(graph);
  graph_init(&description->manifest);

  g_autofree char* uri = g_strdup_printf(WRAP_URI_PREFIX "%s", original->uri);
  const SordNode* const plugin = description->plugin = graph_uri(graph, uri);

  sources_read_plugin(graph, original->world, original->lilv);
  fill_manifest(description, original, plan);
  adopt(graph, graph_uri(graph, original->uri), plugin);
  describe_parameters(description, original);
  rename_plugin(graph, plugin);
  if (!extra_ports_add(graph, plugin, original->n_ports)) {
    return false;
  }
  adopt_ports(graph, plugin);
  describe_presets(description, original);
  describe_uis(description, original);
  adopt_parts(graph, original->uri);
  return true;
}

void
description_clear(Description* description)
{
  g_ptr_array_unref(description->presets);
  graph_clear(&description->manifest);
  graph_clear(&description->data);
}

void
description_write_manifest(Description* description, FILE* file)
{
  Graph* const graph = &description->manifest;
  g_autoptr(GPtrArray) subjects = g_ptr_array_new();
  nodes_add(subjects, graph_uri(graph, node_text(description->plugin)));
  for (size_t i = 0; i < description->presets->len; ++i) {
    nodes_add(subjects, graph_uri(graph, node_text(description->presets->pdata[i])));
  }
  turtle_write(file, graph, subjects, HERE, is_twins_uri);
}

static void
declare_property(Graph* graph, GPtrArray* subjects, const char* uri)
{
  const SordNode* const property = graph_uri(graph, uri);
  const SordNode* const label = graph_literal(graph, uri + strlen(RECORD_PREFIX), NULL, NULL);
  graph_add(graph, property, RDF_TYPE, graph_uri(graph, LILV_NS_RDF "Property"));
  graph_add(graph, property, LILV_NS_RDFS "label", label);
  nodes_add(subjects, property);
}

void
description_write_plugin(Description* description, FILE* file)
{
  g_autoptr(GPtrArray) subjects = g_ptr_array_new();
  nodes_add(subjects, description->plugin);
  write_record_properties(&description->data, subjects);
  declare_property(&description->data, subjects, RECORD_DIGEST);
  declare_property(&description->data, subjects, RECORD_FIT);
  turtle_write(file, &description->data, subjects, HERE, is_twins_uri);
}

void
description_write_presets(Description* description, FILE* file)
{
  turtle_write(file, &description->data, description->presets, HERE, is_twins_uri);
}
