// SPDX-License-Identifier: ISC

// Prints two tables: the declicker's cost in processor time, and what it gains on steady sounds.

#define _POSIX_C_SOURCE 200809L

#include "engine/declick/declick.h"
#include "sounds.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
  BLOCK = 64,
  N_ROUNDS = 101,
  N_TAKES = 3 * N_SWITCHES + 1,
  MAX_FRAMES = 32768
};

static const double rates[] = {8000.0, 48000.0, 96000.0, 192000.0};

static Declicker pair[2];
static float samples[MAX_FRAMES];

static double
now_us(void)
{
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static int
compare(const void* a, const void* b)
{
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static double
median(double* values, size_t count)
{
  qsort(values, count, sizeof(double), compare);
  return values[count / 2];
}

static void
play_blocks(uint32_t from, uint32_t to)
{
  for (uint32_t frame = from; frame < to; frame += BLOCK) {
    declicker_process(&pair[0], samples + frame, BLOCK);
    declicker_process(&pair[1], samples + frame, BLOCK);
  }
}

static void
print_cost(double rate)
{
  enum {
    SWITCH = MAX_FRAMES - 8192
  };
  double history[N_ROUNDS];
  double first[N_ROUNDS];
  double whole[N_ROUNDS];
  Random random = {1};
  for (int round = 0; round < N_ROUNDS; ++round) {
    play_chord(&chords[N_TONES], rate, &random, samples, MAX_FRAMES);
    declicker_init(&pair[0], rate);
    declicker_init(&pair[1], rate);

    const double start = now_us();
    play_blocks(0, SWITCH);
    const double switched = now_us();
    declicker_start(&pair[0], 0);
    declicker_start(&pair[1], 0);
    play_blocks(SWITCH, SWITCH + BLOCK);
    first[round] = now_us() - switched;
    play_blocks(SWITCH + BLOCK, SWITCH + declicker_max_frames(rate));
    whole[round] = now_us() - switched;
    history[round] = 100.0 * (switched - start) / (1e6 * SWITCH / rate);
  }
  printf("| %g kHz | %.4f%% | %.0f µs | %.0f µs |\n", rate / 1000.0, median(history, N_ROUNDS),
         median(first, N_ROUNDS), median(whole, N_ROUNDS));
}

static void
print_gain(const Chord* chord, double rate)
{
  const uint32_t n_frames = 1U << (uint32_t)ceil(log2(rate / 6.0));
  double gains[N_TAKES];
  Random random = {1};
  for (int take = 0; take < N_TAKES; ++take) {
    play_chord(chord, rate, &random, samples, n_frames);
    throw_switch((Switch)(take % N_SWITCHES), rate, n_frames / 2, samples, n_frames);
    gains[take] = click_db(chord, rate, samples, n_frames);

    declicker_init(pair, rate);
    declicker_process(pair, samples, n_frames / 2);
    declicker_start(pair, 0);
    declicker_process(pair, samples + n_frames / 2, n_frames / 2);
    gains[take] -= click_db(chord, rate, samples, n_frames);
  }
  const double middle = median(gains, N_TAKES);
  printf(" %.0f (%.0f) |", middle, gains[0]);
}

int
main(void)
{
  enum {
    N_RATES = sizeof(rates) / sizeof(rates[0])
  };

  puts("| Declicking two channels | History, of a core | A switch's first 64 frames | All of it |\n"
       "|---|---|---|---|");
  for (int r = 0; r < N_RATES; ++r) {
    print_cost(rates[r]);
  }

  puts("\n| dB quieter: median (least) | 8 kHz | 48 kHz | 96 kHz | 192 kHz |\n"
       "|---|---|---|---|---|");
  for (int c = 0; c < N_CHORDS; ++c) {
    printf("| %s |", chords[c].name);
    for (int r = 0; r < N_RATES; ++r) {
      print_gain(&chords[c], rates[r]);
    }
    puts("");
  }
  return 0;
}
