// SPDX-License-Identifier: ISC

// The description of the ports that a twin adds, which ttl/twin.ttl.in holds.

#ifndef DEZIP_FORMATS_TWIN_EXTRA_PORTS_H
#define DEZIP_FORMATS_TWIN_EXTRA_PORTS_H

#include "formats/turtle/graph.h"

#include <stdbool.h>
#include <stdint.h>

/// Gives `twin` these ports, from index `first` on, or reports why not.
bool
extra_ports_add(Graph* graph, const SordNode* twin, uint32_t first);

#endif
