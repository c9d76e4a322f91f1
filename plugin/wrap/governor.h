// SPDX-License-Identifier: ISC

/* Lengthens the slices when they take too much of the time that a block has.

   What slicing costs was measured in one state of the plugin, and another can cost a hundred times
   as much. A load here is the time that frames took, over the time that they last. All is real-time
   safe: the monotonic clock is read without a system call wherever the kernel allows. */

#ifndef DEZIP_WRAP_GOVERNOR_H
#define DEZIP_WRAP_GOVERNOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  double rate;
  uint32_t least_slice;  ///< Frames, or 0 while the measured slices are cheap enough
  double whole_loads[2]; ///< Of the last two timed blocks that were not cut
  uint32_t n_untimed;    ///< Blocks at rest since the last that was timed
  uint32_t score;        ///< Rises with each block that is too costly, and falls with any other
  uint64_t n_cheap;      ///< Frames in a row that could have had shorter slices

  // The block that is running
  uint32_t n_frames;
  double start;
  double checked;     ///< When governor_is_late() last read the clock
  uint32_t n_checked; ///< The frames done by then
  bool was_slow;      ///< In the stretch before that
  bool is_late;
} Governor;

/// Whether to time this block at rest. A few are enough to know the original's own load.
static inline bool
governor_samples_rest(Governor* governor)
{
  return !(governor->n_untimed++ % 32U);
}

void
governor_begin(Governor* governor, uint32_t n_frames);

/** Whether the rest of the block has to run whole if it is to be done in time.

    This concerns that block alone. Ask it as the count of slices doubles. */
bool
governor_is_late(Governor* governor, uint32_t n_done);

/// Ends a block of at least one frame that took `n_runs`, in which a control may have moved.
void
governor_end(Governor* governor, uint32_t n_runs, bool is_moving);

#endif
