// SPDX-License-Identifier: ISC

#include "formats/twin/describe.h"

#include "formats/turtle/turtle.h"
#include "formats/twin/bundle.h"
#include "formats/twin/describe_ui.h"
#include "formats/twin/extra_ports.h"
#include "formats/twin/name.h"
#include "formats/twin/sources.h"
#include "formats/twin/write_record.h"
#include "model/display.h"
#include "support/report.h"

#include <glib.h>
#include <lv2/core/lv2.h>
#include <lv2/morph/morph.h>
#include <lv2/options/options.h>
#include <lv2/presets/presets.h>
#include <lv2/state/state.h>
#include <lv2/ui/ui.h>
#include <lv2/worker/worker.h>

#include <stdlib.h>
#include <string.h>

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
         !strcmp(uri, LV2_OPTIONS__interface) || !strcmp(uri, INLINE_DISPLAY__interface) ||
         !strcmp(uri, MIDNAM__interface);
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
  g_autoptr(GPtrArray) objects = graph_take(graph, subject, predicate);
  for (size_t i = 0; keep && i < objects->len; ++i) {
    if (keep(node_text(objects->pdata[i]))) {
      graph_add(graph, subject, predicate, objects->pdata[i]);
    }
  }
}

/// Gives what is said about `from` to `to`, less what would not be true of a twin.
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
adopt_preset(Description* self, const Plugin* original, const char* uri)
{
  Graph* const graph = &self->data;
  const SordNode* const from = graph_uri(graph, uri);
  if (!sources_read_resource(graph, original->world, uri) ||
      !(graph_has(graph, from, LV2_CORE__port, NULL) ||
        graph_has(graph, from, LV2_STATE__state, NULL))) {
    report_warning("leaving out the preset %s, which is empty or cannot be read", uri);
    return;
  }

  g_autofree char* new_uri = twin_preset_uri(original->uri, uri);
  const SordNode* const preset = graph_uri(graph, new_uri);
  adopt(graph, from, preset);
  graph_add(graph, preset, RDF_TYPE, graph_uri(graph, LV2_PRESETS__Preset));
  graph_add(graph, preset, LV2_CORE__appliesTo, self->plugin);
  nodes_add(self->presets, preset);
}

static void
adopt_presets(Description* self, const Plugin* original)
{
  LilvNode* const preset_class = lilv_new_uri(original->world, LV2_PRESETS__Preset);
  LilvNodes* const presets = lilv_plugin_get_related(original->lilv, preset_class);
  g_autoptr(GPtrArray) distinct = g_ptr_array_new();
  LILV_FOREACH(nodes, i, presets)
  {
    const LilvNode* const preset = lilv_nodes_get(presets, i);
    if (lilv_node_is_uri(preset)) {
      nodes_add(distinct, graph_uri(&self->data, lilv_node_as_uri(preset)));
    }
  }
  for (size_t i = 0; i < distinct->len; ++i) {
    adopt_preset(self, original, node_text(distinct->pdata[i]));
  }
  lilv_nodes_free(presets);
  lilv_node_free(preset_class);
}

static void
fill_manifest(Description* self, const Plugin* original, const TwinRecord* record)
{
  Graph* const graph = &self->manifest;
  const SordNode* const plugin = graph_uri(graph, node_text(self->plugin));

  graph_add(graph, plugin, RDF_TYPE, graph_uri(graph, LV2_CORE__Plugin));
  graph_add(graph, plugin, LV2_CORE__binary, graph_uri(graph, HERE WRAPPER_FILE));
  graph_add(graph, plugin, SEE_ALSO, graph_uri(graph, HERE PLUGIN_FILE));
  write_record(graph, plugin, original, record);

  for (size_t i = 0; i < self->presets->len; ++i) {
    const SordNode* const preset = graph_uri(graph, node_text(self->presets->pdata[i]));
    graph_add(graph, preset, RDF_TYPE, graph_uri(graph, LV2_PRESETS__Preset));
    graph_add(graph, preset, LV2_CORE__appliesTo, plugin);
    graph_add(graph, preset, SEE_ALSO, graph_uri(graph, HERE PRESETS_FILE));
  }
}

bool
description_init(Description* description, const Plugin* original, const TwinRecord* record)
{
  *description = (Description){.presets = g_ptr_array_new()};
  Graph* const graph = &description->data;
  graph_init(graph);
  graph_init(&description->manifest);

  g_autofree char* uri = g_strdup_printf(WRAP_URI_PREFIX "%s", original->uri);
  const SordNode* const plugin = description->plugin = graph_uri(graph, uri);

  sources_read_plugin(graph, original);
  adopt(graph, graph_uri(graph, original->uri), plugin);
  rename_plugin(graph, plugin);
  if (!extra_ports_add(graph, plugin, original->n_ports)) {
    return false;
  }
  adopt_ports(graph, plugin);
  adopt_presets(description, original);
  fill_manifest(description, original, record);
  describe_uis(description, original);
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
  turtle_write(file, graph, subjects, HERE);
}

void
description_write_plugin(Description* description, FILE* file)
{
  g_autoptr(GPtrArray) subjects = g_ptr_array_new();
  nodes_add(subjects, description->plugin);
  write_record_properties(&description->data, subjects);
  turtle_write(file, &description->data, subjects, HERE);
}

void
description_write_presets(Description* description, FILE* file)
{
  turtle_write(file, &description->data, description->presets, HERE);
}
