// SPDX-License-Identifier: ISC

#include "render/smoothing.h"

#include "formats/automation/read_options.h"
#include "host/host.h"
#include "host/preset.h"
#include "support/report.h"

#include <glib.h>

#include <float.h>
#include <math.h>
#include <string.h>

static const double max_time_ms = 60000.0;

enum {
  OPTION_MODE,
  OPTION_TIME,
  OPTION_FALL_TIME,
  OPTION_SPLIT,
  OPTION_RANGE,
  OPTION_SCALE,
  OPTION_INTERPOLATE,
  OPTION_ALIGN,
  OPTION_NO_LAG,
  OPTION_MINIMUM,
  OPTION_MAXIMUM,
  OPTION_ENABLED,
  OPTION_RESET,
  OPTION_PRESET,
  OPTION_STRICT,
};

static const char* const symbols[] = {
  [OPTION_MODE] = "mode",
  [OPTION_TIME] = "time",
  [OPTION_FALL_TIME] = "fall_time",
  [OPTION_SPLIT] = "split",
  [OPTION_RANGE] = "range",
  [OPTION_SCALE] = "scale",
  [OPTION_INTERPOLATE] = "interpolate",
  [OPTION_ALIGN] = "align",
  [OPTION_NO_LAG] = "no_lag",
  [OPTION_MINIMUM] = "minimum",
  [OPTION_MAXIMUM] = "maximum",
  [OPTION_ENABLED] = "enabled",
  [OPTION_RESET] = RESET_SYMBOL,
  [OPTION_PRESET] = "preset",
};

static const Option shared_options[] = {
  {OPTION_MODE, 'm', "mode", "[LANE=]NAME", "the shape of a move"},
  {OPTION_TIME, 't', "time", "[LANE=]DURATION", "how long a move takes (50 ms)"},
  {OPTION_FALL_TIME, 0, "fall-time", "[LANE=]DURATION",
   "how long a downward move takes; implies --split"},
  {OPTION_SPLIT, 0, "split", "[=LANE]", "give downward moves the fall time (50 ms)"},
  {OPTION_RANGE, 0, "range", "[LANE=]NUMBER", "larger steps than this take longer"},
  {OPTION_SCALE, 0, "scale", "[LANE=]NAME", "linear, logarithmic or circular"},
  {OPTION_INTERPOLATE, 'i', "interpolate", "[=LANE]", "ramp between rows instead of holding"},
  {OPTION_ALIGN, 0, "align", "[LANE=]WHERE", "start, centre or end: what of a move is on its row"},
  {OPTION_NO_LAG, 0, "no-lag", "[=LANE]", "smooth with no delay, by looking ahead"},
  {OPTION_STRICT, 0, "strict", NULL, "fail at any warning"},
  {0},
};

static const Option apply_options[] = {
  {OPTION_PRESET, 0, "smoothing-preset", "[LANE=]NAME",
   "a preset of dezip Control, for the smoothing"},
  {0},
};

static const Option smooth_options[] = {
  {OPTION_PRESET, 0, "preset", "[LANE=]NAME", "start from the preset with this label, URI or path"},
  {OPTION_MINIMUM, 0, "minimum", "[LANE=]NUMBER", "the lower limit of the output"},
  {OPTION_MAXIMUM, 0, "maximum", "[LANE=]NUMBER", "the upper limit of the output"},
  {OPTION_ENABLED, 0, "enabled", "[LANE=]on|off", "off passes the input through (on)"},
  {OPTION_RESET, 0, "reset", "[LANE=]DURATION", "jump to the goal at this time; may be repeated"},
  {0},
};

SmoothingOptions
smoothing_defaults(void)
{
  return (SmoothingOptions){.smoothing = {.time_ms = 50.0, .fall_time_ms = 50.0, .enabled = true}};
}

// Settings

/// "Yaw (°)" is the lane "yaw" too.
static bool
is_called(const Setting* setting, const char* name)
{
  return name && (setting->is_exact ? !strcmp(setting->lane, name)
                                    : heading_is_called(name, setting->lane));
}

bool
setting_applies(const Setting* setting, const char* heading, const char* symbol)
{
  return !setting->lane || is_called(setting, heading) || is_called(setting, symbol);
}

/// Returns the value of the setting that outranks the others for this lane, or else `fallback`.
static double
value_for(const SmoothingOptions* options,
          const char* const names[2],
          const char* symbol,
          double fallback)
{
  int best_rank = 0;
  for (size_t i = 0; i < options->n_settings; ++i) {
    const Setting* const setting = &options->settings[i];
    const int rank = (setting->lane ? 2 : 0) + !setting->is_from_preset;
    if (rank >= best_rank && !strcmp(setting->symbol, symbol) &&
        setting_applies(setting, names[0], names[1])) {
      best_rank = rank;
      fallback = setting->value;
    }
  }
  return fallback;
}

double
smoothing_value(const SmoothingOptions* options, const char* symbol, double fallback)
{
  return value_for(options, (const char* const[]){NULL, NULL}, symbol, fallback);
}

Smoothing
smoothing_for_lane(const SmoothingOptions* options,
                   Smoothing base,
                   const char* heading,
                   const char* symbol)
{
  const char* const names[] = {heading, symbol};
  return (Smoothing){
    .mode = (DezipMode)value_for(options, names, symbols[OPTION_MODE], base.mode),
    .scale = (DezipScale)value_for(options, names, symbols[OPTION_SCALE], base.scale),
    .alignment = (Alignment)value_for(options, names, symbols[OPTION_ALIGN], base.alignment),
    .time_ms = value_for(options, names, symbols[OPTION_TIME], base.time_ms),
    .fall_time_ms = value_for(options, names, symbols[OPTION_FALL_TIME], base.fall_time_ms),
    .range = value_for(options, names, symbols[OPTION_RANGE], base.range),
    .minimum = value_for(options, names, symbols[OPTION_MINIMUM], base.minimum),
    .maximum = value_for(options, names, symbols[OPTION_MAXIMUM], base.maximum),
    .split = value_for(options, names, symbols[OPTION_SPLIT], base.split) > 0.0,
    .enabled = value_for(options, names, symbols[OPTION_ENABLED], base.enabled) > 0.0,
    .interpolate = value_for(options, names, symbols[OPTION_INTERPOLATE], base.interpolate) > 0.0,
    .no_lag = value_for(options, names, symbols[OPTION_NO_LAG], base.no_lag) > 0.0,
  };
}

static bool
add_setting(SmoothingOptions* options, Setting setting)
{
  if (options->n_settings == MAX_SETTINGS) {
    return report_error("--%s: more settings than the limit of %d", setting.option, MAX_SETTINGS);
  }
  options->settings[options->n_settings++] = setting;
  options->smoothing = smoothing_for_lane(options, options->smoothing, NULL, NULL);
  return true;
}

bool
smoothing_check_names(SmoothingOptions* options, const char* const* names)
{
  for (size_t i = 0; i < options->n_settings; ++i) {
    Setting* const setting = &options->settings[i];
    setting->is_exact = setting->lane && g_strv_contains(names, setting->lane);

    bool is_used = !setting->lane;
    for (const char* const* name = names; !is_used && *name; ++name) {
      is_used = is_called(setting, *name);
    }
    if (!is_used) {
      g_autofree char* list = g_strjoinv(", ", (char**)names);
      return report_error("--%s: there is no lane '%s'%s%s", setting->option, setting->lane,
                          *list ? ", only " : "", list);
    }
  }
  return true;
}

// Presets

/// Adds a setting for each control that the preset sets, within the limits that its option has.
static bool
add_preset(SmoothingOptions* options, Setting setting, const Plugin* plugin)
{
  Preset preset;
  Instance* const instance = preset_load(&preset, plugin, setting.preset)
                               ? instance_new(plugin, (RunLimits){.rate = 48000.0, .max_frames = 1})
                               : NULL;
  for (uint32_t i = 0; instance && i < plugin->n_ports; ++i) {
    if (port_is_control_input(&plugin->ports[i])) {
      *instance_control(instance, plugin->ports[i].symbol) = NAN;
    }
  }

  bool ok = instance;
  if (ok) {
    instance_restore(instance, preset.state);
  }
  for (const Port* port = plugin->ports; ok && port < plugin->ports + plugin->n_ports; ++port) {
    const float value =
      port_is_control_input(port) ? *instance_control(instance, port->symbol) : NAN;
    const bool is_free = is_one_of(port->symbol, "range minimum maximum");
    setting.symbol = g_intern_string(port->symbol);
    setting.value = (double)(is_free ? value : fminf(fmaxf(value, port->minimum), port->maximum));
    setting.is_from_preset = true;
    ok = !isfinite(value) || add_setting(options, setting);
  }

  instance_free(instance);
  preset_clear(&preset);
  return ok;
}

bool
smoothing_load_presets(SmoothingOptions* options, const char* plugin_uri)
{
  bool ok = true;
  for (size_t i = 0, n_typed = options->n_settings; ok && i < n_typed; ++i) {
    if (options->settings[i].preset) {
      LilvWorld* const world = host_load_own();
      const LilvPlugin* const found = world ? host_find_plugin(world, plugin_uri) : NULL;
      Plugin* const plugin = found ? plugin_new(world, found) : NULL;
      ok = plugin && add_preset(options, options->settings[i], plugin);
      plugin_free(plugin);
      lilv_world_free(world);
    }
  }
  return ok;
}

// Options

/// Finds `name` among the `choices`, in any case or by its number, or reports them.
static bool
find_choice(const char* option, const char* name, const char* const* choices, double* number)
{
  for (int i = 0; choices[i]; ++i) {
    g_autofree char* digits = g_strdup_printf("%d", i);
    if (!g_ascii_strcasecmp(name, choices[i]) || !strcmp(name, digits)) {
      *number = i;
      return true;
    }
  }
  g_autofree char* list = g_strjoinv(", ", (char**)choices);
  return report_error("--%s: '%s' is not one of: %s", option, name, list);
}

bool
smoothing_find_mode(const char* name, DezipMode* mode)
{
  const char* choices[N_MODES + 1] = {NULL};
  for (int i = 0; i < N_MODES; ++i) {
    choices[i] = mode_traits[i].name;
  }

  double number = 0.0;
  const bool ok = find_choice("mode", name, choices, &number);
  *mode = (DezipMode)number;
  return ok;
}

/// Reads a list of modes for playback to compare. The setting gets the last.
static bool
take_mode_list(SmoothingOptions* options, const char* list, DezipMode* mode)
{
  options->n_modes = 0;
  if (is_one_of(list, "all")) {
    for (; options->n_modes < N_MODES; ++options->n_modes) {
      options->modes[options->n_modes] = (DezipMode)options->n_modes;
    }
    return true;
  }

  do {
    g_autofree char* name = g_strndup(list, strcspn(list, ", "));
    if (options->n_modes == MAX_MODES) {
      return report_error("--mode: more than the limit of %d", MAX_MODES);
    }
    if (!smoothing_find_mode(name, mode)) {
      return false;
    }
    options->modes[options->n_modes++] = *mode;
    list += strlen(name);
  } while (*(list += strspn(list, ", ")));
  return true;
}

static bool
take_mode(SmoothingOptions* options, const char* text, Setting* setting)
{
  DezipMode mode = DEZIP_SMOOTHSTEP;
  const bool ok = options->takes_mode_list && !setting->lane ? take_mode_list(options, text, &mode)
                                                             : smoothing_find_mode(text, &mode);
  options->mode = setting->lane ? options->mode : text;
  setting->value = mode;
  return ok;
}

static bool
take_value(SmoothingOptions* options, const Args* args, Setting* setting)
{
  static const char* const scales[] = {[DEZIP_SCALE_LINEAR] = "linear",
                                       [DEZIP_SCALE_LOGARITHMIC] = "logarithmic",
                                       [DEZIP_SCALE_CIRCULAR] = "circular",
                                       NULL};
  static const char* const alignments[] = {
    [ALIGN_START] = "start", [ALIGN_CENTRE] = "centre", [ALIGN_END] = "end", NULL};

  const char* const text = args->value;
  double* const value = &setting->value;
  switch (args->option->id) {
  case OPTION_MODE:
    return take_mode(options, text, setting);
  case OPTION_TIME:
  case OPTION_FALL_TIME:
    return args_duration(args, max_time_ms, value);
  case OPTION_RESET:
    return args_duration(args, MAX_SECONDS * 1000.0, value);
  case OPTION_RANGE:
    return args_number(args, 0.0, (double)FLT_MAX, value);
  case OPTION_MINIMUM:
  case OPTION_MAXIMUM:
    return args_number(args, -(double)FLT_MAX, (double)FLT_MAX, value);
  case OPTION_SCALE:
    options->scale = setting->lane ? options->scale : text;
    return find_choice("scale", text, scales, value);
  case OPTION_ALIGN:
    return find_choice("align", is_one_of(text, "center") ? "centre" : text, alignments, value);
  case OPTION_ENABLED:
    *value = is_one_of(text, "on 1");
    return is_one_of(text, "on 1 off 0") ||
           report_error("--enabled: '%s' is neither on nor off", text);
  default:
    setting->preset = text;
    return true;
  }
}

static bool
take_option(void* state, const Args* args)
{
  SmoothingOptions* const options = state;
  const int id = args->option->id;
  if (id == OPTION_STRICT) {
    report_make_strict();
    return true;
  }

  Setting setting = {.symbol = symbols[id], .value = 1.0, .option = args->option->name};
  if (g_str_has_prefix(args->option->value, "[=")) { // A flag, whose only value is a lane
    setting.lane = args->value;
    return add_setting(options, setting);
  }

  // A heading may have an '=' in it, but of the values only a preset's path or URI can.
  Args rest = *args;
  const char* const sign = strrchr(args->value, '=');
  if (sign && (id != OPTION_PRESET ||
               !(g_file_test(args->value, G_FILE_TEST_EXISTS) || g_uri_peek_scheme(args->value)))) {
    g_autofree char* lane = g_strndup(args->value, (size_t)(sign - args->value));
    setting.lane = g_intern_string(g_strstrip(lane));
    rest.value = sign + 1 + strspn(sign + 1, " ");
  }

  const Setting split = {symbols[OPTION_SPLIT], 1.0, setting.lane, NULL, setting.option, 0, 0};
  return take_value(options, &rest, &setting) && add_setting(options, setting) &&
         (id != OPTION_FALL_TIME || add_setting(options, split));
}

void
smoothing_add_options(Args* args, SmoothingOptions* options)
{
  args_add_options(args, shared_options, take_option, options);
  args_add_options(args, options->takes_mode_list ? smooth_options : apply_options, take_option,
                   options);
  read_options_add(args, &options->reading);
}

void
smoothing_add_all_options(Args* args, SmoothingOptions* options)
{
  options->takes_mode_list = true;
  smoothing_add_options(args, options);
}
