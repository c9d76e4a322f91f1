// SPDX-License-Identifier: ISC

/* A take: a test signal through a fresh instance of a plugin, block by block, and its sound.

       take_begin(&take, subject, SIGNAL_TONE, sound);
       for (each block) {
         take_open_block(&take);
         while (take.n_left) {
           ... set controls ...
           take_run(&take, n_frames);
         }
       }
       take_end(&take);

   The plugin's code runs in this process, so a take belongs in a child. */

#ifndef DEZIP_MEASURE_TAKE_H
#define DEZIP_MEASURE_TAKE_H

#include "host/instance.h"
#include "measure/sound.h"
#include "model/plugin.h"
#include "render/settings.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  TAKE_NOTE_FRAME = ZIPPER_BLOCK, ///< Some instruments load in the first block, and drop its notes
};

/// A plugin, and the state to measure it in.
typedef struct {
  const Plugin* plugin;
  const Settings* settings; ///< NULL for its defaults
} MeasureSubject;

typedef enum {
  SIGNAL_TONE,  ///< The zipper figure's tone, or for an instrument one high note
  SIGNAL_NOISE, ///< White noise, or for an instrument a chord
} Signal;

typedef struct {
  Instance* instance;
  Signal signal;
  Sound* sound;
  const Port** signals; ///< Audio and CV ports; ends with NULL
  const Port** atoms;   ///< Ends with NULL
  const float* latency_port;
  float latency;
  uint32_t n_left;   ///< Frames of the open block
  double start;      ///< The processor clock when it was opened
  double block_load; ///< The share of a core that the last block took
  double span_load;
} Take;

/// Whether it has an audio input. One that has none is played notes, if it takes them.
bool
plugin_takes_audio(const Plugin* plugin);

/// Returns the number of audio and CV outputs.
uint32_t
plugin_count_outputs(const Plugin* plugin);

/// Returns an instance as a take begins with it, or NULL after reporting why there is none.
Instance*
subject_instantiate(const MeasureSubject* subject);

/// Exits if the plugin does not start.
void
take_begin(Take* take, const MeasureSubject* subject, Signal signal, Sound* sound);

void
take_end(Take* take);

/// Fills the inputs for the next of at most SOUND_MAX_BLOCKS blocks.
void
take_open_block(Take* take);

/// Runs the next frames of the block as a twin would. The first block must be run whole.
void
take_run(Take* take, uint32_t n_frames);

#endif
