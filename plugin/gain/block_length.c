// SPDX-License-Identifier: ISC

#include "gain/block_length.h"

#include <lv2/atom/atom.h>
#include <lv2/buf-size/buf-size.h>
#include <lv2/core/lv2_util.h>

BlockLength
block_length_new(const LV2_Feature* const* features)
{
  BlockLength self = {.n_frames = 0};
  const LV2_URID_Map* const map = lv2_features_data(features, LV2_URID__map);
  if (map) {
    self.atom_int = map->map(map->handle, LV2_ATOM__Int);
    self.nominal = map->map(map->handle, LV2_BUF_SIZE__nominalBlockLength);
    self.minimum = map->map(map->handle, LV2_BUF_SIZE__minBlockLength);
    block_length_set(&self, lv2_features_data(features, LV2_OPTIONS__options));
  }
  return self;
}

uint32_t
block_length_set(BlockLength* self, const LV2_Options_Option* options)
{
  // A host whose blocks never vary may give only their bounds.
  uint32_t status = LV2_OPTIONS_SUCCESS;
  int32_t longest = 0;
  for (const LV2_Options_Option* option = options; option && option->key; ++option) {
    if (option->key != self->nominal && option->key != self->minimum) {
      status |= LV2_OPTIONS_ERR_BAD_KEY;
    } else if (option->type != self->atom_int || option->size != sizeof(int32_t) ||
               !option->value) {
      status |= LV2_OPTIONS_ERR_BAD_VALUE;
    } else if (*(const int32_t*)option->value > longest) {
      self->n_frames = longest = *(const int32_t*)option->value;
    }
  }
  return status;
}
