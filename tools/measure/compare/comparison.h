// SPDX-License-Identifier: ISC

// Compares two audio files, and lists where they are not the same music.

#ifndef DEZIP_MEASURE_COMPARE_COMPARISON_H
#define DEZIP_MEASURE_COMPARE_COMPARISON_H

#include "measure/compare/clicks.h"
#include "measure/levels.h"

#include <stdbool.h>

typedef enum {
  FAULT_QUIETER,
  FAULT_LOUDER,
  FAULT_CLICK,
  N_FAULTS,
} FaultKind;

/// The worst moment of one kind.
typedef struct {
  bool is_found;
  double db; ///< By which the level strays, or the peak of a click
  int64_t step;
  size_t channel;
  size_t band; ///< Of a click
} Fault;

/// Faults that follow closely on each other.
typedef struct {
  int64_t start, end; ///< Steps
  bool has_one_channel;
  size_t channel; ///< The first at fault
  Fault faults[N_FAULTS];
} Difference;

/// What is kept of a file.
typedef struct {
  const char* name;
  double seconds;
  uint64_t n_broken;   ///< Samples that are NaN, infinite or huge
  double first_broken; ///< In seconds
  Levels* levels;      ///< For each channel
  Clicks* clicks;      ///< Likewise
} Recording;

typedef struct {
  Recording original, copy;
  size_t n_channels;
  int64_t n_steps;     ///< Of the longer
  double floor_power;  ///< Levels under it do not count
  double worst_stray;  ///< In dB, without its sign
  GArray* differences; ///< Difference, in order
} Comparison;

/// Reads both files, or reports why not. Clear it whether or not this succeeds.
bool
comparison_run(Comparison* comparison,
               const char* original_path,
               const char* copy_path,
               double tolerance_db);

void
comparison_clear(Comparison* comparison);

#endif
