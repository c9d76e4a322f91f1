// SPDX-License-Identifier: ISC

/* A sine and a power of two, each good to a few units in the last place.

   Unlike libm's they have no branch and no call, so a loop over a few points vectorises. Each
   splits its argument into the nearest whole number n and a rest r within ±½, sums a Taylor
   series in r, and then puts n straight into the bits of the result:

     sin(π(n + r)) = (−1)ⁿ sin(πr)     n is the sign bit; the first term left out is under 2e-18
     2^(n + r) = 2ⁿ exp(r ln 2)        n adds to the exponent; that term is under 2e-16 */

#ifndef DEZIP_ELEMENTARY_H
#define DEZIP_ELEMENTARY_H

#include "numbers.h"

enum {
  EXPONENT_SHIFT = 52, ///< Where these fields begin in the bits of a double
  SIGN_SHIFT = 63,
};

/// A number as n + r.
typedef struct {
  uint64_t whole; ///< n in its low 51 bits, as two's complement
  double rest;    ///< r
} Rounded;

/// For |x| < 2⁵¹.
static ALWAYS_INLINE Rounded
round_to_whole(double x)
{
  // Doubles from 2⁵² to 2⁵³ are one apart, so this sum is rounded to 1.5 · 2⁵² + n.
  const double offset = 0x1.8p52;
  const double sum = x + offset;
  return (Rounded){double_bits(sum), x - (sum - offset)};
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
  const Rounded parts = round_to_whole(x);
  const double angle = PI * parts.rest;
  const double square = angle * angle;

  // sin a = a ((1/1! + a⁴/5! + …) − a² (1/3! + a⁴/7! + …))
  const double added = taylor_sum(square * square, 1, 4, 21);
  const double taken = taylor_sum(square * square, 3, 4, 19);
  const double sine = angle * (added - square * taken);
  return double_from_bits(double_bits(sine) ^ (parts.whole << SIGN_SHIFT));
}

/// 2ˣ for |x| < 1022. It is exact where x is whole.
static ALWAYS_INLINE double
power_of_2(double x)
{
  const Rounded parts = round_to_whole(x);
  const double a = LN_2 * parts.rest;

  // exp a = cosh a + sinh a
  const double cosh_a = taylor_sum(a * a, 0, 2, 12);
  const double sinh_a = a * taylor_sum(a * a, 1, 2, 11);
  return double_from_bits(double_bits(cosh_a + sinh_a) + (parts.whole << EXPONENT_SHIFT));
}

#endif
