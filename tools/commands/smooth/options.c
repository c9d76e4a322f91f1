// SPDX-License-Identifier: ISC

#include "commands/smooth/options.h"

#include "commands/smooth/midi_options.h"
#include "support/output.h"
#include "support/report.h"

#include <glib.h>

#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
  OPTION_OUTPUT,
  OPTION_FORMAT,
  OPTION_RATE,
  OPTION_BLOCK,
  OPTION_MINIMUM,
  OPTION_MAXIMUM,
  OPTION_ENABLED,
  OPTION_RESET,
  OPTION_MOVING,
};

static const Option options[] = {
  {OPTION_OUTPUT, 'o', "output", "FILE", "write a .csv, .svg, .wav or .mid file"},
  {OPTION_FORMAT, 0, "format", "NAME", "csv, svg, wav or mid, whatever it is called"},
  {OPTION_RATE, 'r', "rate", "HZ", "the sample rate (48000)"},
  {OPTION_BLOCK, 'b', "block", "FRAMES", "the length of a block (64)"},
  {OPTION_MINIMUM, 0, "minimum", "NUMBER", "the lower limit of the output"},
  {OPTION_MAXIMUM, 0, "maximum", "NUMBER", "the upper limit of the output"},
  {OPTION_ENABLED, 0, "enabled", "on|off", "off passes the input through (on)"},
  {OPTION_RESET, 0, "reset", "DURATION", "jump to the goal at this time; may be repeated"},
  {OPTION_MOVING, 0, "moving", NULL, "add a column that is 1 while its lane moves"},
  {0},
};

static const Syntax syntax = {
  .usage = "FILE [OPTION]...",
  .description =
    "Runs each lane of an automation file through dezip's plugin. FILE has rows of\n"
    "a time in seconds and one or more values; '-' is standard input. Prints CSV:\n"
    "one row for the end of each block, or of each frame with --fps, until all rests.\n"
    "A standard MIDI file has its controllers smoothed, into a .mid file or a plot.\n"
    "\n"
    "The modes are smoothstep, exponential, linear, slew, accelerate, decelerate,\n"
    "gravity, bow, elastic and bounce. A list of them, or 'all', compares them.\n"
    "A DURATION is 50 or 50ms or 0.05s.\n",
  .options = options,
  .examples = "  printf '0,0\\n0.1,1\\n' | dezip smooth - --block 480\n"
              "  dezip smooth lane.csv --time 200ms -o lane.svg\n"
              "  dezip smooth lane.csv --mode all -o modes.svg\n"
              "  dezip smooth camera.csv --interpolate --fps 24 --time 0.5s -o frames.csv\n"
              "  dezip smooth pitch.csv --scale logarithmic -o cv.wav\n",
};

static bool
take_reset(SmoothRequest* request, const Args* args)
{
  double time_ms = 0.0;
  if (!args_duration(args, MAX_SECONDS * 1000.0, &time_ms)) {
    return false;
  }
  if (request->n_resets == MAX_RESETS) {
    return report_error("--reset: more than the limit of %d", MAX_RESETS);
  }

  size_t i = request->n_resets++;
  for (; i && request->reset_times[i - 1] > time_ms / 1000.0; --i) {
    request->reset_times[i] = request->reset_times[i - 1];
  }
  request->reset_times[i] = time_ms / 1000.0;
  return true;
}

static bool
take_option(SmoothRequest* request, const Args* args, const char** format)
{
  Smoothing* const smoothing = &request->options.smoothing;
  switch (args->option->id) {
  case OPTION_OUTPUT:
    request->output = args->value;
    return true;
  case OPTION_FORMAT:
    *format = args->value;
    return is_one_of(*format, "csv svg wav mid") ||
           report_error("--format: '%s' is not one of: csv, svg, wav, mid", *format);
  case OPTION_RATE:
    return args_count(args, 1, 768000, &request->rate);
  case OPTION_BLOCK:
    return args_count(args, 1, 1U << 20U, &request->block);
  case OPTION_MINIMUM:
    return args_number(args, -(double)FLT_MAX, (double)FLT_MAX, &smoothing->minimum);
  case OPTION_MAXIMUM:
    return args_number(args, -(double)FLT_MAX, (double)FLT_MAX, &smoothing->maximum);
  case OPTION_ENABLED:
    return take_switch(args, &smoothing->enabled);
  case OPTION_RESET:
    return take_reset(request, args);
  default:
    request->shows_moving = true;
    return true;
  }
}

/// Sets the formats of the input and of the output.
static bool
find_formats(SmoothRequest* request, const char* name)
{
  name = name ? name : path_extension(request->output);
  const bool writes_midi = is_one_of(name, "mid midi smf kar");

  // Standard input cannot be looked at before it is read, so the command line has to tell.
  const bool is_piped = !strcmp(request->input, "-");
  request->is_midi = is_piped ? writes_midi || request->midi_option : song_is_midi(request->input);
  request->format = !strcasecmp(name, "svg")                      ? FORMAT_SVG
                    : !strcasecmp(name, "wav")                    ? FORMAT_WAV
                    : writes_midi || (!*name && request->is_midi) ? FORMAT_MIDI
                                                                  : FORMAT_CSV;

  return !*name || writes_midi || is_one_of(name, "csv txt svg wav") ||
         report_error("--output: cannot write .%s; use .csv, .svg, .wav or .mid, or give --format",
                      name);
}

/// Refuses options that the plugin or the writer would quietly ignore.
static bool
check_combination(const SmoothRequest* request)
{
  const Smoothing* const smoothing = &request->options.smoothing;
  if ((smoothing->minimum != 0.0 || smoothing->maximum != 0.0) &&
      (float)smoothing->minimum >= (float)smoothing->maximum) {
    return report_error("--minimum (%g) must be less than --maximum (%g)", smoothing->minimum,
                        smoothing->maximum);
  }
  if (request->options.reading.frame_rate > request->rate) {
    return report_error("--fps must not be more than --rate (%u)", request->rate);
  }
  return !request->shows_moving || request->format == FORMAT_CSV ||
         report_error("--moving is for CSV output");
}

int
smooth_parse(SmoothRequest* request, int argc, char** argv)
{
  *request =
    (SmoothRequest){.output = "-", .options = smoothing_defaults(), .rate = 48000, .block = 64};

  const char* format = NULL;
  Args args = args_begin(&syntax, argc, argv);
  smoothing_add_options(&args, &request->options);
  midi_add_options(&args, request);
  for (int id = 0; (id = args_next(&args)) != ARGS_END;) {
    if (id == ARGS_OPERAND && request->input) {
      report_error("'%s' is one file too many; name the output with -o", args.value);
      return ARGS_ERROR;
    }

    if (id == ARGS_OPERAND) {
      request->input = args.value;
    } else if (id < 0 || !take_option(request, &args, &format)) {
      return id == ARGS_HELP ? id : ARGS_ERROR;
    }
  }

  if (!request->input) {
    args_usage_error(&args,
                     "smooth needs an automation file or a MIDI file, or '-' for standard input");
    return ARGS_ERROR;
  }
  const bool ok =
    find_formats(request, format) && midi_check_options(request) && check_combination(request);
  return ok ? ARGS_END : ARGS_ERROR;
}

static bool
add_mode(SmoothRequest* request, const Plugin* plugin, const char* name)
{
  return request->n_modes < MAX_MODES
           ? smoothing_find_choice(plugin, "mode", name, &request->modes[request->n_modes++])
           : report_error("--mode: more than the limit of %d", MAX_MODES);
}

bool
smooth_find_choices(SmoothRequest* request, const Plugin* plugin)
{
  const char* list = request->options.mode ? request->options.mode : "0";
  bool ok = smoothing_find_scale(&request->options, plugin);

  if (!strcasecmp(list, "all")) {
    const size_t last = (size_t)plugin_port(plugin, "mode")->maximum;
    for (; request->n_modes <= last && request->n_modes < MAX_MODES; ++request->n_modes) {
      request->modes[request->n_modes] = (float)request->n_modes;
    }
    return ok;
  }

  do {
    const int length = (int)strcspn(list, ", ");
    char* const name = g_strdup_printf("%.*s", length, list);
    ok = ok && add_mode(request, plugin, name);
    free(name);
    list += length;
  } while (*(list += strspn(list, ", ")));
  return ok;
}
