// SPDX-License-Identifier: ISC

// The length of the host's usual block, which LV2's options give. A host need not give it.

#ifndef DEZIP_PLUGIN_GAIN_BLOCK_LENGTH_H
#define DEZIP_PLUGIN_GAIN_BLOCK_LENGTH_H

#include <lv2/core/lv2.h>
#include <lv2/options/options.h>
#include <lv2/urid/urid.h>

#include <stdint.h>

typedef struct {
  LV2_URID atom_int, nominal, minimum; ///< 0 without urid:map
  int32_t n_frames;                    ///< 0 while unknown
} BlockLength;

/// Not real-time safe.
BlockLength
block_length_new(const LV2_Feature* const* features);

/// Takes up the options that give a block length. Returns an LV2_Options_Status.
uint32_t
block_length_set(BlockLength* self, const LV2_Options_Option* options);

#endif
