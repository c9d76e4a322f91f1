// SPDX-License-Identifier: ISC

// Chooses the lengths of a plugin's runs: what the user asks for, as far as the plugin bears it.

#ifndef DEZIP_RENDER_APPLY_RUNS_H
#define DEZIP_RENDER_APPLY_RUNS_H

#include "render/apply/request.h"
#include "render/settings.h"

#include <stdbool.h>
#include <stdint.h>

/// All are in frames.
typedef struct {
  uint32_t grain; ///< Every run is a multiple of this
  uint32_t slice; ///< A run while a lane moves
  uint32_t block; ///< Any other run, unless a step cuts it short
  bool is_fixed;  ///< The plugin is promised that every run is a block, and a power of two
} RunLengths;

/// Measures the plugin in a child process, if any run would be shorter than a usual block.
RunLengths
choose_run_lengths(const ApplyRequest* request,
                   const Plugin* plugin,
                   const Settings* settings,
                   const Lane* const* lanes);

static inline uint64_t
round_up(uint64_t n, uint32_t multiple)
{
  return (n + multiple - 1) / multiple * multiple;
}

#endif
