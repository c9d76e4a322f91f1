// SPDX-License-Identifier: ISC

// Prints the zipper figure of up to 10 s of raw floats on standard input.

#include "measure/zipper.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  MAX_FRAMES = 10 * ZIPPER_RATE,
};

int
main(void)
{
  static float samples[MAX_FRAMES];

  const double figure = zipper_measure(samples, fread(samples, sizeof(float), MAX_FRAMES, stdin));
  if (isnan(figure)) {
    fputs("zipper-figure: the input is too short, silent or not finite\n", stderr);
    return EXIT_FAILURE;
  }

  printf("%.2f\n", figure);
  return EXIT_SUCCESS;
}
