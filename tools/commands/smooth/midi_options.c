// SPDX-License-Identifier: ISC

#include "commands/smooth/midi_options.h"

#include "support/report.h"

#include <string.h>
#include <unistd.h>

enum {
  LAST_CONTROLLER = 119,
};

enum {
  OPTION_INTERVAL,
  OPTION_CHANNEL,
  OPTION_CONTROLLERS,
  OPTION_CONTROLLER,
  OPTION_EXCLUDE,
  OPTION_FINE,
  OPTION_LSB_FIRST,
  OPTION_BEND,
  OPTION_PRESSURE,
  OPTION_KEY_PRESSURE,
  OPTION_MPE,
  OPTION_SEPARATE_TRACKS,
};

static const Option table[] = {
  {OPTION_INTERVAL, 0, "interval", "DURATION", "MIDI: the least time between two values (2 ms)"},
  {OPTION_CHANNEL, 0, "channel", "NUMBER", "MIDI: smooth only this channel, 1 to 16"},
  {OPTION_CONTROLLERS, 0, "controllers", "on|off", "MIDI: smooth controllers (on)"},
  {OPTION_CONTROLLER, 0, "controller", "NUMBER", "MIDI: of the controllers, only this one"},
  {OPTION_EXCLUDE, 0, "exclude", "LIST", "MIDI: controllers to leave out, as 20-23,74"},
  {OPTION_FINE, 0, "fine", NULL, "MIDI: write controllers 1 to 31 with 14 bits"},
  {OPTION_LSB_FIRST, 0, "lsb-first", NULL, "MIDI: their low half comes first; implies --fine"},
  {OPTION_BEND, 0, "bend", "on|off", "MIDI: smooth pitch bend (on)"},
  {OPTION_PRESSURE, 0, "pressure", NULL, "MIDI: smooth channel pressure"},
  {OPTION_KEY_PRESSURE, 0, "key-pressure", NULL, "MIDI: smooth the pressure of each key"},
  {OPTION_MPE, 0, "mpe", NULL, "MIDI: the song is MPE, but does not declare it"},
  {OPTION_SEPARATE_TRACKS, 0, "separate-tracks", NULL, "MIDI: each track has its own instrument"},
  {0},
};

bool
take_switch(const Args* args, bool* is_on)
{
  *is_on = is_one_of(args->value, "on 1");
  return is_one_of(args->value, "on 1 off 0") ||
         report_error("--%s: '%s' is neither on nor off", args->option->name, args->value);
}

static bool
take_range(MidiOptions* options, const char* text)
{
  g_auto(GStrv) ends = g_strsplit(text, "-", 2);
  guint64 from = 0;
  guint64 to = 0;
  if (!ends[0] ||
      !g_ascii_string_to_unsigned(g_strstrip(ends[0]), 10, 0, LAST_CONTROLLER, &from, NULL) ||
      !g_ascii_string_to_unsigned(g_strstrip(ends[ends[1] != NULL]), 10, from, LAST_CONTROLLER, &to,
                                  NULL)) {
    return report_error(
      "--exclude: '%s' is not a controller from 0 to %d, or a rising range of them", text,
      LAST_CONTROLLER);
  }

  // It joins a range that it touches, or takes the first that is free.
  for (int i = 0; i < N_EXCLUDED_RANGES; ++i) {
    uint32_t* const range = options->excluded[i];
    if (!range[1] || (from <= range[1] + 1 && to + 1 >= range[0])) {
      range[0] = range[1] ? MIN(range[0], (uint32_t)from) : (uint32_t)from;
      range[1] = MAX(range[1], (uint32_t)to);
      return true;
    }
  }
  return report_error("--exclude: more ranges than the limit of %d", N_EXCLUDED_RANGES);
}

static bool
take_exclusions(MidiOptions* options, const char* list)
{
  g_auto(GStrv) items = g_strsplit(list, ",", 0);
  bool ok = *items || take_range(options, "");
  for (char** item = items; ok && *item; ++item) {
    ok = take_range(options, *item);
  }
  return ok;
}

static bool
take_option(void* state, const Args* args)
{
  SmoothRequest* const request = state;
  MidiOptions* const options = &request->midi;
  const int id = args->option->id;
  request->midi_option = args->option->name;

  options->fine |= id == OPTION_FINE || id == OPTION_LSB_FIRST;
  options->lsb_first |= id == OPTION_LSB_FIRST;
  options->pressure |= id == OPTION_PRESSURE;
  options->key_pressure |= id == OPTION_KEY_PRESSURE;
  options->mpe |= id == OPTION_MPE;
  options->separate_tracks |= id == OPTION_SEPARATE_TRACKS;

  switch (id) {
  case OPTION_INTERVAL:
    return args_duration(args, 1000.0, &options->interval_ms) &&
           (options->interval_ms >= 0.1 ||
            report_error("--interval: %s is under 0.1 ms", args->value));
  case OPTION_CHANNEL:
    return args_count(args, 0, 16, &options->channel);
  case OPTION_CONTROLLERS:
    return take_switch(args, &options->controllers);
  case OPTION_CONTROLLER:
    return args_count(args, 0, LAST_CONTROLLER, &options->controller);
  case OPTION_EXCLUDE:
    return take_exclusions(options, args->value);
  case OPTION_BEND:
    return take_switch(args, &options->bend);
  default:
    return true;
  }
}

void
midi_add_options(Args* args, SmoothRequest* request)
{
  request->midi = (MidiOptions){.interval_ms = 2.0, .controllers = true, .bend = true};
  args_add_options(args, table, take_option, request);
}

/// Returns the name of an option that was given and is only for automation files, or NULL.
static const char*
find_automation_option(const SmoothRequest* request)
{
  const Smoothing* const smoothing = &request->options.smoothing;
  const ReadOptions* const reading = &request->options.reading;
  const struct {
    const char* name;
    bool is_given;
  } options[] = {
    {"minimum", smoothing->minimum != 0.0},
    {"maximum", smoothing->maximum != 0.0},
    {"reset", request->n_resets},
    {"moving", request->shows_moving},
    {"scale", request->options.scale},
    {"interpolate", smoothing->interpolate},
    {"align", smoothing->alignment != ALIGN_START},
    {"fps", reading->frame_rate != 0.0},
    {"decimal", reading->decimal},
    {"encoding", reading->encoding},
    {"time-column", reading->time_column},
    {"skip-columns", reading->skipped},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(options); ++i) {
    if (options[i].is_given) {
      return options[i].name;
    }
  }
  return NULL;
}

bool
midi_check_options(const SmoothRequest* request)
{
  if (!request->is_midi) {
    return request->midi_option
             ? report_error("--%s is for MIDI files, and %s is not one", request->midi_option,
                            request->input)
             : request->format != FORMAT_MIDI ||
                 report_error("only a MIDI file can be written as one, and %s is not one",
                              request->input);
  }

  const char* const option = find_automation_option(request);
  const char* const mode = request->options.mode;
  if (option) {
    return report_error("--%s is for automation files, not for MIDI", option);
  }
  if (mode && (strpbrk(mode, ", ") || is_one_of(mode, "all"))) {
    return report_error("--mode: a MIDI file takes one mode");
  }
  if (request->options.smoothing.range > 1.0) {
    return report_error("--range: for MIDI it is a share of a controller's travel, from 0 to 1");
  }

  const bool is_shown = !strcmp(request->output, "-") && isatty(STDOUT_FILENO);
  return request->format == FORMAT_SVG || (request->format == FORMAT_MIDI && !is_shown) ||
         report_error("a MIDI file needs -o FILE.mid, or -o FILE.svg for a plot");
}
