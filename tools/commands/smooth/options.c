// SPDX-License-Identifier: ISC

#include "commands/smooth/options.h"

#include "commands/smooth/midi_options.h"
#include "support/output.h"
#include "support/report.h"

#include <glib.h>

#include <string.h>
#include <strings.h>

enum {
  OPTION_OUTPUT,
  OPTION_FORMAT,
  OPTION_RATE,
  OPTION_BLOCK,
  OPTION_MOVING,
};

static const Option options[] = {
  {OPTION_OUTPUT, 'o', "output", "FILE", "write a .csv, .svg, .wav or .mid file"},
  {OPTION_FORMAT, 0, "format", "NAME", "csv, svg, wav or mid, whatever it is called"},
  {OPTION_RATE, 'r', "rate", "HZ", "the sample rate (48000)"},
  {OPTION_BLOCK, 'b', "block", "FRAMES", "the length of a block (64)"},
  {OPTION_MOVING, 0, "moving", NULL, "add a column that is 1 while its lane moves"},
  {0},
};

static const Syntax syntax = {
  .usage = "FILE [OPTION]...",
  .description =
    "Runs each lane of an automation file through dezip's plugin. FILE has rows of\n"
    "a time in seconds and one or more values; '-' is standard input. Prints CSV:\n"
    "one row for the end of each block, or for each frame with --fps, until all rests.\n"
    "A standard MIDI file has its controllers smoothed, into a .mid file or a plot.\n"
    "\n"
    "The modes are smoothstep, exponential, linear, slew, accelerate,\n"
    "decelerate, gravity, bow, elastic, bounce and trace. A list of them, or 'all',\n"
    "compares them. The default is smoothstep. A DURATION is 50 or 50ms or 0.05s.\n"
    "LANE= before a value gives a setting to one lane, as in --scale yaw=circular.\n",
  .options = options,
  .examples = "  printf '0,0\\n0.1,1\\n' | dezip smooth - --block 480\n"
              "  dezip smooth lane.csv --time 200ms -o lane.svg\n"
              "  dezip smooth lane.csv --mode all -o modes.svg\n"
              "  dezip smooth camera.csv --interpolate --fps 24 --time 0.5s -o frames.csv\n"
              "  dezip smooth camera.csv --fps 24 --no-lag --time 300ms\n"
              "  dezip smooth pitch.csv --scale logarithmic -o cv.wav\n",
};

static bool
take_option(SmoothRequest* request, const Args* args, const char** format)
{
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
  const SmoothingOptions* const given = &request->options;
  bool has_lanes = false;
  for (const Setting* each = given->settings; each < given->settings + given->n_settings; ++each) {
    has_lanes = has_lanes || each->lane;
    if (request->is_midi && (each->lane || !strcmp(each->option, "no-lag"))) {
      return report_error("--%s%s is for automation files, not for MIDI", each->option,
                          each->lane ? " with a lane" : "");
    }
    if (each->lane && given->n_modes > 1 && !strcmp(each->option, "mode")) {
      return report_error("--mode: give a list for all lanes or a mode for one, but not both");
    }
  }

  // Playback checks each lane too, but what is wrong for all is a fault of the command line.
  if (!has_lanes && given->n_modes <= 1 && !smoothing_check(&given->smoothing, NULL)) {
    return false;
  }
  if (request->options.reading.frame_rate > request->rate) {
    return report_error("--fps must not be more than --rate (%u)", request->rate);
  }
  return !request->shows_moving || request->format == FORMAT_CSV ||
         report_error("--moving is for CSV output");
}

static void
take_midi_preset(MidiOptions* midi, const SmoothingOptions* presets)
{
  const struct {
    const char* symbol;
    bool* is_on;
  } switches[] = {
    {"controllers", &midi->controllers},   {"bend", &midi->bend}, {"pressure", &midi->pressure},
    {"key_pressure", &midi->key_pressure}, {"mpe", &midi->mpe},   {"fine", &midi->fine},
    {"lsb_first", &midi->lsb_first},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(switches); ++i) {
    *switches[i].is_on = smoothing_value(presets, switches[i].symbol, *switches[i].is_on) > 0.0;
  }
  midi->interval_ms = smoothing_value(presets, "interval", midi->interval_ms);
  midi->channel = (uint32_t)smoothing_value(presets, "channel", midi->channel);
  midi->controller = (uint32_t)smoothing_value(presets, "controller", midi->controller);
  for (int i = 0; i < 2 * N_EXCLUDED_RANGES; ++i) {
    g_autofree char* symbol = g_strdup_printf("exclude_%d_%s", i / 2 + 1, i % 2 ? "to" : "from");
    midi->excluded[i / 2][i % 2] = (uint32_t)smoothing_value(presets, symbol, 0.0);
  }
}

int
smooth_parse(SmoothRequest* request, int argc, char** argv, const SmoothingOptions* presets)
{
  *request =
    (SmoothRequest){.output = "-", .options = smoothing_defaults(), .rate = 48000, .block = 64};

  const char* format = NULL;
  Args args = args_begin(&syntax, argc, argv);
  smoothing_add_all_options(&args, &request->options);
  midi_add_options(&args, request);
  if (presets) {
    take_midi_preset(&request->midi, presets);
  }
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
  for (size_t i = 0; i < request->options.n_settings; ++i) {
    request->n_resets += !strcmp(request->options.settings[i].symbol, RESET_SYMBOL);
  }
  const bool ok =
    find_formats(request, format) && midi_check_options(request) && check_combination(request);
  return ok ? ARGS_END : ARGS_ERROR;
}
