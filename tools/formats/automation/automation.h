// SPDX-License-Identifier: ISC

// An automation file, read into lanes. docs/automation-files.md describes what it accepts.

#ifndef DEZIP_FORMATS_AUTOMATION_AUTOMATION_H
#define DEZIP_FORMATS_AUTOMATION_AUTOMATION_H

#include "formats/automation/unit.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum {
  MAX_LANES = 1000,
  MAX_HOURS = 100,
  MAX_SECONDS = MAX_HOURS * 3600,
};

typedef struct {
  double time;   ///< Seconds, from 0 to MAX_SECONDS, and never less than the point before
  float value;   ///< Finite, or −infinity for silence
  uint32_t line; ///< Where the file has it
} Point;

typedef struct {
  char* name;       ///< Its heading, in UTF-8 with no control characters
  const Unit* unit; ///< From the heading, or else from the first cell with one; or NULL
  Point* points;
  size_t n_points; ///< At least 1
} Lane;

/// How a file writes its times, going by its first row.
typedef enum {
  TIME_IN_SECONDS, ///< Or in another unit of time
  TIME_IN_FRAMES,
  TIME_IN_TIMECODE,
  TIME_IN_DROP_FRAME,
} TimeFormat;

typedef struct {
  const char* file; ///< What messages call it
  Lane* lanes;
  size_t n_lanes;     ///< At least 1
  size_t header_line; ///< 0 if there is no header
  double start, end;  ///< The times of the first row and of the last
  TimeFormat time_format;
  char* time_heading; ///< Or NULL
} Automation;

typedef struct {
  char decimal;            ///< '.' or ',', or 0 to tell from the file
  double frame_rate;       ///< For times in frames or timecode, or 0 to refuse those
  const char* encoding;    ///< As iconv names it, or NULL
  const char* time_column; ///< A heading or a number from 1, or NULL to tell from the file
  const char* skipped;     ///< Such columns with commas between them, or NULL
} ReadOptions;

/// Reads a whole stream, or reports "file:line: cause" and returns false with nothing to clear.
bool
automation_read(Automation* automation, FILE* stream, const char* file, ReadOptions options);

/// Like automation_read(), from a path, or from standard input for "-".
bool
automation_load(Automation* automation, const char* path, ReadOptions options);

void
automation_clear(Automation* automation);

#endif
