// SPDX-License-Identifier: ISC

#include "commands/smooth/writers.h"

#include "support/report.h"

#include <glib.h>
#include <sndfile.h>

#include <stdlib.h>

enum {
  MAX_CHANNELS = 1024, ///< libsndfile's
};

typedef struct {
  SNDFILE* file;
  float* samples; ///< TRACK_MAX_RENDER frames
  uint32_t n_frames;
} Wave;

static bool
flush(Wave* wave)
{
  const sf_count_t n_frames = wave->n_frames;
  wave->n_frames = 0;
  return sf_writef_float(wave->file, wave->samples, n_frames) == n_frames;
}

static bool
render(Playback* playback, Wave* wave)
{
  const size_t n_channels = playback->n_tracks;
  for (uint64_t frame = 0; frame < playback->frame || playback_next_row(playback);) {
    const uint64_t n_left = playback->frame - frame;
    const uint32_t room = TRACK_MAX_RENDER - wave->n_frames;
    const uint32_t n = n_left < room ? (uint32_t)n_left : room;
    for (size_t i = 0; i < n_channels; ++i) {
      track_render(&playback->tracks[i], n, wave->samples + wave->n_frames * n_channels + i,
                   n_channels);
    }

    frame += n;
    wave->n_frames += n;
    if (n == room && !flush(wave)) {
      return false;
    }
  }
  return flush(wave);
}

bool
write_wav(Playback* playback, const Output* output)
{
  if (playback->n_tracks > MAX_CHANNELS) {
    return report_error("%zu channels are over the limit of %d in one WAV file", playback->n_tracks,
                        MAX_CHANNELS);
  }

  // The length is not known yet, so it starts as RF64 and becomes plain WAV if it fits in 4 GiB.
  SF_INFO info = {.samplerate = (int)playback->request->rate,
                  .channels = (int)playback->n_tracks,
                  .format = SF_FORMAT_RF64 | SF_FORMAT_FLOAT};
  Wave wave = {.file = sf_open_fd(fileno(output->stream), SFM_WRITE, &info, SF_FALSE)};
  if (!wave.file) {
    return output_report(output, sf_strerror(NULL));
  }
  sf_command(wave.file, SFC_RF64_AUTO_DOWNGRADE, NULL, SF_TRUE);

  wave.samples = g_new0(float, TRACK_MAX_RENDER * playback->n_tracks);
  const bool ok = render(playback, &wave) || output_report(output, sf_strerror(wave.file));
  free(wave.samples);

  const int error = sf_close(wave.file);
  return ok && (!error || output_report(output, sf_error_number(error)));
}
