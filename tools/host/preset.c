// SPDX-License-Identifier: ISC

#include "host/preset.h"

#include "host/host.h"
#include "support/report.h"

#include <glib.h>
#include <lv2/core/lv2.h>
#include <lv2/presets/presets.h>
#include <sord/sord.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

GPtrArray*
preset_list(LilvWorld* world, const char* plugin_uri)
{
  LilvNode* const plugin = lilv_new_uri(world, plugin_uri);
  LilvNode* const applies_to = lilv_new_uri(world, LV2_CORE__appliesTo);
  LilvNode* const is_a = lilv_new_uri(world, LILV_NS_RDF "type");
  LilvNode* const preset_class = lilv_new_uri(world, LV2_PRESETS__Preset);
  LilvNodes* const related = lilv_world_find_nodes(world, NULL, applies_to, plugin);

  GPtrArray* const presets = g_ptr_array_new_with_free_func((GDestroyNotify)lilv_node_free);
  LILV_FOREACH(nodes, i, related)
  {
    const LilvNode* const preset = lilv_nodes_get(related, i);
    if (lilv_world_ask(world, preset, is_a, preset_class)) {
      lilv_world_load_resource(world, preset);
      g_ptr_array_add(presets, lilv_node_duplicate(preset));
    }
  }

  lilv_nodes_free(related);
  lilv_node_free(preset_class);
  lilv_node_free(is_a);
  lilv_node_free(applies_to);
  lilv_node_free(plugin);
  return presets;
}

char*
preset_label(LilvWorld* world, const LilvNode* preset)
{
  LilvNode* const predicate = lilv_new_uri(world, LILV_NS_RDFS "label");
  LilvNode* const label = lilv_world_get(world, preset, predicate, NULL);
  char* const text = g_strdup(lilv_node_as_string(label ? label : preset));
  lilv_node_free(label);
  lilv_node_free(predicate);
  return text;
}

/// Returns the plugin's preset in `world` with this URI or label (in any case), to free, or NULL.
static LilvNode*
find_preset(LilvWorld* world, const char* plugin_uri, const char* name)
{
  g_autoptr(GPtrArray) presets = preset_list(world, plugin_uri);
  for (guint i = 0; i < presets->len; ++i) {
    g_autofree char* label = preset_label(world, presets->pdata[i]);
    if (!strcasecmp(label, name) || !strcmp(lilv_node_as_string(presets->pdata[i]), name)) {
      return g_ptr_array_steal_index(presets, i);
    }
  }
  return NULL;
}

static bool
report_unknown(const Plugin* plugin, const char* name)
{
  g_autoptr(GPtrArray) presets = preset_list(plugin->world, plugin->uri);
  report_error("unknown preset '%s'%s; %s has %s", name,
               strchr(name, '/') || g_str_has_suffix(name, ".ttl") ? ", and no such file" : "",
               plugin->uri, presets->len ? "these:" : "none");
  for (guint i = 0; i < presets->len; ++i) {
    g_autofree char* label = preset_label(plugin->world, presets->pdata[i]);
    report_note("%s", label);
  }
  return false;
}

static bool
check_count(size_t n_presets, const Plugin* plugin, const char* path)
{
  return n_presets == 1 ||
         (n_presets ? report_error("%s holds %zu presets for %s; name one by its label", path,
                                   n_presets, plugin->uri)
                    : report_error("%s holds no preset for %s", path, plugin->uri));
}

static bool
load_named(Preset* preset, LilvWorld* world, const Plugin* plugin, const char* name)
{
  LilvNode* const node = find_preset(world, plugin->uri, name);
  preset->state = node ? lilv_state_new_from_world(world, &urid_map, node) : NULL;
  lilv_node_free(node);
  return preset->state;
}

static bool
load_bundle(Preset* preset, const Plugin* plugin, const char* path)
{
  preset->world = host_open_bundle(path);
  g_autoptr(GPtrArray) presets = preset->world ? preset_list(preset->world, plugin->uri) : NULL;
  return presets && check_count(presets->len, plugin, path) &&
         (load_named(preset, preset->world, plugin, lilv_node_as_string(presets->pdata[0])) ||
          report_error("cannot read the preset in %s", path));
}

static SerdStatus
keep_line(void* line, const SerdError* error)
{
  *(unsigned*)line = error->line;
  return error->status;
}

/// Returns the URI of the file's one preset for the plugin, to be freed, or NULL. lilv cannot tell.
static char*
find_subject(const Plugin* plugin, const char* path)
{
  SerdNode uri = serd_node_new_file_uri((const uint8_t*)path, NULL, NULL, true);
  SerdEnv* const env = serd_env_new(&uri);
  SordWorld* const world = sord_world_new();
  SordModel* const model = sord_new(world, SORD_SPO | SORD_OPS, false);
  SerdReader* const reader = sord_new_reader(model, env, SERD_TURTLE, NULL);
  SordNode* const applies_to = sord_new_uri(world, (const uint8_t*)LV2_CORE__appliesTo);
  SordNode* const target = sord_new_uri(world, (const uint8_t*)plugin->uri);
  unsigned line = 0;
  serd_reader_set_strict(reader, true);
  serd_reader_set_error_sink(reader, keep_line, &line);

  const bool is_read = serd_reader_read_file(reader, uri.buf) <= SERD_FAILURE ||
                       report_error_at(path, line, "the preset is not valid Turtle");
  SordNode* const subject =
    is_read && check_count(sord_count(model, NULL, applies_to, target, NULL), plugin, path)
      ? sord_get(model, NULL, applies_to, target, NULL)
      : NULL;
  char* const found = subject ? g_strdup((const char*)sord_node_get_string(subject)) : NULL;

  sord_node_free(world, subject);
  sord_node_free(world, target);
  sord_node_free(world, applies_to);
  serd_reader_free(reader);
  sord_free(model);
  sord_world_free(world);
  serd_env_free(env);
  serd_node_free(&uri);
  return found;
}

static bool
load_file(Preset* preset, const Plugin* plugin, const char* name)
{
  g_autofree char* path = access(name, R_OK) ? NULL : realpath(name, NULL);
  if (!path) {
    return report_error("cannot read the preset %s: %s", name, strerror(errno));
  }

  // A manifest only points at its presets.
  if (g_str_has_suffix(path, "/manifest.ttl")) {
    g_autofree char* folder = g_path_get_dirname(path);
    return load_bundle(preset, plugin, folder);
  }

  g_autofree char* uri = find_subject(plugin, path);
  LilvNode* const subject = uri ? lilv_new_uri(plugin->world, uri) : NULL;
  preset->state =
    subject ? lilv_state_new_from_file(plugin->world, &urid_map, subject, path) : NULL;
  lilv_node_free(subject);
  return preset->state || (uri && report_error("cannot read the preset %s", name));
}

/// Warns of a control that is gone, which lilv passes over in silence.
static void
check_symbol(const char* symbol, void* handle, const void* value, uint32_t size, uint32_t type)
{
  (void)value;
  (void)size;
  (void)type;
  const Plugin* const* const plugin = handle;
  if (!plugin_port(*plugin, symbol)) {
    report_warning("the preset sets '%s', which %s does not have", symbol, (*plugin)->uri);
  }
}

static bool
load_any(Preset* preset, const Plugin* plugin, const char* name)
{
  if (load_named(preset, plugin->world, plugin, name)) {
    return true;
  }

  const bool is_folder = g_file_test(name, G_FILE_TEST_IS_DIR);
  if (is_folder ? host_is_path(name) : g_file_test(name, G_FILE_TEST_EXISTS)) {
    return is_folder ? load_bundle(preset, plugin, name) : load_file(preset, plugin, name);
  }
  preset->world = host_load_installed();
  return load_named(preset, preset->world, plugin, name) || report_unknown(plugin, name);
}

bool
preset_load(Preset* preset, const Plugin* plugin, const char* name)
{
  *preset = (Preset){NULL, NULL};
  const bool ok = load_any(preset, plugin, name);
  if (ok) {
    lilv_state_emit_port_values(preset->state, check_symbol, &plugin);
  }
  return ok;
}

void
preset_clear(Preset* preset)
{
  lilv_state_free(preset->state);
  lilv_world_free(preset->world);
}
