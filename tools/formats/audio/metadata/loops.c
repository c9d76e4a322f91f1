// SPDX-License-Identifier: ISC

#include "formats/audio/metadata/loops.h"

enum {
  INSTRUMENT_SIZE = 20,
  AIFF_FORWARD = 1,
  AIFF_BACK_AND_FORTH = 2,
  WAV_FORWARD = 0,
  WAV_BACK_AND_FORTH = 1,
};

/// Returns UINT64_MAX if there is no such marker.
static uint64_t
marker_frame(const Metadata* metadata, uint64_t id)
{
  for (guint i = 0; i < metadata->cues->len; ++i) {
    if (g_array_index(metadata->cues, CuePoint, i).id == id) {
      return g_array_index(metadata->cues, CuePoint, i).frame;
    }
  }
  return UINT64_MAX;
}

/// Appends the count of loops, and the sustain loop if there is one.
static void
put_loop(GString* sampler, Metadata* metadata, Bytes loop)
{
  const uint64_t mode = bytes_number(&loop, 2);
  const uint64_t start = marker_frame(metadata, bytes_number(&loop, 2));
  const uint64_t end = marker_frame(metadata, bytes_number(&loop, 2));
  const bool is_valid = (mode == AIFF_FORWARD || mode == AIFF_BACK_AND_FORTH) && start < end &&
                        end <= metadata->n_frames;
  put_little(sampler, is_valid, 4);
  put_little(sampler, 0, 4); // No data for a particular sampler
  if (is_valid) {
    put_little(sampler, 0, 4); // Its number
    put_little(sampler, mode == AIFF_FORWARD ? WAV_FORWARD : WAV_BACK_AND_FORTH, 4);
    put_little(sampler, start, 4);
    put_little(sampler, end - 1, 4); // A marker lies between frames; WAV names the last one played
    put_little(sampler, 0, 8);       // No fraction of a frame, and no limit on repeats
  } else if (mode) {
    metadata_leave_out(metadata, "the sustain loop (it is not valid)");
  }
}

void
loops_aiff_to_wav(Metadata* metadata, Bytes instrument, GArray* chunks)
{
  const bool is_whole = instrument.size >= INSTRUMENT_SIZE;
  const int note = (int)bytes_number(&instrument, 1);
  const int detune = (int)(bytes_number(&instrument, 1) ^ 0x80U) - 0x80;
  const int cents = 100 * note + detune;
  if (!is_whole || cents < 0 || cents >= 100 * 128) {
    metadata_leave_out(metadata, "the loops and root note ('INST' is not valid)");
    return;
  }

  // WAV has no negative tuning, so 20 cents under a note is 80 over the note below.
  GString* const sampler = chunks_add(chunks, "smpl", g_string_new(NULL));
  put_little(sampler, 0, 8); // No maker or product
  put_little(sampler, (1000000000 + metadata->rate / 2) / metadata->rate, 4);
  put_little(sampler, (uint64_t)cents / 100, 4);
  put_little(sampler, (((uint64_t)cents % 100 << 32U) + 50) / 100, 4);
  put_little(sampler, 0, 8); // No SMPTE time

  const uint64_t ranges = bytes_number(&instrument, 4); // Of keys and of velocities
  const int gain_db = (int)(bytes_number(&instrument, 2) ^ 0x8000U) - 0x8000;
  put_loop(sampler, metadata, bytes_take(&instrument, 6));
  if (bytes_number(&instrument, 2)) { // A WAV file's loop would play while the key is held
    metadata_leave_out(metadata, "the release loop");
  }

  GString* const keys = chunks_add(chunks, "inst", g_string_new(NULL));
  put_big(keys, (uint64_t)note, 1);
  put_big(keys, (uint64_t)detune, 1);
  put_big(keys, (uint64_t)CLAMP(gain_db, INT8_MIN, INT8_MAX), 1);
  put_big(keys, ranges, 4);
}
