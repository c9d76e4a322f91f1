// SPDX-License-Identifier: ISC

// dezip migrate

#include "commands/commands.h"

#include "commands/migrate/migration.h"
#include "commands/migrate/summary.h"
#include "formats/ardour/sharing.h"
#include "formats/ardour/snapshot.h"
#include "render/smoothing.h"
#include "support/args.h"
#include "support/output.h"
#include "support/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  OPTION_OUTPUT,
  OPTION_MODE,
  OPTION_ALL,
  OPTION_BACK,
  OPTION_DRY_RUN,
  OPTION_FORCE,
  OPTION_NO_MEASURE,
  OPTION_JSON,
};

static const Option options[] = {
  {OPTION_OUTPUT, 'o', "output", "FILE",
   "the new snapshot (default: NAME-dezip.ardour, beside it)"},
  {OPTION_ALL, 0, "all", NULL, "take every plugin, whether its automation gains or not"},
  {OPTION_MODE, 'm', "mode", "MODE", "put all twins in this mode, in NAME-MODE.ardour"},
  {OPTION_BACK, 0, "back", NULL, "return to the originals, in NAME-originals.ardour"},
  {OPTION_DRY_RUN, 'n', "dry-run", NULL, "print what would change, and change nothing"},
  {OPTION_FORCE, 'f', "force", NULL, "replace the new snapshot if it exists"},
  {OPTION_NO_MEASURE, 0, "no-measure", NULL, "wrap without measuring the plugins"},
  {OPTION_JSON, 0, "json", NULL, "print one JSON object"},
  {0},
};

static const Syntax syntax = {
  .usage = "PROJECT.ardour [OPTION]...",
  .description = "Writes a new snapshot of an Ardour project, in which each LV2 plugin whose\n"
                 "automation gains from it is its smoothed twin. Plugins are wrapped as needed.\n"
                 "The old snapshot stays as it is, whatever happens to the new one.\n",
  .options = options,
  .examples = "  dezip migrate Song/Song.ardour --except-track Drums\n"
              "  dezip migrate Song/Song-dezip.ardour --mode trace\n"
              "  dezip migrate Song/Song-dezip.ardour --back -o Song/Shared.ardour\n",
};

typedef struct {
  const char* input;
  const char* output;
  const char* mode; ///< As typed
  bool may_replace;
  bool prints_json;
  MigrationOptions migration;
} MigrateRequest;

static bool
may_write(const MigrateRequest* request, const char* path)
{
  struct stat status;
  g_autofree char* folder = g_path_get_dirname(path);
  if (lstat(path, &status)) {
    return !access(folder, W_OK) || report_error("cannot write %s: %s", path, strerror(errno));
  }
  if (!output_differs(path, request->input)) {
    return false;
  }
  if (!S_ISREG(status.st_mode)) {
    return report_error("cannot write %s: it is there, and is no plain file", path);
  }
  return request->may_replace ||
         report_error("%s exists; --force replaces it, and -o names another", path);
}

static void
warn_if_apart(const char* input, const char* output)
{
  g_autofree char* project_folder = g_path_get_dirname(input);
  g_autofree char* output_folder = g_path_get_dirname(output);
  g_autofree char* project = realpath(project_folder, NULL);
  g_autofree char* elsewhere = realpath(output_folder, NULL);
  if (g_strcmp0(project, elsewhere)) {
    report_warning("Ardour finds the audio and the plugins' state only for a snapshot in %s",
                   project_folder);
  }
}

static void
warn_if_unsaved(const char* input)
{
  g_autofree char* pending = snapshot_companion(input, ".pending");
  if (g_file_test(pending, G_FILE_TEST_EXISTS)) {
    report_warning("%s has changes that Ardour has not saved, and they are left out", input);
  }
}

/// Whether the output is there already, and is one of the snapshots that share their files.
static bool
is_to_be_parted(const GPtrArray* sharing, const char* path)
{
  g_autofree char* real = realpath(path, NULL);
  bool is_listed = false;
  for (guint i = 0; i < sharing->len; ++i) {
    g_autofree char* other = realpath(sharing->pdata[i], NULL);
    is_listed |= real && !g_strcmp0(real, other);
  }
  return is_listed;
}

static bool
migrate(const MigrateRequest* request, Project* project, Summary* summary)
{
  const char* const path = summary->output;
  const bool is_dry_run = request->migration.twins.is_dry_run;

  // The command that once wrote a snapshot with shared files mends it when it is run again.
  if (!request->may_replace && g_file_test(path, G_FILE_TEST_EXISTS)) {
    summary->parted = sharing_find(request->input, NULL);
    if (is_to_be_parted(summary->parted, path)) {
      return is_dry_run || snapshot_write(NULL, NULL, summary->parted);
    }
    g_clear_pointer(&summary->parted, g_ptr_array_unref);
  }
  if (!may_write(request, path)) {
    return false;
  }

  warn_if_unsaved(request->input);
  if (!migration_run(&summary->migration, &request->migration, project)) {
    return report_error("no snapshot was written");
  }

  // A script that names the output expects it to be there.
  const bool writes = summary->migration.n_changed || request->output;
  summary->is_written = writes;
  summary->parted = sharing_find(request->input, writes ? path : NULL);
  if (writes) {
    warn_if_apart(request->input, path);
  }

  // Wrapping takes a while, in which Ardour may have saved a snapshot of this name.
  return is_dry_run || ((!writes || may_write(request, path)) &&
                        snapshot_write(writes ? project : NULL, path, summary->parted));
}

static int
run(MigrateRequest* request)
{
  MigrationOptions* const migration = &request->migration;
  DezipMode mode = DEZIP_TRACE;
  if (request->mode && !smoothing_find_mode(request->mode, &mode)) {
    return EXIT_USAGE;
  }
  migration->mode = (int)mode;
  migration->mode_name = request->mode ? mode_traits[mode].name : NULL;

  const char* const suffix = migration->goes_back ? "originals"
                             : request->mode      ? migration->mode_name
                                                  : "dezip";
  g_autofree char* ending = g_strconcat("-", suffix, SNAPSHOT_EXTENSION, NULL);
  g_autofree char* path = snapshot_companion(request->input, ending);
  Summary summary = {migration, request->input, .output = request->output ? request->output : path};
  Project project;
  const bool ok =
    project_read(&project, request->input, false) && migrate(request, &project, &summary);
  if (ok) {
    (request->prints_json ? summary_print_json : summary_print)(&summary);
  }

  g_clear_pointer(&summary.parted, g_ptr_array_unref);
  migration_clear(&summary.migration);
  project_clear(&project);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int
parse_and_run(Args* args, MigrateRequest* request)
{
  bool* const switches[] = {[OPTION_ALL] = &request->migration.takes_all,
                            [OPTION_BACK] = &request->migration.goes_back,
                            [OPTION_DRY_RUN] = &request->migration.twins.is_dry_run,
                            [OPTION_FORCE] = &request->may_replace,
                            [OPTION_NO_MEASURE] = &request->migration.twins.skips_measuring,
                            [OPTION_JSON] = &request->prints_json};

  for (int id = 0; (id = args_next(args)) != ARGS_END;) {
    if (id == ARGS_OPERAND && request->input) {
      return args_usage_error(args, "name one project at a time");
    }
    if (id == ARGS_OPERAND) {
      request->input = args->value;
    } else if (id < 0) {
      return id == ARGS_HELP ? EXIT_SUCCESS : EXIT_USAGE;
    } else if (id == OPTION_OUTPUT) {
      request->output = args->value;
    } else if (id == OPTION_MODE) {
      request->mode = args->value;
    } else {
      *switches[id] = true;
    }
  }
  if (!request->input) {
    return args_usage_error(args, "name a project's .ardour file");
  }
  if (!strcmp(request->input, "-") || !g_strcmp0(request->output, "-")) {
    return args_usage_error(args, "a snapshot is a file in its project's folder, and not '-'");
  }
  if (request->mode && request->migration.goes_back) {
    return args_usage_error(args, "--mode and --back exclude each other");
  }
  return run(request);
}

int
migrate_command(int argc, char** argv)
{
  Args args = args_begin(&syntax, argc, argv);
  MigrateRequest request = {0};
  selection_add_options(&args, &request.migration.selection);
  const int status = parse_and_run(&args, &request);
  selection_clear(&request.migration.selection);
  return status;
}
