// SPDX-License-Identifier: ISC

/* A sine, a power of two and an inverse sinh, each good to a few units in the last place.

   Unlike libm's they have no branch and no call, so they work on several lanes at once. The first
   two split their argument into the nearest whole number n and a rest r within ±½, sum a Taylor
   series in r, and then put n straight into the bits of the result:

     sin(π(n + r)) = (−1)ⁿ sin(πr)     n is the sign bit; the first term left out is under 2e-18
     2^(n + r) = 2ⁿ exp(r ln 2)        n adds to the exponent; that term is under 2e-16 */

#ifndef DEZIP_ELEMENTARY_H
#define DEZIP_ELEMENTARY_H

#include "doubles.h"

#define SQRT_HALF 0.70710678118654752440

enum {
  EXPONENT_SHIFT = 52, ///< Where these fields begin in the bits of a double
  SIGN_SHIFT = 63,
};

/// A number as n + r.
typedef struct {
  DoubleBits whole; ///< n in its low 51 bits, as two's complement
  Doubles rest;     ///< r
} Rounded;

/// For |x| < 2⁵¹.
static TARGET ALWAYS_INLINE Rounded
round_to_whole(Doubles x)
{
  // Doubles from 2⁵² to 2⁵³ are one apart, so this sum is rounded to 1.5 · 2⁵² + n.
  const double offset = 0x1.8p52;
  const Doubles sum = x + offset;
  return (Rounded){doubles_bits(sum), x - (sum - offset)};
}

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

/** Every `stride`th term of a series: Σ xⁱ / (first + i · stride)!, up to 1 / last!.

    Each step of a sum waits for the one before, so two short sums take half the time of one. */
static TARGET ALWAYS_INLINE Doubles
taylor_sum(Doubles x, int first, int stride, int last)
{
  Doubles sum = doubles_set(taylor_terms[last]);
#pragma GCC unroll 16
  for (int k = last - stride; k >= first; k -= stride) {
    sum = sum * x + taylor_terms[k];
  }
  return sum;
}

/// sin(πx) for |x| < 2⁵¹. It is exactly 0 where x is whole.
static TARGET ALWAYS_INLINE Doubles
sin_pi(Doubles x)
{
  const Rounded parts = round_to_whole(x);
  const Doubles angle = PI * parts.rest;
  const Doubles square = angle * angle;

  // sin a = a ((1/1! + a⁴/5! + …) − a² (1/3! + a⁴/7! + …))
  const Doubles added = taylor_sum(square * square, 1, 4, 21);
  const Doubles taken = taylor_sum(square * square, 3, 4, 19);
  const Doubles sine = angle * (added - square * taken);
  return doubles_from_bits(doubles_bits(sine) ^ (parts.whole << SIGN_SHIFT));
}

/// 2ˣ and 2⁻ˣ, which share nearly all of their work.
typedef struct {
  Doubles power, inverse;
} PowersOf2;

/// For |x| < 1022. They are exact where x is whole.
static TARGET ALWAYS_INLINE PowersOf2
powers_of_2(Doubles x)
{
  const Rounded parts = round_to_whole(x);
  const Doubles a = LN_2 * parts.rest;
  const DoubleBits exponent = parts.whole << EXPONENT_SHIFT;

  // exp ±a = cosh a ± sinh a
  const Doubles cosh_a = taylor_sum(a * a, 0, 2, 12);
  const Doubles sinh_a = a * taylor_sum(a * a, 1, 2, 11);
  return (PowersOf2){doubles_from_bits(doubles_bits(cosh_a + sinh_a) + exponent),
                     doubles_from_bits(doubles_bits(cosh_a - sinh_a) - exponent)};
}

static TARGET ALWAYS_INLINE Doubles
power_of_2(Doubles x)
{
  return powers_of_2(x).power;
}

/// ln((1 + z) / (1 − z)) = 2 (z + z³/3 + z⁵/5 + …), for |z| ≤ 0.172.
static TARGET ALWAYS_INLINE Doubles
log_of_ratio(Doubles z)
{
  Doubles sum = doubles_set(0.0);
#pragma GCC unroll 16
  for (int k = 19; k > 0; k -= 2) {
    sum = sum * (z * z) + 2.0 / k;
  }
  return z * sum;
}

/// asinh(x) for |x| < 1e150.
static TARGET ALWAYS_INLINE Doubles
inverse_sinh(Doubles x)
{
  // It is ln y, where y = |x| + √(x² + 1) = 2ⁿ m, with m between √½ and √2.
  const Doubles size = doubles_abs(x);
  const Doubles root = doubles_sqrt(x * x + 1.0);
  const Doubles y = size + root;
  const DoubleBits n = (doubles_bits(y) - doubles_bits(doubles_set(SQRT_HALF))) >> EXPONENT_SHIFT;
  const Doubles m = doubles_from_bits(doubles_bits(y) - (n << EXPONENT_SHIFT));

  // z = (m − 1) / (m + 1). Where n is 0 that is |x| / (1 + √(x² + 1)), which does not cancel.
  const Mask is_small = n == 0;
  const Doubles z = doubles_pick(is_small, size, m - 1.0) / (doubles_pick(is_small, root, m) + 1.0);
  const Doubles octaves = doubles_from_bits(doubles_bits(doubles_set(0x1p52)) | n) - 0x1p52;
  return doubles_times_sign(octaves * LN_2 + log_of_ratio(z), x);
}

#endif
