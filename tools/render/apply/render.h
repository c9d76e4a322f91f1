// SPDX-License-Identifier: ISC

// Streams audio through a sequencer, and takes the plugin's latency out again.

#ifndef DEZIP_RENDER_APPLY_RENDER_H
#define DEZIP_RENDER_APPLY_RENDER_H

#include "formats/audio/audio_out.h"
#include "render/apply/sequencer.h"
#include "render/apply/sources.h"

#include <stdbool.h>

/// What is written after the end of the input.
typedef struct {
  uint64_t n_frames;
  bool ends_when_quiet; ///< `n_frames` is only the most
} Tail;

typedef struct {
  bool ok;        ///< If not, the cause has been reported
  bool has_input; ///< Some sample was not 0, as with the output
  bool has_output;
} RenderResult;

RenderResult
render(Sources* sources, AudioOut* out, Sequencer* sequencer, Tail tail);

#endif
