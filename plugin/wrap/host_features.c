// SPDX-License-Identifier: ISC

#include "wrap/host_features.h"

#include "model/record.h"

#include <lv2/atom/atom.h>
#include <lv2/buf-size/buf-size.h>
#include <lv2/core/lv2_util.h>

#include <stdlib.h>
#include <string.h>

/// Returns the value of an integer option, or 0 if this is another.
static int32_t
int_value(const HostFeatures* self, LV2_Options_Option option, LV2_URID key)
{
  const bool matches = key && option.key == key && option.type == self->int_type &&
                       option.size == sizeof(int32_t) && option.value;
  return matches ? *(const int32_t*)option.value : 0;
}

LV2_Options_Option
host_features_correct_option(const HostFeatures* self, LV2_Options_Option option)
{
  if (int_value(self, option, self->min_block_key) > self->shortest_run) {
    option.value = &self->shortest_run;
  }
  return option;
}

static bool
copy_options(HostFeatures* self, const LV2_Options_Option* options, const LV2_URID_Map* map)
{
  size_t n_options = 0;
  while (options[n_options].key) {
    ++n_options;
  }

  self->options = calloc(n_options + 1, sizeof(LV2_Options_Option));
  self->options_feature = (LV2_Feature){LV2_OPTIONS__options, self->options};

  const LV2_URID size_key = map->map(map->handle, LV2_BUF_SIZE__sequenceSize);
  for (size_t i = 0; self->options && i < n_options; ++i) {
    self->options[i] = host_features_correct_option(self, options[i]);
    if (int_value(self, options[i], size_key) > 0) {
      self->sequence_size = (uint32_t)int_value(self, options[i], size_key);
    }
  }
  return self->options;
}

static bool
is_broken_by_slices(const char* feature)
{
  return record_broken_promise(feature) ||
         !strcmp(feature, LV2_BUF_SIZE_PREFIX "coarseBlockLength");
}

bool
host_features_init(HostFeatures* self, const LV2_Feature* const* features, RunRule rule)
{
  const uint32_t shortest = rule.is_whole ? INT32_MAX : run_rule_round(rule, 1);
  self->shortest_run = shortest < INT32_MAX ? (int32_t)shortest : INT32_MAX;

  const LV2_URID_Map* const map = lv2_features_data(features, LV2_URID__map);
  const LV2_Options_Option* const options = lv2_features_data(features, LV2_OPTIONS__options);
  if (map) {
    self->min_block_key = map->map(map->handle, LV2_BUF_SIZE__minBlockLength);
    self->int_type = map->map(map->handle, LV2_ATOM__Int);
    if (options && !copy_options(self, options, map)) {
      return false;
    }
  }

  size_t n_features = 0;
  while (features && features[n_features]) {
    ++n_features;
  }

  const LV2_Feature** next = self->array = calloc(n_features + 1, sizeof(const LV2_Feature*));
  for (size_t i = 0; next && i < n_features; ++i) {
    if (self->options && !strcmp(features[i]->URI, LV2_OPTIONS__options)) {
      *next++ = &self->options_feature;
    } else if (rule.is_whole || !is_broken_by_slices(features[i]->URI)) {
      *next++ = features[i];
    }
  }
  return self->array;
}

void
host_features_clear(HostFeatures* self)
{
  free(self->array);
  free(self->options);
}
