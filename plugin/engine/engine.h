// SPDX-License-Identifier: ISC

/* Plays any plugin while its controls glide, by a plan. Twins and the command both play through it.

   It stands between a host and an instance: connect, activate and run go through it. At rest the
   plugin gets one run for each block. While a control moves, the block is cut into slices.

   It knows no files and no clock. All but engine_init() and engine_clear() is real-time safe. */

#ifndef DEZIP_ENGINE_ENGINE_H
#define DEZIP_ENGINE_ENGINE_H

#include "engine/atoms.h"
#include "engine/block.h"
#include "engine/knobs.h"
#include "engine/parameters/properties.h"
#include "engine/plan.h"
#include "engine/routes.h"
#include "engine/switches.h"

#include <lv2/core/lv2.h>
#include <lv2/urid/urid.h>
#include <lv2/worker/worker.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ENGINE_DEFAULT_TIME 0.05 ///< Seconds; the default of a twin's port

/// Nothing here is needed after engine_init().
typedef struct {
  const LV2_Descriptor* descriptor;
  LV2_Handle handle;
  const Port* ports; ///< As many as the plan has controls
  uint32_t n_ports;  ///< The real ones
  const Plan* plan;
  double rate;
  const LV2_URID_Map* map; ///< Without it, events are split but not read
  const char* alias;       ///< The URI by which the host knows the plugin, or NULL
  uint32_t sequence_size;  ///< Bytes in the host's atom buffers, or 0 if it does not say
} EngineSetup;

/// Starts as all zeros, and must not move.
typedef struct Engine {
  SliceGrid grid;
  uint32_t slice_start; ///< The low bits of the last slice's first frame
  bool has_run;         ///< Since it was activated or released
  bool is_first_block;  ///< It had not, before the block that is running
  bool was_routed;      ///< The last block is over, and its atom outputs were joined
  bool has_fired;       ///< A cue has switched a trigger on
  bool has_worker;
  Knobs knobs;
  Routes routes;
  Switches switches;
  Properties properties;
  Urids urids;
  Route* messages; ///< The input for the parameters, or NULL if there are none
  Route* notes;    ///< The input for MIDI, or NULL
  Route** outputs; ///< Of audio
  LV2_Worker_Status (*end_run)(LV2_Handle);
} Engine;

/// Fails only if memory runs out. Clear it in either case.
bool
engine_init(Engine* engine, const EngineSetup* setup);

void
engine_clear(Engine* engine);

/// Returns a control's knob, or NULL if it has none.
Knob*
engine_knob(const Engine* engine, uint32_t control);

/** Gives every knob this mode and time, on its own scale.

    `range` is a share of each knob's span, and 0 counts as 1. */
void
engine_configure(Engine* engine, DezipSettings settings);

/// Returns a trace's `time` in a host's blocks, between which the goals come.
double
engine_trace_time(double time, uint32_t block_length, double rate);

/// Switched off, controls and switches reach the plugin as they are.
void
engine_enable(Engine* engine, bool is_enabled);

void
engine_connect(Engine* engine, uint32_t port, void* data);

/** Ends all glides, and connects the plugin to the host's own floats until the next block.

    That block starts at whatever they hold then. */
void
engine_release(Engine* engine);

void
engine_activate(Engine* engine);

/// Part of engine_poll(): puts all controls at rest where their ports are, for a first block.
void
engine_start(Engine* engine);

/// Takes new goals from the ports. Returns whether the block may be cut, were it to have no cues.
static inline bool
engine_poll(Engine* engine)
{
  engine->is_first_block = !engine->has_run;
  if (!engine->has_run) {
    engine_start(engine);
  }
  if (control_ports_differ(engine->knobs.goals, engine->knobs.n_knobs)) {
    knobs_read_ports(&engine->knobs);
  }
  return engine->knobs.n_moving || engine->messages;
}

/// Follows engine_poll(), and returns the plugin's runs. The last one's end_run is the host's job.
uint32_t
engine_run(Engine* engine, const Block* block);

/// Lets the plugin add to its atom outputs after a block, as it may in a worker's response.
void
engine_resume(Engine* engine);

/// Follows engine_resume().
void
engine_suspend(Engine* engine);

#endif
