// SPDX-License-Identifier: ISC

#include "formats/twin/install.h"

#include "formats/twin/bundle.h"
#include "model/pair.h"
#include "support/crash.h"
#include "support/output.h"
#include "support/report.h"

#include <glib.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define SCRATCH_PREFIX ".dezip-"

typedef struct {
  Description* description;
  const char* binary;
  const char* path;  ///< Where the bundle belongs
  const char* fresh; ///< Where it is written
  const char* old;   ///< Where the one that it replaces waits to be removed
} Installation;

static bool
fail(const Installation* job)
{
  return report_error("cannot write %s: %s", job->path, strerror(errno));
}

/// The whole folder is moved into place later, so a file needs no temporary name of its own.
static bool
write_turtle(const Installation* job, const char* name, void (*write_text)(Description*, FILE*))
{
  g_autofree char* text = NULL;
  size_t size = 0;
  FILE* const stream = open_memstream(&text, &size);
  if (stream) {
    write_text(job->description, stream);
  }
  if (!stream || fclose(stream)) {
    return fail(job);
  }

  g_autofree char* path = g_build_filename(job->fresh, name, NULL);
  g_autoptr(GError) error = NULL;
  return g_file_set_contents_full(path, text, (gssize)size, G_FILE_SET_CONTENTS_DURABLE, 0666,
                                  &error) ||
         report_error("cannot write %s: %s", job->path, error->message);
}

/// The binary is copied, not linked, so that the bundle outlives this build or version of dezip.
static bool
copy_binary(const Installation* job)
{
  if (access(job->binary, R_OK)) {
    return report_error("cannot read %s: %s; install dezip again", job->binary, strerror(errno));
  }

  g_autofree char* path = g_build_filename(job->fresh, WRAPPER_FILE, NULL);
  const bool ok = output_add_copy(path, job->binary) || fail(job);
  output_keep();
  return ok;
}

/// Reads the new bundle as the twin will.
static bool
verify(const Installation* job)
{
  TwinPair pair = {0};
  const bool fits =
    pair_open(&pair, job->fresh) && (!pair_find_recorded(&pair) || !pair_find_installed(&pair));
  pair_close(&pair);
  return fits || report_error("cannot write %s: the original's description is not all in "
                              "Turtle files that can be copied",
                              job->path);
}

static bool
write_and_swap(const Installation* job)
{
  return (!mkdir(job->fresh, 0777) || fail(job)) && copy_binary(job) &&
         write_turtle(job, PLUGIN_FILE, description_write_plugin) &&
         (!job->description->presets->len ||
          write_turtle(job, PRESETS_FILE, description_write_presets)) &&
         write_turtle(job, MANIFEST_FILE, description_write_manifest) && verify(job) &&
         (!bundle_exists(job->path) || !rename(job->path, job->old) || fail(job)) &&
         (!rename(job->fresh, job->path) || fail(job));
}

/** Waits for any other dezip that is writing in the folder. Returns a file to close, or −1.

    The system lets go of the lock when a process is killed, so a scratch folder that is there
    while this holds the lock belongs to nobody. */
static int
lock_folder(const char* folder)
{
  const int file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (file >= 0 && flock(file, LOCK_EX)) {
    close(file);
    return -1;
  }
  return file;
}

/// Puts back a twin that was moved out of the way, unless its successor is in place.
static bool
restore(const char* old, const char* folder)
{
  TwinPair pair = {0};
  bool ok = true;
  if (pair_open(&pair, old)) {
    const char* const uri = record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(pair.twin)));
    g_autofree char* path = bundle_path(folder, uri);
    ok = bundle_exists(path) || !rename(old, path) ||
         report_error("cannot move %s back to %s: %s", old, path, strerror(errno));
  }
  pair_close(&pair);
  return ok;
}

static void
remove_scratch(const char* scratch, const char* folder)
{
  g_autofree char* fresh = g_build_filename(scratch, "new", NULL);
  g_autofree char* old = g_build_filename(scratch, "old", NULL);
  if (restore(old, folder) && (!bundle_exists(fresh) || bundle_remove(fresh)) &&
      (!bundle_exists(old) || bundle_remove(old))) {
    bundle_remove(scratch);
  }
}

void
install_tidy(const char* folder)
{
  const int lock = lock_folder(folder);
  g_autoptr(GDir) entries = lock >= 0 ? g_dir_open(folder, 0, NULL) : NULL;
  for (const char* name = NULL; entries && (name = g_dir_read_name(entries));) {
    g_autofree char* path = g_build_filename(folder, name, NULL);
    struct stat status;
    if (g_pattern_match_simple(SCRATCH_PREFIX "??????", name) && !lstat(path, &status) &&
        S_ISDIR(status.st_mode)) {
      remove_scratch(path, folder);
    }
  }
  if (lock >= 0) {
    close(lock);
  }
}

static bool
install_through_scratch(Installation* job, const char* folder)
{
  // Hosts look one folder deep, so none sees a bundle in here. A manifest keeps lilv quiet.
  g_autofree char* scratch = g_build_filename(folder, SCRATCH_PREFIX "XXXXXX", NULL);
  if (!g_mkdtemp_full(scratch, 0777)) {
    return fail(job);
  }

  g_autofree char* manifest = g_build_filename(scratch, MANIFEST_FILE, NULL);
  g_autofree char* fresh = g_build_filename(scratch, "new", NULL);
  g_autofree char* old = g_build_filename(scratch, "old", NULL);
  job->fresh = fresh;
  job->old = old;
  const bool ok =
    (g_file_set_contents_full(manifest, "\n", 1, G_FILE_SET_CONTENTS_NONE, 0666, NULL) ||
     fail(job)) &&
    write_and_swap(job);
  remove_scratch(scratch, folder);
  return ok;
}

bool
install_bundle(Description* description, const char* binary, const char* path)
{
  g_autofree char* folder = g_path_get_dirname(path);
  if (g_mkdir_with_parents(folder, 0777)) {
    return report_error("cannot make the folder %s: %s", folder, strerror(errno));
  }
  const int lock = lock_folder(folder);

  // Ctrl-C waits the moment until the bundle is in place or gone.
  crash_hold();

  Installation job = {.description = description, .binary = binary, .path = path};
  const bool ok = install_through_scratch(&job, folder);
  if (lock >= 0) {
    close(lock);
  }
  crash_release();
  return ok;
}
