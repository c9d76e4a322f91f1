// SPDX-License-Identifier: ISC

#ifndef DEZIP_COMMANDS_WRAP_GAINS_H
#define DEZIP_COMMANDS_WRAP_GAINS_H

#include "wrap/wrapping.h"

/// Prints what a twin that was measured gains, and what it leaves alone.
void
print_gains(const TwinJob* job);

#endif
