// SPDX-License-Identifier: ISC

// The gain plugins' work on each sample.

#ifndef DEZIP_PLUGIN_GAIN_KERNEL_H
#define DEZIP_PLUGIN_GAIN_KERNEL_H

#include <stdint.h>

/** Sets `out[i]` to `in[i] · gains[i]`. `out` may be `in`.

    A gain of 0 gives +0 whatever the input, so a mute also stops NaN and infinity. */
void
gain_multiply(const float* in, const float* gains, float* out, uint32_t n_frames);

#endif
