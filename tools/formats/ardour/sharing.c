// SPDX-License-Identifier: ISC

#include "formats/ardour/sharing.h"

#include "formats/ardour/midi_files.h"
#include "formats/ardour/plugin_state.h"
#include "formats/ardour/project.h"
#include "formats/ardour/xml.h"
#include "model/record.h"

#include <stdlib.h>
#include <string.h>

/// Of two snapshots that share a file, the one that comes first here keeps it.
typedef enum {
  ORIGIN_MAIN, ///< It has the project's own name
  ORIGIN_UNKNOWN,
  ORIGIN_MIGRATE,
} Origin;

typedef struct {
  char* path;
  Origin origin;
  bool is_input;
  GPtrArray* states;
  GPtrArray* midi_files;
} Snapshot;

static void
clear_snapshot(void* data)
{
  Snapshot* const snapshot = data;
  g_free(snapshot->path);
  g_ptr_array_unref(snapshot->states);
  g_ptr_array_unref(snapshot->midi_files);
}

static int
compare_snapshots(const void* first, const void* second)
{
  const Snapshot* const a = first;
  const Snapshot* const b = second;
  return a->origin != b->origin       ? (int)a->origin - (int)b->origin
         : a->is_input != b->is_input ? b->is_input - a->is_input
                                      : strcmp(a->path, b->path);
}

static Origin
origin_of(const Project* project, const char* name)
{
  bool is_migrated = g_str_has_suffix(name, "-dezip" SNAPSHOT_EXTENSION) ||
                     g_str_has_suffix(name, "-originals" SNAPSHOT_EXTENSION);
  for (guint i = 0; i < project->processors->len; ++i) {
    is_migrated |=
      record_original_uri(g_array_index(project->processors, Processor, i).uri) != NULL;
  }

  g_autofree char* main_name =
    g_strconcat(xml_get(project->session, "name"), SNAPSHOT_EXTENSION, NULL);
  return !strcmp(name, main_name) ? ORIGIN_MAIN : is_migrated ? ORIGIN_MIGRATE : ORIGIN_UNKNOWN;
}

static bool
is_same_file(const char* path, const char* other)
{
  g_autofree char* real = realpath(path, NULL);
  g_autofree char* other_real = other ? realpath(other, NULL) : NULL;
  return real && !g_strcmp0(real, other_real);
}

/// A file that cannot be read is no snapshot to Ardour either.
static GArray*
read_snapshots(const char* input, const char* ignored)
{
  GArray* const snapshots = g_array_new(false, false, sizeof(Snapshot));
  g_array_set_clear_func(snapshots, clear_snapshot);
  g_autofree char* folder = g_path_get_dirname(input);
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  for (const char* name = NULL; entries && (name = g_dir_read_name(entries));) {
    g_autofree char* path = g_build_filename(folder, name, NULL);
    if (!g_str_has_suffix(name, SNAPSHOT_EXTENSION) || is_same_file(path, ignored) ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
      continue;
    }

    Project project;
    if (project_read(&project, path, true)) {
      const Snapshot snapshot = {g_strdup(path), origin_of(&project, name),
                                 is_same_file(path, input), g_ptr_array_new_with_free_func(g_free),
                                 g_ptr_array_new_with_free_func(g_free)};
      plugin_state_list(&project, folder, snapshot.states);
      midi_files_list(&project, folder, snapshot.midi_files);
      g_array_append_val(snapshots, snapshot);
    }
    project_clear(&project);
  }
  g_array_sort(snapshots, compare_snapshots);
  return snapshots;
}

static bool
contains_any(GHashTable* set, const GPtrArray* names)
{
  bool contains = false;
  for (guint i = 0; !contains && i < names->len; ++i) {
    contains = g_hash_table_contains(set, names->pdata[i]);
  }
  return contains;
}

static void
add_all(GHashTable* set, const GPtrArray* names)
{
  for (guint i = 0; i < names->len; ++i) {
    g_hash_table_add(set, names->pdata[i]);
  }
}

GPtrArray*
sharing_find(const char* input, const char* ignored)
{
  GPtrArray* const paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) snapshots = read_snapshots(input, ignored);
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  const Snapshot* const all = (const Snapshot*)snapshots->data;
  const bool was_migrated = snapshots->len && all[snapshots->len - 1].origin == ORIGIN_MIGRATE;

  // Ardour's own snapshots share their plugins' state too, but never a MIDI file.
  for (guint i = 0; was_migrated && i < snapshots->len; ++i) {
    if (contains_any(taken, all[i].midi_files) ||
        (all[i].origin == ORIGIN_MIGRATE && contains_any(taken, all[i].states))) {
      g_ptr_array_add(paths, g_strdup(all[i].path));
    } else {
      add_all(taken, all[i].states);
      add_all(taken, all[i].midi_files);
    }
  }
  return paths;
}
