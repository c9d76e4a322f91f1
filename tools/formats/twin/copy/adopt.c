// SPDX-License-Identifier: ISC

#include "formats/twin/copy/adopt.h"

#include "formats/twin/copy/sources.h"
#include "formats/twin/name.h"
#include "model/display.h"
#include "model/programs.h"

#include <lv2/core/lv2.h>
#include <lv2/morph/morph.h>
#include <lv2/options/options.h>
#include <lv2/port-groups/port-groups.h>
#include <lv2/presets/presets.h>
#include <lv2/state/state.h>
#include <lv2/ui/ui.h>
#include <lv2/units/units.h>
#include <lv2/worker/worker.h>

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

static const char* const forwarded[] = {
  LV2_STATE__interface,
  LV2_WORKER__interface,
  LV2_OPTIONS__interface,
  INLINE_DISPLAY__interface,
  MIDNAM__interface,
  PROGRAMS__Interface,
  NULL,
};

/// The properties whose values hosts know by what is said of them, and not by their URIs.
static const char* const part_properties[] = {
  LV2_CORE__project,
  LV2_CORE__scalePoint,
  LV2_PORT_GROUPS__group,
  LV2_PORT_GROUPS__mainInput,
  LV2_PORT_GROUPS__mainOutput,
  LV2_PORT_GROUPS__sideChainOf,
  LV2_PORT_GROUPS__source,
  LV2_PORT_GROUPS__subGroupOf,
  LV2_PRESETS__bank,
  LV2_UI__portNotification,
  LV2_UNITS__unit,
  LILV_NS_DOAP "developer",
  LILV_NS_DOAP "maintainer",
  NULL,
};

static bool
is_forwarded(const char* uri)
{
  return g_strv_contains(forwarded, uri);
}

/// A port that could morph stays of its first type, as in a host that knows no morphing.
static bool
is_kept_class(const char* uri)
{
  return strcmp(uri, LV2_CORE__PluginBase) != 0 && !g_str_has_prefix(uri, LV2_MORPH_PREFIX);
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

void
adopt(Graph* graph, const SordNode* from, const SordNode* to)
{
  graph_move(graph, from, to);
  for (const char* const* predicate = dropped; *predicate; ++predicate) {
    filter(graph, to, *predicate, NULL);
  }
  filter(graph, to, RDF_TYPE, is_kept_class);
  filter(graph, to, LV2_CORE__extensionData, is_forwarded);
}

/// Hosts know these by their URIs. Some plugins repeat what LV2 says of them, or add to its prefix.
static bool
is_standard_unit(const char* uri)
{
  static const char* const units[] = {
    "bar", "beat", "bpm", "cent", "cm", "coef",          "db",       "degree", "frame",
    "hz",  "inch", "khz", "km",   "m",  "mhz",           "midiNote", "mile",   "min",
    "mm",  "ms",   "oct", "pc",   "s",  "semitone12TET", NULL};
  return g_str_has_prefix(uri, LV2_UNITS_PREFIX) &&
         g_strv_contains(units, uri + strlen(LV2_UNITS_PREFIX));
}

static bool
is_part(Graph* graph, const SordNode* node)
{
  return sord_node_get_type(node) == SORD_URI && !is_twins_uri(node_text(node)) &&
         !is_standard_unit(node_text(node)) && sord_ask(graph->model, node, NULL, NULL, NULL) &&
         !graph_has(graph, node, RDF_TYPE, LV2_CORE__Plugin);
}

void
adopt_parts(Graph* graph, const char* original_uri)
{
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  SordIter* const iter = sord_begin(graph->model);
  for (; !sord_iter_end(iter); sord_iter_next(iter)) {
    const SordNode* const object = sord_iter_get_node(iter, SORD_OBJECT);
    if (g_strv_contains(part_properties, node_text(sord_iter_get_node(iter, SORD_PREDICATE))) &&
        is_part(graph, object)) {
      nodes_add(parts, graph_uri(graph, node_text(object)));
    }
  }
  sord_iter_free(iter);

  for (size_t i = 0; i < parts->len; ++i) {
    g_autofree char* uri = twin_part_uri(original_uri, node_text(parts->pdata[i]));
    const SordNode* const copy = graph_uri(graph, uri);
    graph_move(graph, parts->pdata[i], copy);
    for (const char* const* property = part_properties; *property; ++property) {
      graph_redirect(graph, *property, parts->pdata[i], copy);
    }
  }
}
