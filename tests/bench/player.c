// SPDX-License-Identifier: ISC

#include "player.h"

#include "baselines.h"
#include "host/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static _Alignas(64) float output[MAX_FRAMES];

void
require(bool condition, const char* what)
{
  if (!condition) {
    fprintf(stderr, "bench: cannot get %s\n", what);
    exit(EXIT_FAILURE);
  }
}

double
now(void)
{
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static LilvWorld*
world_of(const char* uri)
{
  static LilvWorld* own = NULL;
  static LilvWorld* installed = NULL;
  if (!own) {
    own = host_load_bundle(BUILD_DIR "/lv2/dezip.lv2");
    installed = host_load_installed();
  }
  return strncmp(uri, "urn:dezip:", strlen("urn:dezip:")) ? installed : own;
}

const LilvPlugin*
find_plugin(const char* uri)
{
  const LilvPlugin* const plugin = host_lookup(world_of(uri), uri);
  require(plugin, uri);
  return plugin;
}

static void
open_plugin(Player* player, const char* uri)
{
  player->plugin = plugin_new(world_of(uri), find_plugin(uri));
  player->instance = instance_new(player->plugin, (RunLimits){RATE, MAX_FRAMES, false});
  require(player->instance, uri);
  player->lilv = *player->instance->lilv;

  const char* const goals[] = {"gain", "trim", "in"};
  player->goal = &player->own_goal;
  for (size_t i = 0; i < COUNT(goals); ++i) {
    float* const control = instance_control(player->instance, goals[i]);
    player->goal = control ? control : player->goal;
  }

  player->out = instance_control(player->instance, "out");
  for (uint32_t i = 0; i < player->plugin->n_ports; ++i) {
    const Port* const port = &player->plugin->ports[i];
    const bool is_signal = port->type == PORT_AUDIO || port->type == PORT_CV;
    if (is_signal && port->is_input && !player->in) {
      player->in = port;
    } else if (is_signal && !port->is_input && !player->out) {
      lilv_instance_connect_port(&player->lilv, i, output);
      player->out = output;
    }
  }

  lilv_instance_activate(&player->lilv);
  player->instance->is_active = true;
}

Player*
player_new(const char* name)
{
  Player* const player = calloc(1, sizeof(Player));
  require(player, "memory");

  const LV2_Descriptor* const baseline = baseline_find(name);
  if (baseline) {
    player->lilv = (LilvInstance){baseline, baseline->instantiate(baseline, RATE, "", NULL), NULL};
    require(player->lilv.lv2_handle, name);
    player->goal = &player->own_goal;
    player->out = output;
    lilv_instance_connect_port(&player->lilv, 0, player->goal);
    lilv_instance_connect_port(&player->lilv, 1, output);
  } else {
    open_plugin(player, name);
  }

  player->is_signal = player->out == output;
  return player;
}

void
player_free(Player* player)
{
  if (!player->instance) {
    player->lilv.lv2_descriptor->cleanup(player->lilv.lv2_handle);
  }
  instance_free(player->instance);
  plugin_free(player->plugin);
  free(player);
}

void
player_set(Player* player, const char* symbol, float value)
{
  float* const control = instance_control(player->instance, symbol);
  require(control, symbol);
  *control = value;
}
