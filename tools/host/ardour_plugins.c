// SPDX-License-Identifier: ISC

#include "host/ardour_plugins.h"

#include <glib.h>

#include <glob.h>
#include <stdlib.h>
#include <string.h>

/// Returns the paths that match `pattern` in `folder`, to be freed with globfree().
static glob_t
find(const char* folder, const char* pattern)
{
  g_autoptr(GString) full = g_string_new("");
  for (const char* c = folder; *c; ++c) {
    g_string_append_printf(full, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
  }
  g_string_append_printf(full, "/%s", pattern);

  glob_t found = {0};
  glob(full->str, 0, NULL, &found);
  return found;
}

/// Adds the bundles in the LV2 folder of `folder` whose names are new.
static void
load_bundles(LilvWorld* world, GHashTable* names, const char* folder)
{
  glob_t found = find(folder, "LV2/*.lv2/manifest.ttl");
  for (size_t i = found.gl_pathc; i--;) {
    g_autofree char* relative = g_path_get_dirname(found.gl_pathv[i]);
    g_autofree char* bundle = realpath(relative, NULL);
    if (bundle && g_hash_table_add(names, g_path_get_basename(bundle))) {
      g_autofree char* path = g_strconcat(bundle, "/", NULL);
      LilvNode* const uri = lilv_new_file_uri(world, NULL, path);
      lilv_world_load_bundle(world, uri);
      lilv_node_free(uri);
    }
  }
  globfree(&found);
}

/* In one pattern with the bundles, this one would have glob() look up every link among the
   system's libraries, which takes a third as long as loading all plugins. */
static void
load_matches(LilvWorld* world, GHashTable* names, const char* folder, const char* pattern)
{
  glob_t found = find(folder, pattern);
  for (size_t i = found.gl_pathc; i--;) {
    load_bundles(world, names, found.gl_pathv[i]);
  }
  globfree(&found);
}

/// Tries `pattern` in each folder of a search path in the environment.
static void
load_along(LilvWorld* world, GHashTable* names, const char* variable, const char* pattern)
{
  const char* const path = getenv(variable);
  g_auto(GStrv) folders = g_strsplit(path ? path : "", ":", -1);
  for (char** folder = folders; *folder; ++folder) {
    if (**folder) {
      load_matches(world, names, *folder, pattern);
    }
  }
}

void
ardour_plugins_load(LilvWorld* world)
{
  // lilv warns of a plugin that it finds twice.
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const LilvPlugins* const plugins = lilv_world_get_all_plugins(world);
  LILV_FOREACH(plugins, i, plugins)
  {
    const LilvNode* const bundle = lilv_plugin_get_bundle_uri(lilv_plugins_get(plugins, i));
    g_hash_table_add(names, g_path_get_basename(lilv_node_as_uri(bundle)));
  }

  // A package has them in LIBDIR/ardourN/LV2, and a download from its makers in APP/lib/LV2.
  load_along(world, names, "ARDOUR_DLL_PATH", ".");
  load_along(world, names, "PATH", "../lib*/ardour[0-9]*");
  load_along(world, names, "PATH", "../lib/*-linux-*/ardour[0-9]*");
  load_along(world, names, "PATH", "../lib");
  load_along(world, names, "LV2_PATH", "../ardour[0-9]*");
  load_matches(world, names, "/opt", "Ardour-*/lib");
  load_matches(world, names, g_get_home_dir(), "Ardour-*/lib");
}
