// SPDX-License-Identifier: ISC

#include "commands/check/check.h"

#include "host/finder.h"
#include "support/args.h"
#include "support/output.h"
#include "support/report.h"
#include "wrap/choice.h"

#include <glib.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
  OPTION_ONLY,
  OPTION_EXCEPT,
  OPTION_SET,
  OPTION_PRESET,
  OPTION_BUNDLE,
  OPTION_JSON,
  OPTION_OUTPUT,
  OPTION_SOUNDS,
  OPTION_FAIL_ABOVE,
  OPTION_SWITCHES,
  OPTION_BLOCK,
  OPTION_RATE,
};

static const Option options[] = {
  {OPTION_ONLY, 0, "only", "SYMBOLS", "check only these controls, separated by commas"},
  {OPTION_EXCEPT, 0, "except", "SYMBOLS", "check all but these controls"},
  {OPTION_SET, 's', "set", "NAME=VALUE", "set a control first; may be repeated"},
  {OPTION_PRESET, 0, "preset", "NAME", "start from this preset of the plugin"},
  {OPTION_BUNDLE, 0, "bundle", "DIR", "find the plugins in this bundle, not among those installed"},
  {OPTION_JSON, 0, "json", NULL, "print one line of JSON for each plugin"},
  {OPTION_OUTPUT, 'o', "output", "FILE.svg", "draw the spectra before and after smoothing"},
  {OPTION_SOUNDS, 0, "sounds", "DIR", "write the sounds before and after smoothing"},
  {OPTION_FAIL_ABOVE, 0, "fail-above", "DB", "fail if a control's noise is higher; implies --full"},
  {OPTION_SWITCHES, 0, "switches", NULL, "let --fail-above count the clicks of switches too"},
  {OPTION_BLOCK, 'b', "block", "FRAMES", "the host's block, with one value for each (1024)"},
  {OPTION_RATE, 'r', "rate", "HZ", "the sample rate (48000)"},
  {0},
};

static const Syntax syntax = {
  .usage = "PLUGIN... [OPTION]...",
  .description =
    "Measures which controls of LV2 plugins zipper or click when they move, and how much\n"
    "of that a twin removes. A PLUGIN is a URI, a name, or the path of a bundle, which\n"
    "stands for all of its plugins.\n",
  .options = options,
  .examples = "  dezip check http://lv2plug.in/plugins/eg-amp -o gain.svg\n"
              "  dezip check build/my-plugin.lv2 --fail-above -60\n",
};

typedef struct {
  GPtrArray* operands;
  GPtrArray* assignments;
  Choice choice;
  const char* preset;
  const char* bundle;
  const char* plot;
  const char* sounds;
  Gate gate;
  bool is_json;
  MeasureOptions measuring;
} CheckRequest;

typedef struct {
  const CheckRequest* request;
  Finder finder;
  GArray* measurements;
  bool has_failed;
} Check;

static void
free_measurement(void* data)
{
  Measurement* const measurement = data;
  Settings* const settings = (Settings*)measurement->subject.settings;
  measurement_clear(measurement);
  settings_clear(settings);
  g_free(settings);
  plugin_free((Plugin*)measurement->subject.plugin);
}

static bool
add_plugin(Check* check, LilvWorld* world, const LilvPlugin* found)
{
  const CheckRequest* const request = check->request;
  const Plugin* const plugin = plugin_new(world, found);
  if (!plugin) {
    return report_error("out of memory");
  }

  Settings* const settings = g_new0(Settings, 1);
  Measurement measurement = {{.plugin = plugin, .settings = settings},
                             .is_wanted = g_new0(bool, plugin->n_total + 1)};
  const bool ok =
    (plugin->n_ports || report_error("%s has no valid ports", plugin->uri)) &&
    choice_select(&request->choice, plugin, measurement.is_wanted) &&
    settings_init(settings, plugin, request->measuring.conditions.rate, request->preset,
                  (const char* const*)request->assignments->pdata, request->assignments->len);
  if (ok) {
    g_array_append_val(check->measurements, measurement);
  } else {
    free_measurement(&measurement);
  }
  return ok;
}

static bool
add_operand(Check* check, const char* operand)
{
  g_autoptr(GArray) all = finder_find(&check->finder, operand);
  bool ok = all->len;
  for (size_t i = 0; i < all->len; ++i) {
    const Found found = g_array_index(all, Found, i);
    ok = add_plugin(check, found.world, found.lilv) && ok;
  }
  return ok;
}

static void
print_result(Measurement* measurement, void* data)
{
  Check* const check = data;
  g_autoptr(GPtrArray) failures = find_failures(measurement, check->request->gate);
  check->request->is_json ? print_json(measurement, failures) : print_table(measurement);
  fflush(stdout);

  for (size_t i = 0; i < failures->len; ++i) {
    check->has_failed = !report_error("%s", (const char*)failures->pdata[i]);
  }
  g_auto(GStrv) lines = g_strsplit(measurement->printed ? measurement->printed : "", "\n", -1);
  for (size_t i = 0; failures->len && lines[i]; ++i) {
    report_note("%s %s", i ? "           " : "It printed:", lines[i]);
  }
}

/// Files are written last, so a folder that cannot take them is found before the long wait.
static bool
can_write(const CheckRequest* request)
{
  g_autofree char* folder = request->plot ? g_path_get_dirname(request->plot) : NULL;
  if (folder && access(folder, W_OK)) {
    return report_error("cannot write %s: %s", request->plot, strerror(errno));
  }
  return !request->sounds ||
         (!g_mkdir_with_parents(request->sounds, 0777) && !access(request->sounds, W_OK)) ||
         report_error("cannot write in %s: %s", request->sounds, strerror(errno));
}

static bool
check_all(const CheckRequest* request)
{
  Check check = {request,
                 {.bundle = request->bundle},
                 .measurements = g_array_new(false, false, sizeof(Measurement))};
  g_array_set_clear_func(check.measurements, free_measurement);
  for (size_t i = 0; i < request->operands->len; ++i) {
    check.has_failed = !add_operand(&check, request->operands->pdata[i]) || check.has_failed;
  }

  Measurement* const list = (Measurement*)(void*)check.measurements->data;
  const size_t count = check.measurements->len;
  bool ok = count && can_write(request);
  if (ok) {
    measure_plugins(list, count, &request->measuring, print_result, &check);
    if (!request->is_json) {
      print_legend(list->subject.conditions);
    }
    ok = (!fflush(stdout) && !ferror(stdout)) ||
         report_error("cannot write to standard output: %s", strerror(errno));
    if (request->measuring.keeps_sounds && !count_sounds(list, count)) {
      report_warning("no control was heard, so there are no spectra or sounds");
    }
    ok = (!request->plot || write_spectra(list, count, request->plot)) && ok;
    ok = (!request->sounds || write_sounds(list, count, request->sounds)) && ok;
  }

  g_array_unref(check.measurements);
  finder_clear(&check.finder);
  return ok && !check.has_failed;
}

/// Takes "-60" or "-60dB".
static bool
read_limit(const Args* args, double* limit_db)
{
  const size_t length = strlen(args->value);
  const bool has_unit = length > 2 && !g_ascii_strcasecmp(args->value + length - 2, "dB");
  g_autofree char* number = g_strndup(args->value, has_unit ? length - 2 : length);
  Args bare = *args;
  bare.value = g_strchomp(number);
  return args_number(&bare, -200.0, 0.0, limit_db);
}

static bool
read_option(CheckRequest* request, const Args* args, int id)
{
  switch (id) {
  case ARGS_OPERAND:
    g_ptr_array_add(request->operands, (void*)args->value);
    return true;
  case OPTION_ONLY:
  case OPTION_EXCEPT:
    return choice_add(&request->choice, id == OPTION_ONLY ? CHOOSE_ONLY : CHOOSE_EXCEPT,
                      args->value);
  case OPTION_SET:
    g_ptr_array_add(request->assignments, (void*)args->value);
    return true;
  case OPTION_PRESET:
    request->preset = args->value;
    return true;
  case OPTION_BUNDLE:
    request->bundle = args->value;
    return true;
  case OPTION_JSON:
    request->is_json = true;
    return true;
  case OPTION_OUTPUT:
    request->plot = args->value;
    return !g_ascii_strcasecmp(path_extension(args->value), "svg") ||
           report_error("--output draws a plot, so its name must end in .svg: %s", args->value);
  case OPTION_SOUNDS:
    request->sounds = args->value;
    return true;
  case OPTION_FAIL_ABOVE:
    request->measuring.is_full = true;
    return read_limit(args, &request->gate.limit_db);
  case OPTION_SWITCHES:
    request->gate.counts_switches = true;
    return true;
  case OPTION_BLOCK:
    return args_count(args, 16, 8192, &request->measuring.conditions.block);
  case OPTION_RATE:
    return args_number(args, 8000.0, 384000.0, &request->measuring.conditions.rate);
  default:
    return false;
  }
}

static int
run(Args* args, CheckRequest* request)
{
  for (int id = 0; (id = args_next(args)) != ARGS_END;) {
    if (!read_option(request, args, id)) {
      return id == ARGS_HELP ? EXIT_SUCCESS : EXIT_USAGE;
    }
  }
  if (!request->operands->len) {
    return args_usage_error(args, "name a plugin by its URI or its name; 'dezip list' shows them");
  }

  if (request->gate.counts_switches && isnan(request->gate.limit_db)) {
    return args_usage_error(args, "--switches needs --fail-above");
  }

  request->measuring.is_thorough = true;
  request->measuring.keeps_sounds = request->plot || request->sounds;
  return check_all(request) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int
check_command(int argc, char** argv)
{
  Args args = args_begin(&syntax, argc, argv);
  CheckRequest request = {g_ptr_array_new(), g_ptr_array_new(), .gate.limit_db = (double)NAN};
  measure_add_options(&args, &request.measuring);
  const int status = run(&args, &request);
  choice_clear(&request.choice);
  g_ptr_array_unref(request.assignments);
  g_ptr_array_unref(request.operands);
  return status;
}
