// SPDX-License-Identifier: ISC

/* The descriptions of a wrapped plugin and its original, read through lilv.

   A host may use lilv too, at the same moment and in another version. That is safe because lilv
   keeps no state outside a world: this one is private, shares no object with the host, runs no
   plugin's code, and is gone before instantiation returns. Nothing here is real-time safe. */

#ifndef DEZIP_MODEL_CATALOG_H
#define DEZIP_MODEL_CATALOG_H

#include <lilv/lilv.h>

#include <stdbool.h>

typedef struct {
  LilvWorld* world;
  const LilvPlugin* wrapped;
  const LilvPlugin* original; ///< NULL until it is found
} Catalog;

/// Reads the wrapped plugin's manifest. Call catalog_close() whether or not this succeeds.
bool
catalog_open(Catalog* catalog, const char* bundle_path);

void
catalog_close(Catalog* catalog);

/// Looks up the original. Returns NULL if it still fits, or else what is wrong with it, in words.
const char*
catalog_check(Catalog* catalog);

/// Like catalog_check(), after loading the original from where it was, or else from anywhere.
const char*
catalog_find_original(Catalog* catalog);

/// Whether a port has this class or this lv2:portProperty.
bool
catalog_port_is(const Catalog* catalog, const LilvPlugin* plugin, uint32_t index, const char* uri);

/// Returns the number that a port has for a property, or `absent`.
float
catalog_port_number(const Catalog* catalog,
                    const LilvPlugin* plugin,
                    uint32_t index,
                    const char* property,
                    float absent);

const char*
catalog_port_symbol(const LilvPlugin* plugin, uint32_t index);

#endif
