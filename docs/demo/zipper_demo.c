// SPDX-License-Identifier: ISC

// For `./waf demo`: writes the tone and the sweep of the zipper figure, or measures a result.

#include "measure/zipper.h"

#include <sndfile.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static float samples[ZIPPER_N_FRAMES];

static bool
write_tone(const char* path)
{
  SF_INFO info = {
    .samplerate = ZIPPER_RATE, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
  SNDFILE* const file = sf_open(path, SFM_WRITE, &info);
  if (!file) {
    return false;
  }

  zipper_tone(samples, ZIPPER_N_FRAMES);
  const bool ok = sf_writef_float(file, samples, ZIPPER_N_FRAMES) == ZIPPER_N_FRAMES;
  return !sf_close(file) && ok;
}

static bool
print_sweep(const char* control, double low, double high)
{
  printf("time,%s\n", control);
  for (size_t frame = 0; frame < ZIPPER_N_FRAMES; frame += ZIPPER_BLOCK) {
    printf("%.6f,%.4f\n", (double)frame / ZIPPER_RATE, zipper_sweep(frame, low, high));
  }
  return !fflush(stdout);
}

static bool
print_figure(const char* path)
{
  SF_INFO info = {0};
  SNDFILE* const file = sf_open(path, SFM_READ, &info);
  if (!file) {
    return false;
  }

  const bool ok = info.channels == 1 && info.samplerate == ZIPPER_RATE &&
                  sf_readf_float(file, samples, ZIPPER_N_FRAMES) == ZIPPER_N_FRAMES;
  sf_close(file);
  return ok && printf("%.1f\n", zipper_measure(samples, ZIPPER_N_FRAMES)) > 0;
}

int
main(int argc, char** argv)
{
  bool ok = false;
  if (argc == 3 && !strcmp(argv[1], "tone")) {
    ok = write_tone(argv[2]);
  } else if (argc == 5 && !strcmp(argv[1], "sweep")) {
    ok = print_sweep(argv[2], strtod(argv[3], NULL), strtod(argv[4], NULL));
  } else if (argc == 3 && !strcmp(argv[1], "measure")) {
    ok = print_figure(argv[2]);
  } else {
    fputs("Usage: zipper-demo tone WAV | sweep CONTROL LOW HIGH | measure WAV\n", stderr);
    return EXIT_FAILURE;
  }

  if (!ok) {
    fprintf(stderr, "zipper-demo: %s %s failed\n", argv[1], argv[2]);
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
