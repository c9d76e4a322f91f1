// SPDX-License-Identifier: ISC

#include "commands/apply/options.h"

#include "render/apply/binding.h"
#include "support/report.h"

#include "engine/slice.h"

#include <glib.h>

#include <string.h>

enum {
  OPTION_AUTOMATION,
  OPTION_COLUMNS,
  OPTION_PLUGIN,
  OPTION_BUNDLE,
  OPTION_PRESET,
  OPTION_MIDI,
  OPTION_SIDE_CHAIN,
  OPTION_SET,
  OPTION_BPM,
  OPTION_RATE,
  OPTION_RAW,
  OPTION_SLICE,
  OPTION_BLOCK,
  OPTION_NO_MEASURE,
  OPTION_SETTLE,
  OPTION_TAIL,
};

static const Option options[] = {
  {OPTION_AUTOMATION, 'a', "automation", "FILE", "rows of a time and a value for each control"},
  {OPTION_COLUMNS, 0, "columns", "NAME,...", "the controls that the lanes are for, in order"},
  {OPTION_PLUGIN, 'p', "plugin", "PLUGIN", "its URI, name or bundle's path (" GAIN_URI ")"},
  {OPTION_BUNDLE, 0, "bundle", "DIR", "take the plugin from this bundle"},
  {OPTION_PRESET, 0, "preset", "NAME", "start from the preset with this label, URI or path"},
  {OPTION_SET, 's', "set", "NAME=VALUE", "fix a control, or give a file; may be repeated"},
  {OPTION_MIDI, 0, "midi", "FILE", "play a MIDI file to an effect, with its tempo"},
  {OPTION_SIDE_CHAIN, 0, "side-chain", "FILE", "play an audio file to the side chain"},
  {OPTION_BPM, 0, "bpm", "NUMBER", "run a transport at this tempo, in 4/4"},
  {OPTION_RATE, 'r', "rate", "HZ", "the sample rate for an instrument (48000)"},
  {OPTION_RAW, 0, "raw", NULL, "send the steps unsmoothed, as a DAW does"},
  {OPTION_SLICE, 0, "slice", "FRAMES", "the length of a run while a lane moves (as measured)"},
  {OPTION_BLOCK, 'b', "block", "FRAMES", "the length of a run otherwise (1024)"},
  {OPTION_NO_MEASURE, 0, "no-measure", NULL, "do not measure first; smooth in slices of 8 frames"},
  {OPTION_SETTLE, 0, "settle", "DURATION", "run on silence before the start (1s); 0 is off"},
  {OPTION_TAIL, 0, "tail", "DURATION", "let the plugin ring on after the end"},
  {0},
};

static const Syntax syntax = {
  .usage = "IN OUT [OPTION]...",
  .description =
    "Plays the audio file IN through an LV2 effect, or the MIDI file IN on an instrument,\n"
    "while an automation file moves its controls smoothly, and writes the audio file OUT.\n"
    "Columns are matched to controls by symbol or name. '-' is standard input or output.\n"
    "\n"
    "Each control is measured first, and left alone if smoothing would harm it. The modes\n"
    "are those of 'dezip smooth', with trace as the default. LANE= before a smoothing\n"
    "option's value sets it for one lane, which is then smoothed whatever is measured.\n"
    "A DURATION is 50 or 50ms or 0.05s.\n",
  .options = options,
  .examples = "  dezip apply in.wav out.wav --automation fade.csv --interpolate\n"
              "  dezip apply in.wav steps.wav --automation fade.csv --interpolate --raw\n"
              "  dezip apply in.flac out.flac -a sweep.csv --interpolate --set stages=4 \\\n"
              "      --plugin http://plugin.org.uk/swh-plugins/lowpass_iir\n"
              "  dezip apply song.mid out.wav --plugin http://drobilla.net/plugins/mda/EPiano\n",
};

static bool
take_option(ApplyRequest* request, const Args* args)
{
  const char** const strings[] = {
    [OPTION_AUTOMATION] = &request->automation, [OPTION_COLUMNS] = &request->columns,
    [OPTION_PLUGIN] = &request->plugin,         [OPTION_BUNDLE] = &request->bundle,
    [OPTION_PRESET] = &request->preset,         [OPTION_MIDI] = &request->midi,
    [OPTION_SIDE_CHAIN] = &request->side_chain};

  const int id = args->option->id;
  switch (id) {
  case OPTION_SET:
    request->settings[request->n_settings++] = args->value;
    return strchr(args->value, '=') || report_error("--set: '%s' is not NAME=VALUE", args->value);
  case OPTION_BPM:
    return args_number(args, 1.0, 1000.0, &request->bpm);
  case OPTION_RATE:
    return args_count(args, 8000, 768000, &request->rate);
  case OPTION_RAW:
    request->is_raw = true;
    return true;
  case OPTION_SLICE:
    return args_count(args, 1, SLICE_MAX_SIZE, &request->slice);
  case OPTION_BLOCK:
    return args_count(args, 1, 65536, &request->block);
  case OPTION_NO_MEASURE:
    request->skips_measuring = true;
    return true;
  case OPTION_SETTLE:
    return args_duration(args, 600e3, &request->settle_ms);
  case OPTION_TAIL:
    request->has_tail = true;
    return args_duration(args, 3600e3, &request->tail_ms);
  default:
    if (*strings[id]) {
      return report_error("--%s can be given only once", args->option->name);
    }
    *strings[id] = args->value;
    return true;
  }
}

static int
is_stdin(const char* path)
{
  return !g_strcmp0(path, "-");
}

/// Returns what is wrong with a whole command line, or NULL.
static const char*
find_fault(const ApplyRequest* request)
{
  if (!request->output) {
    return "apply needs an audio file to read and one to write";
  }
  if (!request->automation && !request->plugin && !request->bundle && !request->preset &&
      !request->n_settings) {
    return "apply needs --automation, or else --plugin, --preset or --set";
  }
  if (!request->automation && request->columns) {
    return "--columns needs --automation";
  }
  if (is_stdin(request->input) + is_stdin(request->automation) + is_stdin(request->midi) +
        is_stdin(request->side_chain) >
      1) {
    return "two inputs cannot both come from standard input";
  }
  return NULL;
}

int
apply_parse(ApplyRequest* request, int argc, char** argv)
{
  *request = (ApplyRequest){.settings = g_new0(const char*, (size_t)argc),
                            .options = smoothing_defaults(),
                            .block = APPLY_DEFAULT_BLOCK,
                            .settle_ms = 1000.0};

  request->options.smoothing.mode = DEZIP_TRACE;

  Args args = args_begin(&syntax, argc, argv);
  audio_options_add(&args, &request->audio);
  smoothing_add_options(&args, &request->options);
  for (int id = 0; (id = args_next(&args)) != ARGS_END;) {
    if (id == ARGS_OPERAND && request->output) {
      report_error("'%s' is one file too many; name automation with --automation", args.value);
      return ARGS_ERROR;
    }

    if (id == ARGS_OPERAND) {
      *(request->input ? &request->output : &request->input) = args.value;
    } else if (id < 0 || !take_option(request, &args)) {
      return id == ARGS_HELP ? id : ARGS_ERROR;
    }
  }

  const char* const fault = find_fault(request);
  if (fault) {
    args_usage_error(&args, fault);
  }
  return fault ? ARGS_ERROR : ARGS_END;
}
