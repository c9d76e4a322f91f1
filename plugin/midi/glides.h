// SPDX-License-Identifier: ISC

/* Smoothers whose output is MIDI. Every function is real-time safe.

   A moving glide is sampled on the frame of its first goal and every `interval` after that, on a
   clock that counts from activation, so the host's blocks leave no trace. One at rest costs
   nothing. */

#ifndef DEZIP_MIDI_GLIDES_H
#define DEZIP_MIDI_GLIDES_H

#include "common/bypass.h"
#include "common/controls.h"
#include "common/sequence.h"
#include "midi/address.h"
#include "midi/schedule.h"

#include "dezip.h"

#include <stdbool.h>
#include <stdint.h>

#define DEFAULT_INTERVAL_MS 2.0F

typedef struct {
  uint64_t clock;    ///< Frames that the smoother has been through
  uint64_t earliest; ///< The first frame on which `interval` allows another message
  double goal;
  int held; ///< What the receiver holds, or NO_VALUE
  Address address;
  bool scheduled;
  DezipSmoother smoother;
} Glide;

typedef struct {
  Glide* all;
  Schedule schedule;
  const Controls* controls;
  LV2_URID midi_event;
  uint64_t now;         ///< Messages are settled before this frame, and goals take effect on it
  uint64_t block_start; ///< The frame that is 0 to the host
  Bypass bypass;        ///< As it was at `block_start`
  uint32_t interval;    ///< Frames
} Glides;

/// Starts afresh. `all` and `keys` have `count` elements, which are all written to page them in.
void
glides_init(Glides* glides,
            Glide* all,
            uint64_t* keys,
            uint32_t count,
            const Controls* controls,
            const AtomTypes* types);

/// Applies the shared controls and the interval. Call it before the first goal and on any change.
void
glides_configure(Glides* glides, float interval_ms);

/// Whether bypass has taken full effect by a frame of this block.
static inline bool
glides_are_bypassed(const Glides* glides, uint32_t frame)
{
  return !glides->bypass.is_enabled && frame >= glides->bypass.n_left;
}

/// Glides to `goal`. If the address is new, the value is sent there even if it does not change.
void
glides_set_goal(Glides* glides, uint32_t index, Address address, double goal);

/// Jumps to `value`, and sends it when the interval allows, unless the receiver holds it.
void
glides_jump(Glides* glides, uint32_t index, Address address, double value);

/// Jumps to a `value` that the caller has just sent, or has tried to and `lost`.
void
glides_note(Glides* glides, uint32_t index, Address address, int value, bool lost);

/// Ends a glide where it is, with no further message.
void
glides_stop(Glides* glides, uint32_t index);

void
glides_stop_all(Glides* glides);

/** Writes the messages that are due before a frame of this block, and moves `now` there.

    It leaves `reserved` bytes free. Glides that find no room go first in a later block, the one
    that has waited longest ahead, with the value that they have by then. */
void
glides_send(Glides* glides, Writer* writer, uint64_t reserved, uint32_t frame);

/// Calls glides_send() for the rest of the block, and begins the next one.
void
glides_end_block(Glides* glides, Writer* writer, uint64_t reserved, uint32_t n_frames);

#endif
