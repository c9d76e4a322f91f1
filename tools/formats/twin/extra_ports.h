// SPDX-License-Identifier: ISC

// The description of the ports that the wrapper adds.

#ifndef DEZIP_FORMATS_TWIN_EXTRA_PORTS_H
#define DEZIP_FORMATS_TWIN_EXTRA_PORTS_H

#include "formats/turtle/graph.h"

#include <stdbool.h>
#include <stdint.h>

bool
extra_ports_contain(const char* symbol);

/// Gives `plugin` these ports, from index `first` on.
void
extra_ports_add(Graph* graph, const SordNode* plugin, uint32_t first);

#endif
