// SPDX-License-Identifier: ISC

// The plugins of the bundle, each defined in a file or a folder of its own.

#ifndef DEZIP_PLUGIN_PLUGINS_H
#define DEZIP_PLUGIN_PLUGINS_H

#include <lv2/core/lv2.h>

extern const LV2_Descriptor control_descriptor;
extern const LV2_Descriptor control_cv_descriptor;
extern const LV2_Descriptor cv_descriptor;
extern const LV2_Descriptor vector_descriptor;
extern const LV2_Descriptor gain_descriptor;
extern const LV2_Descriptor gain_stereo_descriptor;
extern const LV2_Descriptor midi_descriptor;
extern const LV2_Descriptor control_midi_descriptor;
extern const LV2_Descriptor midi_cv_descriptor;

#endif
