// SPDX-License-Identifier: ISC

#include "formats/twin/describe.h"

#include "formats/turtle/turtle.h"
#include "formats/twin/bundle.h"
#include "formats/twin/extra_ports.h"
#include "model/record.h"
#include "support/report.h"

#include <glib.h>
#include <lv2/core/lv2.h>
#include <lv2/morph/morph.h>
#include <lv2/options/options.h>
#include <lv2/presets/presets.h>
#include <lv2/state/state.h>
#include <lv2/ui/ui.h>
#include <lv2/worker/worker.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RDF_TYPE LILV_NS_RDF "type"
#define SEE_ALSO LILV_NS_RDFS "seeAlso"

/// Stands for the new bundle's folder, so that its files are named relative to it.
#define HERE "urn:dezip:here/"

/// What is true of the original alone.
static const char* const dropped[] = {
  SEE_ALSO,
  LV2_CORE__binary,
  LV2_CORE__appliesTo,
  LV2_PRESETS__preset,
  LV2_UI__ui,
  LV2_MORPH__supportsType,
  "http://moddevices.com/ns/modgui#gui",
  "http://purl.org/dc/terms/replaces",
  NULL,
};

static bool
is_forwarded(const char* uri)
{
  return !strcmp(uri, LV2_STATE__interface) || !strcmp(uri, LV2_WORKER__interface) ||
         !strcmp(uri, LV2_OPTIONS__interface);
}

static bool
is_kept_promise(const char* uri)
{
  return !record_broken_promise(uri);
}

/// A port that could morph stays of its first type, as in a host that knows no morphing.
static bool
is_kept_class(const char* uri)
{
  return strcmp(uri, LV2_CORE__PluginBase) != 0 &&
         strncmp(uri, LV2_MORPH_PREFIX, strlen(LV2_MORPH_PREFIX)) != 0;
}

static void
filter(Graph* graph, const SordNode* subject, const char* predicate, bool (*keep)(const char*))
{
  const Nodes objects = graph_take(graph, subject, predicate);
  for (size_t i = 0; keep && i < objects.count; ++i) {
    if (keep(node_text(objects.items[i]))) {
      graph_add(graph, subject, predicate, objects.items[i]);
    }
  }
  free(objects.items);
}

/// Gives what is said about `from` to `to`, less what would not be true of a wrapped plugin.
static void
adopt(Graph* graph, const SordNode* from, const SordNode* to)
{
  graph_move(graph, from, to);
  for (const char* const* predicate = dropped; *predicate; ++predicate) {
    filter(graph, to, *predicate, NULL);
  }
  filter(graph, to, RDF_TYPE, is_kept_class);
  filter(graph, to, LV2_CORE__extensionData, is_forwarded);
  filter(graph, to, LV2_CORE__optionalFeature, is_kept_promise);
}

static void
read_manifest_beside(Graph* graph, const char* file_uri)
{
  const char* const slash = strrchr(file_uri, '/');
  char* const uri =
    g_strdup_printf("%.*s/manifest.ttl", slash ? (int)(slash - file_uri) : 0, file_uri);
  char* const path = strncmp(uri, "file:", 5) ? NULL : lilv_file_uri_parse(uri, NULL);
  if (path && !access(path, R_OK)) {
    graph_read_file(graph, uri);
  }
  lilv_free(path);
  free(uri);
}

/// Reads the files about a preset or a prototype, which may be in a bundle of its own.
static bool
read_resource(Graph* graph, LilvWorld* world, const char* uri)
{
  LilvNode* const resource = lilv_new_uri(world, uri);
  LilvNode* const see_also = lilv_new_uri(world, SEE_ALSO);
  LilvNodes* const files = lilv_world_find_nodes(world, resource, see_also, NULL);
  bool ok = true;
  LILV_FOREACH(nodes, i, files)
  {
    const char* const file = lilv_node_as_string(lilv_nodes_get(files, i));
    ok = graph_read_file(graph, file) && ok;
    read_manifest_beside(graph, file);
  }
  lilv_nodes_free(files);
  lilv_node_free(see_also);
  lilv_node_free(resource);
  return ok;
}

/// Reads all of the plugin's files, and folds its prototypes into it.
static void
read_plugin(Graph* graph, const Plugin* original)
{
  const LilvNodes* const files = lilv_plugin_get_data_uris(original->lilv);
  LILV_FOREACH(nodes, i, files)
  {
    graph_read_file(graph, lilv_node_as_string(lilv_nodes_get(files, i)));
  }

  const SordNode* const plugin = graph_uri(graph, original->uri);
  const Nodes prototypes = graph_take(graph, plugin, LV2_CORE__prototype);
  for (size_t i = 0; i < prototypes.count; ++i) {
    if (sord_node_get_type(prototypes.items[i]) == SORD_URI) {
      read_resource(graph, original->world, node_text(prototypes.items[i]));
    }
    graph_move(graph, prototypes.items[i], plugin);
  }
  free(prototypes.items);
}

static void
rename_plugin(Graph* graph, const SordNode* plugin)
{
  const Nodes names = graph_take(graph, plugin, LILV_NS_DOAP "name");
  for (size_t i = 0; i < names.count; ++i) {
    char* const name = g_strdup_printf("%s (smoothed)", node_text(names.items[i]));
    const char* const language = sord_node_get_language(names.items[i]);
    graph_add(graph, plugin, LILV_NS_DOAP "name", graph_literal(graph, name, NULL, language));
    free(name);
  }
  free(names.items);
}

/// Makes every port a blank node, which the original cannot share, labelled to sort by index.
static void
adopt_ports(Graph* graph, const SordNode* plugin)
{
  const Nodes ports = graph_take(graph, plugin, LV2_CORE__port);
  for (size_t i = 0; i < ports.count; ++i) {
    SordNode* const index =
      sord_get(graph->model, ports.items[i], graph_uri(graph, LV2_CORE__index), NULL, NULL);
    char* const label =
      g_strdup_printf("port%010lu", index ? strtoul(node_text(index), NULL, 10) : 0);
    const SordNode* const port = graph_blank(graph, label);
    adopt(graph, ports.items[i], port);
    graph_add(graph, plugin, LV2_CORE__port, port);
    free(label);
    sord_node_free(graph->world, index);
  }
  free(ports.items);
}

static void
adopt_preset(Description* self, const Plugin* original, const char* uri)
{
  Graph* const graph = &self->data;
  const SordNode* const from = graph_uri(graph, uri);
  if (!read_resource(graph, original->world, uri) ||
      !(graph_has(graph, from, LV2_CORE__port, NULL) ||
        graph_has(graph, from, LV2_STATE__state, NULL))) {
    report_warning("leaving out the preset %s, which is empty or cannot be read", uri);
    return;
  }

  // One preset may apply to several plugins, and each of those gets a copy of its own.
  char* const new_uri =
    g_strdup_printf("urn:dezip:wrap-preset:%08" PRIx32 ":%s", bundle_hash(original->uri), uri);
  const SordNode* const preset = graph_uri(graph, new_uri);
  adopt(graph, from, preset);
  graph_add(graph, preset, RDF_TYPE, graph_uri(graph, LV2_PRESETS__Preset));
  graph_add(graph, preset, LV2_CORE__appliesTo, self->plugin);
  nodes_add(&self->presets, preset);
  free(new_uri);
}

static void
adopt_presets(Description* self, const Plugin* original)
{
  LilvNode* const preset_class = lilv_new_uri(original->world, LV2_PRESETS__Preset);
  LilvNodes* const presets = lilv_plugin_get_related(original->lilv, preset_class);
  Nodes distinct = {0};
  LILV_FOREACH(nodes, i, presets)
  {
    const LilvNode* const preset = lilv_nodes_get(presets, i);
    if (lilv_node_is_uri(preset)) {
      nodes_add(&distinct, graph_uri(&self->data, lilv_node_as_uri(preset)));
    }
  }
  for (size_t i = 0; i < distinct.count; ++i) {
    adopt_preset(self, original, node_text(distinct.items[i]));
  }
  free(distinct.items);
  lilv_nodes_free(presets);
  lilv_node_free(preset_class);
}

static void
fill_manifest(Description* self, const Plugin* original, const Fate* fates)
{
  Graph* const graph = &self->manifest;
  const SordNode* const plugin = graph_uri(graph, node_text(self->plugin));
  const char* const bundle = lilv_node_as_uri(lilv_plugin_get_bundle_uri(original->lilv));
  char* const format = g_strdup_printf("%d", RECORD_NEWEST_FORMAT);

  graph_add(graph, plugin, RDF_TYPE, graph_uri(graph, LV2_CORE__Plugin));
  graph_add(graph, plugin, LV2_CORE__binary, graph_uri(graph, HERE WRAPPER_FILE));
  graph_add(graph, plugin, SEE_ALSO, graph_uri(graph, HERE PLUGIN_FILE));
  graph_add(graph, plugin, RECORD_FORMAT,
            graph_literal(graph, format, LILV_NS_XSD "integer", NULL));
  graph_add(graph, plugin, RECORD_BUNDLE, graph_uri(graph, bundle));
  free(format);

  for (uint32_t i = 0; i < original->n_ports; ++i) {
    if (fates[i] != FATE_UNSUITED) {
      graph_add(graph, plugin, fates[i] == FATE_SMOOTHED ? RECORD_SMOOTHED : RECORD_EXCLUDED,
                graph_literal(graph, original->ports[i].symbol, NULL, NULL));
    }
  }

  for (size_t i = 0; i < self->presets.count; ++i) {
    const SordNode* const preset = graph_uri(graph, node_text(self->presets.items[i]));
    graph_add(graph, preset, RDF_TYPE, graph_uri(graph, LV2_PRESETS__Preset));
    graph_add(graph, preset, LV2_CORE__appliesTo, plugin);
    graph_add(graph, preset, SEE_ALSO, graph_uri(graph, HERE PRESETS_FILE));
  }
}

void
description_init(Description* description, const Plugin* original, const Fate* fates)
{
  *description = (Description){0};
  Graph* const graph = &description->data;
  graph_init(graph);
  graph_init(&description->manifest);

  char* const uri = g_strdup_printf(WRAP_URI_PREFIX "%s", original->uri);
  const SordNode* const plugin = description->plugin = graph_uri(graph, uri);
  free(uri);

  read_plugin(graph, original);
  adopt(graph, graph_uri(graph, original->uri), plugin);
  rename_plugin(graph, plugin);
  extra_ports_add(graph, plugin, original->n_ports);
  adopt_ports(graph, plugin);
  adopt_presets(description, original);
  fill_manifest(description, original, fates);
}

void
description_clear(Description* description)
{
  free(description->presets.items);
  graph_clear(&description->manifest);
  graph_clear(&description->data);
}

void
description_write_manifest(Description* description, FILE* file)
{
  Graph* const graph = &description->manifest;
  Nodes subjects = {0};
  nodes_add(&subjects, graph_uri(graph, node_text(description->plugin)));
  for (size_t i = 0; i < description->presets.count; ++i) {
    nodes_add(&subjects, graph_uri(graph, node_text(description->presets.items[i])));
  }
  turtle_write(file, graph, &subjects, HERE);
  free(subjects.items);
}

void
description_write_plugin(Description* description, FILE* file)
{
  // Validators want every property defined.
  static const char* const properties[] = {RECORD_FORMAT, RECORD_BUNDLE, RECORD_SMOOTHED,
                                           RECORD_EXCLUDED, NULL};

  Graph* const graph = &description->data;
  Nodes subjects = {0};
  nodes_add(&subjects, description->plugin);
  for (const char* const* uri = properties; *uri; ++uri) {
    const SordNode* const property = graph_uri(graph, *uri);
    graph_add(graph, property, RDF_TYPE, graph_uri(graph, LILV_NS_RDF "Property"));
    graph_add(graph, property, LILV_NS_RDFS "label",
              graph_literal(graph, *uri + strlen(RECORD_PREFIX), NULL, NULL));
    nodes_add(&subjects, property);
  }
  turtle_write(file, graph, &subjects, HERE);
  free(subjects.items);
}

void
description_write_presets(Description* description, FILE* file)
{
  turtle_write(file, &description->data, &description->presets, HERE);
}
