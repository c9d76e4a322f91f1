// SPDX-License-Identifier: ISC

// Streams audio through a player, and takes the effect's latency out again.

#ifndef DEZIP_APPLY_RENDER_H
#define DEZIP_APPLY_RENDER_H

#include "apply/audio_in.h"
#include "apply/audio_out.h"
#include "apply/player.h"

#include <stdbool.h>

/// Writes all of `in` and `n_tail` frames more to `out`, or reports why not.
bool
render(AudioIn* in, AudioOut* out, Player* player, uint32_t block, uint64_t n_tail);

#endif
