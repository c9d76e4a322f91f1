// SPDX-License-Identifier: ISC

#include "commands/commands.h"

#include "commands/smooth/options.h"
#include "commands/smooth/writers.h"
#include "host/host.h"
#include "support/report.h"

#include <stdlib.h>

static bool
write_output(Playback* playback)
{
  static bool (*const writers[])(Playback*, const Output*) = {
    [FORMAT_CSV] = write_csv, [FORMAT_SVG] = write_svg, [FORMAT_WAV] = write_wav};

  const SmoothRequest* const request = playback->request;
  Output output;
  if (!output_open(&output, request->output, request->format == FORMAT_WAV)) {
    return false;
  }
  const bool is_written = writers[request->format](playback, &output);
  return output_close(&output, is_written && !playback->is_too_long);
}

static bool
smooth_automation(SmoothRequest* request, const Plugin* plugin)
{
  Automation automation;
  if (!automation_load(&automation, request->input, request->options.reading)) {
    return false;
  }

  g_autofree const char** names = g_new0(const char*, automation.n_lanes + 1);
  for (size_t i = 0; i < automation.n_lanes; ++i) {
    names[i] = automation.lanes[i].name;
  }

  bool ok = smoothing_check_names(&request->options, names);
  if (ok) {
    Playback playback;
    ok = playback_init(&playback, request, &automation, plugin) && write_output(&playback);
    playback_clear(&playback);
  }
  automation_clear(&automation);
  return ok;
}

static bool
write_song(const SmoothRequest* request, const SmoothedSong* result)
{
  Output output;
  if (!output_open(&output, request->output, false)) {
    return false;
  }
  if (request->format == FORMAT_MIDI) {
    song_write(result->song, result->events, output.stream);
    return output_close(&output, true);
  }

  char* const caption = describe_output(request);
  const bool is_written = plot_song(result, caption, &output);
  free(caption);
  return output_close(&output, is_written);
}

static bool
smooth_song(SmoothRequest* request, const Plugin* plugin)
{
  Song song;
  if (!song_load(&song, request->input)) {
    return false;
  }

  SmoothedSong result;
  const bool ok = smoothed_song_init(&result, &song, plugin, &request->options.smoothing,
                                     &request->midi, request->rate) &&
                  write_song(request, &result);
  smoothed_song_clear(&result);
  song_clear(&song);
  return ok;
}

static bool
smooth_file(SmoothRequest* request, const Plugin* plugin)
{
  return output_differs(request->output, request->input) &&
         (request->is_midi ? smooth_song : smooth_automation)(request, plugin);
}

int
smooth_command(int argc, char** argv)
{
  SmoothRequest request;
  const int outcome = smooth_parse(&request, argc, argv, NULL);
  if (outcome != ARGS_END) {
    return outcome == ARGS_HELP ? EXIT_SUCCESS : EXIT_USAGE;
  }

  // Only the whole command line tells whose presets are meant, and its options outrank them.
  SmoothingOptions options = request.options;
  if (!smoothing_load_presets(&options, request.is_midi ? MIDI_URI : CONTROL_URI)) {
    return EXIT_FAILURE;
  }
  if (request.is_midi) {
    smooth_parse(&request, argc, argv, &options);
  }
  request.options = options;

  int status = EXIT_FAILURE;
  const char* const uri = request.is_midi                ? MIDI_URI
                          : request.format == FORMAT_WAV ? "urn:dezip:cv"
                                                         : CONTROL_URI;
  LilvWorld* const world = host_load_own();
  const LilvPlugin* const found = world ? host_find_plugin(world, uri) : NULL;
  if (found) {
    Plugin* const plugin = plugin_new(world, found);
    status = smooth_file(&request, plugin) ? EXIT_SUCCESS : EXIT_FAILURE;
    plugin_free(plugin);
  }
  lilv_world_free(world);
  return status;
}
