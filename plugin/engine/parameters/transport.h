// SPDX-License-Identifier: ISC

// Carries the host's time:Position on through a block. All is real-time safe.

#ifndef DEZIP_ENGINE_PARAMETERS_TRANSPORT_H
#define DEZIP_ENGINE_PARAMETERS_TRANSPORT_H

#include "engine/atoms.h"

#include <stdint.h>

/// What the host last said, since a position need hold only what has changed. NaN if it never did.
typedef struct {
  double rate;
  double speed, beats_per_minute, beats_per_bar;
} HostTransport;

HostTransport
transport_new(double rate);

void
transport_read(HostTransport* transport, const Urids* urids, const LV2_Atom* position);

/// Changes a position to where the transport is `n_frames` later.
void
transport_advance(const HostTransport* transport,
                  const Urids* urids,
                  LV2_Atom* position,
                  int64_t n_frames);

#endif
