// SPDX-License-Identifier: ISC

// One plugin or baseline, ready to run. Anything that goes wrong ends the program.

#ifndef DEZIP_BENCH_PLAYER_H
#define DEZIP_BENCH_PLAYER_H

#include "host/instance.h"

#define RATE 48000.0
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define CONTROL "urn:dezip:control"
#define CONTROL_CV "urn:dezip:control-cv"
#define CV "urn:dezip:cv"
#define GAIN "urn:dezip:gain"
#define EG_AMP "http://lv2plug.in/plugins/eg-amp"
#define BALANCE "http://gareus.org/oss/lv2/balance"
#define LOWPASS "http://gareus.org/oss/lv2/controlfilter#lowpass"

enum {
  MAX_FRAMES = 1024,
};

typedef struct {
  Plugin* plugin;     ///< NULL for a baseline
  Instance* instance; ///< NULL for a baseline
  LilvInstance lilv;
  float* goal;      ///< The control that moves
  const Port* in;   ///< The first audio or CV input, if any
  const float* out; ///< The first output
  bool is_signal;   ///< Whether `out` has every frame
  float own_goal;
} Player;

/// Exits with a message unless `condition` holds.
void
require(bool condition, const char* what);

/// Nanoseconds on a steady clock.
double
now(void);

const LilvPlugin*
find_plugin(const char* uri);

/// `name` is a URI or a baseline. All players write to one buffer, as they would in a host.
Player*
player_new(const char* name);

void
player_free(Player* player);

void
player_set(Player* player, const char* symbol, float value);

/// Points the first audio or CV input, if there is one, at `samples`.
static inline void
player_feed(Player* player, float* samples)
{
  if (player->in) {
    lilv_instance_connect_port(&player->lilv, player->in->index, samples);
  }
}

static inline void
player_run(Player* player, uint32_t n_frames)
{
  if (player->instance && player->instance->has_atoms) {
    instance_run(player->instance, n_frames);
  } else {
    lilv_instance_run(&player->lilv, n_frames);
  }
}

// The parts of the benchmark. Each prints rows of tab-separated values for report.py.

void
measure_speed(const char* only);

void
measure_many_values(const char* only);

void
measure_crowds(void);

void
measure_worst_blocks(void);

void
measure_quality(void);

#endif
