// SPDX-License-Identifier: ISC

#include "formats/twin/installed.h"

#include "formats/twin/bundle.h"
#include "formats/twin/refusal.h"
#include "host/host.h"
#include "model/record.h"
#include "model/ui.h"

#include <stdlib.h>
#include <string.h>

static void
clear_twin(void* data)
{
  const InstalledTwin* const twin = data;
  g_free(twin->uri);
  g_free(twin->path);
  g_free(twin->folder);
}

static int
compare_paths(const void* a, const void* b)
{
  return strcmp(((const InstalledTwin*)a)->path, ((const InstalledTwin*)b)->path);
}

static void
add_folder(GArray* twins, const char* folder)
{
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  for (const char* name = NULL; entries && (name = g_dir_read_name(entries));) {
    g_autofree char* path = g_build_filename(folder, name, NULL);
    TwinPair pair = {0};
    if (pair_open(&pair, path) && record_format(pair.world, pair.twin)) {
      const char* const uri = record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(pair.twin)));
      g_array_append_vals(twins, &(InstalledTwin){g_strdup(uri), g_strdup(path), g_strdup(folder)},
                          1);
    }
    pair_close(&pair);
  }
}

GArray*
twins_list(const char* folder, LilvWorld* world)
{
  GArray* const twins = g_array_new(false, false, sizeof(InstalledTwin));
  g_array_set_clear_func(twins, clear_twin);
  add_folder(twins, folder);

  g_autofree char* real = realpath(folder, NULL);
  g_autoptr(GPtrArray) others = world ? host_search_folders(world) : g_ptr_array_new();
  for (size_t i = 0; i < others->len; ++i) {
    if (g_strcmp0(others->pdata[i], real)) {
      add_folder(twins, others->pdata[i]);
    }
  }
  g_array_sort(twins, compare_paths);
  return twins;
}

static TwinState
state_of(TwinPair* pair)
{
  const int format = record_format(pair->world, pair->twin);
  if (format > RECORD_NEWEST_FORMAT) {
    return TWIN_NEWER_FORMAT;
  }

  Plugin* const original = pair->original ? plugin_new(pair->original_world, pair->original) : NULL;
  g_autofree char* refusal = original ? twin_refusal(original) : NULL;
  g_autofree char* staleness = twin_staleness(pair, original);
  const TwinState state = !original || refusal              ? TWIN_ORPHANED
                          : staleness || ui_check_all(pair) ? TWIN_STALE
                          : format < RECORD_NEWEST_FORMAT   ? TWIN_OLDER_FORMAT
                                                            : TWIN_FINE;
  plugin_free(original);
  return state;
}

TwinState
twin_state(const InstalledTwin* twin, LilvWorld* world)
{
  TwinPair pair = {0};
  const bool is_open = pair_open(&pair, twin->path);
  pair.original = host_lookup(world, twin->uri);
  pair.original_world = pair.original ? world : NULL;
  if (is_open && !pair.original) {
    pair_find_recorded(&pair);
  }

  const TwinState state = is_open ? state_of(&pair) : TWIN_ORPHANED;
  pair.original_world = pair.original_world == world ? NULL : pair.original_world;
  pair_close(&pair);
  return state;
}
