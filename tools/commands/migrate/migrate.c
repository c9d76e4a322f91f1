// SPDX-License-Identifier: ISC

// dezip migrate

#include "commands/commands.h"

#include "commands/migrate/migration.h"
#include "support/args.h"
#include "support/output.h"
#include "support/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXTENSION ".ardour"

enum {
  OPTION_OUTPUT,
  OPTION_ALL,
  OPTION_BACK,
  OPTION_DRY_RUN,
  OPTION_FORCE,
  OPTION_NO_MEASURE,
};

static const Option options[] = {
  {OPTION_OUTPUT, 'o', "output", "FILE",
   "the new snapshot (default: NAME-dezip.ardour, beside it)"},
  {OPTION_ALL, 0, "all", NULL, "take every plugin, automated or not"},
  {OPTION_BACK, 0, "back", NULL, "return to the originals, in NAME-originals.ardour"},
  {OPTION_DRY_RUN, 'n', "dry-run", NULL, "print what would change, and change nothing"},
  {OPTION_FORCE, 'f', "force", NULL, "replace the new snapshot if it exists"},
  {OPTION_NO_MEASURE, 0, "no-measure", NULL, "wrap without measuring the plugins"},
  {0},
};

static const Syntax syntax = {
  .usage = "PROJECT.ardour [OPTION]...",
  .description = "Writes a new snapshot of an Ardour project, in which each automated LV2 plugin\n"
                 "is its smoothed twin. Plugins are wrapped as needed. The project's own file is\n"
                 "never changed.\n",
  .options = options,
  .examples = "  dezip migrate Song/Song.ardour\n"
              "  dezip migrate Song/Song-dezip.ardour --back -o Song/Shared.ardour\n",
};

typedef struct {
  const char* input;
  const char* output;
  bool may_replace;
  Migration migration;
} MigrateRequest;

static char*
default_output(const MigrateRequest* request)
{
  const char* const input = request->input;
  const size_t length =
    strlen(input) - (g_str_has_suffix(input, EXTENSION) ? strlen(EXTENSION) : 0);
  return g_strdup_printf("%.*s-%s" EXTENSION, (int)length, input,
                         request->migration.goes_back ? "originals" : "dezip");
}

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

static bool
migrate(const MigrateRequest* request, Project* project, const char* path)
{
  size_t n = 0;
  if (!project_read(project, request->input) || !may_write(request, path)) {
    return false;
  }
  if (!migration_run(&request->migration, project, &n)) {
    return report_error("no snapshot was written");
  }

  // A script that names the output expects it to be there.
  if (!n && !request->output) {
    report_result("There is %s, so no snapshot was written",
                  request->migration.goes_back ? "no twin" : "nothing to change");
    return true;
  }

  // Wrapping takes a while, in which Ardour may have saved a snapshot of this name.
  const bool is_dry_run = request->migration.is_dry_run;
  if (!is_dry_run && !(may_write(request, path) && project_write(project, path))) {
    return false;
  }
  report_result("%s %s, with %zu plugin%s changed", is_dry_run ? "Would write" : "Wrote", path, n,
                n == 1 ? "" : "s");
  warn_if_apart(request->input, path);
  return true;
}

int
migrate_command(int argc, char** argv)
{
  Args args = args_begin(&syntax, argc, argv);
  MigrateRequest request = {0};
  bool* const switches[] = {[OPTION_ALL] = &request.migration.takes_all,
                            [OPTION_BACK] = &request.migration.goes_back,
                            [OPTION_DRY_RUN] = &request.migration.is_dry_run,
                            [OPTION_FORCE] = &request.may_replace,
                            [OPTION_NO_MEASURE] = &request.migration.skips_measuring};

  for (int id = 0; (id = args_next(&args)) != ARGS_END;) {
    if (id == ARGS_OPERAND && request.input) {
      return args_usage_error(&args, "name one project at a time");
    }
    if (id == ARGS_OPERAND) {
      request.input = args.value;
    } else if (id < 0) {
      return id == ARGS_HELP ? EXIT_SUCCESS : EXIT_USAGE;
    } else if (id == OPTION_OUTPUT) {
      request.output = args.value;
    } else {
      *switches[id] = true;
    }
  }
  if (!request.input) {
    return args_usage_error(&args, "name a project's .ardour file");
  }
  if (!strcmp(request.input, "-") || !g_strcmp0(request.output, "-")) {
    return args_usage_error(&args, "a snapshot is a file in its project's folder, and not '-'");
  }

  Project project;
  g_autofree char* path = request.output ? g_strdup(request.output) : default_output(&request);
  const bool ok = migrate(&request, &project, path);
  project_clear(&project);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
