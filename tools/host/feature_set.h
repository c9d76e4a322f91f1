// SPDX-License-Identifier: ISC

// The features that one instance is given.

#ifndef DEZIP_HOST_FEATURE_SET_H
#define DEZIP_HOST_FEATURE_SET_H

#include "host/worker.h"

#include <lv2/core/lv2.h>
#include <lv2/log/log.h>
#include <lv2/options/options.h>
#include <lv2/urid/urid.h>

#include <stdbool.h>
#include <stdint.h>

enum {
  MAX_FEATURES = 16,
  N_HOST_OPTIONS = 5,
  SEQUENCE_SIZE = 32768, ///< Bytes in an atom buffer, unless its port asks for more
};

/// What the host promises about its calls to `run`.
typedef struct {
  double rate;
  uint32_t max_frames;
  bool is_fixed; ///< Every run has `max_frames`
} RunLimits;

typedef struct {
  const LV2_Feature* list[MAX_FEATURES + 1]; ///< Ends with NULL
  LV2_Feature storage[MAX_FEATURES];
  LV2_URID_Map map;
  LV2_URID_Unmap unmap;
  LV2_Log_Log log; ///< Passes errors and warnings on to the user
  unsigned last_log_hash;
  Worker worker;
  LV2_Options_Option options[N_HOST_OPTIONS + 1];
  float rate;
  int32_t min_frames, max_frames, sequence_size;
} FeatureSet;

/// The one map of all instances. It lacks `const` only because lilv's arguments do.
extern LV2_URID_Map urid_map;

/// `features` must not move afterwards.
void
features_init(FeatureSet* features, RunLimits limits);

void
features_clear(FeatureSet* features);

bool
features_contain(const FeatureSet* features, const char* uri);

LV2_URID
features_map(FeatureSet* features, const char* uri);

#endif
