// SPDX-License-Identifier: ISC

/* Cuts blocks into slices, on a grid that counts frames from the start and so ignores the blocks.

   A control holds one value through a slice: its smoother's value at the slice's end. A slice that
   a block cuts short goes on in the next block with the same value. All is real-time safe. */

#ifndef DEZIP_ENGINE_SLICE_H
#define DEZIP_ENGINE_SLICE_H

#include <stdbool.h>
#include <stdint.h>

enum {
  SLICE_NONE = 0, ///< As a size: the rest of the block, whatever its length
  SLICE_DEFAULT_SIZE = 8,
  SLICE_MAX_SIZE = 1024,
};

/// The runs that a plugin tolerates. All zeros allows any.
typedef struct {
  uint32_t shortest; ///< Frames. Only a block that is itself shorter gives a shorter run
  uint32_t multiple; ///< Cuts fall on multiples of this many frames from the start of the block
  bool is_whole;     ///< Blocks are never cut
} RunRule;

/// Starts as all zeros, but for the rule.
typedef struct {
  uint64_t frame;  ///< Frames taken so far
  uint32_t n_open; ///< Frames left of the open slice, by which the smoothers are ahead
  RunRule rule;
} SliceGrid;

static inline bool
run_rule_allows_any(RunRule rule)
{
  return rule.shortest <= 1 && rule.multiple <= 1 && !rule.is_whole;
}

/// Returns the least length from `size` up that a run may be cut to, unless blocks stay whole.
static inline uint32_t
run_rule_round(RunRule rule, uint32_t size)
{
  const uint32_t least = size > rule.shortest ? size : rule.shortest;
  return rule.multiple > 1 ? (least + rule.multiple - 1) / rule.multiple * rule.multiple : least;
}

/// Returns a rule that keeps to both. One of the two multiples must divide the other.
static inline RunRule
run_rule_merge(RunRule a, RunRule b)
{
  return (RunRule){a.shortest > b.shortest ? a.shortest : b.shortest,
                   a.multiple > b.multiple ? a.multiple : b.multiple, a.is_whole || b.is_whole};
}

/// Returns the first offset from `offset` on where `n_frames` may be cut, or else `n_frames`.
static inline uint32_t
run_rule_cut_after(RunRule rule, uint32_t offset, uint32_t n_frames)
{
  const uint64_t cut = offset < n_frames ? run_rule_round(rule, offset) : n_frames;
  const bool is_odd = rule.multiple > 1 && n_frames % rule.multiple;
  return rule.is_whole || is_odd || cut + run_rule_round(rule, 1) > n_frames ? n_frames
                                                                             : (uint32_t)cut;
}

/// Returns the last offset up to `offset` where `n_frames` may be cut, or else 0.
static inline uint32_t
run_rule_cut_before(RunRule rule, uint32_t offset, uint32_t n_frames)
{
  const uint32_t shortest = run_rule_round(rule, 1);
  const uint32_t latest = n_frames > shortest ? n_frames - shortest : 0;
  const uint32_t limit = offset < latest ? offset : latest;
  const uint32_t cut = rule.multiple > 1 ? limit - limit % rule.multiple : limit;
  return cut && run_rule_cut_after(rule, cut, n_frames) == cut ? cut : 0;
}

/** Opens a slice up to the next multiple of `size`, which is at least 1, and returns its length.

    Returns 0 if the last slice is still open. */
static inline uint32_t
slice_open(SliceGrid* grid, uint32_t size)
{
  if (grid->n_open) {
    return 0;
  }

  // A division takes longer than all else that a slice needs.
  const bool is_power_of_two = !(size & (size - 1));
  grid->n_open = size - (uint32_t)(is_power_of_two ? grid->frame & (size - 1) : grid->frame % size);
  return grid->n_open;
}

/** Like slice_open(), but keeps to the grid's rule in a block that has `n_left` frames to go.

    A block's edge would cut a slice of the grid to any length. So under a rule, slices count from
    the start of each block, and the last takes in a remainder that is too short to run alone. A
    block that is no multiple of the rule's stays whole: the plugin goes wrong in it even so, and
    then does that just as it would without slices. */
static inline uint32_t
slice_next(SliceGrid* grid, uint32_t size, uint32_t n_left)
{
  const RunRule rule = grid->rule;
  if (grid->n_open || (size != SLICE_NONE && run_rule_allows_any(rule))) {
    return slice_open(grid, size);
  }

  const uint32_t length = run_rule_round(rule, size);
  const bool is_odd = rule.multiple > 1 && n_left % rule.multiple;
  const bool is_last =
    size == SLICE_NONE || rule.is_whole || is_odd || n_left < length + run_rule_round(rule, 1);
  grid->n_open = is_last ? n_left : length;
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
