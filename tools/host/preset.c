// SPDX-License-Identifier: ISC

#include "host/preset.h"

#include "support/report.h"

#include <lv2/core/lv2.h>
#include <lv2/presets/presets.h>

#include <string.h>
#include <strings.h>

typedef bool (*Visitor)(const LilvNode* preset, const char* label, const char* name);

/// Returns the first of the plugin's presets for which `visit` is true, to be freed, or NULL.
static LilvNode*
each_preset(LilvWorld* world, const char* plugin_uri, Visitor visit, const char* name)
{
  LilvNode* const plugin = lilv_new_uri(world, plugin_uri);
  LilvNode* const applies_to = lilv_new_uri(world, LV2_CORE__appliesTo);
  LilvNode* const is_a = lilv_new_uri(world, LILV_NS_RDF "type");
  LilvNode* const preset_class = lilv_new_uri(world, LV2_PRESETS__Preset);
  LilvNode* const has_label = lilv_new_uri(world, LILV_NS_RDFS "label");
  LilvNodes* const related = lilv_world_find_nodes(world, NULL, applies_to, plugin);

  LilvNode* found = NULL;
  LILV_FOREACH(nodes, i, related)
  {
    const LilvNode* const preset = lilv_nodes_get(related, i);
    if (!found && lilv_world_ask(world, preset, is_a, preset_class)) {
      lilv_world_load_resource(world, preset);
      LilvNode* const label = lilv_world_get(world, preset, has_label, NULL);
      if (visit(preset, lilv_node_as_string(label ? label : preset), name)) {
        found = lilv_node_duplicate(preset);
      }
      lilv_node_free(label);
    }
  }

  lilv_nodes_free(related);
  lilv_node_free(has_label);
  lilv_node_free(preset_class);
  lilv_node_free(is_a);
  lilv_node_free(applies_to);
  lilv_node_free(plugin);
  return found;
}

static bool
is_named(const LilvNode* preset, const char* label, const char* name)
{
  return !name || !strcasecmp(label, name) || !strcmp(lilv_node_as_string(preset), name);
}

static bool
list_label(const LilvNode* preset, const char* label, const char* name)
{
  (void)preset;
  (void)name;
  report_note("%s", label);
  return false;
}

LilvNode*
preset_find(LilvWorld* world, const char* plugin_uri, const char* name)
{
  return each_preset(world, plugin_uri, is_named, name);
}

void
preset_report_unknown(LilvWorld* world, const char* plugin_uri, const char* name)
{
  LilvNode* const any = each_preset(world, plugin_uri, is_named, NULL);
  report_error("unknown preset '%s'; %s has %s", name, plugin_uri, any ? "these:" : "none");
  each_preset(world, plugin_uri, list_label, NULL);
  lilv_node_free(any);
}

bool
preset_apply(LilvWorld* world, const LilvNode* preset, Instance* instance)
{
  LilvState* const state = lilv_state_new_from_world(world, &instance->features.map, preset);
  if (!state) {
    return report_error("cannot read the preset %s", lilv_node_as_string(preset));
  }
  instance_restore(instance, state);
  lilv_state_free(state);
  return true;
}
