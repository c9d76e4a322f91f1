// SPDX-License-Identifier: ISC

// dezip unwrap

#include "commands/commands.h"

#include "formats/twin/bundle.h"
#include "formats/twin/install.h"
#include "host/host.h"
#include "model/record.h"
#include "support/args.h"
#include "support/report.h"

#include <glib.h>

#include <stdio.h>
#include <stdlib.h>

static const Option options[] = {
  {0, 'o', "output", "DIR", "look only in DIR (default: ~/.lv2, then wherever hosts look)"},
  {0},
};

static const Syntax syntax = {
  .usage = "URI... [OPTION]...",
  .description = "Removes bundles that 'dezip wrap' made, and never any other. URI is that of the\n"
                 "original or of the twin.\n",
  .options = options,
  .examples = "  dezip unwrap http://lv2plug.in/plugins/eg-amp\n",
};

/// Returns the path of the plugin's twin bundle, to be freed, or NULL. `world` may be NULL.
static char*
locate(LilvWorld* world, const char* folder, const char* uri)
{
  char* const path = bundle_path(folder, uri);
  if (bundle_exists(path)) {
    return path;
  }
  free(path);
  return world ? bundle_find(world, uri) : NULL;
}

static bool
unwrap_uri(LilvWorld* world, const char* folder, const char* uri)
{
  char* const path = locate(world, folder, uri);
  if (!path || !bundle_exists(path)) {
    free(path);
    return report_error("%s is not wrapped in %s%s", uri, folder,
                        world ? " or anywhere else that hosts look" : "");
  }

  TwinPair pair = {0};
  const bool ok = bundle_open_own(&pair, path, uri) && bundle_remove(path);
  if (ok) {
    printf("Removed %s\n", path);
  }
  pair_close(&pair);
  free(path);
  return ok;
}

static bool
unwrap_all(const char* const* uris, const char* output)
{
  char* const folder = bundle_folder(output);
  if (!folder) {
    return false;
  }

  install_tidy(folder);
  LilvWorld* const world = !output ? host_load_installed() : NULL;
  bool ok = true;
  for (; *uris; ++uris) {
    const char* const original = record_original_uri(*uris);
    ok = unwrap_uri(world, folder, original ? original : *uris) && ok;
  }

  if (world) {
    lilv_world_free(world);
  }
  free(folder);
  return ok;
}

static int
run(Args* args, const char** uris)
{
  const char** next = uris;
  const char* output = NULL;
  for (int id = 0; (id = args_next(args)) != ARGS_END;) {
    if (id == ARGS_OPERAND) {
      *next++ = args->value;
    } else if (id < 0) {
      return id == ARGS_HELP ? EXIT_SUCCESS : EXIT_USAGE;
    } else {
      output = args->value;
    }
  }

  if (!*uris) {
    return args_usage_error(args, "name a twin by its URI; 'dezip list' shows them");
  }
  return unwrap_all(uris, output) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int
unwrap_command(int argc, char** argv)
{
  Args args = args_begin(&syntax, argc, argv);
  const char** const uris = g_new0(const char*, (size_t)argc);
  const int status = run(&args, uris);
  free(uris);
  return status;
}
