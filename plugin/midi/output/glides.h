// SPDX-License-Identifier: ISC

/* Smoothers whose output is MIDI. Every function is real-time safe.

   A moving glide is sampled on the frame of its first goal and every `interval` after that, on a
   clock that counts from activation, so the host's blocks leave no trace. One at rest costs
   nothing. */

#ifndef DEZIP_MIDI_OUTPUT_GLIDES_H
#define DEZIP_MIDI_OUTPUT_GLIDES_H

#include "common/bypass.h"
#include "common/controls.h"
#include "midi/output/address.h"
#include "midi/output/outlet.h"
#include "midi/output/schedule.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DEFAULT_INTERVAL_MS 2.0F

/// One value at the receiver, and its way to a goal.
typedef struct {
  uint64_t clock;    ///< Frames that its smoother has been through
  uint64_t earliest; ///< The first frame on which `interval` allows another message
  uint64_t lsb_due;  ///< The frame up to which the goal waits for its LSB, or 0
  float goal;
  int held;     ///< What the receiver holds, or NO_VALUE
  int owed_lsb; ///< While `is_in_doubt`: the last LSB of the input, or NO_VALUE
  Address address;
  bool has_new_goal; ///< Which its smoother has not been given yet
  bool is_scheduled;
  bool is_in_doubt;  ///< See glides_doubt_pair()
  bool is_known;     ///< For the owner: there has been a value since the last reset
  bool is_stale;     ///< For the owner: the value is from before a new program or range
  bool is_overtaken; ///< The glide LSB_OFFSET away is to send its value again when this arrives
} Glide;

typedef struct {
  Glide* all;
  uint8_t* banks;   ///< The glides' smoothers
  size_t bank_size; ///< Bytes
  Schedule schedule;
  const Controls* controls;
  DezipSettings settings;
  Outlet* outlet;
  uint64_t now;         ///< Messages are settled before this frame, and goals take effect on it
  uint64_t block_start; ///< The frame that is 0 to the host
  Bypass bypass;        ///< As it was at `block_start`
  uint32_t interval;    ///< Frames
  uint32_t pair_gap;    ///< Frames by which an LSB may follow its MSB
} Glides;

/// Returns the bytes of memory that `count` glides need.
size_t
glides_size(uint32_t count);

/// Starts afresh. It writes all of `memory`, so that run() meets no page fault.
void
glides_init(Glides* glides, void* memory, uint32_t count, const Controls* controls, Outlet* outlet);

/// Applies the shared controls and the interval. Call it before the first goal and on any change.
void
glides_configure(Glides* glides, float interval_ms);

/// Whether bypass has taken full effect.
static inline bool
glides_are_bypassed(const Glides* glides)
{
  return !glides->bypass.is_enabled &&
         (double)(glides->now - glides->block_start) >= glides->bypass.n_left;
}

/// Glides to `goal`. If the address is new, the value is sent there even if it does not change.
void
glides_set_goal(Glides* glides, uint32_t index, Address address, float goal);

/// Keeps the goal that was just set from the smoother, until the next one or for `pair_gap`.
void
glides_await_lsb(Glides* glides, uint32_t index);

/** Notes that the MSB whose goal was just set may be a 7-bit controller after all.

    Unless another goal comes first, the pair is parted once it rests, or before it jumps.
    `owed_lsb` is the last LSB of the input, or NO_VALUE if the receiver is sure to hold that. */
void
glides_doubt_pair(Glides* glides, uint32_t index, int owed_lsb);

/// Turns a pair that is in doubt into its MSB alone, and leaves the LSB where the input had it.
void
glides_part_if_in_doubt(Glides* glides, uint32_t index);

/// Jumps to `value`, and sends it when the interval allows, unless the receiver holds it.
void
glides_jump(Glides* glides, uint32_t index, Address address, float value);

/// Jumps to a `value` that the caller has just sent, or has tried to and `lost`.
void
glides_adopt(Glides* glides, uint32_t index, Address address, int value, bool lost);

/// Ends a glide at its goal, and sends that at once unless the receiver holds it.
void
glides_finish(Glides* glides, uint32_t index);

/// Ends a glide with no further message.
void
glides_drop(Glides* glides, uint32_t index);

/** Writes the messages that are due before a frame of this block, and moves `now` there.

    Glides that find no room go first in a later block, the one that has waited longest ahead,
    with the value that they have by then. */
void
glides_send(Glides* glides, uint32_t frame);

/// Calls glides_send() for the rest of the block, and begins the next one.
void
glides_end_block(Glides* glides, uint32_t n_frames);

#endif
