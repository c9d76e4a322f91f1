// SPDX-License-Identifier: ISC

#include "host/host.h"

#include "support/report.h"

#include <glib.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// Returns the real path of the dezip.lv2 in `base`/`folder`, or NULL if there is none.
static char*
bundle_in(const char* base, const char* folder)
{
  char* const manifest = g_strdup_printf("%s/%s/dezip.lv2/manifest.ttl", base, folder);
  const bool exists = !access(manifest, R_OK);
  *strrchr(manifest, '/') = '\0';
  char* const bundle = exists ? realpath(manifest, NULL) : NULL;
  free(manifest);
  return bundle;
}

char*
host_find_bundle(void)
{
  char* bundle = NULL;
  char* const program = realpath("/proc/self/exe", NULL);
  if (program) {
    *strrchr(program, '/') = '\0';
    bundle = bundle_in(program, "lv2");
    bundle = bundle ? bundle : bundle_in(program, LV2DIR_FROM_BINDIR);
    free(program);
  }

  bundle = bundle ? bundle : bundle_in("", LV2DIR);
  if (!bundle) {
    report_error("cannot find dezip.lv2 in %s; install dezip again", LV2DIR);
  }
  return bundle;
}

LilvWorld*
host_load_bundle(const char* folder)
{
  LilvWorld* const world = lilv_world_new();
  char* const path = g_strdup_printf("%s/", folder);
  LilvNode* const uri = lilv_new_file_uri(world, NULL, path);
  lilv_world_load_bundle(world, uri);
  lilv_node_free(uri);
  free(path);
  return world;
}

LilvWorld*
host_load_own(void)
{
  char* const bundle = host_find_bundle();
  LilvWorld* const world = bundle ? host_load_bundle(bundle) : NULL;
  free(bundle);
  return world;
}

/// Returns a search path with its relative folders made absolute, since lilv crashes on them.
static char*
absolute_search_path(const char* path)
{
  char* const here = realpath(".", NULL);
  char* result = g_strdup("");
  while (*(path += strspn(path, ":"))) {
    const int length = (int)strcspn(path, ":");
    const bool is_relative = !strchr("/~$", *path);
    char* const longer =
      g_strdup_printf("%s%s%s%s%.*s", result, *result ? ":" : "", is_relative && here ? here : "",
                      is_relative ? "/" : "", length, path);
    free(result);
    result = longer;
    path += length;
  }
  free(here);
  return result;
}

LilvWorld*
host_load_installed(void)
{
  LilvWorld* const world = lilv_world_new();
  const char* const path = getenv("LV2_PATH");
  if (path) {
    char* const absolute = absolute_search_path(path);
    LilvNode* const value = lilv_new_string(world, absolute);
    lilv_world_set_option(world, LILV_OPTION_LV2_PATH, value);
    lilv_node_free(value);
    free(absolute);
  }
  lilv_world_load_all(world);
  return world;
}

const LilvPlugin*
host_lookup(LilvWorld* world, const char* uri)
{
  // Strings are compared, because lilv prints an error when asked for a node that is no URI.
  const LilvPlugins* const plugins = lilv_world_get_all_plugins(world);
  LILV_FOREACH(plugins, i, plugins)
  {
    const LilvPlugin* const plugin = lilv_plugins_get(plugins, i);
    if (!strcmp(uri, lilv_node_as_uri(lilv_plugin_get_uri(plugin)))) {
      return plugin;
    }
  }
  return NULL;
}

void
host_offer_plugins(LilvWorld* world, Nearest* nearest)
{
  const LilvPlugins* const plugins = lilv_world_get_all_plugins(world);
  LILV_FOREACH(plugins, i, plugins)
  {
    const LilvPlugin* const plugin = lilv_plugins_get(plugins, i);
    const char* const uri = lilv_node_as_uri(lilv_plugin_get_uri(plugin));
    for (const char* part = uri; *part; part += strspn(part, "/#:")) {
      nearest_offer(nearest, part, uri);
      part += strcspn(part, "/#:");
    }

    // A name costs parsing the plugin's description, so it is read only for what is no URI.
    LilvNode* const name = strchr(nearest->typed, ':') ? NULL : lilv_plugin_get_name(plugin);
    if (name) {
      nearest_offer(nearest, lilv_node_as_string(name), uri);
      lilv_node_free(name);
    }
  }
}

void
host_report_unknown(const Nearest* nearest)
{
  if (nearest->best) {
    report_error("unknown plugin '%s'; the nearest is %s", nearest->typed, nearest->best);
  } else {
    report_error("unknown plugin '%s'; none is installed (check LV2_PATH)", nearest->typed);
  }
}

const LilvPlugin*
host_find_plugin(LilvWorld* world, const char* uri)
{
  const LilvPlugin* const plugin = host_lookup(world, uri);
  if (!plugin) {
    Nearest nearest = {.typed = uri};
    host_offer_plugins(world, &nearest);
    host_report_unknown(&nearest);
  }
  return plugin;
}
