// SPDX-License-Identifier: ISC

// dezip wrap

#include "commands/commands.h"

#include "formats/twin/bundle.h"
#include "formats/twin/choice.h"
#include "formats/twin/describe.h"
#include "formats/twin/install.h"
#include "formats/twin/refusal.h"
#include "host/host.h"
#include "model/plugin.h"
#include "model/record.h"
#include "support/args.h"
#include "support/report.h"

#include <glib.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
  OPTION_OUTPUT = CHOOSE_EXCEPT + 1, ///< The other options are kinds of choice
};

static const Option options[] = {
  {OPTION_OUTPUT, 'o', "output", "DIR", "put the bundles in DIR (default: ~/.lv2)"},
  {CHOOSE_ONLY, 0, "only", "SYMBOLS", "smooth only these controls, separated by commas"},
  {CHOOSE_EXCEPT, 0, "except", "SYMBOLS", "smooth all but these controls"},
  {CHOOSE_ALL, 0, "all", NULL, "smooth all, forgetting an earlier --only or --except"},
  {0},
};

static const Syntax syntax = {
  .usage = "URI... [OPTION]...",
  .description = "Makes a plugin \"NAME (smoothed)\" for each installed LV2 plugin that is named.\n"
                 "It runs the original, and smooths its controls. Wrapping again replaces it,\n"
                 "and keeps saved projects and the choice of controls.\n",
  .options = options,
  .examples = "  dezip wrap http://lv2plug.in/plugins/eg-amp\n"
              "  dezip wrap http://plugin.org.uk/swh-plugins/dj_eq_mono --only lo,mid\n",
};

typedef struct {
  const char** uris;
  size_t n_uris;
  const char* output;
  Choice choice;
} Request;

typedef struct {
  const Choice* choice;
  LilvWorld* world;
  const char* folder;
  const char* binary;
  bool is_default_folder;
} Context;

static void
print_result(const Plugin* plugin, const TwinRecord* record, const char* path)
{
  const unsigned n_smoothed = record_count(record, HANDLING_SMOOTHED);
  const unsigned n_excluded = record_count(record, HANDLING_EXCLUDED);
  printf("Wrapped %s in %s, smoothing %u control%s", plugin->uri, path, n_smoothed,
         n_smoothed == 1 ? "" : "s");
  printf(n_excluded ? " (%u excluded)\n" : "\n", n_excluded);
  fflush(stdout);
  if (!n_smoothed) {
    report_warning("%s has no control to smooth, so wrapping it changes nothing", plugin->uri);
  }
}

static void
warn_of_other_copy(LilvWorld* world, const char* uri, const char* path)
{
  char* const other = bundle_find(world, uri);
  struct stat ours;
  struct stat theirs;
  if (other && !stat(path, &ours) && !stat(other, &theirs) &&
      (ours.st_dev != theirs.st_dev || ours.st_ino != theirs.st_ino)) {
    report_warning("it is also wrapped in %s, and hosts may load that instead", other);
  }
  free(other);
}

/// Hosts that are given LV2_PATH look nowhere else, not even in the user's folder.
static void
warn_if_unseen(const char* folder, const char* uri)
{
  LilvWorld* const world = host_load_installed();
  char* const path = bundle_find(world, uri);
  if (!path) {
    report_warning("hosts will not find it until %s is in LV2_PATH", folder);
  }
  free(path);
  lilv_world_free(world);
}

static bool
wrap_plugin(const Context* context, const Plugin* plugin)
{
  char* const path = bundle_path(context->folder, plugin->uri);
  TwinPair earlier = {0};
  TwinRecord record = {0};
  bool ok = (!bundle_exists(path) || bundle_open_own(&earlier, path, plugin->uri)) &&
            choice_apply(context->choice, plugin, &earlier, &record);
  pair_close(&earlier);

  if (ok) {
    Description description;
    ok = description_init(&description, plugin, &record) &&
         install_bundle(&description, context->binary, path);
    description_clear(&description);
  }
  if (ok) {
    print_result(plugin, &record, path);
    warn_of_other_copy(context->world, plugin->uri, path);
  }
  if (ok && context->is_default_folder && getenv("LV2_PATH")) {
    warn_if_unseen(context->folder, plugin->uri);
  }

  record_clear(&record);
  free(path);
  return ok;
}

static bool
wrap_uri(const Context* context, const char* uri)
{
  while (record_original_uri(uri)) {
    uri = record_original_uri(uri);
  }

  const LilvPlugin* const found = host_find_plugin(context->world, uri);
  if (!found) {
    return false;
  }

  Plugin* const plugin = plugin_new(context->world, found);
  if (!plugin) {
    return report_error("out of memory");
  }

  g_autofree char* refusal = twin_refusal(plugin);
  const bool ok =
    refusal ? report_error("cannot wrap %s: %s", uri, refusal) : wrap_plugin(context, plugin);
  plugin_free(plugin);
  return ok;
}

static bool
wrap_all(const Request* request)
{
  char* const folder = bundle_folder(request->output);
  char* const own_bundle = folder ? host_find_bundle() : NULL;
  bool ok = own_bundle;
  if (ok) {
    char* const binary = g_strdup_printf("%s/" WRAPPER_FILE, own_bundle);
    const Context context = {&request->choice, host_load_installed(), folder, binary,
                             !request->output};
    for (size_t i = 0; i < request->n_uris; ++i) {
      ok = wrap_uri(&context, request->uris[i]) && ok;
    }
    lilv_world_free(context.world);
    free(binary);
  }
  free(own_bundle);
  free(folder);
  return ok;
}

/// Returns what is wrong with an option that chooses controls, or NULL.
static const char*
choose(Choice* choice, ChoiceKind kind, const char* symbols)
{
  if (choice->kind != CHOOSE_AS_BEFORE && choice->kind != kind) {
    return "--only, --except and --all exclude each other";
  }

  choice->kind = kind;
  return kind == CHOOSE_ALL || choice_add(choice, symbols) ? NULL
                                                           : "--only and --except need a symbol";
}

static int
run(Args* args, Request* request)
{
  for (int id = 0; (id = args_next(args)) != ARGS_END;) {
    const char* fault = NULL;
    if (id == ARGS_HELP || id == ARGS_ERROR) {
      return id == ARGS_HELP ? EXIT_SUCCESS : EXIT_USAGE;
    }

    if (id == ARGS_OPERAND) {
      request->uris[request->n_uris++] = args->value;
    } else if (id == OPTION_OUTPUT) {
      request->output = args->value;
    } else {
      fault = choose(&request->choice, (ChoiceKind)id, args->value);
    }
    if (fault) {
      return args_usage_error(args, fault);
    }
  }

  if (!request->n_uris) {
    return args_usage_error(args, "name a plugin by its URI; 'dezip list' shows them");
  }
  return wrap_all(request) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int
wrap_command(int argc, char** argv)
{
  Args args = args_begin(&syntax, argc, argv);
  Request request = {.uris = g_new0(const char*, (size_t)argc)};
  const int status = run(&args, &request);
  choice_clear(&request.choice);
  free(request.uris);
  return status;
}
