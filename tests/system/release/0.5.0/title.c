// SPDX-License-Identifier: ISC

// A title that drops to its place and then bounces three times.

#include <dezip.h>

#include <stdio.h>

int
main(void)
{
  // Curve, seconds from and to, height from and to, number of hops
  static const DezipKey keys[] = {
    {DEZIP_EASE_ACCELERATE_EXPONENTIAL, 0.0, 0.4, 40.0, 0.0, 0.0},
    {DEZIP_EASE_BOUNCE, 0.4, 1.6, 0.0, 20.0, 3.0},
  };

  for (int frame = 0; frame <= 17; ++frame) {
    const double seconds = frame / 10.0;
    const double height = dezip_play(keys, 2, seconds);
    printf("%.1f s %8.4f |%*sTITLE\n", seconds, height, (int)height, "");
  }
  return 0;
}
