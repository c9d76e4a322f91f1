// SPDX-License-Identifier: ISC

// Usage: bench [TEXT]. With TEXT, it times only the cases whose labels contain it, for profiling.

#include "player.h"

int
main(int argc, char** argv)
{
  measure_speed(argc > 1 ? argv[1] : "");
  measure_many_values(argc > 1 ? argv[1] : "");
  if (argc == 1) {
    measure_crowds();
    measure_worst_blocks();
    measure_quality();
  }
  return 0;
}
