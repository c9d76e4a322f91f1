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
#define RECORD_FORMAT RECORD_PREFIX "format" ///< An integer, from 1
#define RECORD_BUNDLE RECORD_PREFIX "bundle" ///< Where the original was

// Each value of these is the symbol of a control.
#define RECORD_SMOOTHED RECORD_PREFIX "smoothed"
#define RECORD_EXCLUDED RECORD_PREFIX "excluded"
#define RECORD_WORSE RECORD_PREFIX "worse"
#define RECORD_SETS_LATENCY RECORD_PREFIX "setsLatency"
#define RECORD_FORCED RECORD_PREFIX "forced"

#define RECORD_MEASURED RECORD_PREFIX "measured"
#define RECORD_SHORTEST_RUN RECORD_PREFIX "shortestRun"
#define RECORD_RUN_MULTIPLE RECORD_PREFIX "runMultiple"
#define RECORD_WHOLE_BLOCKS RECORD_PREFIX "wholeBlocks"

// Each value of the first has the other two: a size, and the symbol of each control that takes it.
#define RECORD_SLICE RECORD_PREFIX "slice"
#define RECORD_FRAMES RECORD_PREFIX "frames"
#define RECORD_CONTROL RECORD_PREFIX "control"

enum {
  RECORD_NEWEST_FORMAT = 2,
};

/// How the symbol of every extra port starts, in any format.
#define EXTRA_PORT_PREFIX "dezip_"

/// The ports that follow the original's, as ttl/twin.ttl.in describes them. Only ever append.
typedef enum {
  EXTRA_MODE,
  EXTRA_TIME,
  EXTRA_RANGE,
  EXTRA_SLICE, ///< The last in format 1
  EXTRA_ENABLED,
  EXTRA_FREEWHEEL,
} ExtraPort;

enum {
  N_EXTRA_PORTS = EXTRA_FREEWHEEL + 1,
};

/// What a twin does with one of its original's ports. All but a smoothed one pass through.
typedef enum {
  HANDLING_UNSUITED, ///< For the reason that port_why_unsmoothed() gives
  HANDLING_SMOOTHED,
  HANDLING_EXCLUDED,     ///< At the user's wish
  HANDLING_WORSE,        ///< Smoothing was measured to make it louder
  HANDLING_SETS_LATENCY, ///< Each value on the way would be another latency for the host
} Handling;

typedef struct {
  Handling handling;
  uint32_t slice; ///< Frames, or SLICE_NONE for one value in each block
  bool is_forced; ///< The user named it, so it is smoothed whatever is measured
} PortRecord;

typedef struct {
  bool is_measured;
  RunRule rule;
  PortRecord* ports; ///< By the original's port index
  uint32_t n_ports;
} TwinRecord;

/** Reads the record of the pair's twin, which knows the ports of `original` by their symbols.

    The rule takes in what `original` declares. With no twin, every port that can be is smoothed,
    in slices of the default size. Fails only if memory runs out. */
bool
record_read(TwinRecord* record, const TwinPair* pair, const Plugin* original);

/// Returns the property that lists the controls that are handled in this way, or NULL.
const char*
record_handling_property(Handling handling);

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

/// Returns the folder that the original was in, to be freed with lilv_free(), or NULL.
char*
record_bundle_path(LilvWorld* world, const LilvPlugin* plugin);

/// Whether a feature promises something that slicing breaks.
bool
record_broken_promise(const char* feature);

#endif
