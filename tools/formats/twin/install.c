// SPDX-License-Identifier: ISC

#include "formats/twin/install.h"

#include "formats/twin/bundle.h"
#include "model/pair.h"
#include "support/report.h"

#include <glib.h>

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  Description* description;
  const char* binary;
  const char* path; ///< Where the bundle belongs
  char* fresh;      ///< Where it is written
  char* old;        ///< Where the one that it replaces waits to be removed
} Job;

static bool
fail(const Job* job)
{
  return report_error("cannot write %s: %s", job->path, strerror(errno));
}

static FILE*
create(const Job* job, const char* name)
{
  char* const path = g_strdup_printf("%s/%s", job->fresh, name);
  FILE* const file = fopen(path, "wb");
  if (!file) {
    fail(job);
  }
  free(path);
  return file;
}

static bool
finish(const Job* job, FILE* file)
{
  const bool is_written = (!fflush(file) && !ferror(file) && !fsync(fileno(file))) || fail(job);
  const bool is_closed = !fclose(file);
  return is_written && (is_closed || fail(job));
}

static bool
write_turtle(const Job* job, const char* name, void (*write_text)(Description*, FILE*))
{
  FILE* const file = create(job, name);
  if (file) {
    write_text(job->description, file);
  }
  return file && finish(job, file);
}

/// The binary is copied, not linked, so that the bundle outlives this build or version of dezip.
static bool
copy_binary(const Job* job)
{
  g_autofree char* bytes = NULL;
  g_autoptr(GError) error = NULL;
  size_t size = 0;
  if (!g_file_get_contents(job->binary, &bytes, &size, &error)) {
    return report_error("%s; install dezip again", error->message);
  }

  FILE* const file = create(job, WRAPPER_FILE);
  if (file) {
    fwrite(bytes, 1, size, file);
  }
  return file && finish(job, file);
}

/// Reads the new bundle as the twin will.
static bool
verify(const Job* job)
{
  TwinPair pair = {0};
  const bool fits =
    pair_open(&pair, job->fresh) && (!pair_find_recorded(&pair) || !pair_find_original(&pair));
  pair_close(&pair);
  return fits || report_error("cannot write %s: the original's description is not all in "
                              "Turtle files that can be copied",
                              job->path);
}

static bool
swap(const Job* job)
{
  const bool replaces = bundle_exists(job->path);
  if (replaces && rename(job->path, job->old)) {
    return fail(job);
  }
  if (rename(job->fresh, job->path)) {
    fail(job);
    if (replaces && rename(job->old, job->path)) {
      report_note("the earlier bundle is now %s", job->old);
    }
    return false;
  }
  return !replaces || bundle_remove(job->old);
}

static bool
write_and_swap(const Job* job)
{
  if (mkdir(job->fresh, 0777)) {
    return fail(job);
  }

  const bool ok = copy_binary(job) && write_turtle(job, PLUGIN_FILE, description_write_plugin) &&
                  (!job->description->presets->len ||
                   write_turtle(job, PRESETS_FILE, description_write_presets)) &&
                  write_turtle(job, MANIFEST_FILE, description_write_manifest) && verify(job) &&
                  swap(job);
  if (bundle_exists(job->fresh)) {
    bundle_remove(job->fresh);
  }
  return ok;
}

bool
install_bundle(Description* description, const char* binary, const char* path)
{
  // Ctrl-C waits the moment until the bundle is in place or gone.
  sigset_t held;
  sigset_t before;
  sigemptyset(&held);
  sigaddset(&held, SIGINT);
  sigaddset(&held, SIGTERM);
  sigaddset(&held, SIGHUP);
  sigprocmask(SIG_BLOCK, &held, &before);
  signal(SIGXFSZ, SIG_IGN);

  // Hosts look one folder deep, so none sees a bundle in here.
  g_autofree char* folder = g_path_get_dirname(path);
  g_autofree char* scratch = g_build_filename(folder, ".dezip-XXXXXX", NULL);
  Job job = {.description = description, .binary = binary, .path = path};
  bool ok = (!g_mkdir_with_parents(folder, 0777) ||
             report_error("cannot make the folder %s: %s", folder, strerror(errno))) &&
            (mkdtemp(scratch) || fail(&job));
  if (ok) {
    job.fresh = g_strdup_printf("%s/new", scratch);
    job.old = g_strdup_printf("%s/old", scratch);
    ok = write_and_swap(&job);
    rmdir(scratch);
  }

  free(job.old);
  free(job.fresh);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return ok;
}
