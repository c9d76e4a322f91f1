// SPDX-License-Identifier: ISC

// Reads one number as people write it.

#ifndef DEZIP_FORMATS_AUTOMATION_NUMBER_H
#define DEZIP_FORMATS_AUTOMATION_NUMBER_H

#include <stdbool.h>

typedef struct {
  double value;       ///< Never NaN. An `unsure` mark counts as the decimal mark
  double grouped;     ///< The value if the `unsure` mark separates thousands instead
  const char* suffix; ///< The rest of the text: a unit, or ""
  char decimal;       ///< '.' or ',' if the number shows that to be the decimal mark, or 0
  char grouping;      ///< '.' or ',' if it shows that to separate thousands, or 0
  char unsure;        ///< '.' or ',' if it could be either, as in "1,234", or 0
  bool is_clock;      ///< It is m:ss or h:mm:ss, and `value` is in seconds
  bool is_silence;    ///< It is "-inf", spelled out
} Number;

/// Returns false unless `text` starts with a number.
bool
number_parse(const char* text, Number* number);

/// Whether `text` is a number, with nothing after it but a known unit.
bool
is_number(const char* text);

/// Whether `text` starts with a digit, perhaps after a sign or a point.
bool
starts_like_number(const char* text);

#endif
