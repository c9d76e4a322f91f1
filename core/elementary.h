// SPDX-License-Identifier: ISC

/* A sine and a power of two, each good to a few units in the last place.

   Unlike libm's they have no branch and no call, so a loop over a few points vectorises. */

#ifndef DEZIP_ELEMENTARY_H
#define DEZIP_ELEMENTARY_H

#include "numbers.h"

/// Adding this rounds a number under 2⁵¹ to a whole one, and leaves that in the sum's low bits.
#define ROUNDER 0x1.8p52

/// 1 / k!
static const double taylor_terms[] = {
  1.0,
  1.0,
  1.0 / 2.0,
  1.0 / 6.0,
  1.0 / 24.0,
  1.0 / 120.0,
  1.0 / 720.0,
  1.0 / 5040.0,
  1.0 / 40320.0,
  1.0 / 362880.0,
  1.0 / 3628800.0,
  1.0 / 39916800.0,
  1.0 / 479001600.0,
  1.0 / 6227020800.0,
  1.0 / 87178291200.0,
  1.0 / 1307674368000.0,
  1.0 / 20922789888000.0,
  1.0 / 355687428096000.0,
  1.0 / 6402373705728000.0,
  1.0 / 121645100408832000.0,
  1.0 / 2432902008176640000.0,
  1.0 / 51090942171709440000.0,
};

/// Σ xⁱ / (first + i · stride)!, up to `last`. Two short sums take half the time of a long one.
static ALWAYS_INLINE double
taylor_sum(double x, int first, int stride, int last)
{
  double sum = taylor_terms[last];
#pragma GCC unroll 16
  for (int k = last - stride; k >= first; k -= stride) {
    sum = sum * x + taylor_terms[k];
  }
  return sum;
}

/// sin(πx) for |x| < 2⁵¹. It is exactly 0 where x is whole.
static ALWAYS_INLINE double
sin_pi(double x)
{
  // sin(π(n + r)) = ±sin(πr), by the parity of n.
  const double lifted = x + ROUNDER;
  const double angle = PI * (x - (lifted - ROUNDER));
  const double square = angle * angle;
  const double fourth = square * square;
  const double sine =
    angle * (taylor_sum(fourth, 1, 4, 21) - square * taylor_sum(fourth, 3, 4, 19));
  return double_from_bits(double_bits(sine) ^ (double_bits(lifted) << 63U));
}

/// 2ˣ for |x| < 1022. It is exact where x is whole.
static ALWAYS_INLINE double
power_of_2(double x)
{
  // 2^(n + r) = 2ⁿ (cosh + sinh)(r ln 2), and n goes straight into the exponent's bits.
  const double lifted = x + ROUNDER;
  const double r = LN_2 * (x - (lifted - ROUNDER));
  const double growth = taylor_sum(r * r, 0, 2, 12) + r * taylor_sum(r * r, 1, 2, 11);
  return double_from_bits(double_bits(growth) + (double_bits(lifted) << 52U));
}

#endif
