// SPDX-License-Identifier: ISC

// Streams audio through a player, and takes the effect's latency out again.

#ifndef DEZIP_APPLY_RENDER_H
#define DEZIP_APPLY_RENDER_H

#include "apply/audio_in.h"
#include "apply/player.h"

#include <stdbool.h>

/// Writes the whole output file, or reports why not and leaves none.
bool
render(const ApplyRequest* request, AudioIn* in, Player* player);

#endif
