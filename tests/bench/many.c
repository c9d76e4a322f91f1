// SPDX-License-Identifier: ISC

// The cost of one value among many, each with a new goal on every frame of a game.

#include "dezip.h"
#include "player.h"
#include "random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TIME 0.25
#define FRAME (1.0 / 60.0)

enum {
  MAX_VALUES = 100000,
  N_WARMING = 20,   ///< Steps that only get the values moving
  N_TIMED = 400000, ///< Values times steps, in one visit to a case
  N_VISITS = 3,
};

typedef float Floats __attribute__((vector_size(32), aligned(4)));

typedef struct {
  const char* label;
  void (*step)(void* state, const float* goals, float* values, size_t n);
  int mode;       ///< −1 if it has none
  unsigned bytes; ///< Of state for each value, unless it is a bank
  DezipScale scale;
} Method;

static void
step_bank(void* state, const float* goals, float* values, size_t n)
{
  dezip_bank_set_goals(state, 0, n, goals);
  dezip_bank_advance(state, 0, n, FRAME, values);
}

static void
step_smoothers(void* state, const float* goals, float* values, size_t n)
{
  DezipSmoother* const smoothers = state;
  for (size_t i = 0; i < n; ++i) {
    dezip_set_goal(&smoothers[i], (double)goals[i]);
    values[i] = (float)dezip_advance(&smoothers[i], FRAME);
  }
}

static void
step_approach(void* state, const float* goals, float* values, size_t n)
{
  (void)state;
  dezip_approach(values, goals, n, dezip_decay(TIME, FRAME));
}

/* A critically damped spring, solved exactly over a frame: at a distance x and a velocity v,
   x(t) = (x + (v + ωx) t) exp(−ωt). This ω gives it the lag of smoothstep, 2/3 of the time. */
#define OMEGA ((float)(3.0 / TIME))

static void
step_springs(void* state, const float* goals, float* values, size_t n)
{
  float* const velocities = state;
  const float decay = expf(-OMEGA * (float)FRAME);
  for (size_t i = 0; i < n; ++i) {
    const float distance = values[i] - goals[i];
    const float push = (velocities[i] + OMEGA * distance) * (float)FRAME;
    velocities[i] = (velocities[i] - OMEGA * push) * decay;
    values[i] = goals[i] + (distance + push) * decay;
  }
}

#ifdef __x86_64__
__attribute__((target("avx2")))
#endif
static void
step_eight_springs(void* state, const float* goals, float* values, size_t n)
{
  Floats* const velocities = state;
  const float decay = expf(-OMEGA * (float)FRAME);
  for (size_t i = 0; i < n / 8; ++i) {
    const Floats goal = ((const Floats*)goals)[i];
    const Floats distance = ((Floats*)values)[i] - goal;
    const Floats push = (velocities[i] + OMEGA * distance) * (float)FRAME;
    velocities[i] = (velocities[i] - OMEGA * push) * decay;
    ((Floats*)values)[i] = goal + (distance + push) * decay;
  }
}

static const Method methods[] = {
  {"damped spring", step_springs, -1, sizeof(float), 0},
  {"damped spring, vectorised", step_eight_springs, -1, sizeof(float), 0},
  {"dezip_approach", step_approach, -1, 0, 0},
  {"bank", step_bank, DEZIP_SMOOTHSTEP, 0, 0},
  {"bank", step_bank, DEZIP_EXPONENTIAL, 0, 0},
  {"bank", step_bank, DEZIP_LINEAR, 0, 0},
  {"bank", step_bank, DEZIP_SLEW, 0, 0},
  {"bank, logarithmic", step_bank, DEZIP_SMOOTHSTEP, 0, DEZIP_SCALE_LOGARITHMIC},
  {"bank, circular", step_bank, DEZIP_SMOOTHSTEP, 0, DEZIP_SCALE_CIRCULAR},
  {"bank", step_bank, DEZIP_ELASTIC, 0, 0},
  {"bank", step_bank, DEZIP_TRACE, 0, 0},
  {"DezipSmoother", step_smoothers, DEZIP_SMOOTHSTEP, sizeof(DezipSmoother), 0},
  {"DezipSmoother", step_smoothers, DEZIP_ELASTIC, sizeof(DezipSmoother), 0},
};

static size_t
size_of_state(const Method* method, size_t n)
{
  return method->step == step_bank ? dezip_bank_size(n, (DezipMode)method->mode)
                                   : n * method->bytes;
}

static void*
new_state(const Method* method, size_t n)
{
  const DezipSettings settings = {.mode = method->mode, .scale = method->scale, .time = TIME};
  void* const state = calloc(1, size_of_state(method, n) + 1);
  require(state, "memory");

  if (method->step == step_bank) {
    dezip_bank_init(state, size_of_state(method, n), n, settings);
  }
  for (size_t i = 0; i < n && method->step == step_smoothers; ++i) {
    dezip_init((DezipSmoother*)state + i, settings);
  }
  return state;
}

/// Returns the time of the best step, for each value.
static double
visit(const Method* method, bool is_gliding, size_t n)
{
  static float goals[MAX_VALUES];
  static float speeds[MAX_VALUES];
  static float values[MAX_VALUES];
  Random random = {1};
  for (size_t i = 0; i < n; ++i) {
    goals[i] = values[i] = (float)random_between(&random, 1.0, 2.0);
    speeds[i] = 0.0F;
  }

  void* const state = new_state(method, n);
  double best = (double)INFINITY;
  for (size_t step = 0; step < N_WARMING + N_TIMED / n; ++step) {
    // A gliding goal is pushed about at random, and drawn back to the middle.
    for (size_t i = 0; i < n; ++i) {
      const float drawn = (float)random_between(&random, 1.0, 2.0);
      speeds[i] = 0.95F * speeds[i] + 0.01F * (drawn - goals[i]);
      goals[i] = is_gliding ? goals[i] + speeds[i] : drawn;
    }

    const double start = now();
    method->step(state, goals, values, n);
    best = step < N_WARMING ? best : fmin(best, (now() - start) / (double)n);
  }
  free(state);
  return best;
}

void
measure_many_values(const char* only)
{
  double best[COUNT(methods)][4];
  for (int round = 0; round < N_VISITS; ++round) {
    for (size_t m = 0; m < COUNT(methods); ++m) {
      for (int k = 0; k < 4 && strstr(methods[m].label, only); ++k) {
        const double time = visit(&methods[m], k % 2 == 0, k < 2 ? 1000 : MAX_VALUES);
        best[m][k] = round ? fmin(best[m][k], time) : time;
      }
    }
  }

  for (size_t m = 0; m < COUNT(methods); ++m) {
    if (strstr(methods[m].label, only)) {
      printf("many\t%s\t%d\t%zu\t%.2f\t%.2f\t%.2f\t%.2f\n", methods[m].label, methods[m].mode,
             size_of_state(&methods[m], MAX_VALUES) / MAX_VALUES, best[m][0], best[m][1],
             best[m][2], best[m][3]);
    }
  }
}
