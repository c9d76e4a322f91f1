// SPDX-License-Identifier: ISC

#ifndef DEZIP_COMMANDS_CHECK_GAINS_H
#define DEZIP_COMMANDS_CHECK_GAINS_H

#include "measure/measure.h"
#include "model/record.h"

/// Prints what a twin with this record gains by the measurement, and what it leaves alone.
void
print_gains(const Measurement* measurement, const TwinRecord* record);

#endif
