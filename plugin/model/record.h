// SPDX-License-Identifier: ISC

/* What dezip records about a wrapped plugin, in its bundle's manifest. The command writes it, and
   both the command and the wrapper read it. docs/wrap.md describes the format. */

#ifndef DEZIP_MODEL_RECORD_H
#define DEZIP_MODEL_RECORD_H

#include <lilv/lilv.h>

#include <stdbool.h>

/// A wrapped plugin's URI is this and then the original's.
#define WRAP_URI_PREFIX "urn:dezip:wrap:"

#define RECORD_PREFIX "urn:dezip:record#"
#define RECORD_FORMAT RECORD_PREFIX "format"     ///< An integer, from 1
#define RECORD_BUNDLE RECORD_PREFIX "bundle"     ///< Where the original was
#define RECORD_SMOOTHED RECORD_PREFIX "smoothed" ///< The symbol of each smoothed control
#define RECORD_EXCLUDED RECORD_PREFIX "excluded" ///< The symbol of each that the user left out

enum {
  RECORD_NEWEST_FORMAT = 1,
};

/// The ports that follow the original's.
typedef enum {
  EXTRA_MODE,
  EXTRA_TIME,
  EXTRA_RANGE,
  EXTRA_SLICE,
} ExtraPort;

enum {
  N_EXTRA_PORTS = EXTRA_SLICE + 1,
};

/// Returns the end of `uri` that is the original's URI, or NULL if it is no wrapped plugin's.
const char*
record_original_uri(const char* uri);

/// Returns the format of a plugin's record, or 0 if it has none.
int
record_format(LilvWorld* world, const LilvPlugin* plugin);

/// Returns the plugin's value for a property, to be freed, or NULL.
LilvNode*
record_get(LilvWorld* world, const LilvPlugin* plugin, const char* property);

/// Whether `symbol` is among the plugin's values for a property.
bool
record_lists(LilvWorld* world, const LilvPlugin* plugin, const char* property, const char* symbol);

/// Returns what a feature promises, in words, if slicing breaks that promise, or else NULL.
const char*
record_broken_promise(const char* feature);

#endif
