// SPDX-License-Identifier: ISC

// An instance of a twin.

#ifndef DEZIP_WRAP_TWIN_H
#define DEZIP_WRAP_TWIN_H

#include "model/slice.h"
#include "wrap/governor.h"
#include "wrap/host_features.h"
#include "wrap/knobs.h"
#include "wrap/original.h"
#include "wrap/routes.h"

#include <lv2/core/lv2.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const void* self; ///< This twin, and first, so that a handle can be told from a LilvInstance
  SliceGrid grid;
  uint32_t slice_start; ///< The low bits of the last slice's first frame
  bool is_new_block;    ///< No slice has started in this block yet
  bool has_run;         ///< Since it was activated
  bool was_sliced;      ///< The last run is over, and was cut into slices
  uint32_t n_shared;    ///< The original's ports that the twin has too, which come before its own
  uint32_t freewheel_index; ///< Of the original's own such port, which hosts find first
  ControlPort slice, freewheel, original_freewheel;
  Knobs knobs;
  Governor governor;
  Original original;
  Routes routes;
  HostFeatures features;
} Twin;

// The functions of an LV2_Descriptor, in instantiate.c, twin.c and extensions.c

LV2_Handle
twin_instantiate(const LV2_Descriptor* descriptor,
                 double rate,
                 const char* bundle_path,
                 const LV2_Feature* const* features);

void
twin_connect_port(LV2_Handle instance, uint32_t port, void* data);

void
twin_activate(LV2_Handle instance);

void
twin_run(LV2_Handle instance, uint32_t n_frames);

void
twin_deactivate(LV2_Handle instance);

void
twin_cleanup(LV2_Handle instance);

const void*
twin_extension_data(const char* uri);

#endif
