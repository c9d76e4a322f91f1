// SPDX-License-Identifier: ISC

#include "commands/apply/options.h"

#include "render/apply/binding.h"
#include "support/report.h"

#include "model/slice.h"

#include <glib.h>

#include <string.h>

enum {
  OPTION_AUTOMATION,
  OPTION_COLUMNS,
  OPTION_PLUGIN,
  OPTION_PRESET,
  OPTION_SET,
  OPTION_RAW,
  OPTION_SLICE,
  OPTION_BLOCK,
  OPTION_TAIL,
};

static const Option options[] = {
  {OPTION_AUTOMATION, 'a', "automation", "FILE", "rows of a time and a value for each control"},
  {OPTION_COLUMNS, 0, "columns", "NAME,...", "the controls that the lanes are for, in order"},
  {OPTION_PLUGIN, 'p', "plugin", "URI", "the effect (" GAIN_URI ")"},
  {OPTION_PRESET, 0, "preset", "NAME", "start from the preset with this label or URI"},
  {OPTION_SET, 's', "set", "NAME=VALUE", "fix a control; may be repeated"},
  {OPTION_RAW, 0, "raw", NULL, "send the steps unsmoothed, as a DAW does"},
  {OPTION_SLICE, 0, "slice", "FRAMES", "the length of a run while a lane moves (8)"},
  {OPTION_BLOCK, 'b', "block", "FRAMES", "the length of a run otherwise (1024)"},
  {OPTION_TAIL, 0, "tail", "DURATION", "let the effect ring on after the end"},
  {0},
};

static const Syntax syntax = {
  .usage = "IN OUT --automation FILE [OPTION]...",
  .description =
    "Plays the audio file IN through an LV2 effect while an automation file moves its\n"
    "controls smoothly, and writes OUT with the same rate, channels and sample format.\n"
    "Columns are matched to controls by symbol or name. '-' is standard input or output.\n"
    "\n"
    "The modes are those of 'dezip smooth'. A DURATION is 50 or 50ms or 0.05s.\n",
  .options = options,
  .examples = "  dezip apply in.wav out.wav --automation fade.csv\n"
              "  dezip apply in.wav steps.wav --automation fade.csv --raw\n"
              "  dezip apply in.flac out.flac -a sweep.csv --interpolate --set stages=4 \\\n"
              "      --plugin http://plugin.org.uk/swh-plugins/lowpass_iir\n",
};

static bool
take_option(ApplyRequest* request, const Args* args)
{
  const char** const strings[] = {&request->automation, &request->columns, &request->plugin,
                                  &request->preset};
  const int id = args->option->id;
  switch (id) {
  case OPTION_AUTOMATION:
  case OPTION_COLUMNS:
  case OPTION_PLUGIN:
  case OPTION_PRESET:
    if (*strings[id]) {
      return report_error("--%s can be given only once", args->option->name);
    }
    *strings[id] = args->value;
    return true;
  case OPTION_SET:
    request->settings[request->n_settings++] = args->value;
    return strchr(args->value, '=') || report_error("--set: '%s' is not NAME=VALUE", args->value);
  case OPTION_RAW:
    request->is_raw = true;
    return true;
  case OPTION_SLICE:
    return args_count(args, 1, SLICE_MAX_SIZE, &request->slice);
  case OPTION_BLOCK:
    return args_count(args, 1, 65536, &request->block);
  default:
    return args_duration(args, 3600e3, &request->tail_ms);
  }
}

/// Returns what is wrong with a whole command line, or NULL.
static const char*
find_fault(const ApplyRequest* request)
{
  if (!request->output) {
    return "apply needs an audio file to read and one to write";
  }
  if (!request->automation && !request->plugin && !request->preset && !request->n_settings) {
    return "apply needs --automation, or else --plugin, --preset or --set";
  }
  if (!request->automation && request->columns) {
    return "--columns needs --automation";
  }
  if (request->automation && !strcmp(request->automation, "-") && !strcmp(request->input, "-")) {
    return "the audio and the automation cannot both come from standard input";
  }
  return NULL;
}

int
apply_parse(ApplyRequest* request, int argc, char** argv)
{
  *request = (ApplyRequest){.settings = g_new0(const char*, (size_t)argc),
                            .options = smoothing_defaults(),
                            .block = 1024,
                            .slice = SLICE_DEFAULT_SIZE};

  Args args = args_begin(&syntax, argc, argv);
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
