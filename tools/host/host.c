// SPDX-License-Identifier: ISC

#include "host/host.h"

#include "host/ardour_plugins.h"
#include "support/report.h"

#include <glib.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// Returns the real path of the dezip.lv2 in `base`/`folder`, or NULL if there is none.
static char*
bundle_in(const char* base, const char* folder)
{
  g_autofree char* bundle = g_build_filename(base, folder, "dezip.lv2", NULL);
  g_autofree char* manifest = g_build_filename(bundle, "manifest.ttl", NULL);
  return access(manifest, R_OK) ? NULL : realpath(bundle, NULL);
}

char*
host_find_bundle(void)
{
  g_autofree char* program = realpath("/proc/self/exe", NULL);
  g_autofree char* folder = g_path_get_dirname(program ? program : "/");
  char* bundle = bundle_in(folder, "lv2");
  bundle = bundle ? bundle : bundle_in(folder, LV2DIR_FROM_BINDIR);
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
  g_autofree char* path = g_strconcat(folder, "/", NULL);
  LilvNode* const uri = lilv_new_file_uri(world, NULL, path);
  lilv_world_load_bundle(world, uri);
  lilv_node_free(uri);
  return world;
}

bool
host_is_path(const char* name)
{
  // A bare word stays a plugin's name, even if some folder has that name too.
  const bool is_folder = strchr(name, '/') && g_file_test(name, G_FILE_TEST_IS_DIR);
  return is_folder || name[0] == '/' || name[0] == '.' ||
         (!g_uri_peek_scheme(name) && g_regex_match_simple("\\.lv2/?$", name, G_REGEX_RAW, 0));
}

LilvWorld*
host_open_bundle(const char* path)
{
  g_autofree char* manifest = g_build_filename(path, "manifest.ttl", NULL);
  g_autofree char* folder = access(manifest, R_OK) ? NULL : realpath(path, NULL);
  if (!folder) {
    report_error("%s is not an LV2 bundle: cannot read %s: %s", path, manifest, strerror(errno));
  }
  return folder ? host_load_bundle(folder) : NULL;
}

LilvWorld*
host_load_own(void)
{
  g_autofree char* bundle = host_find_bundle();
  return bundle ? host_load_bundle(bundle) : NULL;
}

/// Returns a search path with its relative folders made absolute, since lilv crashes on them.
static char*
absolute_search_path(const char* path)
{
  g_autofree char* here = g_get_current_dir();
  g_auto(GStrv) folders = g_strsplit(path, ":", -1);
  for (char** folder = folders; *folder; ++folder) {
    if (!strchr("/~$", **folder)) {
      g_autofree char* relative = *folder;
      *folder = g_build_filename(here, relative, NULL);
    }
  }
  return g_strjoinv(":", folders);
}

LilvWorld*
host_load_installed(void)
{
  LilvWorld* const world = lilv_world_new();
  const char* const path = getenv("LV2_PATH");
  if (path) {
    g_autofree char* absolute = absolute_search_path(path);
    LilvNode* const value = lilv_new_string(world, absolute);
    lilv_world_set_option(world, LILV_OPTION_LV2_PATH, value);
    lilv_node_free(value);
  }
  lilv_world_load_all(world);
  ardour_plugins_load(world);
  return world;
}

static void
add_folder(GPtrArray* folders, const char* path)
{
  char* const real = realpath(path, NULL);
  if (real && !g_ptr_array_find_with_equal_func(folders, real, g_str_equal, NULL)) {
    g_ptr_array_add(folders, real);
  } else {
    free(real);
  }
}

GPtrArray*
host_search_folders(LilvWorld* world)
{
  GPtrArray* const folders = g_ptr_array_new_with_free_func(free);
  const char* const path = getenv("LV2_PATH");
  g_auto(GStrv) given = g_strsplit(path ? path : "~/.lv2", ":", -1);
  for (char** folder = given; *folder; ++folder) {
    const bool is_in_home = **folder == '~';
    g_autofree char* whole =
      g_strconcat(is_in_home ? g_get_home_dir() : "", *folder + is_in_home, NULL);
    add_folder(folders, whole);
  }

  // lilv does not tell its standard folders, but the plugins that it has found show them.
  const LilvPlugins* const plugins = lilv_world_get_all_plugins(world);
  LILV_FOREACH(plugins, i, plugins)
  {
    char* const bundle =
      lilv_node_get_path(lilv_plugin_get_bundle_uri(lilv_plugins_get(plugins, i)), NULL);
    g_autofree char* parent = bundle ? g_canonicalize_filename("..", bundle) : NULL;
    add_folder(folders, parent ? parent : "");
    lilv_free(bundle);
  }
  return folders;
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
host_offer_plugin(const LilvPlugin* plugin, Nearest* nearest)
{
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
    const LilvPlugins* const plugins = lilv_world_get_all_plugins(world);
    LILV_FOREACH(plugins, i, plugins)
    {
      host_offer_plugin(lilv_plugins_get(plugins, i), &nearest);
    }
    host_report_unknown(&nearest);
  }
  return plugin;
}
