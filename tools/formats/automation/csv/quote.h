// SPDX-License-Identifier: ISC

// Quoted cells, in and out. The rules are libcsv's.

#ifndef DEZIP_FORMATS_AUTOMATION_CSV_QUOTE_H
#define DEZIP_FORMATS_AUTOMATION_CSV_QUOTE_H

#include <stddef.h>
#include <stdio.h>

/** Returns the quote that closes the one at `opening`, or NULL if it is not within 8 lines.

    Lines end in NUL, the last of them just before `end`. Those passed are added to `n_breaks`. */
const char*
quote_find_closing(const char* opening, const char* end, size_t* n_breaks);

/// Writes a cell of text that no spreadsheet takes for a formula, even one that splits at ';'.
void
quote_write(FILE* stream, const char* text);

/// Returns a cell without the apostrophe that quote_write() puts before a formula.
const char*
quote_unguard(const char* cell);

#endif
