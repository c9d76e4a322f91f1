// SPDX-License-Identifier: ISC

// dezip wrap

#include "commands/commands.h"

#include "commands/wrap/gains.h"
#include "formats/twin/bundle.h"
#include "formats/twin/installed.h"
#include "host/finder.h"
#include "host/host.h"
#include "model/record.h"
#include "support/args.h"
#include "support/memory.h"
#include "support/report.h"
#include "wrap/wrapping.h"

#include <glib.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
  OPTION_OUTPUT = CHOOSE_EXCEPT + 1, ///< The options before it are kinds of choice
  OPTION_SET,
  OPTION_PRESET,
  OPTION_NO_MEASURE,
  OPTION_REFRESH,
};

static const Option options[] = {
  {OPTION_OUTPUT, 'o', "output", "DIR", "put the bundles in DIR (default: ~/.lv2)"},
  {CHOOSE_ONLY, 0, "only", "SYMBOLS", "smooth only these controls, separated by commas"},
  {CHOOSE_EXCEPT, 0, "except", "SYMBOLS", "smooth all but these controls"},
  {CHOOSE_ALL, 0, "all", NULL, "smooth all, forgetting an earlier --only or --except"},
  {OPTION_SET, 's', "set", "NAME=VALUE", "measure with this setting too; may be repeated"},
  {OPTION_PRESET, 0, "preset", "NAME", "measure in this preset too"},
  {OPTION_NO_MEASURE, 0, "no-measure", NULL, "do not measure; smooth in slices of 8 frames"},
  {OPTION_REFRESH, 0, "refresh", NULL, "wrap again every twin that is stale or of an older format"},
  {0},
};

static const Syntax syntax = {
  .usage = "PLUGIN... [OPTION]...",
  .description =
    "Makes a twin, \"DZ NAME (dezip)\", of each LV2 plugin that is named by its URI, its\n"
    "name or its bundle's path. It runs the original, and smooths each control as\n"
    "measuring shows to be best. Wrapping again replaces it, and keeps saved projects\n"
    "and the choice of controls.\n",
  .options = options,
  .examples = "  dezip wrap http://lv2plug.in/plugins/eg-amp\n"
              "  dezip wrap 'dj eq (mono)' --only lo,mid\n"
              "  dezip wrap --refresh\n",
};

typedef struct {
  GPtrArray* operands;
  GPtrArray* assignments;
  const char* preset;
  const char* output;
  Choice choice;
  bool skips_measuring;
  bool refreshes;
  MeasureOptions measuring;
} WrapRequest;

typedef struct {
  const WrapRequest* request;
  Finder finder;
  GArray* jobs;
} Wrap;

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
print_result(const TwinJob* job, void* data)
{
  Wrap* const self = data;
  const char* const uri = job->plugin->uri;
  const unsigned n_smoothed = plan_count(&job->plan, HANDLING_SMOOTHED);
  const unsigned n_declicked = plan_count(&job->plan, HANDLING_DECLICKED);
  unsigned n_excluded = 0;
  for (uint32_t i = 0; i < job->plan.n_controls; ++i) {
    n_excluded += job->plan.controls[i].handling == HANDLING_EXCLUDED &&
                  port_is_smoothable(&job->plugin->ports[i]);
  }

  printf("Wrapped %s in %s, smoothing %u control%s", uri, job->path, n_smoothed,
         n_smoothed == 1 ? "" : "s");
  printf(n_excluded ? " (%u excluded)" : "", n_excluded);
  printf(n_declicked ? " and declicking %u\n" : "\n", n_declicked);
  if (job->usual.survey) {
    print_gains(job);
  }
  fflush(stdout);

  if (!n_smoothed && !n_declicked) {
    report_warning("%s has no control to smooth, so its twin sounds the same by default", uri);
  }
  warn_of_other_copy(finder_installed(&self->finder), uri, job->path);
  if (!self->request->output && !self->request->refreshes && getenv("LV2_PATH")) {
    warn_if_unseen(job->folder, uri);
  }
}

static void
clear_job(void* data)
{
  TwinJob* const job = data;
  Settings* const settings = job->states ? (Settings*)job->states->subject.settings : NULL;
  twin_job_clear(job);
  if (settings) {
    settings_clear(settings);
  }
  g_free(settings);
  g_free(job->states);
  plugin_free((Plugin*)job->plugin);
}

static bool
add_job(Wrap* self, Found found, const char* folder, bool skips_measuring)
{
  const WrapRequest* const request = self->request;
  TwinJob job = {.plugin = plugin_new(found.world, found.lilv),
                 .folder = folder,
                 .choice = &request->choice,
                 .skips_measuring = skips_measuring};
  if (!job.plugin) {
    memory_fail();
  }

  bool ok = true;
  if (request->preset || request->assignments->len) {
    Settings* const settings = g_new0(Settings, 1);
    job.states = g_new0(Measurement, ++job.n_states);
    job.states->subject.settings = settings;
    ok = settings_init(settings, job.plugin, request->measuring.conditions.rate, request->preset,
                       (const char* const*)request->assignments->pdata, request->assignments->len);
  }
  if (ok) {
    g_array_append_val(self->jobs, job);
  } else {
    clear_job(&job);
  }
  return ok;
}

/// A twin stands for its original.
static bool
add_operand(Wrap* self, const char* name, const char* folder)
{
  while (record_original_uri(name)) {
    name = record_original_uri(name);
  }

  g_autoptr(GArray) all = finder_find(&self->finder, name);
  bool ok = all->len;
  for (size_t i = 0; i < all->len; ++i) {
    Found found = g_array_index(all, Found, i);
    const char* const original =
      record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(found.lilv)));
    found = original ? finder_find_one(&self->finder, original) : found;
    ok = found.lilv && add_job(self, found, folder, self->request->skips_measuring) && ok;
  }
  return ok;
}

/// Gives a bundle that the user has renamed its own name again, by which wrapping finds it.
static bool
restore_name(const InstalledTwin* twin)
{
  g_autofree char* path = bundle_path(twin->folder, twin->uri);
  if (!strcmp(path, twin->path)) {
    return true;
  }
  if (bundle_exists(path)) {
    return report_error("leaving %s alone: %s is a twin of the same plugin", twin->path, path);
  }

  TwinPair pair = {0};
  const bool ok = bundle_open_own(&pair, twin->path, twin->uri) &&
                  (!rename(twin->path, path) ||
                   report_error("cannot rename %s: %s", twin->path, strerror(errno)));
  pair_close(&pair);
  return ok;
}

/// An original that hosts do not find is taken from where it was wrapped, as its twin takes it.
static bool
add_refresh(Wrap* self, const InstalledTwin* twin)
{
  LilvWorld* const world = finder_installed(&self->finder);
  Found found = {world, host_lookup(world, twin->uri)};
  TwinPair pair = {0};
  const bool is_open = pair_open(&pair, twin->path);
  const bool was_unmeasured = is_open && record_was_unmeasured(pair.world, pair.twin);
  char* const bundle = is_open ? record_bundle_path(pair.world, pair.twin) : NULL;
  pair_close(&pair);

  if (!found.lilv && bundle) {
    found.world = host_load_bundle(bundle);
    found.lilv = host_lookup(found.world, twin->uri);
    self->finder.worlds = g_slist_prepend(self->finder.worlds, found.world);
  }
  lilv_free(bundle);
  if (!found.lilv) {
    return report_error("cannot refresh %s: its original is gone", twin->path);
  }
  return restore_name(twin) &&
         add_job(self, found, twin->folder, was_unmeasured || self->request->skips_measuring);
}

static bool
add_refreshes(Wrap* self, const GArray* twins)
{
  bool ok = true;
  for (size_t i = 0; i < twins->len; ++i) {
    const InstalledTwin* const twin = &g_array_index(twins, InstalledTwin, i);
    const TwinState state = twin_state(twin, finder_installed(&self->finder));
    if (state == TWIN_STALE || state == TWIN_OLDER_FORMAT) {
      ok = add_refresh(self, twin) && ok;
    } else if (state == TWIN_ORPHANED) {
      report_warning("leaving %s as it is: its original is gone or unusable", twin->path);
    }
  }
  if (ok && !self->jobs->len) {
    printf("No twin needs wrapping again, of %u.\n", twins->len);
  }
  return ok;
}

static bool
wrap_all(const WrapRequest* request)
{
  g_autofree char* folder = bundle_folder(request->output);
  if (!folder) {
    return false;
  }

  Wrap self = {request, {.prefers_installed = true}, g_array_new(false, false, sizeof(TwinJob))};
  g_array_set_clear_func(self.jobs, clear_job);
  g_autoptr(GArray) twins =
    request->refreshes ? twins_list(folder, request->output ? NULL : finder_installed(&self.finder))
                       : NULL;
  bool ok = !twins || add_refreshes(&self, twins);
  for (size_t i = 0; i < request->operands->len; ++i) {
    ok = add_operand(&self, request->operands->pdata[i], folder) && ok;
  }

  const WrapOptions wrapping = {request->measuring, .on_done = print_result, .data = &self};
  ok = twins_make((TwinJob*)(void*)self.jobs->data, self.jobs->len, &wrapping) && ok;
  g_array_unref(self.jobs);
  finder_clear(&self.finder);
  return ok;
}

static bool
read_option(WrapRequest* request, const Args* args, int id)
{
  switch (id) {
  case ARGS_OPERAND:
  case OPTION_SET:
    g_ptr_array_add(id == OPTION_SET ? request->assignments : request->operands,
                    (void*)args->value);
    return true;
  case OPTION_OUTPUT:
    request->output = args->value;
    return true;
  case OPTION_PRESET:
    request->preset = args->value;
    return true;
  case OPTION_NO_MEASURE:
    request->skips_measuring = true;
    return true;
  case OPTION_REFRESH:
    request->refreshes = true;
    return true;
  default:
    return id >= 0 &&
           choice_add(&request->choice, (ChoiceKind)id, id == CHOOSE_ALL ? NULL : args->value);
  }
}

/// Returns what is wrong with a whole command line, or NULL.
static const char*
find_fault(const WrapRequest* request)
{
  const bool has_state = request->preset || request->assignments->len;
  if (request->refreshes) {
    return request->operands->len || has_state || request->choice.kind != CHOOSE_AS_BEFORE
             ? "--refresh keeps each twin's options, so it takes no plugin, control or setting"
             : NULL;
  }
  if (has_state && request->skips_measuring) {
    return "--set and --preset are for measuring, so they exclude --no-measure";
  }
  return request->operands->len ? NULL
                                : "name a plugin by its URI or its name; 'dezip list' shows them";
}

static int
run(Args* args, WrapRequest* request)
{
  for (int id = 0; (id = args_next(args)) != ARGS_END;) {
    if (!read_option(request, args, id)) {
      return id == ARGS_HELP ? EXIT_SUCCESS : EXIT_USAGE;
    }
  }

  const char* const fault = find_fault(request);
  if (fault) {
    return args_usage_error(args, fault);
  }
  return wrap_all(request) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int
wrap_command(int argc, char** argv)
{
  Args args = args_begin(&syntax, argc, argv);
  WrapRequest request = {.operands = g_ptr_array_new(), .assignments = g_ptr_array_new()};
  measure_add_options(&args, &request.measuring);
  const int status = run(&args, &request);
  choice_clear(&request.choice);
  g_ptr_array_unref(request.assignments);
  g_ptr_array_unref(request.operands);
  return status;
}
