// SPDX-License-Identifier: ISC

/* The descriptions of a twin and its original, read through lilv.

   A host may use lilv too, at the same moment and in another version. That is safe because lilv
   keeps no state outside a world: these are private, share no object with the host, run no
   plugin's code, and are gone before instantiation returns. Nothing here is real-time safe. */

#ifndef DEZIP_MODEL_PAIR_H
#define DEZIP_MODEL_PAIR_H

#include "model/plugin.h"

#include <lilv/lilv.h>

#include <stdbool.h>

typedef struct {
  LilvWorld* world; ///< Holds the twin
  const LilvPlugin* twin;
  const LilvPlugin* original; ///< NULL until it is found
  LilvWorld* original_world;  ///< Apart, since another copy of the twin would mix its record in
  uint32_t n_shared;          ///< How many ports the two start with in common, once it is found
} TwinPair;

/// The property of a twin's record that holds the Fit of its original, as that was when wrapped.
#define RECORD_FIT "urn:dezip:record#fit"

/// A hash, in hexadecimal, of all that pair_check() compares.
typedef struct {
  char text[17];
} Fit;

Fit
pair_fit_of(const Plugin* original);

/// Reads the twin's manifest. Call pair_close() whether or not this succeeds.
bool
pair_open(TwinPair* pair, const char* bundle_path);

void
pair_close(TwinPair* pair);

/** Looks up the original in its world. Returns NULL if it fits, or else what is wrong, in words.

    Either may have ports that the other does not know: the twin extra ones, and the original
    optional ones at its end. */
const char*
pair_check(TwinPair* pair);

/// Like pair_check(), after loading the original from where it was when it was wrapped.
const char*
pair_find_recorded(TwinPair* pair);

/// Like pair_check(), for the original that hosts pick. It reads every installed manifest.
const char*
pair_find_installed(TwinPair* pair);

/** Like pair_check(), for the first original that fits.

    It tries the newest among the bundles of the recorded name, which is what hosts pick unless an
    upgrade has renamed its bundle; then the recorded one; and only then all that is installed. */
const char*
pair_find_original(TwinPair* pair);

#endif
