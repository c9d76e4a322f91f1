// SPDX-License-Identifier: ISC

#include "model/pair.h"

#include "model/plugin.h"
#include "model/record.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  MAX_COPIES = 16, ///< Of the original's bundle, in different folders
  MAX_PATH_SIZE = 4096,
};

/// What a host or the twin would get wrong if two descriptions of a port disagreed. It has no
/// padding.
typedef struct {
  uint32_t type, is_input, flags, minimum_size;
  float minimum, maximum;
} Traits;

static Traits
traits_of(const Port* port)
{
  const unsigned flags = PORT_OPTIONAL | PORT_SAMPLE_RATE | PORT_TOGGLED | PORT_INTEGER |
                         PORT_ENUMERATION | PORT_TRIGGER;
  return (Traits){port->type,
                  port->is_input,
                  port->flags & flags,
                  port->minimum_size,
                  isnan(port->minimum) ? -INFINITY : port->minimum,
                  isnan(port->maximum) ? INFINITY : port->maximum};
}

static bool
is_same_port(const Port* first, const Port* second)
{
  const Traits a = traits_of(first);
  const Traits b = traits_of(second);
  return !strcmp(first->symbol, second->symbol) && a.type == b.type && a.is_input == b.is_input &&
         a.flags == b.flags && a.minimum_size == b.minimum_size && a.minimum == b.minimum &&
         a.maximum == b.maximum;
}

/// Continues a 64-bit FNV-1a hash.
static uint64_t
hash_bytes(uint64_t hash, const void* bytes, size_t size)
{
  for (size_t i = 0; i < size; ++i) {
    hash = (hash ^ ((const unsigned char*)bytes)[i]) * 0x100000001B3U;
  }
  return hash;
}

Fit
pair_fit_of(const Plugin* original)
{
  // The features come in no order, so their hashes are added up.
  uint64_t hash = 0;
  LilvNodes* const features = lilv_plugin_get_required_features(original->lilv);
  LILV_FOREACH(nodes, i, features)
  {
    const char* const uri = lilv_node_as_string(lilv_nodes_get(features, i));
    hash += hash_bytes(0, uri, strlen(uri));
  }
  lilv_nodes_free(features);

  for (const Port* port = original->ports; port < original->ports + original->n_ports; ++port) {
    const Traits traits = traits_of(port);
    hash = hash_bytes(hash, port->symbol, strlen(port->symbol) + 1);
    hash = hash_bytes(hash, &traits, sizeof(traits));
  }

  Fit fit;
  snprintf(fit.text, sizeof(fit.text), "%016" PRIx64, hash);
  return fit;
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

static bool
look_up_original(TwinPair* pair)
{
  LilvWorld* const world = pair->original_world;
  const char* const uri = record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(pair->twin)));
  LilvNode* const node = world ? lilv_new_uri(world, uri) : NULL;
  pair->original = node ? lilv_plugins_get_by_uri(lilv_world_get_all_plugins(world), node) : NULL;
  lilv_node_free(node);
  return pair->original;
}

/// Whether the original fits by the record's word, which spares reading the twin's description.
static bool
has_recorded_fit(TwinPair* pair)
{
  LilvNode* const property = lilv_new_uri(pair->world, RECORD_FIT);
  LilvNode* const fit =
    lilv_world_get(pair->world, lilv_plugin_get_uri(pair->twin), property, NULL);
  Plugin* const original =
    fit && look_up_original(pair) ? plugin_new(pair->original_world, pair->original) : NULL;
  const bool has = original && !strcmp(lilv_node_as_string(fit), pair_fit_of(original).text);
  pair->n_shared = has ? original->n_ports : 0;
  plugin_free(original);
  lilv_node_free(fit);
  lilv_node_free(property);
  return has;
}

const char*
pair_check(TwinPair* pair)
{
  if (!look_up_original(pair)) {
    return "is no longer installed";
  }

  Plugin* const twin = plugin_new(pair->world, pair->twin);
  Plugin* const original = plugin_new(pair->original_world, pair->original);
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

/// The bundles that have been loaded. Two paths may lead to one, and lilv would warn of that.
typedef struct {
  struct stat bundles[MAX_COPIES];
  size_t count;
} Copies;

static void
load_copy(LilvWorld* world, Copies* copies, const char* path)
{
  struct stat bundle;
  bool is_new = copies->count < MAX_COPIES && !stat(path, &bundle);
  for (size_t i = 0; is_new && i < copies->count; ++i) {
    is_new =
      copies->bundles[i].st_dev != bundle.st_dev || copies->bundles[i].st_ino != bundle.st_ino;
  }
  if (is_new) {
    copies->bundles[copies->count++] = bundle;
    load_bundle(world, path);
  }
}

/// Loads the bundle called `name` from each folder of a search path. lilv keeps the newest version.
static void
load_along(LilvWorld* world, Copies* copies, const char* path, const char* name)
{
  const char* const home = getenv("HOME");
  for (size_t length = 0; *(path += strspn(path, ":")); path += length) {
    length = strcspn(path, ":");
    const int is_in_home = home && *path == '~';
    char bundle[MAX_PATH_SIZE];
    const int size = snprintf(bundle, sizeof(bundle), "%s%.*s/%s", is_in_home ? home : "",
                              (int)length - is_in_home, path + is_in_home, name);
    if (size < MAX_PATH_SIZE && bundle[0] == '/') {
      load_copy(world, copies, bundle);
    }
  }
}

/// Loads the bundles that have the recorded one's name, wherever hosts look.
static void
load_namesakes(LilvWorld* world, const char* recorded)
{
  const char* name = recorded;
  for (const char* c = recorded; *c; ++c) {
    name = c[0] == '/' && c[1] ? c + 1 : name;
  }

  // Of equal versions the first stays. Among the system's folders, that was the recorded one.
  Copies copies = {.count = 0};
  const char* const search_path = getenv("LV2_PATH");
  load_along(world, &copies, search_path ? search_path : "~/.lv2", name);
  if (!search_path) {
    load_copy(world, &copies, recorded);
    load_along(world, &copies,
               "/usr/local/lib/lv2:/usr/lib/lv2:/usr/local/lib64/lv2:/usr/lib64/lv2", name);
  }
}

const char*
pair_find_installed(TwinPair* pair)
{
  const char* const search_path = getenv("LV2_PATH");
  LilvWorld* const world = renew_original_world(pair);
  if (world && (!search_path || set_search_path(world, search_path))) {
    lilv_world_load_all(world);
  }
  return pair_check(pair);
}

const char*
pair_find_original(TwinPair* pair)
{
  char* const recorded = record_bundle_path(pair->world, pair->twin);
  if (renew_original_world(pair) && recorded) {
    load_namesakes(pair->original_world, recorded);
  }
  lilv_free(recorded);

  // A fault of an original that is there says more than that the next place has none.
  const char* (*const fallbacks[])(TwinPair*) = {pair_find_recorded, pair_find_installed};
  const char* fault = has_recorded_fit(pair) ? NULL : pair_check(pair);
  for (size_t i = 0; fault && i < 2; ++i) {
    const char* const next = fallbacks[i](pair);
    fault = pair->original ? next : fault;
  }
  return fault;
}
