// SPDX-License-Identifier: ISC

// An instance of a twin: the engine as an LV2 plugin.

#ifndef DEZIP_WRAP_TWIN_H
#define DEZIP_WRAP_TWIN_H

#include "common/controls.h"
#include "engine/engine.h"
#include "wrap/governor.h"
#include "wrap/host_features.h"
#include "wrap/original.h"

#include <lv2/core/lv2.h>

#include <stdbool.h>
#include <stdint.h>

/// Where a twin's state holds the goal of a parameter that was gliding: this, and then its URI.
#define GOAL_KEY_PREFIX "urn:dezip:goal:"

/// The ports that say how blocks are cut
enum {
  SLICING_SIZE,
  SLICING_FREEWHEEL,
  SLICING_ORIGINAL_FREEWHEEL,
  N_SLICING_PORTS,
};

/// Hosts split blocks at will, so the last one's length says little of the gaps between goals.
typedef struct {
  uint32_t longest, longest_before; ///< In this second, and in the one before
  uint64_t n_counted;               ///< Frames of this second
} RecentBlocks;

typedef struct {
  const void* self;  ///< This twin, and first, so that a handle can be told from a LilvInstance
  uint32_t n_shared; ///< The original's ports that the twin has too, which come before its own
  uint32_t freewheel_index; ///< Of the original's own such port, which hosts find first
  uint32_t block_length;    ///< What the knobs' time was last made to cover; UINT32_MAX before that
  RecentBlocks blocks;
  Controls controls;
  ControlPort slicing[N_SLICING_PORTS];
  Block block; ///< As those ports have it
  Governor governor;
  Engine engine;
  Original original;
  HostFeatures features;
  LV2_URID* goal_keys; ///< For each parameter, by index
} Twin;

// The functions of an LV2_Descriptor, in instantiate.c, twin.c and extensions.c

LV2_Handle
twin_instantiate(const LV2_Descriptor* descriptor,
                 double rate,
                 const char* bundle_path,
                 const LV2_Feature* const* features);

void
twin_connect_port(LV2_Handle instance, uint32_t port, void* data);

void
twin_activate(LV2_Handle instance);

void
twin_run(LV2_Handle instance, uint32_t n_frames);

void
twin_deactivate(LV2_Handle instance);

void
twin_cleanup(LV2_Handle instance);

const void*
twin_extension_data(const char* uri);

/// Has twin_extension_data() answer for what this original has. Any thread may call it.
void
twin_note_extensions(const LV2_Descriptor* original);

/// The state interface, in state.c
extern const LV2_State_Interface twin_state_interface;

#endif
