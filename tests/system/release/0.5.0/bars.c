#include <dezip.h>

#include <stdio.h>
#include <stdlib.h>

enum {
  N_BARS = 10000,
};

int
main(void)
{
  static float goals[N_BARS];
  static float heights[N_BARS];

  const DezipSettings settings = {.time = 0.25, .fall_time = 1.0, .split = true};
  const size_t size = dezip_bank_size(N_BARS, settings.mode);
  DezipBank* const bars = (DezipBank*)malloc(size);
  if (!bars || dezip_bank_init(bars, size, N_BARS, settings)) {
    free(bars);
    return 1;
  }

  for (int frame = 0; frame <= 60; ++frame) {
    for (int i = 0; i < N_BARS; ++i) {
      goals[i] = frame == 0 ? 50.0f : i % 2 ? 10.0f : 90.0f; // They may change on every frame
    }
    dezip_bank_set_goals(bars, 0, N_BARS, goals);

    const size_t n_moving = dezip_bank_advance(bars, 0, N_BARS, 1.0 / 60.0, heights);
    if (frame % 10 == 0) {
      printf("frame %2d  %.4f %.4f  %5zu moving\n", frame, heights[0], heights[1], n_moving);
    }
  }

  free(bars);
  return 0;
}
