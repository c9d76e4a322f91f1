// SPDX-License-Identifier: ISC

// The exponential helpers.

#include "dezip.h"
#include "numbers.h"
#include "render/kernels/kernels.h"

double
dezip_time_from_time_constant(double seconds)
{
  return seconds >= 0.0 ? lesser(LN_100 * seconds, DEZIP_MAX_TIME) : (double)NAN;
}

double
dezip_time_from_beta(double beta)
{
  return beta >= 0.0 ? dezip_time_from_time_constant(1.0 / fabs(beta)) : (double)NAN;
}

double
dezip_time_from_half_life(double seconds)
{
  return dezip_time_from_time_constant(seconds / LN_2);
}

double
dezip_time_from_weight(double weight, double frame_seconds)
{
  if (!(weight >= 0.0 && frame_seconds >= 0.0)) {
    return (double)NAN;
  }
  if (weight == 0.0 || frame_seconds == 0.0) {
    return 0.0;
  }

  // beta = ln((k + 1) / k) / dt
  return dezip_time_from_time_constant(frame_seconds / log1p(1.0 / weight));
}

/// Returns beta · dt.
static double
exponent(double time, double seconds)
{
  if (!isfinite(time) || !isfinite(seconds) || seconds <= 0.0) {
    return 0.0;
  }
  return time > 0.0 ? LN_100 * (seconds / lesser(time, DEZIP_MAX_TIME)) : (double)INFINITY;
}

double
dezip_decay(double time, double seconds)
{
  return flush(exp(-exponent(time, seconds)));
}

double
dezip_decay_linear(double time, double seconds)
{
  return greater(1.0 - exponent(time, seconds), 0.0);
}

void
dezip_approach(float* values, const float* goals, size_t n, double decay)
{
  if (decay < 1.0) {
    const double keep = flush(greater(decay, 0.0));
    dz_best_kernels()->approach(values, goals, n, (float)keep, (float)(1.0 - keep));
  }
}
