// SPDX-License-Identifier: ISC

// Times a plugin that has 16 controls and does nothing, bare and wrapped, and prints a table.

#include "fixture/fixture.h"
#include "host/host.h"
#include "host/instance.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define TWIN_URI "urn:dezip:wrap:" IDLE_URI

enum {
  N_FRAMES = 256,
  N_ROUNDS = 101,
  N_BLOCKS_AT_REST = 100000, ///< In a round
  N_BLOCKS_MOVING = 500,
  BLOCKS_PER_GOAL = 8, ///< A little less than the default time, so that a move never ends
  TARGET_NS = 100,
};

static double
now(void)
{
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static int
compare(const void* a, const void* b)
{
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static double
time_round(Instance* instance, int n_moving)
{
  const int n_blocks = n_moving ? N_BLOCKS_MOVING : N_BLOCKS_AT_REST;
  const double start = now();
  for (int block = 0; block < n_blocks; ++block) {
    for (int i = 0; i < n_moving && !(block % BLOCKS_PER_GOAL); ++i) {
      instance->controls[i] = 1.0F - instance->controls[i];
    }
    lilv_instance_run(instance->lilv, N_FRAMES);
  }
  return (now() - start) / n_blocks;
}

/// Returns the median round's nanoseconds per block, with the first `n_moving` controls moving.
static double
measure(LilvWorld* world, const char* uri, int n_moving)
{
  const LilvPlugin* const found = host_find_plugin(world, uri);
  Plugin* const plugin = found ? plugin_new(world, found) : NULL;
  Instance* const instance =
    plugin ? instance_new(plugin, (RunLimits){.rate = 48000.0, .max_frames = N_FRAMES}) : NULL;
  if (!instance) {
    exit(EXIT_FAILURE);
  }

  double rounds[N_ROUNDS];
  instance_run(instance, N_FRAMES);
  for (int i = 0; i < N_ROUNDS; ++i) {
    rounds[i] = time_round(instance, n_moving);
  }
  instance_free(instance);
  plugin_free(plugin);

  qsort(rounds, N_ROUNDS, sizeof(double), compare);
  return rounds[N_ROUNDS / 2];
}

int
main(void)
{
  setenv("LV2_PATH", BUILD_DIR "/tests/wrap/original:" BUILD_DIR "/tests/wrap/wrapped", 1);
  LilvWorld* const world = host_load_installed();
  const double bare = measure(world, IDLE_URI, 0);
  const double at_rest = measure(world, TWIN_URI, 0) - bare;

  printf("| the twin's own cost, %d controls | ns per block of %d | target | |\n", IDLE_N_CONTROLS,
         N_FRAMES);
  printf("| --- | --- | --- | --- |\n");
  printf("| at rest | %.0f | under %d | %s |\n", at_rest, TARGET_NS,
         at_rest < TARGET_NS ? "met" : "**missed**");
  printf("| one moving, slices of 8 | %.0f | | |\n", measure(world, TWIN_URI, 1) - bare);
  printf("| all moving, slices of 8 | %.0f | | |\n",
         measure(world, TWIN_URI, IDLE_N_CONTROLS) - bare);

  lilv_world_free(world);
  return EXIT_SUCCESS;
}
