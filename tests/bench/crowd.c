// SPDX-License-Identifier: ISC

// The cost of an instance among 100 and among 10,000, where they no longer fit the near caches.

#include "player.h"

#include <math.h>
#include <stdio.h>

enum {
  N_MANY = 10000,
  N_FEW = 100,
  N_FRAMES = 256,
  N_PORTS = 13,
  TIME_PORT = 1,
  IN_PORT = 11,
  OUT_PORT = 12,
};

static LilvInstance* instances[N_MANY];
static float controls[N_MANY][N_PORTS];
static _Alignas(64) float output[N_FRAMES];

/// Runs the first `n` in turn until N_MANY blocks are done, and returns the mean time of one.
static double
run_round(int n)
{
  const double start = now();
  for (int done = 0; done < N_MANY; done += n) {
    for (int i = 0; i < n; ++i) {
      lilv_instance_run(instances[i], N_FRAMES);
    }
  }
  return (now() - start) / N_MANY;
}

static void
measure_crowd(const char* label, const char* uri, bool is_signal)
{
  const LilvPlugin* const plugin = find_plugin(uri);
  float defaults[N_PORTS];
  lilv_plugin_get_port_ranges_float(plugin, NULL, NULL, defaults);

  for (int i = 0; i < N_MANY; ++i) {
    instances[i] = lilv_plugin_instantiate(plugin, RATE, NULL);
    require(instances[i], uri);
    for (uint32_t port = 0; port < N_PORTS; ++port) {
      controls[i][port] = port == TIME_PORT ? 60000.0F : defaults[port];
      lilv_instance_connect_port(instances[i], port,
                                 port == OUT_PORT && is_signal ? output : &controls[i][port]);
    }
    lilv_instance_activate(instances[i]);

    // Each is at a point of its own in a move that outlasts the measurement.
    lilv_instance_run(instances[i], 1);
    controls[i][IN_PORT] = 1.0F;
    for (int block = i % 8; block >= 0; --block) {
      lilv_instance_run(instances[i], N_FRAMES);
    }
  }

  double few = (double)INFINITY;
  double many = (double)INFINITY;
  for (int round = 0; round < 50; ++round) {
    few = fmin(few, run_round(N_FEW));
    for (int repeat = 0; repeat < 4; ++repeat) {
      many = fmin(many, run_round(N_MANY));
    }
  }
  printf("crowd\t%s\t%.2f\t%.2f\n", label, few, many);

  for (int i = 0; i < N_MANY; ++i) {
    lilv_instance_free(instances[i]);
  }
}

void
measure_crowds(void)
{
  measure_crowd("control-cv", CONTROL_CV, true);
  measure_crowd("control", CONTROL, false);
}
