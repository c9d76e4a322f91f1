// SPDX-License-Identifier: ISC

// Streams audio through a sequencer, and takes the effect's latency out again.

#ifndef DEZIP_RENDER_APPLY_RENDER_H
#define DEZIP_RENDER_APPLY_RENDER_H

#include "formats/audio/audio_in.h"
#include "formats/audio/audio_out.h"
#include "render/apply/sequencer.h"

#include <stdbool.h>

/// Writes all of `in` and `n_tail` frames more to `out`, or reports why not.
bool
render(AudioIn* in, AudioOut* out, Sequencer* sequencer, uint32_t block, uint64_t n_tail);

#endif
