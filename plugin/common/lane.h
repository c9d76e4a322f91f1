// SPDX-License-Identifier: ISC

// The names that tests/plugin/test_ports.c has for the ports of common/scalar.h.

#include "common/scalar.h"

#define LANE_RESET SCALAR_RESET
#define LANE_MOVING SCALAR_MOVING
#define LANE_IN SCALAR_IN
#define LANE_OUT SCALAR_OUT
