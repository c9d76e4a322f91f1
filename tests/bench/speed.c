// SPDX-License-Identifier: ISC

// The time of one `run`, for each case at each block size.

#include "player.h"
#include "random.h"

#include <stdio.h>
#include <string.h>

enum {
  N_ROUNDS = 150,
  ROUND_FRAMES = 32768,
  N_GOALS = 4096, ///< A power of two
};

typedef enum {
  REST,
  STEPS,       ///< A step every 2048 frames, so that a move of 50 ms never ends
  LONG_STEPS,  ///< A step every round, so that a move of 1 s never ends
  EVERY_BLOCK, ///< A random goal
  FAR_APART,   ///< A step every block, from one end to the other
  SINE,        ///< At 100 Hz, on a signal input
  NOISE,       ///< White, on a signal input
} Input;

typedef struct {
  const char* label;
  const char* name;
  Input input;
  int first_mode; ///< A case for each mode up to the last; −1 for a peer
  int last_mode;
  int scale;
  float ends[2]; ///< Of a step
} Family;

static const Family families[] = {
  {"fill", "fill", STEPS, -1, -1, 0, {1.0F, 0.05F}},
  {"one-pole", "one-pole", STEPS, -1, -1, 0, {1.0F, 0.05F}},
  {"si.smoo", "si.smoo", STEPS, -1, -1, 0, {1.0F, 0.05F}},
  {"x42 lowpass", LOWPASS, STEPS, -1, -1, 0, {1.0F, 0.05F}},
  {"eg-amp", EG_AMP, STEPS, -1, -1, 0, {1.0F, 0.05F}},
  {"x42 balance", BALANCE, STEPS, -1, -1, 0, {1.0F, 0.05F}},
  {"control-cv at rest", CONTROL_CV, REST, 0, 0, 0, {1.0F, 0.05F}},
  {"control-cv at rest", CONTROL_CV, REST, 10, 10, 0, {1.0F, 0.05F}},
  {"control-cv moving", CONTROL_CV, LONG_STEPS, 0, 3, 0, {1.0F, 0.05F}},
  {"control-cv in 50 ms steps", CONTROL_CV, STEPS, 0, 10, 0, {1.0F, 0.05F}},
  {"control-cv logarithmic", CONTROL_CV, STEPS, 0, 10, 1, {1.0F, 0.05F}},
  {"control-cv logarithmic, 10 octaves", CONTROL_CV, STEPS, 4, 9, 1, {20.0F, 20000.0F}},
  {"control-cv circular", CONTROL_CV, STEPS, 0, 10, 2, {170.0F, -150.0F}},
  {"control-cv far goal every block", CONTROL_CV, FAR_APART, 0, 3, 0, {1.0F, 0.05F}},
  {"control-cv new goal every block", CONTROL_CV, EVERY_BLOCK, 0, 10, 0, {1.0F, 0.05F}},
  {"control-cv logarithmic, new goal every block", CONTROL_CV, EVERY_BLOCK, 10, 10, 1, {0}},
  {"cv at rest", CV, REST, 0, 0, 0, {1.0F, 0.05F}},
  {"cv sine", CV, SINE, 0, 4, 0, {1.0F, 0.05F}},
  {"cv noise", CV, NOISE, 0, 4, 0, {1.0F, 0.05F}},
  {"cv noise", CV, NOISE, 10, 10, 0, {1.0F, 0.05F}},
  {"gain moving", GAIN, STEPS, 0, 0, 0, {1.0F, 0.05F}},
  {"gain new goal every block", GAIN, EVERY_BLOCK, 10, 10, 0, {0}},
  {"control moving", CONTROL, LONG_STEPS, 0, 1, 0, {1.0F, 0.05F}},
};

static const uint32_t block_sizes[] = {1, 16, 64, 256, 1024};

typedef struct {
  const Family* family;
  int mode;
  uint32_t n_frames;
  Player* player;
  uint32_t n_goals_used;
  double best;
} Case;

static float random_goals[N_GOALS];
static _Alignas(64) float silence[ROUND_FRAMES];
static _Alignas(64) float sine[ROUND_FRAMES];
static _Alignas(64) float noise[ROUND_FRAMES];

static void
make_inputs(void)
{
  Random random = {1};
  for (int i = 0; i < N_GOALS; ++i) {
    random_goals[i] = (float)random_between(&random, 0.05, 1.0);
  }
  for (int i = 0; i < ROUND_FRAMES; ++i) {
    sine[i] = (float)sin(2.0 * M_PI * 100.0 * i / RATE);
    noise[i] = (float)random_between(&random, -1.0, 1.0);
  }
}

static Case
open_case(const Family* family, int mode, uint32_t n_frames)
{
  Player* const player = player_new(family->name);
  player_feed(player, family->input == REST ? silence : sine);
  if (mode >= 0) {
    player_set(player, "mode", (float)mode);
    player_set(player, "time", family->input == LONG_STEPS ? 1000.0F : 50.0F);
  }
  if (family->scale) {
    player_set(player, "scale", (float)family->scale);
  }

  // Slew's one unit would be there too soon.
  if (mode == 3 && !family->scale) {
    player_set(player, "range", 0.5F);
  }
  return (Case){family, mode, n_frames, player, 0, (double)INFINITY};
}

/// Returns the mean time of a block in one round.
static double
run_round(Case* self)
{
  Player* const player = self->player;
  const Input input = self->family->input;
  const uint32_t n_frames = self->n_frames;
  const bool is_restless = input == EVERY_BLOCK || input == FAR_APART;
  const uint32_t hold = is_restless ? n_frames : input == STEPS ? 2048 : ROUND_FRAMES;
  const float* const goals = input == EVERY_BLOCK ? random_goals : self->family->ends;
  const uint32_t last_goal = input == EVERY_BLOCK ? N_GOALS - 1 : 1;

  const double start = now();
  if (input == SINE || input == NOISE) {
    for (uint32_t done = 0; done < ROUND_FRAMES; done += n_frames) {
      player_feed(player, (input == SINE ? sine : noise) + done);
      player_run(player, n_frames);
    }
  } else {
    for (uint32_t done = 0; done < ROUND_FRAMES; done += hold) {
      *player->goal = input == REST ? 1.0F : goals[self->n_goals_used++ & last_goal];
      for (uint32_t held = 0; held < hold; held += n_frames) {
        player_run(player, n_frames);
      }
    }
  }
  return (now() - start) * n_frames / ROUND_FRAMES;
}

void
measure_speed(const char* only)
{
  static Case cases[COUNT(families) * 11 * COUNT(block_sizes)];
  size_t n_cases = 0;
  make_inputs();

  for (const Family* family = families; family < families + COUNT(families); ++family) {
    for (int mode = family->first_mode; strstr(family->label, only) && mode <= family->last_mode;
         ++mode) {
      for (size_t size = 0; size < COUNT(block_sizes); ++size) {
        cases[n_cases++] = open_case(family, mode, block_sizes[size]);
      }
    }
  }

  // Cases take turns, so all see the same machine. The first round only gets them moving.
  for (int round = 0; round < N_ROUNDS; ++round) {
    for (Case* c = cases; c < cases + n_cases; ++c) {
      // Long blocks get several rounds in a row: one is too few calls to warm the caches.
      const uint32_t n_rounds = c->n_frames > 1 ? 1 + c->n_frames / 512 : round % 8 == 0;
      for (uint32_t i = 0; i < n_rounds; ++i) {
        const double time = run_round(c);
        c->best = round ? fmin(c->best, time) : c->best;
      }
    }
  }

  for (Case* c = cases; c < cases + n_cases; ++c) {
    printf("speed\t%s\t%d\t%u\t%.2f\n", c->family->label, c->mode, c->n_frames, c->best);
    player_free(c->player);
  }
}
