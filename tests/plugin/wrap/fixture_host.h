// SPDX-License-Identifier: ISC

// Hosts the fixture, bare or wrapped. Any failure fails the test.

#ifndef DEZIP_TESTS_FIXTURE_HOST_H
#define DEZIP_TESTS_FIXTURE_HOST_H

#include "fixture/faders/faders.h"
#include "fixture/fixture.h"
#include "host/instance.h"

#include <lv2/atom/atom.h>

#include <stdint.h>

#define TWIN(uri) "urn:dezip:wrap:" uri

#define OF_PROBE "<" PROBE_URI "> "
#define OF_TWIN "<" TWIN(PROBE_URI) "> "

enum {
  RATE = 48000,
  MAX_BLOCK = 4096,
  PORT_MODE = PROBE_N_PORTS,
  PORT_TIME,
  PORT_RANGE,
  PORT_SLICE,
  PORT_ENABLED,
  PORT_FREEWHEEL,
};

/// Returns a world that holds the fixture and its twins.
LilvWorld*
fixture_load_world(void);

/// Returns an instance, in a world of its own, for blocks of up to MAX_BLOCK at RATE.
Instance*
fixture_open(const char* uri);

Instance*
fixture_open_with(const char* uri, RunLimits limits);

/// Returns the probe's twin after one block of MAX_BLOCK, with its level on a smoothstep to 1.
Instance*
fixture_open_moving(void);

/** Returns a plugin's twin before its first run, in a world where its manifest also holds `turtle`.

    That may use the prefixes bufsz:, dezip: and lv2:. */
Instance*
fixture_open_twin(const char* uri, const char* turtle, RunLimits limits);

/// Like fixture_open_twin() for the probe, in smoothstep and after one block.
Instance*
fixture_open_amended(const char* turtle, RunLimits limits);

void
fixture_close(Instance* instance);

float*
fixture_signal(const Instance* instance, ProbePort port);

/// Appends an event to a sequence that has room for it.
void
fixture_append(void* sequence, int64_t frame, LV2_Atom atom, const void* body);

#endif
