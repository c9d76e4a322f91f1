// SPDX-License-Identifier: ISC

#include "formats/ardour/snapshot.h"

#include "formats/ardour/midi_files.h"
#include "formats/ardour/plugin_state.h"
#include "formats/ardour/xml.h"
#include "support/crash.h"
#include "support/output.h"
#include "support/report.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/// All that waits for the last moment, when nothing else can fail.
typedef struct {
  GArray* outputs;     ///< Of Output, each written in full
  GPtrArray* obsolete; ///< Paths to remove
  GStringChunk* paths;
} Batch;

char*
snapshot_companion(const char* path, const char* extension)
{
  const size_t n_dropped =
    g_str_has_suffix(path, SNAPSHOT_EXTENSION) ? strlen(SNAPSHOT_EXTENSION) : 0;
  return g_strdup_printf("%.*s%s", (int)(strlen(path) - n_dropped), path, extension);
}

/// Returns an open output, which is valid until the next is added, or NULL.
static const Output*
add_output(Batch* batch, const char* path)
{
  Output output;
  if (!output_open(&output, g_string_chunk_insert(batch->paths, path), false)) {
    return NULL;
  }
  g_array_append_val(batch->outputs, output);
  return &g_array_index(batch->outputs, Output, batch->outputs->len - 1);
}

static bool
add_obsolete(Batch* batch, const char* path)
{
  g_ptr_array_add(batch->obsolete, g_string_chunk_insert(batch->paths, path));
  return !g_file_test(path, G_FILE_TEST_IS_DIR) ||
         report_error("cannot remove %s: it is a folder", path);
}

static bool
add_document(Batch* batch,
             Project* project,
             const char* folder,
             const char* path,
             GHashTable* copies)
{
  const Output* const output =
    plugin_state_copy(project, folder, copies) && midi_files_copy(project, folder, copies)
      ? add_output(batch, path)
      : NULL;
  if (output) {
    xml_write(project->document, output->stream);
  }
  return output && output_flush(output);
}

/// A history that holds a whole plugin is left behind, since undoing would bring back the old one.
static bool
add_history(Batch* batch, const char* input, const char* path)
{
  g_autofree char* from = snapshot_companion(input, ".history");
  g_autofree char* to = snapshot_companion(path, ".history");
  g_autofree char* text = NULL;
  size_t size = 0;
  if (!g_file_test(from, G_FILE_TEST_IS_REGULAR) ||
      !g_file_get_contents(from, &text, &size, NULL) || strstr(text, " unique-id=")) {
    return add_obsolete(batch, to);
  }

  const Output* const output = add_output(batch, to);
  if (output) {
    fwrite(text, 1, size, output->stream);
  }
  return output && output_flush(output);
}

/// A snapshot that is written outside any project is taken to be on its way into the input's.
static char*
project_folder(const char* input, const char* path)
{
  g_autofree char* folder = g_path_get_dirname(path);
  g_autofree char* interchange = g_build_filename(folder, "interchange", NULL);
  return g_path_get_dirname(g_file_test(interchange, G_FILE_TEST_IS_DIR) ? path : input);
}

static bool
add_new(Batch* batch, Project* project, const char* path)
{
  g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char* folder = project_folder(project->path, path);
  g_autofree char* pending = snapshot_companion(path, ".pending");

  // With an output of "Song" for "Song.ardour", the companions would be the input's own.
  return add_document(batch, project, folder, path, copies) &&
         (!g_str_has_suffix(path, SNAPSHOT_EXTENSION) ||
          (add_history(batch, project->path, path) && add_obsolete(batch, pending)));
}

/// Unsaved changes, which Ardour offers after a crash, name the same files as their snapshot.
static bool
add_parted(Batch* batch, const char* path)
{
  g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char* folder = g_path_get_dirname(path);
  g_autofree char* pending = snapshot_companion(path, ".pending");

  Project project;
  bool ok =
    project_read(&project, path, false) && add_document(batch, &project, folder, path, copies);
  project_clear(&project);
  if (ok) {
    ok = !project_read(&project, pending, true) ||
         add_document(batch, &project, folder, pending, copies);
    project_clear(&project);
  }
  return ok;
}

static bool
commit(const Batch* batch, bool ok)
{
  crash_hold();
  bool is_in_use = false; // A snapshot that names the copies is in place
  for (guint i = 0; i < batch->outputs->len; ++i) {
    ok = output_close(&g_array_index(batch->outputs, Output, i), ok);
    is_in_use |= ok;
  }
  for (guint i = 0; ok && i < batch->obsolete->len; ++i) {
    const char* const path = batch->obsolete->pdata[i];
    ok = !unlink(path) || errno == ENOENT ||
         report_error("cannot remove %s: %s", path, strerror(errno));
  }
  (is_in_use ? output_keep : output_discard)();
  crash_release();
  return ok;
}

bool
snapshot_write(Project* project, const char* path, const GPtrArray* sharing)
{
  g_autoptr(GArray) outputs = g_array_new(false, false, sizeof(Output));
  g_autoptr(GPtrArray) obsolete = g_ptr_array_new();
  g_autoptr(GStringChunk) paths = g_string_chunk_new(1024);
  Batch batch = {outputs, obsolete, paths};

  bool ok = !project || add_new(&batch, project, path);
  for (guint i = 0; ok && i < sharing->len; ++i) {
    ok = add_parted(&batch, sharing->pdata[i]);
  }
  return commit(&batch, ok);
}
