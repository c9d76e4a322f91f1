// SPDX-License-Identifier: ISC

// Draws the levels of two files, with a close view of their largest differences.

#ifndef DEZIP_COMMANDS_COMPARE_DRAW_H
#define DEZIP_COMMANDS_COMPARE_DRAW_H

#include "measure/compare/comparison.h"

#include <stdio.h>

void
draw_comparison(const Comparison* comparison, FILE* stream);

#endif
