// SPDX-License-Identifier: ISC

/* What dezip records about a twin, in its bundle's manifest. The command writes it, and
   both the command and the twin read it. docs/wrap.md describes the format. */

#ifndef DEZIP_MODEL_RECORD_H
#define DEZIP_MODEL_RECORD_H

#include "model/pair.h"
#include "model/plugin.h"

#include <lilv/lilv.h>

#include <stdbool.h>

/// A twin's URI is this and then the original's.
#define WRAP_URI_PREFIX "urn:dezip:wrap:"

#define RECORD_PREFIX "urn:dezip:record#"
#define RECORD_FORMAT RECORD_PREFIX "format"     ///< An integer, from 1
#define RECORD_BUNDLE RECORD_PREFIX "bundle"     ///< Where the original was
#define RECORD_SMOOTHED RECORD_PREFIX "smoothed" ///< The symbol of each smoothed control
#define RECORD_EXCLUDED RECORD_PREFIX "excluded" ///< The symbol of each that the user left out

enum {
  RECORD_NEWEST_FORMAT = 1,
};

/// How the symbol of every extra port starts, in any format.
#define EXTRA_PORT_PREFIX "dezip_"

/// The ports that follow the original's, as ttl/twin.ttl.in describes them.
typedef enum {
  EXTRA_MODE,
  EXTRA_TIME,
  EXTRA_RANGE,
  EXTRA_SLICE,
} ExtraPort;

enum {
  N_EXTRA_PORTS = EXTRA_SLICE + 1,
};

/// What a twin does with one of its original's ports.
typedef enum {
  HANDLING_UNSUITED, ///< Passes it through, for the reason that port_why_unsmoothed() gives
  HANDLING_SMOOTHED,
  HANDLING_EXCLUDED, ///< Passes it through at the user's wish
} Handling;

typedef struct {
  Handling handling;
} PortRecord;

typedef struct {
  PortRecord* ports; ///< By the original's port index
  uint32_t n_ports;
} TwinRecord;

/** Reads what the record of the pair's twin says of each port of `original`, which it knows by
   symbol.

    With no twin, every port that can be is smoothed. Fails only if memory runs out. */
bool
record_read(TwinRecord* record, const TwinPair* pair, const Plugin* original);

/// Accepts a record of all zeros.
void
record_clear(TwinRecord* record);

/// Returns how many ports are handled in this way.
uint32_t
record_count(const TwinRecord* record, Handling handling);

/// Returns the end of `uri` that is the original's URI, or NULL if it is no twin's.
const char*
record_original_uri(const char* uri);

/// Returns the format of a plugin's record, or 0 if it has none.
int
record_format(LilvWorld* world, const LilvPlugin* plugin);

/// Returns the plugin's value for a property, to be freed, or NULL.
LilvNode*
record_get(LilvWorld* world, const LilvPlugin* plugin, const char* property);

/// Returns what a feature promises, in words, if slicing breaks that promise, or else NULL.
const char*
record_broken_promise(const char* feature);

#endif
