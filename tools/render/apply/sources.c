// SPDX-License-Identifier: ISC

#include "render/apply/sources.h"

#include "host/events.h"
#include "render/apply/insert.h"
#include "render/apply/timeline.h"
#include "support/report.h"

#include <glib.h>

#include <string.h>

static bool
open_song_as_input(Sources* self, const ApplyRequest* request, const Plugin* plugin)
{
  const uint32_t n_channels = count_main_audio(plugin, false);
  if (!events_find_port(plugin, PORT_MIDI) || !n_channels) {
    return report_error("%s is MIDI, but %s is no instrument: it has no %s", request->input,
                        plugin->uri, n_channels ? "MIDI input" : "audio output");
  }
  if (request->midi) {
    return report_error("--midi is for an audio input, but %s is MIDI too", request->input);
  }
  if (!song_load(&self->song, request->input)) {
    return false;
  }
  if (self->song.seconds > MAX_SECONDS) {
    return report_error_at(request->input, 0, "the song is over the limit of %d hours", MAX_HOURS);
  }

  const uint32_t rate = request->rate ? request->rate : APPLY_DEFAULT_RATE;
  audio_in_silence(&self->audio, (int)rate, (int)n_channels, frame_at(self->song.seconds, rate));
  return true;
}

static bool
open_audio(AudioIn* in, const char* path, uint32_t rate)
{
  return audio_in_open(in, path) &&
         (!rate || in->info.samplerate == (int)rate ||
          report_error("%s is at %d Hz, not %u Hz, and dezip does not resample", in->name,
                       in->info.samplerate, rate));
}

static bool
open_song_beside_audio(Sources* self, const char* path, const Plugin* plugin)
{
  if (!events_find_port(plugin, PORT_MIDI)) {
    if (!follows_tempo(plugin)) {
      return report_error("--midi: %s has no MIDI input, and follows no tempo", plugin->uri);
    }
    report_warning("%s has no MIDI input, and gets only the tempo of %s", plugin->uri, path);
  }
  return song_load(&self->song, path);
}

bool
sources_open(Sources* self, const ApplyRequest* request, const Plugin* plugin)
{
  // A pipe cannot be looked into first, so there the plugin tells what to expect.
  const bool is_file =
    strcmp(request->input, "-") != 0 && g_file_test(request->input, G_FILE_TEST_IS_REGULAR);
  const bool takes_only_midi =
    !count_main_audio(plugin, true) && events_find_port(plugin, PORT_MIDI);
  *self = (Sources){.is_instrument = song_is_midi(request->input) || (!is_file && takes_only_midi)};
  if (request->bpm > 0.0 && (self->is_instrument || request->midi)) {
    return report_error("--bpm cannot go with a MIDI file, which has a tempo of its own");
  }
  if (request->bpm > 0.0 && !follows_tempo(plugin)) {
    report_warning("%s follows no tempo, so --bpm does nothing", plugin->uri);
  }

  const bool has_input =
    self->is_instrument ? open_song_as_input(self, request, plugin)
                        : open_audio(&self->audio, request->input, request->rate) &&
                            (!request->midi || open_song_beside_audio(self, request->midi, plugin));
  return has_input &&
         (!request->side_chain || open_audio(&self->side_chain, request->side_chain,
                                             (uint32_t)self->audio.info.samplerate)) &&
         (!request->automation ||
          automation_load(&self->automation, request->automation, request->options.reading));
}

void
sources_close(Sources* self)
{
  automation_clear(&self->automation);
  if (self->song.tempos) {
    song_clear(&self->song);
  }
  audio_in_close(&self->side_chain);
  audio_in_close(&self->audio);
}
