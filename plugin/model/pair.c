// SPDX-License-Identifier: ISC

#include "model/pair.h"

#include "model/plugin.h"
#include "model/record.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool
is_same_limit(float a, float b)
{
  return a == b || (isnan(a) && isnan(b));
}

/// Compares what a host or the twin would get wrong if the two descriptions disagreed.
static bool
is_same_port(const Port* a, const Port* b)
{
  const unsigned flags = PORT_OPTIONAL | PORT_SAMPLE_RATE | PORT_TOGGLED | PORT_INTEGER |
                         PORT_ENUMERATION | PORT_TRIGGER;
  return !strcmp(a->symbol, b->symbol) && a->type == b->type && a->is_input == b->is_input &&
         !((a->flags ^ b->flags) & flags) && is_same_limit(a->minimum, b->minimum) &&
         is_same_limit(a->maximum, b->maximum) && a->minimum_size == b->minimum_size;
}

static bool
has_same_ports(TwinPair* self, const Plugin* twin, const Plugin* original)
{
  uint32_t n_shared = twin->n_ports;
  while (n_shared &&
         !strncmp(twin->ports[n_shared - 1].symbol, EXTRA_PORT_PREFIX, strlen(EXTRA_PORT_PREFIX))) {
    --n_shared;
  }

  self->n_shared = n_shared;
  bool same = n_shared <= original->n_ports && twin->n_ports > n_shared + EXTRA_SLICE;
  for (const Port* port = original->ports; same && port < original->ports + original->n_ports;
       ++port) {
    same = port->index < n_shared ? is_same_port(&twin->ports[port->index], port)
                                  : port->flags & PORT_OPTIONAL;
  }
  return same;
}

static bool
requires_more(const Plugin* twin, const Plugin* original)
{
  LilvNodes* const features = lilv_plugin_get_required_features(original->lilv);
  bool more = false;
  LILV_FOREACH(nodes, i, features)
  {
    more = more || !plugin_requires(twin, lilv_node_as_string(lilv_nodes_get(features, i)));
  }
  lilv_nodes_free(features);
  return more;
}

const char*
pair_check(TwinPair* pair)
{
  LilvWorld* const world = pair->original_world;
  const char* const uri = record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(pair->twin)));
  LilvNode* const node = world ? lilv_new_uri(world, uri) : NULL;
  pair->original = node ? lilv_plugins_get_by_uri(lilv_world_get_all_plugins(world), node) : NULL;
  lilv_node_free(node);
  if (!pair->original) {
    return "is no longer installed";
  }

  Plugin* const twin = plugin_new(pair->world, pair->twin);
  Plugin* const original = plugin_new(world, pair->original);
  const char* fault = NULL;
  if (!twin || !original) {
    fault = "cannot be read for lack of memory";
  } else if (!has_same_ports(pair, twin, original)) {
    fault = "has changed its ports";
  } else if (requires_more(twin, original)) {
    fault = "now requires more of its host";
  }
  plugin_free(original);
  plugin_free(twin);
  return fault;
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

/// Returns an empty world that runs no plugin's code, or NULL.
static LilvWorld*
new_world(void)
{
  LilvWorld* const world = lilv_world_new();
  if (world) {
    set_option(world, LILV_OPTION_DYN_MANIFEST, lilv_new_bool(world, false));
  }
  return world;
}

bool
pair_open(TwinPair* pair, const char* bundle_path)
{
  *pair = (TwinPair){.world = new_world()};
  if (!pair->world) {
    return false;
  }

  load_bundle(pair->world, bundle_path);

  const LilvPlugins* const plugins = lilv_world_get_all_plugins(pair->world);
  LILV_FOREACH(plugins, i, plugins)
  {
    const LilvPlugin* const plugin = lilv_plugins_get(plugins, i);
    if (record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(plugin)))) {
      pair->twin = plugin;
    }
  }
  return pair->twin;
}

void
pair_close(TwinPair* pair)
{
  lilv_world_free(pair->original_world);
  lilv_world_free(pair->world);
}

static LilvWorld*
renew_original_world(TwinPair* self)
{
  lilv_world_free(self->original_world);
  self->original_world = new_world();
  return self->original_world;
}

const char*
pair_find_recorded(TwinPair* pair)
{
  char* const path = record_bundle_path(pair->world, pair->twin);
  if (renew_original_world(pair) && path) {
    load_bundle(pair->original_world, path);
  }
  lilv_free(path);
  return pair_check(pair);
}

const char*
pair_find_original(TwinPair* pair)
{
  const char* const search_path = getenv("LV2_PATH");
  LilvWorld* const world = renew_original_world(pair);
  if (world && (!search_path || set_search_path(world, search_path))) {
    lilv_world_load_all(world);
  }

  const char* const fault = pair_check(pair);
  const char* const last_fault = fault ? pair_find_recorded(pair) : NULL;
  return pair->original ? last_fault : fault;
}
