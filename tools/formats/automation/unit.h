// SPDX-License-Identifier: ISC

// The units that may follow a number or a column's name.

#ifndef DEZIP_FORMATS_AUTOMATION_UNIT_H
#define DEZIP_FORMATS_AUTOMATION_UNIT_H

#include <stdbool.h>

/// Units convert only within one of these.
typedef enum {
  QUANTITY_TIME,
  QUANTITY_FRAMES,
  QUANTITY_COUNT, ///< Samples, beats and the like, whose length a file does not give
  QUANTITY_FREQUENCY,
  QUANTITY_DECIBELS,
  QUANTITY_PERCENT,
  QUANTITY_INTERVAL,
  QUANTITY_ANGLE,
  QUANTITY_LENGTH,
  QUANTITY_PIXELS,
  QUANTITY_TEMPO,
  QUANTITY_VOLTAGE,
} Quantity;

typedef struct {
  const char* symbol;
  const char* others; ///< More spellings, those of LV2 among them, separated by spaces
  Quantity quantity;
  double size; ///< In the smallest unit of its quantity, so that most ratios are exact
} Unit;

enum {
  MAX_HEADING = 256, ///< Bytes of a heading that are compared, with the terminator
};

/// A heading such as "Time (ms)" or "gain_db", taken apart.
typedef struct {
  char stem[MAX_HEADING]; ///< "Time"
  char note[MAX_HEADING]; ///< What is in brackets, a unit or not
  const Unit* unit;
} Heading;

/// Returns the unit with this spelling, in any case, or NULL.
const Unit*
unit_find(const char* text);

/// The units must be of one quantity.
double
unit_convert(double value, const Unit* from, const Unit* to);

/// Whether a plain number of this quantity can be taken to be in this unit: dB or Hz, but not ms.
bool
unit_goes_without_saying(const Unit* unit);

Heading
heading_parse(const char* text);

/// Whether `name` is this heading, in any case, with or without what it has in brackets or its
/// unit.
bool
heading_is_called(const char* heading, const char* name);

/// Whether `word`, in any case, is among the space-separated `words`.
bool
is_one_of(const char* word, const char* words);

#endif
