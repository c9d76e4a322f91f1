// SPDX-License-Identifier: ISC

// Times a plugin that has 16 controls and does nothing, bare and as a twin, and prints a table.

#include "fixture/fixture.h"
#include "host/host.h"
#include "host/instance.h"

#include <glib.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define TWIN_URI "urn:dezip:wrap:" IDLE_URI

enum {
  N_FRAMES = 256,
  N_ROUNDS = 101,
  N_BLOCKS_AT_REST = 50000, ///< In a round
  N_BLOCKS_MOVING = 384,
};

typedef struct {
  const char* name;
  int n_moving;
  int blocks_per_goal; ///< 8 is a little less than the default time, so that a move never ends
  float slice;         ///< Or 0 for the twin's default
} Case;

static const Case cases[] = {
  {"at rest", 0, 8, 0.0F},
  {"one moving, slices of 8", 1, 8, 8.0F},
  {"one moving, slices of 1", 1, 8, 1.0F},
  {"all moving, slices of 8", IDLE_N_CONTROLS, 8, 8.0F},
  {"the same, with the governor", IDLE_N_CONTROLS, 8, 0.0F},
  {"the same, a new goal in every block", IDLE_N_CONTROLS, 1, 0.0F},
  {"all moving, slices of 1", IDLE_N_CONTROLS, 8, 1.0F},
};

static double
now(void)
{
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static int
compare(const void* a, const void* b)
{
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static Instance*
start(const char* uri, const Case* test, DezipMode mode)
{
  LilvWorld* const world = host_load_installed();
  const LilvPlugin* const found = host_find_plugin(world, uri);
  Plugin* const plugin = found ? plugin_new(world, found) : NULL;
  Instance* const instance =
    plugin ? instance_new(plugin, (RunLimits){.rate = 48000.0, .max_frames = N_FRAMES}) : NULL;
  if (!instance) {
    exit(EXIT_FAILURE);
  }

  float* const slice = instance_control(instance, "dezip_slice");
  if (slice) {
    *slice = test->slice;
    *instance_control(instance, "dezip_mode") = (float)mode;
  }
  instance_run(instance, N_FRAMES);
  return instance;
}

static void
finish(Instance* instance)
{
  Plugin* const plugin = (Plugin*)instance->plugin;
  LilvWorld* const world = plugin->world;
  instance_free(instance);
  plugin_free(plugin);
  lilv_world_free(world);
}

/// Returns nanoseconds per block.
static double
time_round(Instance* instance, const Case* test)
{
  static const float sweep[] = {0.5F, 1.0F, 0.5F, 0.0F};

  const int n_blocks = test->n_moving ? N_BLOCKS_MOVING : N_BLOCKS_AT_REST;
  const double before = now();
  for (int block = 0, n_goals = 0; block < n_blocks; ++block) {
    for (int i = 0; i < test->n_moving && !(block % test->blocks_per_goal); ++i) {
      instance->controls[i] = sweep[n_goals % 4];
    }
    n_goals += !(block % test->blocks_per_goal);
    lilv_instance_run(instance->lilv, N_FRAMES);
  }
  return (now() - before) / n_blocks;
}

static void
print_row(const Case* test)
{
  Instance* const instances[] = {start(IDLE_URI, test, DEZIP_TRACE),
                                 start(TWIN_URI, test, DEZIP_TRACE),
                                 start(TWIN_URI, test, DEZIP_SMOOTHSTEP)};
  const int n_instances = G_N_ELEMENTS(instances);
  double rounds[G_N_ELEMENTS(instances)][N_ROUNDS];
  for (int round = 0; round < N_ROUNDS; ++round) {
    for (int i = 0; i < n_instances; ++i) {
      rounds[i][round] = time_round(instances[i], test);
    }
  }

  printf("| %s |", test->name);
  for (int i = 0; i < n_instances; ++i) {
    finish(instances[i]);
    qsort(rounds[i], N_ROUNDS, sizeof(double), compare);
    if (i) {
      printf(" %.0f |", rounds[i][N_ROUNDS / 2] - rounds[0][N_ROUNDS / 2]);
    }
  }
  printf("\n");
}

int
main(void)
{
  setenv("LV2_PATH", BUILD_DIR "/tests/wrap/original:" BUILD_DIR "/tests/wrap/wrapped", 1);
  printf("| a twin's own cost in ns, for %d controls and %d frames | trace | smoothstep |\n",
         IDLE_N_CONTROLS, N_FRAMES);
  printf("| --- | --- | --- |\n");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); ++i) {
    print_row(&cases[i]);
  }
  return EXIT_SUCCESS;
}
