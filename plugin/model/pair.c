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

static const char*
check_ports(const TwinPair* self)
{
  Plugin* const twin = plugin_new(self->world, self->twin);
  Plugin* const original = plugin_new(self->world, self->original);
  const bool are_read = twin && original;
  bool same = are_read && twin->n_ports == original->n_ports + N_EXTRA_PORTS;
  for (uint32_t i = 0; same && i < original->n_ports; ++i) {
    same = is_same_port(&twin->ports[i], &original->ports[i]);
  }
  plugin_free(original);
  plugin_free(twin);
  if (!are_read) {
    return "cannot be read for lack of memory";
  }
  return same ? NULL : "has changed its ports";
}

static bool
requires_more(const TwinPair* self)
{
  LilvNodes* const now = lilv_plugin_get_required_features(self->original);
  LilvNodes* const then = lilv_plugin_get_required_features(self->twin);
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
pair_check(TwinPair* pair)
{
  const char* const uri = record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(pair->twin)));
  LilvNode* const node = lilv_new_uri(pair->world, uri);
  pair->original = lilv_plugins_get_by_uri(lilv_world_get_all_plugins(pair->world), node);
  lilv_node_free(node);

  if (!pair->original) {
    return "is no longer installed";
  }
  const char* const fault = check_ports(pair);
  return !fault && requires_more(pair) ? "now requires more of its host" : fault;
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
pair_open(TwinPair* pair, const char* bundle_path)
{
  *pair = (TwinPair){.world = lilv_world_new()};
  if (!pair->world) {
    return false;
  }

  set_option(pair->world, LILV_OPTION_DYN_MANIFEST, lilv_new_bool(pair->world, false));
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
  if (pair->world) {
    lilv_world_free(pair->world);
  }
}

const char*
pair_find_original(TwinPair* pair)
{
  LilvNode* const bundle = record_get(pair->world, pair->twin, RECORD_BUNDLE);
  char* const path = lilv_node_is_uri(bundle) ? lilv_node_get_path(bundle, NULL) : NULL;
  if (path) {
    load_bundle(pair->world, path);
  }
  lilv_free(path);
  lilv_node_free(bundle);

  const char* const fault = pair_check(pair);
  if (!fault) {
    return NULL;
  }

  // A world keeps the first plugin that it saw under a URI, so the search needs a new one.
  char* const own_path = lilv_node_get_path(lilv_plugin_get_bundle_uri(pair->twin), NULL);
  const bool was_found = pair->original;
  pair_close(pair);
  const bool is_open = pair_open(pair, own_path);
  lilv_free(own_path);

  const char* const search_path = getenv("LV2_PATH");
  if (!is_open || (search_path && !set_search_path(pair->world, search_path))) {
    return fault;
  }
  lilv_world_load_all(pair->world);
  const char* const last_fault = pair_check(pair);
  return was_found && !pair->original ? fault : last_fault;
}
