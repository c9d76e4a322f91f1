// SPDX-License-Identifier: ISC

// Linear prediction: continues a sound from its last samples. Real-time safe.

#ifndef DEZIP_ENGINE_DECLICK_PREDICT_H
#define DEZIP_ENGINE_DECLICK_PREDICT_H

#include <stdint.h>

enum {
  PREDICT_MIN_KNOWN = 128,
  PREDICT_MAX_KNOWN = 1024
};

/** Writes `n_ahead` more samples after the first `n_known`, which must be finite.

    An all-pole filter is fitted by Burg's method, and rings on with no input. So partials go on,
    and noise dies away. */
void
predict(double* samples, uint32_t n_known, uint32_t n_ahead);

#endif
