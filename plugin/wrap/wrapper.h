// SPDX-License-Identifier: ISC

// An instance of a wrapped plugin.

#ifndef DEZIP_WRAP_WRAPPER_H
#define DEZIP_WRAP_WRAPPER_H

#include "model/slice.h"
#include "wrap/knobs.h"
#include "wrap/offer.h"
#include "wrap/original.h"
#include "wrap/routes.h"

#include <lv2/core/lv2.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  SliceGrid grid;
  bool has_run;    ///< Since it was activated
  bool was_sliced; ///< The last run is over, and was cut into slices
  Knobs knobs;
  Original original;
  Routes routes;
  Offer offer;
} Wrapper;

// The functions of an LV2_Descriptor, in setup.c, wrapper.c and extensions.c

LV2_Handle
wrapper_instantiate(const LV2_Descriptor* descriptor,
                    double rate,
                    const char* bundle_path,
                    const LV2_Feature* const* features);

void
wrapper_connect_port(LV2_Handle instance, uint32_t port, void* data);

void
wrapper_activate(LV2_Handle instance);

void
wrapper_run(LV2_Handle instance, uint32_t n_frames);

void
wrapper_deactivate(LV2_Handle instance);

void
wrapper_cleanup(LV2_Handle instance);

const void*
wrapper_extension_data(const char* uri);

#endif
