// SPDX-License-Identifier: ISC

// Seeded random numbers that are the same on every machine.

#ifndef DEZIP_TESTS_RANDOM_H
#define DEZIP_TESTS_RANDOM_H

#include <math.h>
#include <stdint.h>

typedef struct {
  uint64_t state; ///< Starts as the seed
} Random;

/// Returns a number from `low` up to `high`.
static inline double
random_between(Random* random, double low, double high)
{
  // SplitMix64
  uint64_t z = random->state += 0x9E3779B97F4A7C15U;
  z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
  z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
  return low + (high - low) * (double)((z ^ (z >> 31U)) >> 11U) * 0x1p-53;
}

/// Returns a number from `low` up to `high`, evenly spread over octaves.
static inline double
random_magnitude(Random* random, double low, double high)
{
  return exp(random_between(random, log(low), log(high)));
}

/// Returns a whole number from 0 to `count − 1`.
static inline uint32_t
random_below(Random* random, uint32_t count)
{
  return (uint32_t)random_between(random, 0.0, count);
}

#endif
