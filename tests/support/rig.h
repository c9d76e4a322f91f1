// SPDX-License-Identifier: ISC

// Loads a plugin of the built bundle through lilv. Any failure fails the test.

#ifndef DEZIP_TESTS_RIG_H
#define DEZIP_TESTS_RIG_H

#include <lilv/lilv.h>

#include <stdint.h>

enum {
  RIG_MAX_PORTS = 64,
};

typedef struct {
  LilvWorld* world; ///< Shared by all rigs
  const LilvPlugin* plugin;
  LilvInstance* instance;
  float controls[RIG_MAX_PORTS]; ///< By port index
} Rig;

/// Returns a world that holds the built bundle and nothing else.
LilvWorld*
rig_load_world(void);

const LilvPlugin*
rig_find_plugin(LilvWorld* world, const char* uri);

/// Returns an active instance with its control ports at their defaults and the others unconnected.
Rig*
rig_new(const char* uri, double rate, const LV2_Feature* const* features);

void
rig_free(Rig* rig);

/// Deactivates and activates.
void
rig_restart(Rig* rig);

uint32_t
rig_index(const Rig* rig, const char* symbol);

/// Returns the rig's own value for a control port.
float*
rig_control(Rig* rig, const char* symbol);

void
rig_connect(Rig* rig, const char* symbol, void* data);

void
rig_run(Rig* rig, uint32_t n_frames);

/// Returns a time as a port holds it. One too large for that is passed on as it is.
float
rig_milliseconds(double seconds);

#endif
