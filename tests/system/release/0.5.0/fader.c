// SPDX-License-Identifier: ISC

// A fader that takes one value per block, and moves the gain on every sample.

#include <dezip.h>

#include <stdio.h>

enum {
  RATE = 48000,
  BLOCK = 240, // 5 ms
};

static void
process(DezipSmoother* gain, float knob, float* audio)
{
  float gains[BLOCK];
  dezip_set_goal(gain, knob); // The same goal again changes nothing
  dezip_render(gain, RATE, gains, BLOCK);
  for (int i = 0; i < BLOCK; ++i) {
    audio[i] *= gains[i];
  }
}

int
main(void)
{
  const DezipSettings settings = {.mode = DEZIP_TRACE, .time = 0.1}; // Longer than any block
  DezipSmoother gain;
  dezip_init(&gain, settings);

  for (int block = 0; block < 10; ++block) {
    float audio[BLOCK];
    for (int i = 0; i < BLOCK; ++i) {
      audio[i] = 1.0f; // A steady signal, so that the output shows the gain
    }

    process(&gain, block < 5 ? 1.0f - 0.125f * (float)block : 0.5f, audio);
    printf("%2d ms  %.6f\n", 5 * (block + 1), audio[BLOCK - 1]);
  }
  return 0;
}
