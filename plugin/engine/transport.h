// SPDX-License-Identifier: ISC

#ifndef DEZIP_ENGINE_TRANSPORT_H
#define DEZIP_ENGINE_TRANSPORT_H

#include "engine/atoms.h"

#include <stdint.h>

/// Changes a time:Position to where the transport is `n_frames` later. Real-time safe.
void
transport_advance(const Urids* urids, LV2_Atom* position, int64_t n_frames, double rate);

#endif
