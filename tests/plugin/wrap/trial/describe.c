// SPDX-License-Identifier: ISC

#include "trial.h"

#include <glib.h>

#include <lv2/atom/atom.h>
#include <lv2/core/lv2.h>
#include <lv2/patch/patch.h>
#include <lv2/port-groups/port-groups.h>
#include <lv2/presets/presets.h>
#include <lv2/resize-port/resize-port.h>
#include <lv2/state/state.h>
#include <lv2/ui/ui.h>
#include <lv2/units/units.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* const properties[] = {
  LILV_NS_RDF "type",
  LILV_NS_RDF "value",
  LILV_NS_RDFS "label",
  LILV_NS_RDFS "range",
  LILV_NS_DOAP "name",
  LILV_NS_DOAP "license",
  LV2_ATOM__bufferType,
  LV2_ATOM__supports,
  LV2_CORE__default,
  LV2_CORE__designation,
  LV2_CORE__extensionData,
  LV2_CORE__index,
  LV2_CORE__maximum,
  LV2_CORE__minimum,
  LV2_CORE__name,
  LV2_CORE__optionalFeature,
  LV2_CORE__port,
  LV2_CORE__portProperty,
  LV2_CORE__requiredFeature,
  LV2_CORE__scalePoint,
  LV2_CORE__symbol,
  LV2_PATCH__writable,
  LV2_PORT_GROUPS__group,
  LV2_PRESETS__bank,
  LV2_PRESETS__value,
  LV2_RESIZE_PORT__minimumSize,
  LV2_STATE__state,
  LV2_UI__ui,
  LV2_UNITS__render,
  LV2_UNITS__unit,
};

/// Returns what a node is known by: the symbol or label of a blank one, or else its text.
static char*
name_of(LilvWorld* world, const LilvNode* node)
{
  static const char* const keys[] = {LV2_CORE__symbol, LILV_NS_RDFS "label"};
  for (size_t i = 0; i < 2; ++i) {
    LilvNode* const key = lilv_new_uri(world, keys[i]);
    LilvNode* const value =
      lilv_node_is_literal(node) ? NULL : lilv_world_get(world, node, key, NULL);
    char* const name = value ? g_strdup(lilv_node_as_string(value)) : NULL;
    lilv_node_free(value);
    lilv_node_free(key);
    if (name) {
      return name;
    }
  }
  return g_strdup(lilv_node_is_blank(node) ? "[]" : lilv_node_as_string(node));
}

// NOLINTBEGIN(misc-no-recursion): `depth` bounds it
static void
print_facts(LilvWorld* world, const char* path, const LilvNode* subject, int depth)
{
  for (size_t p = 0; p < sizeof(properties) / sizeof(properties[0]); ++p) {
    LilvNode* const predicate = lilv_new_uri(world, properties[p]);
    LilvNodes* const objects = lilv_world_find_nodes(world, subject, predicate, NULL);
    LILV_FOREACH(nodes, i, objects)
    {
      const LilvNode* const object = lilv_nodes_get(objects, i);
      char* const name = name_of(world, object);
      char* const fact = g_strdup_printf("%s %s=%s", path, strchr(properties[p], '#') + 1, name);
      puts(fact);
      if (depth && !lilv_node_is_literal(object)) {
        print_facts(world, fact, object, depth - 1);
      }
      free(fact);
      free(name);
    }
    lilv_nodes_free(objects);
    lilv_node_free(predicate);
  }
}
// NOLINTEND(misc-no-recursion)

void
trial_describe(const Plugin* plugin)
{
  print_facts(plugin->world, "plugin", lilv_plugin_get_uri(plugin->lilv), 2);

  LilvNode* const preset_class = lilv_new_uri(plugin->world, LV2_PRESETS__Preset);
  LilvNodes* const presets = lilv_plugin_get_related(plugin->lilv, preset_class);
  LILV_FOREACH(nodes, i, presets)
  {
    lilv_world_load_resource(plugin->world, lilv_nodes_get(presets, i));
    char* const name = name_of(plugin->world, lilv_nodes_get(presets, i));
    char* const path = g_strdup_printf("preset=%s", name);
    print_facts(plugin->world, path, lilv_nodes_get(presets, i), 1);
    free(path);
    free(name);
  }
  lilv_nodes_free(presets);
  lilv_node_free(preset_class);
}
