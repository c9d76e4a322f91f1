// SPDX-License-Identifier: ISC

#include "render/smoothing.h"

#include "formats/automation/read_options.h"
#include "support/report.h"

#include <glib.h>

#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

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
  OPTION_STRICT,
};

static const Option table[] = {
  {OPTION_MODE, 'm', "mode", "NAME", "the shape of a move (smoothstep)"},
  {OPTION_TIME, 't', "time", "DURATION", "how long a move takes (50 ms)"},
  {OPTION_FALL_TIME, 0, "fall-time", "DURATION", "how long a downward move takes; implies --split"},
  {OPTION_SPLIT, 0, "split", NULL, "give downward moves the fall time (50 ms)"},
  {OPTION_RANGE, 0, "range", "NUMBER", "larger steps than this take longer"},
  {OPTION_SCALE, 0, "scale", "NAME", "linear, logarithmic or circular"},
  {OPTION_INTERPOLATE, 'i', "interpolate", NULL, "ramp between rows instead of holding"},
  {OPTION_ALIGN, 0, "align", "WHERE", "start, centre or end: what of a move is on its row"},
  {OPTION_STRICT, 0, "strict", NULL, "fail at any warning"},
  {0},
};

SmoothingOptions
smoothing_defaults(void)
{
  return (SmoothingOptions){.smoothing = {.time_ms = 50.0, .fall_time_ms = 50.0, .enabled = true}};
}

static bool
take_option(void* state, const Args* args)
{
  SmoothingOptions* const options = state;
  Smoothing* const smoothing = &options->smoothing;
  switch (args->option->id) {
  case OPTION_MODE:
    options->mode = args->value;
    return true;
  case OPTION_TIME:
    return args_duration(args, max_time_ms, &smoothing->time_ms);
  case OPTION_FALL_TIME:
    smoothing->split = true;
    return args_duration(args, max_time_ms, &smoothing->fall_time_ms);
  case OPTION_SPLIT:
    smoothing->split = true;
    return true;
  case OPTION_RANGE:
    return args_number(args, 0.0, (double)FLT_MAX, &smoothing->range);
  case OPTION_SCALE:
    options->scale = args->value;
    return true;
  case OPTION_INTERPOLATE:
    smoothing->interpolate = true;
    return true;
  case OPTION_ALIGN:
    smoothing->alignment = is_one_of(args->value, "start") ? ALIGN_START
                           : is_one_of(args->value, "end") ? ALIGN_END
                                                           : ALIGN_CENTRE;
    return is_one_of(args->value, "start centre center end") ||
           report_error("--align: '%s' is not one of: start, centre, end", args->value);
  default:
    report_make_strict();
    return true;
  }
}

char*
smoothing_choice_name(const Plugin* plugin, const char* symbol, float value)
{
  char* const name = port_label(plugin, plugin_port(plugin, symbol), value);
  if (name) {
    name[0] = g_ascii_tolower(name[0]);
  }
  return name;
}

bool
smoothing_find_choice(const Plugin* plugin, const char* symbol, const char* name, float* value)
{
  g_autoptr(GString) choices = g_string_new("");
  for (int i = 0;; ++i) {
    g_autofree char* choice = smoothing_choice_name(plugin, symbol, (float)i);
    g_autofree char* number = g_strdup_printf("%d", i);
    if (!choice) {
      return report_error("--%s: '%s' is not one of: %s", symbol, name, choices->str);
    }
    if (!strcasecmp(name, choice) || !strcmp(name, number)) {
      *value = (float)i;
      return true;
    }
    g_string_append_printf(choices, "%s%s", i ? ", " : "", choice);
  }
}

bool
smoothing_find_scale(SmoothingOptions* options, const Plugin* plugin)
{
  float scale = 0.0F;
  const bool ok = !options->scale || smoothing_find_choice(plugin, "scale", options->scale, &scale);
  options->smoothing.scale = (DezipScale)scale;
  return ok;
}

void
smoothing_add_options(Args* args, SmoothingOptions* options)
{
  args_add_options(args, table, take_option, options);
  read_options_add(args, &options->reading);
}

void
smoothing_configure(const Smoothing* smoothing, Instance* instance)
{
  const struct {
    const char* symbol;
    double value;
  } controls[] = {
    {"mode", (double)smoothing->mode}, {"time", smoothing->time_ms},
    {"range", smoothing->range},       {"enabled", smoothing->enabled},
    {"split", smoothing->split},       {"fall_time", smoothing->fall_time_ms},
    {"minimum", smoothing->minimum},   {"maximum", smoothing->maximum},
    {"scale", smoothing->scale},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(controls); ++i) {
    float* const control = instance_control(instance, controls[i].symbol);
    if (control) {
      *control = (float)controls[i].value;
    }
  }
}

double
smoothing_distance(const Smoothing* smoothing, double from, double to)
{
  const double span = smoothing->maximum - smoothing->minimum;
  const double distance = dezip_position_from_value(smoothing->scale, to) -
                          dezip_position_from_value(smoothing->scale, from);
  return smoothing->scale == DEZIP_SCALE_CIRCULAR ? remainder(distance, span > 0.0 ? span : 360.0)
                                                  : distance;
}
