// SPDX-License-Identifier: ISC

#include "plugins.h"

#include <stddef.h>
#include <stdint.h>

LV2_SYMBOL_EXPORT const LV2_Descriptor*
lv2_descriptor(uint32_t index)
{
  static const LV2_Descriptor* const descriptors[] = {
    &control_descriptor, &control_cv_descriptor,   &cv_descriptor,
    &vector_descriptor,  &gain_descriptor,         &gain_stereo_descriptor,
    &midi_descriptor,    &control_midi_descriptor, &midi_cv_descriptor,
  };

  return index < sizeof(descriptors) / sizeof(descriptors[0]) ? descriptors[index] : NULL;
}
