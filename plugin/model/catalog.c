// SPDX-License-Identifier: ISC

#include "model/catalog.h"

#include "model/record.h"

#include <lv2/atom/atom.h>
#include <lv2/core/lv2.h>
#include <lv2/port-props/port-props.h>
#include <lv2/resize-port/resize-port.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// What a host or the wrapper would get wrong if the two descriptions disagreed.
static const char* const port_traits[] = {
  LV2_CORE__InputPort, LV2_CORE__ControlPort,        LV2_CORE__AudioPort,     LV2_CORE__CVPort,
  LV2_ATOM__AtomPort,  LV2_CORE__connectionOptional, LV2_CORE__sampleRate,    LV2_CORE__toggled,
  LV2_CORE__integer,   LV2_CORE__enumeration,        LV2_PORT_PROPS__trigger, NULL,
};

static const char* const port_numbers[] = {
  LV2_CORE__minimum,
  LV2_CORE__maximum,
  LV2_RESIZE_PORT__minimumSize,
  NULL,
};

bool
catalog_port_is(const Catalog* catalog, const LilvPlugin* plugin, uint32_t index, const char* uri)
{
  const LilvPort* const port = lilv_plugin_get_port_by_index(plugin, index);
  LilvNode* const node = lilv_new_uri(catalog->world, uri);
  const bool is = lilv_port_is_a(plugin, port, node) || lilv_port_has_property(plugin, port, node);
  lilv_node_free(node);
  return is;
}

float
catalog_port_number(const Catalog* catalog,
                    const LilvPlugin* plugin,
                    uint32_t index,
                    const char* property,
                    float absent)
{
  LilvNode* const node = lilv_new_uri(catalog->world, property);
  LilvNode* const value = lilv_port_get(plugin, lilv_plugin_get_port_by_index(plugin, index), node);
  const bool is_number = lilv_node_is_float(value) || lilv_node_is_int(value);
  const float number = is_number ? lilv_node_as_float(value) : absent;
  lilv_node_free(value);
  lilv_node_free(node);
  return isfinite(number) ? number : absent;
}

const char*
catalog_port_symbol(const LilvPlugin* plugin, uint32_t index)
{
  const LilvPort* const port = lilv_plugin_get_port_by_index(plugin, index);
  return lilv_node_as_string(lilv_port_get_symbol(plugin, port));
}

static bool
has_same_port(const Catalog* self, uint32_t i)
{
  bool same =
    !strcmp(catalog_port_symbol(self->original, i), catalog_port_symbol(self->wrapped, i));
  for (const char* const* uri = port_traits; same && *uri; ++uri) {
    same = catalog_port_is(self, self->original, i, *uri) ==
           catalog_port_is(self, self->wrapped, i, *uri);
  }
  for (const char* const* uri = port_numbers; same && *uri; ++uri) {
    same = catalog_port_number(self, self->original, i, *uri, INFINITY) ==
           catalog_port_number(self, self->wrapped, i, *uri, INFINITY);
  }
  return same;
}

static bool
has_same_ports(const Catalog* self)
{
  const uint32_t n_ports = lilv_plugin_get_num_ports(self->original);
  bool same = lilv_plugin_get_num_ports(self->wrapped) == n_ports + N_EXTRA_PORTS;
  for (uint32_t i = 0; same && i < n_ports; ++i) {
    same = has_same_port(self, i);
  }
  return same;
}

static bool
requires_more(const Catalog* self)
{
  LilvNodes* const now = lilv_plugin_get_required_features(self->original);
  LilvNodes* const then = lilv_plugin_get_required_features(self->wrapped);
  bool more = false;
  LILV_FOREACH(nodes, i, now)
  {
    more = more || !then || !lilv_nodes_contains(then, lilv_nodes_get(now, i));
  }
  lilv_nodes_free(then);
  lilv_nodes_free(now);
  return more;
}

const char*
catalog_check(Catalog* catalog)
{
  const char* const uri =
    record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(catalog->wrapped)));
  LilvNode* const node = lilv_new_uri(catalog->world, uri);
  catalog->original = lilv_plugins_get_by_uri(lilv_world_get_all_plugins(catalog->world), node);
  lilv_node_free(node);

  if (!catalog->original) {
    return "is no longer installed";
  }
  if (!has_same_ports(catalog)) {
    return "has changed its ports";
  }
  return requires_more(catalog) ? "now requires more of its host" : NULL;
}

/// Loads a bundle if it exists. lilv would complain on standard error about one that does not.
static void
load_bundle(LilvWorld* world, const char* path)
{
  const size_t size = strlen(path) + sizeof("/manifest.ttl");
  char* const file = malloc(size);
  if (file) {
    snprintf(file, size, "%s%smanifest.ttl", path,
             *path && path[strlen(path) - 1] == '/' ? "" : "/");
    if (!access(file, R_OK)) {
      strrchr(file, '/')[1] = '\0';
      LilvNode* const uri = lilv_new_file_uri(world, NULL, file);
      lilv_world_load_bundle(world, uri);
      lilv_node_free(uri);
    }
    free(file);
  }
}

static void
set_option(LilvWorld* world, const char* option, LilvNode* value)
{
  lilv_world_set_option(world, option, value);
  lilv_node_free(value);
}

/// Leaves the relative folders out of the search path, since lilv crashes on them.
static bool
set_search_path(LilvWorld* world, const char* path)
{
  char* const kept = calloc(strlen(path) + 2, 1);
  if (!kept) {
    return false;
  }

  char* end = kept;
  for (size_t length = 0; *(path += strspn(path, ":")); path += length) {
    length = strcspn(path, ":");
    if (strchr("/~$", *path)) {
      end += sprintf(end, "%s%.*s", end == kept ? "" : ":", (int)length, path);
    }
  }
  set_option(world, LILV_OPTION_LV2_PATH, lilv_new_string(world, kept));
  const bool has_folders = end != kept;
  free(kept);
  return has_folders;
}

bool
catalog_open(Catalog* catalog, const char* bundle_path)
{
  *catalog = (Catalog){.world = lilv_world_new()};
  if (!catalog->world) {
    return false;
  }

  set_option(catalog->world, LILV_OPTION_DYN_MANIFEST, lilv_new_bool(catalog->world, false));
  load_bundle(catalog->world, bundle_path);

  const LilvPlugins* const plugins = lilv_world_get_all_plugins(catalog->world);
  LILV_FOREACH(plugins, i, plugins)
  {
    const LilvPlugin* const plugin = lilv_plugins_get(plugins, i);
    if (record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(plugin)))) {
      catalog->wrapped = plugin;
    }
  }
  return catalog->wrapped;
}

void
catalog_close(Catalog* catalog)
{
  if (catalog->world) {
    lilv_world_free(catalog->world);
  }
}

const char*
catalog_find_original(Catalog* catalog)
{
  LilvNode* const bundle = record_get(catalog->world, catalog->wrapped, RECORD_BUNDLE);
  char* const path = lilv_node_is_uri(bundle) ? lilv_node_get_path(bundle, NULL) : NULL;
  if (path) {
    load_bundle(catalog->world, path);
  }
  lilv_free(path);
  lilv_node_free(bundle);

  const char* const fault = catalog_check(catalog);
  if (!fault) {
    return NULL;
  }

  // A world keeps the first plugin that it saw under a URI, so the search needs a new one.
  char* const own_path = lilv_node_get_path(lilv_plugin_get_bundle_uri(catalog->wrapped), NULL);
  const bool was_found = catalog->original;
  catalog_close(catalog);
  const bool is_open = catalog_open(catalog, own_path);
  lilv_free(own_path);

  const char* const search_path = getenv("LV2_PATH");
  if (!is_open || (search_path && !set_search_path(catalog->world, search_path))) {
    return fault;
  }
  lilv_world_load_all(catalog->world);
  const char* const last_fault = catalog_check(catalog);
  return was_found && !catalog->original ? fault : last_fault;
}
