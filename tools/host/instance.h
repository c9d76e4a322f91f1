// SPDX-License-Identifier: ISC

// A plugin instance with its features, and a buffer on every port.

#ifndef DEZIP_HOST_INSTANCE_H
#define DEZIP_HOST_INSTANCE_H

#include "engine/block.h"
#include "engine/plan.h"
#include "host/feature_set.h"
#include "model/plugin.h"

#include <lilv/lilv.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const Plugin* plugin;
  LilvInstance* lilv;
  FeatureSet features;
  float* controls; ///< By port index; inputs start at their defaults
  void** buffers;  ///< By port index: `max_frames` floats, an atom sequence, or NULL
  LV2_URID chunk_type;
  LV2_URID sequence_type;
  struct Engine* engine; ///< What plays it, or NULL if it has no plan
  bool has_atoms;
  bool is_active;
} Instance;

/** Returns an instance in its default state, or NULL after reporting what stands in the way.

    `plugin` must outlive it. It is activated by its first run. */
Instance*
instance_new(const Plugin* plugin, RunLimits limits);

/// Accepts NULL.
void
instance_free(Instance* instance);

/// Has the engine play it from its first run on. Its knobs trace, until they are configured.
void
instance_use_plan(Instance* instance, const Plan* plan);

void
instance_connect(Instance* instance, uint32_t port, void* data);

/// Returns the value of the control port with this symbol, or NULL.
float*
instance_control(Instance* instance, const char* symbol);

/// Returns the size in bytes of an atom port's buffer, with its header.
uint32_t
instance_atom_size(const Port* port);

/// Makes an atom input an empty sequence, or an atom output free space.
void
instance_reset_atom(const Instance* instance, const Port* port);

/// Restores a state or preset, with its port values, and warns of any file of it that is gone.
void
instance_restore(Instance* instance, const LilvState* state);

/** Runs the plugin, and then its worker.

    Atom outputs are made empty before the run, and atom inputs after it. */
void
instance_run(Instance* instance, uint32_t n_frames);

/// Like instance_run(). Without a plan, only the block's length counts.
void
instance_play(Instance* instance, const Block* block);

#endif
