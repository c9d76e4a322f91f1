// SPDX-License-Identifier: ISC

// dezip wrap

#include "commands/commands.h"

#include "commands/check/gains.h"
#include "formats/twin/bundle.h"
#include "formats/twin/choice.h"
#include "formats/twin/describe.h"
#include "formats/twin/install.h"
#include "formats/twin/refusal.h"
#include "host/host.h"
#include "measure/measure.h"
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
  OPTION_OUTPUT = CHOOSE_EXCEPT + 1, ///< The options before it are kinds of choice
  OPTION_NO_MEASURE,
};

static const Option options[] = {
  {OPTION_OUTPUT, 'o', "output", "DIR", "put the bundles in DIR (default: ~/.lv2)"},
  {CHOOSE_ONLY, 0, "only", "SYMBOLS", "smooth only these controls, separated by commas"},
  {CHOOSE_EXCEPT, 0, "except", "SYMBOLS", "smooth all but these controls"},
  {CHOOSE_ALL, 0, "all", NULL, "smooth all, forgetting an earlier --only or --except"},
  {OPTION_NO_MEASURE, 0, "no-measure", NULL, "do not measure; smooth in slices of 8 frames"},
  {0},
};

static const Syntax syntax = {
  .usage = "URI... [OPTION]...",
  .description =
    "Makes a twin, \"DZ NAME (dezip)\", of each installed LV2 plugin that is named. It\n"
    "runs the original, and smooths each control as measuring shows to be best.\n"
    "Wrapping again replaces it, and keeps saved projects and the choice of controls.\n",
  .options = options,
  .examples = "  dezip wrap http://lv2plug.in/plugins/eg-amp\n"
              "  dezip wrap http://plugin.org.uk/swh-plugins/dj_eq_mono --only lo,mid\n",
};

typedef struct {
  const char** uris;
  size_t n_uris;
  const char* output;
  Choice choice;
  bool skips_measuring;
  MeasureOptions measuring;
} WrapRequest;

typedef struct {
  const WrapRequest* request;
  LilvWorld* world;
  const char* folder;
  const char* binary;
  Measurement* measurements; ///< Of each plugin that can be wrapped
  TwinRecord* records;       ///< Likewise
  size_t n_plugins;
  bool has_failed;
} Wrapping;

static void
print_result(const Measurement* measurement, const TwinRecord* record, const char* path)
{
  const Plugin* const plugin = measurement->subject.plugin;
  const unsigned n_smoothed = record_count(record, HANDLING_SMOOTHED);
  const unsigned n_excluded = record_count(record, HANDLING_EXCLUDED);
  printf("Wrapped %s in %s, smoothing %u control%s", plugin->uri, path, n_smoothed,
         n_smoothed == 1 ? "" : "s");
  printf(n_excluded ? " (%u excluded)\n" : "\n", n_excluded);
  if (record->is_measured) {
    print_gains(measurement, record);
  }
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

static void
record_measurement(TwinRecord* record, const Measurement* measurement)
{
  record->is_measured = true;
  record->rule = run_rule_merge(record->rule, measurement->survey->rule);
  for (uint32_t i = 0; i < record->n_ports; ++i) {
    PortRecord* const port = &record->ports[i];
    if (port->handling == HANDLING_SMOOTHED) {
      port->handling = port->is_forced ? HANDLING_SMOOTHED : measurement->findings[i].handling;
      port->slice = measurement->findings[i].slice;
    }
  }

  if (measurement->survey->failure[0]) {
    report_warning("%s cannot be measured, so it is not sliced: it %s",
                   measurement->subject.plugin->uri, measurement->survey->failure);
  }
}

/// Writes the twin of a plugin that has been measured, or with --no-measure has not.
static void
write_twin(Measurement* measurement, void* data)
{
  Wrapping* const context = data;
  const Plugin* const plugin = measurement->subject.plugin;
  TwinRecord* const record = &context->records[measurement - context->measurements];
  if (measurement->survey) {
    record_measurement(record, measurement);
  }

  g_autofree char* path = bundle_path(context->folder, plugin->uri);
  Description description;
  const bool ok = description_init(&description, plugin, record) &&
                  install_bundle(&description, context->binary, path);
  description_clear(&description);

  if (ok) {
    print_result(measurement, record, path);
    warn_of_other_copy(context->world, plugin->uri, path);
  }
  if (ok && !context->request->output && getenv("LV2_PATH")) {
    warn_if_unseen(context->folder, plugin->uri);
  }
  context->has_failed = context->has_failed || !ok;
}

/// Makes the record that the plugin would get unmeasured, or reports why it cannot be wrapped.
static bool
plan_twin(const Wrapping* context, const Plugin* plugin, TwinRecord* record)
{
  g_autofree char* refusal = twin_refusal(plugin);
  if (refusal) {
    return report_error("cannot wrap %s: %s", plugin->uri, refusal);
  }

  g_autofree char* path = bundle_path(context->folder, plugin->uri);
  TwinPair earlier = {0};
  const bool ok = (!bundle_exists(path) || bundle_open_own(&earlier, path, plugin->uri)) &&
                  choice_apply(&context->request->choice, plugin, &earlier, record);
  pair_close(&earlier);
  return ok;
}

static bool
add_plugin(Wrapping* context, const char* uri)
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

  TwinRecord record = {0};
  if (!plan_twin(context, plugin, &record)) {
    record_clear(&record);
    plugin_free(plugin);
    return false;
  }

  bool* const is_wanted = g_new(bool, record.n_ports);
  for (uint32_t i = 0; i < record.n_ports; ++i) {
    is_wanted[i] = record.ports[i].handling == HANDLING_SMOOTHED;
  }
  context->records[context->n_plugins] = record;
  context->measurements[context->n_plugins++] =
    (Measurement){{plugin, NULL}, .is_wanted = is_wanted};
  return true;
}

static bool
wrap_all(const WrapRequest* request)
{
  g_autofree char* folder = bundle_folder(request->output);
  g_autofree char* own_bundle = folder ? host_find_bundle() : NULL;
  if (!own_bundle) {
    return false;
  }

  install_tidy(folder);
  g_autofree char* binary = g_strdup_printf("%s/" WRAPPER_FILE, own_bundle);
  Measurement* const measurements = g_new(Measurement, request->n_uris);
  TwinRecord* const records = g_new(TwinRecord, request->n_uris);
  Wrapping context = {request, host_load_installed(), folder, binary, measurements, records, 0,
                      false};
  for (size_t i = 0; i < request->n_uris; ++i) {
    context.has_failed = !add_plugin(&context, request->uris[i]) || context.has_failed;
  }

  if (!request->skips_measuring) {
    measure_plugins(measurements, context.n_plugins, &request->measuring, write_twin, &context);
  }
  for (size_t i = 0; i < context.n_plugins; ++i) {
    if (request->skips_measuring) {
      write_twin(&measurements[i], &context);
    }
    measurement_clear(&measurements[i]);
    record_clear(&records[i]);
    plugin_free((Plugin*)measurements[i].subject.plugin);
  }
  lilv_world_free(context.world);
  g_free(records);
  g_free(measurements);
  return !context.has_failed;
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
run(Args* args, WrapRequest* request)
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
    } else if (id == OPTION_NO_MEASURE) {
      request->skips_measuring = true;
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
  WrapRequest request = {.uris = g_new0(const char*, (size_t)argc)};
  measure_add_options(&args, &request.measuring);
  const int status = run(&args, &request);
  choice_clear(&request.choice);
  free(request.uris);
  return status;
}
