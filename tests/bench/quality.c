// SPDX-License-Identifier: ISC

// How well each smoother keeps to its own ideal curve, where it stops, and its zipper figure.

#include "closed_form.h"
#include "measure/zipper.h"
#include "player.h"

#include <stdio.h>
#include <string.h>

enum {
  STEP_BLOCK = 64,
  STEP_FRAMES = 10 * 48000,
};

/// The ideals give the share of a step that is covered at the end of frame `n`, counted from 1.

static double
smoothstep_50_ms(double n)
{
  return closed_form(DEZIP_SMOOTHSTEP, n / 2400.0);
}

static double
exponential_50_ms(double n)
{
  return closed_form(DEZIP_EXPONENTIAL, n / 2400.0);
}

static double
trace_12_ms(double n)
{
  return closed_form(DEZIP_TRACE, n / 576.0);
}

static double
smoo_pole(double n)
{
  return 1.0 - pow(1.0 - 44.1 / RATE, n);
}

static double
fade_64_frames(double n)
{
  return closed_form(DEZIP_LINEAR, (n - 1.0) / 64.0);
}

static double
at_once(double n)
{
  return n > 0.0;
}

typedef struct {
  const char* label;
  const char* name;
  double (*ideal)(double n);
} Peer;

static const Peer peers[] = {
  {"control-cv, smoothstep", CONTROL_CV, smoothstep_50_ms},
  {"control-cv, exponential", CONTROL_CV, exponential_50_ms},
  {"control-cv, trace", CONTROL_CV, trace_12_ms},
  {"one-pole", "one-pole", exponential_50_ms},
  {"si.smoo", "si.smoo", smoo_pole},
  {"x42 lowpass", LOWPASS, exponential_50_ms},
  {"gain", GAIN, trace_12_ms},
  {"eg-amp", EG_AMP, at_once},
  {"x42 balance", BALANCE, fade_64_frames},
};

static Player*
open_peer(const Peer* peer)
{
  Player* const player = player_new(peer->name);
  if (!strcmp(peer->name, CONTROL_CV)) {
    const DezipMode glide = peer->ideal == exponential_50_ms ? DEZIP_EXPONENTIAL : DEZIP_SMOOTHSTEP;
    player_set(player, "mode", (float)(peer->ideal == trace_12_ms ? DEZIP_TRACE : glide));
  } else if (!strcmp(peer->name, LOWPASS)) {
    const float cutoff = (float)(log(100.0) / (2.0 * M_PI * 0.05));
    player_set(player, "attack", cutoff);
    player_set(player, "release", cutoff);
  }
  return player;
}

/// Runs a block at an amplitude, which a fader takes in decibels.
static void
run_at(Player* player, double amplitude, float* in, uint32_t n_frames)
{
  *player->goal = (float)(player->in ? 20.0 * log10(amplitude) : amplitude);
  player_feed(player, in);
  player_run(player, n_frames);
}

/// Steps from 0.1 to 1, and returns the largest error as a share of the step.
static double
step_error(const Peer* peer, float* end)
{
  Player* const player = open_peer(peer);
  float ones[STEP_BLOCK];
  for (int i = 0; i < STEP_BLOCK; ++i) {
    ones[i] = 1.0F;
  }
  for (int done = 0; done < STEP_FRAMES; done += STEP_BLOCK) {
    run_at(player, 0.1, ones, STEP_BLOCK);
  }

  const double start = (double)player->out[0];
  double error = 0.0;
  for (int done = 0; done < STEP_FRAMES; done += STEP_BLOCK) {
    run_at(player, 1.0, ones, STEP_BLOCK);
    for (int i = player->is_signal ? 0 : STEP_BLOCK - 1; i < STEP_BLOCK; ++i) {
      *end = player->out[player->is_signal ? i : 0];
      error = fmax(error, fabs(((double)*end - start) / (1.0 - start) - peer->ideal(done + i + 1)));
    }
  }
  player_free(player);
  return error;
}

/// A smoother that is no fader has its output multiplied with the tone.
static double
zipper_of(const Peer* peer)
{
  static float sound[ZIPPER_N_FRAMES];
  Player* const player = open_peer(peer);
  zipper_tone(sound, ZIPPER_N_FRAMES);

  for (uint32_t done = 0; done < ZIPPER_N_FRAMES; done += ZIPPER_BLOCK) {
    const uint32_t n =
      ZIPPER_N_FRAMES - done < ZIPPER_BLOCK ? ZIPPER_N_FRAMES - done : ZIPPER_BLOCK;
    run_at(player, pow(10.0, zipper_sweep(done, -24.0, 0.0) / 20.0), sound + done, n);
    for (uint32_t i = 0; i < n; ++i) {
      const float out = player->out[player->is_signal ? i : 0];
      sound[done + i] = player->in ? out : sound[done + i] * out;
    }
  }
  player_free(player);
  return zipper_measure(sound, ZIPPER_N_FRAMES);
}

typedef enum {
  SINE,
  RAMPS,
  SINE_IN_7_BITS,
} Lane;

static double
lane_db(Lane lane, uint32_t frame)
{
  const double share =
    lane == RAMPS ? fabs(frame % 24000 / 12000.0 - 1.0) : zipper_sweep(frame, 0.0, 1.0);
  return 24.0 * (lane == SINE_IN_7_BITS ? round(share * 127.0) / 127.0 : share) - 24.0;
}

/// Traces a lane that a host sends once in each block. Returns the zipper figure.
static double
trace_lane(Lane lane, uint32_t block, float* gains_db)
{
  static float sound[ZIPPER_N_FRAMES];
  DezipSmoother smoother;
  dezip_init(&smoother, (DezipSettings){.mode = DEZIP_TRACE, .time = fmax(0.05, block / RATE)});
  zipper_tone(sound, ZIPPER_N_FRAMES);
  for (uint32_t i = 0; i < ZIPPER_N_FRAMES; ++i) {
    dezip_set_goal(&smoother, lane_db(lane, i - i % block));
    dezip_render(&smoother, RATE, &gains_db[i], 1);
    sound[i] *= powf(10.0F, gains_db[i] / 20.0F);
  }
  return zipper_measure(sound, ZIPPER_N_FRAMES);
}

static void
measure_trace(uint32_t block)
{
  static float gains_db[ZIPPER_N_FRAMES];
  const double ramps = trace_lane(RAMPS, block, gains_db);
  const double coarse = trace_lane(SINE_IN_7_BITS, block, gains_db);
  const double sine = trace_lane(SINE, block, gains_db);

  // Over whole periods, the phase at 2 Hz is the shift that fits best.
  double in_phase = 0.0;
  double behind = 0.0;
  for (uint32_t i = ZIPPER_N_DROPPED; i < ZIPPER_N_FRAMES; ++i) {
    in_phase += (double)gains_db[i] * sin(4.0 * M_PI * i / RATE);
    behind -= (double)gains_db[i] * cos(4.0 * M_PI * i / RATE);
  }
  const double late = atan2(behind, in_phase) / (4.0 * M_PI) - (block - 1) / 2.0 / RATE;
  printf("trace\t%u\t%.1f\t%.1f\t%.1f\t%.1f\n", block, sine, ramps, coarse, 1000.0 * late);
}

void
measure_quality(void)
{
  for (uint32_t block = 64; block <= 4096; block *= 4) {
    measure_trace(block);
  }
  for (const Peer* peer = peers; peer < peers + COUNT(peers); ++peer) {
    float end = 0.0F;
    const double error = step_error(peer, &end);
    printf("quality\t%s\t%.1e\t%.8g\t%.1f\n", peer->label, error, (double)end, zipper_of(peer));
  }
}
