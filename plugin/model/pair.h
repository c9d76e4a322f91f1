// SPDX-License-Identifier: ISC

/* The descriptions of a twin and its original, read through lilv.

   A host may use lilv too, at the same moment and in another version. That is safe because lilv
   keeps no state outside a world: this one is private, shares no object with the host, runs no
   plugin's code, and is gone before instantiation returns. Nothing here is real-time safe. */

#ifndef DEZIP_MODEL_PAIR_H
#define DEZIP_MODEL_PAIR_H

#include <lilv/lilv.h>

#include <stdbool.h>

typedef struct {
  LilvWorld* world;
  const LilvPlugin* twin;
  const LilvPlugin* original; ///< NULL until it is found
} TwinPair;

/// Reads the twin's manifest. Call pair_close() whether or not this succeeds.
bool
pair_open(TwinPair* pair, const char* bundle_path);

void
pair_close(TwinPair* pair);

/// Looks up the original. Returns NULL if it still fits, or else what is wrong with it, in words.
const char*
pair_check(TwinPair* pair);

/// Like pair_check(), after loading the original from where it was, or else from anywhere.
const char*
pair_find_original(TwinPair* pair);

#endif
