// SPDX-License-Identifier: ISC

// Searches modes, scales, times and unfriendly inputs for the slowest block of 256 frames.

#include "dezip.h"
#include "player.h"
#include "random.h"

#include <stdio.h>

enum {
  N_FRAMES = 256,
  N_BLOCKS = 24,
  N_REPEATS = 5,
  N_MODES = DEZIP_TRACE + 1,
};

typedef struct {
  const char* label;
  double size;
  int hold; ///< Frames for which a signal input keeps each value
} Input;

/// Holding a value makes the plugin set up a span, and extreme sizes keep it from using floats.
static const Input inputs[] = {
  {"noise", 1000.0, 1},
  {"noise held for 2 frames", 1000.0, 2},
  {"noise of size 1e-30", 1e-30, 1},
  {"noise of size 1e35", 1e35, 1},
};

static const float times_ms[] = {0.1F, 1.0F, 10.0F, 1000.0F};

/// Each block's best of several identical runs is free of interruptions. Returns the worst of them.
static double
worst_block(Player* player, const Input* input)
{
  static float signal[N_FRAMES];
  double best[N_BLOCKS];
  player_feed(player, signal);

  for (int repeat = 0; repeat < N_REPEATS; ++repeat) {
    Random random = {1};
    lilv_instance_deactivate(&player->lilv);
    lilv_instance_activate(&player->lilv);

    for (int block = 0; block < N_BLOCKS; ++block) {
      for (int i = 0; i < N_FRAMES; ++i) {
        signal[i] = i % input->hold ? signal[i - 1]
                                    : (float)(input->size * random_between(&random, -1.0, 1.0));
      }
      *player->goal = signal[0];

      const double start = now();
      player_run(player, N_FRAMES);
      const double time = now() - start;
      best[block] = repeat ? fmin(best[block], time) : time;
    }
  }

  double worst = 0.0;
  for (int block = 0; block < N_BLOCKS; ++block) {
    worst = fmax(worst, best[block]);
  }
  return worst;
}

static void
search(const char* label, const char* uri)
{
  Player* const player = player_new(uri);
  for (int setting = 0; setting < N_MODES * 3 * (int)COUNT(times_ms); ++setting) {
    const int mode = setting % N_MODES;
    const int scale = setting / N_MODES % 3;
    const float time_ms = times_ms[setting / N_MODES / 3];
    player_set(player, "mode", (float)mode);
    player_set(player, "scale", (float)scale);
    player_set(player, "time", time_ms);

    for (const Input* input = inputs; input < inputs + COUNT(inputs); ++input) {
      printf("worst\t%s\t%d\t%d\t%g\t%s\t%.0f\n", label, mode, scale, (double)time_ms, input->label,
             worst_block(player, input));
    }
  }
  player_free(player);
}

void
measure_worst_blocks(void)
{
  search("control-cv", CONTROL_CV);
  search("cv", CV);
}
