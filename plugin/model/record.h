// SPDX-License-Identifier: ISC

/* What dezip records about a twin, in its bundle's manifest. The command writes it, and
   both the command and the twin read it. docs/wrap.md describes the format. */

#ifndef DEZIP_MODEL_RECORD_H
#define DEZIP_MODEL_RECORD_H

#include "engine/plan.h"
#include "model/pair.h"
#include "model/plugin.h"

#include <lilv/lilv.h>

#include <stdbool.h>
#include <stddef.h>

/// A twin's URI is this and then the original's.
#define WRAP_URI_PREFIX "urn:dezip:wrap:"

#define RECORD_PREFIX "urn:dezip:record#"
#define RECORD_FORMAT RECORD_PREFIX "format" ///< An integer, from 1
#define RECORD_BUNDLE RECORD_PREFIX "bundle" ///< Where the original was

#define RECORD_SHORTEST_RUN RECORD_PREFIX "shortestRun"
#define RECORD_RUN_MULTIPLE RECORD_PREFIX "runMultiple"

// Each value of the first is a node with some of `record_numbers`, and each control that has them.
#define RECORD_SLICE RECORD_PREFIX "slice"
#define RECORD_CONTROL RECORD_PREFIX "control"

enum {
  RECORD_NEWEST_FORMAT = 3,
};

/// A property of the record, and what it stands for. One with no URI ends a table.
typedef struct {
  const char* uri;
  size_t meaning;
} RecordTerm;

// Each value of these is a port's symbol or a parameter's URI, as a string.
extern const RecordTerm record_handlings[]; ///< They mean a Handling; the last that applies stands
extern const RecordTerm record_flags[];     ///< They mean a PlanFlag

extern const RecordTerm record_facts[];   ///< They mean the offset of a bool in a Plan
extern const RecordTerm record_numbers[]; ///< They mean the offset of a uint32_t in a ControlPlan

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

/** Makes the plan for a plugin that has not been measured, from what it declares.

    Every control that can be is smoothed, in slices of the default size. Fails only if memory runs
    out. Clear the plan in either case. */
bool
plan_init(Plan* plan, const Plugin* plugin);

/// Accepts a plan of all zeros.
void
plan_clear(Plan* plan);

/// Returns how many controls are handled in this way.
uint32_t
plan_count(const Plan* plan, Handling handling);

/** Like plan_init(), but reads the plan from the record of the pair's twin, if there is one.

    The rule takes in what `original` declares. */
bool
record_read(Plan* plan, const TwinPair* pair, const Plugin* original);

/// Returns the end of `uri` that is the original's URI, or NULL if it is no twin's.
const char*
record_original_uri(const char* uri);

/// Returns the format of a plugin's record, or 0 if it has none.
int
record_format(LilvWorld* world, const LilvPlugin* plugin);

/// Whether the user had it wrapped without measuring. Format 1 had no such choice.
bool
record_was_unmeasured(LilvWorld* world, const LilvPlugin* plugin);

/// Returns the folder that the original was in, to be freed with lilv_free(), or NULL.
char*
record_bundle_path(LilvWorld* world, const LilvPlugin* plugin);

/// Whether a feature promises something that slicing breaks.
bool
record_broken_promise(const char* feature);

#endif
