// SPDX-License-Identifier: ISC

// Hosts a fader, sends it messages, and reads its answers. Any failure fails the test.

#ifndef DEZIP_TESTS_FADER_HOST_H
#define DEZIP_TESTS_FADER_HOST_H

#include "fixture_host.h"

#include <lv2/atom/forge.h>

#define GAIN_KEY "'" FADER_PREFIX "gain'"
#define INVERT_KEY "'" FADER_PREFIX "invert'"

/// Parts of a record
#define IGNORES_TIMES "dezip:ignoresTimes true ; "
#define SLICES_OF_1 "dezip:slice [ dezip:frames 1 ; dezip:control 'trim' , " GAIN_KEY " ] ; "

enum {
  FADER_MODE = FADER_N_PORTS,
  FADER_TIME,
  FADER_RANGE,
  FADER_SLICE,
  FADER_ENABLED,
  FADER_FREEWHEEL,
};

typedef struct {
  Instance* instance;
  float* controls;
  float *in, *left, *right;
  LV2_Atom_Sequence *events, *answers;
  FaderView* view;
  LV2_URID subject; ///< For fader_set() to name, or 0
  int64_t start;    ///< The first frame of the last block
  int64_t n_done;
} Fader;

/** Returns a fader before its first run, with an input of all ones.

    With a `record`, which is Turtle for its properties, it is a twin, and its host freewheels. */
Fader
fader_new(const char* uri, const char* record);

/// Like fader_new(), after a block of 1024.
Fader
fader_open(const char* uri, const char* record);

void
fader_close(const Fader* fader);

/// Makes a twin live, in slices that no clock can change, and gives it a straight glide.
void
fader_glide_live(const Fader* fader, float time_ms);

LV2_URID
fader_map(const Fader* fader, const char* uri);

/// Returns a forge that appends to the next block's events.
LV2_Atom_Forge*
fader_forge(const Fader* fader, int64_t frame);

void
fader_set(const Fader* fader, int64_t frame, uint32_t parameter, float value);

/// Sends an object with no properties.
void
fader_send(const Fader* fader, int64_t frame, const char* type);

void
fader_midi(const Fader* fader, int64_t frame, uint8_t status, uint8_t velocity);

/// Empties the log, and plays a block.
void
fader_play(Fader* fader, Block block);

void
fader_run(Fader* fader, uint32_t n_frames);

/// Returns the next entry of a type, or NULL. With no `after` it is the first; with no `type`, a
/// run.
const FaderEntry*
fader_find(const Fader* fader, const FaderEntry* after, const char* type);

int
fader_count_runs(const Fader* fader);

/// Returns how many patch:Set for a parameter the host has got, and gives the last one's value.
int
fader_count_reports(const Fader* fader, uint32_t parameter, float* value);

/// Returns the gain in dB on a frame of the last block.
double
fader_db(const Fader* fader, uint32_t frame);

/// Returns the share of a step that a trace has made `n_frames` after it, by the law of mode 10.
double
trace_step(double n_frames);

#endif
