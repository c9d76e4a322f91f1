// SPDX-License-Identifier: ISC

// A camera that flies and turns to a new view, with a spell of bullet time on the way.

#include <dezip.h>

#include <stdio.h>

int
main(void)
{
  const DezipSettings settings = {.scale = DEZIP_SCALE_CIRCULAR, .time = 1.0};
  const DezipVec3 start = {0.0, 2.0, 0.0};
  const DezipVec3 goal = {8.0, 2.0, -6.0};

  DezipVectorSmoother position; // It ignores the scale
  dezip_vector_init(&position, settings);
  dezip_vector_reset(&position, start);
  dezip_vector_set_goal(&position, goal);

  DezipSmoother yaw; // In degrees, the short way round
  dezip_init(&yaw, settings);
  dezip_reset(&yaw, 170.0);
  dezip_set_goal(&yaw, -150.0);

  for (int frame = 1; frame <= 120; ++frame) {
    const bool bullet_time = frame > 15 && frame <= 75;
    const double elapsed = (bullet_time ? 0.25 : 1.0) / 60.0;

    const DezipVec3 at = dezip_vector_advance(&position, elapsed);
    const double degrees = dezip_advance(&yaw, elapsed);
    if (frame % 15 == 0) {
      printf("frame %3d  at %.4f %.4f %.4f  yaw %9.4f\n", frame, at.x, at.y, at.z, degrees);
    }
  }
  return 0;
}
