// SPDX-License-Identifier: ISC

/* Cuts blocks into slices, on a grid that counts frames from the start and so ignores the blocks.

   A control holds one value through a slice: its smoother's value at the slice's end. A slice that
   a block cuts short goes on in the next block with the same value. All is real-time safe.

       while (n_frames) {
         const uint32_t n_ahead = moving ? slice_open(&grid, size) : 0;
         if (n_ahead) {
           ... skip the smoothers by n_ahead, and update the controls and `moving` ...
         }
         const uint32_t n = slice_take(&grid, n_frames, moving);
         ... run n frames ...
         n_frames -= n;
       } */

#ifndef DEZIP_MODEL_SLICE_H
#define DEZIP_MODEL_SLICE_H

#include <stdbool.h>
#include <stdint.h>

enum {
  SLICE_DEFAULT_SIZE = 8,
  SLICE_MAX_SIZE = 1024,
};

/// Starts as all zeros.
typedef struct {
  uint64_t frame;  ///< Frames taken so far
  uint32_t n_open; ///< Frames left of the open slice, by which the smoothers are ahead
} SliceGrid;

/** Opens a slice up to the next multiple of `size`, which is at least 1, and returns its length.

    Returns 0 if the last slice is still open. */
static inline uint32_t
slice_open(SliceGrid* grid, uint32_t size)
{
  if (grid->n_open) {
    return 0;
  }

  grid->n_open = size - (uint32_t)(grid->frame % size);
  return grid->n_open;
}

/// Keeps a slice open for at least `n_frames` more, off the grid, and returns the frames added.
static inline uint32_t
slice_stretch(SliceGrid* grid, uint32_t n_frames)
{
  const uint32_t n_added = n_frames > grid->n_open ? n_frames - grid->n_open : 0;

  grid->n_open += n_added;
  return n_added;
}

/// Returns how many of `n_frames` to run now: those in the open slice if `moving`, or else all.
static inline uint32_t
slice_take(SliceGrid* grid, uint32_t n_frames, bool moving)
{
  const uint32_t n_inside = n_frames < grid->n_open ? n_frames : grid->n_open;
  const uint32_t n_taken = moving ? n_inside : n_frames;

  grid->n_open -= n_inside;
  grid->frame += n_taken;
  return n_taken;
}

#endif
