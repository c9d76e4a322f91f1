// SPDX-License-Identifier: ISC

#include "commands/check/check.h"

#include "formats/twin/choice.h"
#include "host/host.h"
#include "render/match.h"
#include "support/args.h"
#include "support/output.h"
#include "support/report.h"

#include <glib.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
  OPTION_ONLY,
  OPTION_SET,
  OPTION_PRESET,
  OPTION_BUNDLE,
  OPTION_JSON,
  OPTION_OUTPUT,
  OPTION_SOUNDS,
  OPTION_FAIL_ABOVE,
};

static const Option options[] = {
  {OPTION_ONLY, 0, "only", "SYMBOLS", "check only these controls, separated by commas"},
  {OPTION_SET, 's', "set", "NAME=VALUE", "set a control first; may be repeated"},
  {OPTION_PRESET, 0, "preset", "NAME", "start from this preset of the plugin"},
  {OPTION_BUNDLE, 0, "bundle", "DIR", "find the URIs in this bundle, not among those installed"},
  {OPTION_JSON, 0, "json", NULL, "print one line of JSON for each plugin"},
  {OPTION_OUTPUT, 'o', "output", "FILE.svg", "draw the spectra before and after smoothing"},
  {OPTION_SOUNDS, 0, "sounds", "DIR", "write the sounds before and after smoothing"},
  {OPTION_FAIL_ABOVE, 0, "fail-above", "DB", "fail if a control's noise is higher; implies --full"},
  {0},
};

static const Syntax syntax = {
  .usage = "URI|BUNDLE... [OPTION]...",
  .description =
    "Measures which controls of LV2 plugins make zipper noise when they move, and how\n"
    "much of it smoothing removes. A bundle's path stands for all of its plugins.\n",
  .options = options,
  .examples = "  dezip check http://lv2plug.in/plugins/eg-amp -o gain.svg\n"
              "  dezip check build/my-plugin.lv2 --fail-above -60\n",
};

typedef struct {
  GPtrArray* operands;
  GPtrArray* assignments;
  Choice only;
  const char* preset;
  const char* bundle;
  const char* plot;
  const char* sounds;
  double limit_db; ///< NaN if there is none
  bool is_json;
  MeasureOptions measuring;
} CheckRequest;

typedef struct {
  const CheckRequest* request;
  GPtrArray* worlds;
  LilvWorld* home; ///< Where URIs are looked up; loaded when it is first needed
  GArray* measurements;
  bool has_failed;
} Check;

static bool
choose_controls(const CheckRequest* request, const Plugin* plugin, bool* is_wanted)
{
  const GPtrArray* const symbols = request->only.symbols;
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    is_wanted[i] = !symbols && port_is_control_input(&plugin->ports[i]);
  }
  for (size_t i = 0; symbols && i < symbols->len; ++i) {
    const Port* const port =
      match_control(plugin, symbols->pdata[i], (Location){"dezip: --only", 0}, ZIPPER_RATE);
    if (!port) {
      return false;
    }
    is_wanted[port->index] = true;
  }
  return true;
}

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
  Measurement measurement = {{plugin, settings}, .is_wanted = g_new0(bool, plugin->n_ports)};
  const bool ok =
    (plugin->n_ports || report_error("%s has no valid ports", plugin->uri)) &&
    choose_controls(request, plugin, measurement.is_wanted) &&
    settings_init(settings, plugin, ZIPPER_RATE, request->preset,
                  (const char* const*)request->assignments->pdata, request->assignments->len);
  if (ok) {
    g_array_append_val(check->measurements, measurement);
  } else {
    free_measurement(&measurement);
  }
  return ok;
}

static LilvWorld*
open_world(Check* check, const char* bundle)
{
  LilvWorld* const world = bundle ? host_open_bundle(bundle) : host_load_installed();
  g_ptr_array_add(check->worlds, world);
  return world;
}

static bool
add_operand(Check* check, const char* operand)
{
  if (!host_is_path(operand)) {
    check->home = check->home ? check->home : open_world(check, check->request->bundle);
    const LilvPlugin* const found = check->home ? host_find_plugin(check->home, operand) : NULL;
    return found && add_plugin(check, check->home, found);
  }

  LilvWorld* const world = open_world(check, operand);
  if (!world) {
    return false;
  }

  const LilvPlugins* const plugins = lilv_world_get_all_plugins(world);
  bool ok = lilv_plugins_size(plugins) || report_error("%s holds no plugin", operand);
  LILV_FOREACH(plugins, i, plugins)
  {
    ok = add_plugin(check, world, lilv_plugins_get(plugins, i)) && ok;
  }
  return ok;
}

/// Reports each fault of the plugin, and each control that is over the limit.
static bool
passes(const Measurement* measurement, double limit_db)
{
  const Plugin* const plugin = measurement->subject.plugin;
  const char* const failure = measurement->survey->failure;
  bool ok = !*failure || report_error("%s %s", plugin->uri, failure);
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    const Finding* const finding = &measurement->findings[i];
    const char* const symbol = plugin->ports[i].symbol;
    if (finding->is_fault) {
      ok = report_error("'%s' of %s: %s", symbol, plugin->uri, finding->reason);
    } else if (finding->before_db > limit_db && finding_is_over_floor(finding)) {
      ok = report_error("'%s' of %s makes noise at %.1f dB, which is above %g dB", symbol,
                        plugin->uri, finding->before_db, limit_db);
    }
  }
  return ok;
}

static void
print_result(Measurement* measurement, void* data)
{
  Check* const check = data;
  (check->request->is_json ? print_json : print_table)(measurement);
  fflush(stdout);
  check->has_failed = !passes(measurement, check->request->limit_db) || check->has_failed;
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
  Check check = {request, g_ptr_array_new_with_free_func((GDestroyNotify)lilv_world_free),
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
      print_legend();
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
  g_ptr_array_unref(check.worlds);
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
    return choice_add(&request->only, args->value) || report_error("--only needs a symbol");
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
    return read_limit(args, &request->limit_db);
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
    return args_usage_error(args, "name a plugin by its URI; 'dezip list' shows them");
  }

  request->measuring.keeps_sounds = request->plot || request->sounds;
  return check_all(request) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int
check_command(int argc, char** argv)
{
  Args args = args_begin(&syntax, argc, argv);
  CheckRequest request = {g_ptr_array_new(), g_ptr_array_new(), .limit_db = (double)NAN};
  measure_add_options(&args, &request.measuring);
  const int status = run(&args, &request);
  choice_clear(&request.only);
  g_ptr_array_unref(request.assignments);
  g_ptr_array_unref(request.operands);
  return status;
}
