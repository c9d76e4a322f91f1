// SPDX-License-Identifier: ISC

#include "formats/twin/copy/uis.h"

#include "formats/twin/bundle.h"
#include "formats/twin/copy/sources.h"
#include "formats/twin/name.h"
#include "model/ui.h"
#include "support/report.h"

#include <lv2/core/lv2.h>
#include <lv2/ui/ui.h>

/// What is true of the original's GUI alone.
static const char* const dropped[] = {
  SEE_ALSO,
  LV2_CORE__appliesTo,
  LV2_CORE__binary,
  LV2_UI__binary,
};

/// Keeps the requests for port events that concern the original, and points them at the twin.
static void
adopt_notifications(Description* self, const Plugin* original, const SordNode* ui)
{
  Graph* const graph = &self->data;
  g_autoptr(GPtrArray) notifications = graph_take(graph, ui, LV2_UI__portNotification);
  for (size_t i = 0; i < notifications->len; ++i) {
    const SordNode* const notification = notifications->pdata[i];
    if (!graph_has(graph, notification, LV2_UI__plugin, NULL) ||
        graph_has(graph, notification, LV2_UI__plugin, original->uri) ||
        graph_has(graph, notification, LV2_UI__plugin, node_text(self->plugin))) {
      // Hosts read one plugin of a notification. Another GUI that shares it finds the twin there.
      g_ptr_array_unref(graph_take(graph, notification, LV2_UI__plugin));
      graph_add(graph, notification, LV2_UI__plugin, self->plugin);
      graph_add(graph, ui, LV2_UI__portNotification, notification);
    }
  }
}

/// Says what a host needs to choose a GUI and load it.
static void
add_to_manifest(Description* self, const LilvUI* original, const char* uri)
{
  Graph* const graph = &self->manifest;
  const SordNode* const ui = graph_uri(graph, uri);
  const LilvNode* const type = lilv_nodes_get_first(lilv_ui_get_classes(original));
  graph_add(graph, graph_uri(graph, node_text(self->plugin)), LV2_UI__ui, ui);
  graph_add(graph, ui, RDF_TYPE, graph_uri(graph, lilv_node_as_uri(type)));
  graph_add(graph, ui, LV2_CORE__binary, graph_uri(graph, HERE WRAPPER_FILE));
  graph_add(graph, ui, SEE_ALSO, graph_uri(graph, HERE PLUGIN_FILE));
}

static void
adopt_ui(Description* self, const Plugin* original, const LilvUI* lilv)
{
  Graph* const graph = &self->data;
  const char* const from = lilv_node_as_uri(lilv_ui_get_uri(lilv));
  sources_read_manifest(graph, lilv_node_as_uri(lilv_ui_get_binary_uri(lilv)));
  if (!ui_is_installed(lilv) || !sources_read_resource(graph, original->world, from)) {
    report_warning("leaving out the GUI %s, whose files are missing or cannot be read", from);
    return;
  }

  g_autofree char* uri = twin_ui_uri(original->uri, from);
  const SordNode* const ui = graph_uri(graph, uri);
  graph_move(graph, graph_uri(graph, from), ui);
  for (size_t i = 0; i < G_N_ELEMENTS(dropped); ++i) {
    g_ptr_array_unref(graph_take(graph, ui, dropped[i]));
  }
  adopt_notifications(self, original, ui);
  graph_add(graph, self->plugin, LV2_UI__ui, ui);
  add_to_manifest(self, lilv, uri);
}

void
describe_uis(Description* description, const Plugin* original)
{
  LilvUIs* const uis = lilv_plugin_get_uis(original->lilv);
  LILV_FOREACH(uis, i, uis)
  {
    adopt_ui(description, original, lilv_uis_get(uis, i));
  }
  lilv_uis_free(uis);
}
