// SPDX-License-Identifier: ISC

// A plugin's ports and numeric parameters, as its description has them. Nothing is real-time safe.

#ifndef DEZIP_MODEL_PLUGIN_H
#define DEZIP_MODEL_PLUGIN_H

#include "engine/port.h"
#include "engine/slice.h"

#include <lilv/lilv.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  LilvWorld* world;
  const LilvPlugin* lilv;
  const char* uri;
  Port* ports;      ///< The real ones, and then the numeric parameters in order of URI
  uint32_t n_ports; ///< The real ones
  uint32_t n_total; ///< With the parameters
} Plugin;

/// Returns what follows the last '#', '/' or ':'.
const char*
uri_last_part(const char* uri);

/// Returns a description that is valid as long as `world` is, or NULL if memory runs out.
Plugin*
plugin_new(LilvWorld* world, const LilvPlugin* lilv);

/// Accepts NULL.
void
plugin_free(Plugin* plugin);

/// Returns the real port with exactly this symbol, or NULL.
const Port*
plugin_port(const Plugin* plugin, const char* symbol);

/// Whether the plugin requires the feature with this URI.
bool
plugin_requires(const Plugin* plugin, const char* feature);

/// Returns what the plugin declares of the lengths of its runs.
RunRule
plugin_run_rule(const Plugin* plugin);

/// Returns a port's or parameter's scale points, as nodes, to be freed; or NULL.
LilvNodes*
port_scale_points(const Plugin* plugin, const Port* port);

/// Returns the label of one of those, to be freed, and sets `value`; or NULL if it has no value.
char*
scale_point_read(const Plugin* plugin, const LilvNode* point, float* value);

/// Finds the scale point with this label, in any case.
bool
port_find_label(const Plugin* plugin, const Port* port, const char* label, float* value);

#endif
