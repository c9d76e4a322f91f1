// SPDX-License-Identifier: ISC

// The host's features as the original gets them: all but the promises that slicing breaks.

#ifndef DEZIP_WRAP_HOST_FEATURES_H
#define DEZIP_WRAP_HOST_FEATURES_H

#include "engine/slice.h"

#include <lv2/core/lv2.h>
#include <lv2/options/options.h>
#include <lv2/urid/urid.h>

#include <stdbool.h>
#include <stdint.h>

/// Starts as all zeros, and must neither move nor go before the original does.
typedef struct {
  const LV2_Feature** array; ///< Ends with NULL
  LV2_Feature options_feature;
  LV2_Options_Option* options;
  LV2_URID min_block_key; ///< 0 if the host maps no URIs
  LV2_URID int_type;
  int32_t shortest_run;   ///< Frames that the twin cuts no run below
  uint32_t sequence_size; ///< Bytes in the host's atom buffers, or 0 if it does not say
} HostFeatures;

/// Fails only if memory runs out.
bool
host_features_init(HostFeatures* self, const LV2_Feature* const* features, RunRule rule);

void
host_features_clear(HostFeatures* self);

/// Returns the option, or a true one in its place if it promises blocks longer than the shortest
/// run.
LV2_Options_Option
host_features_correct_option(const HostFeatures* self, LV2_Options_Option option);

#endif
