// SPDX-License-Identifier: ISC

// Finds the plugin that --plugin and --bundle name.

#ifndef DEZIP_COMMANDS_APPLY_LOOKUP_H
#define DEZIP_COMMANDS_APPLY_LOOKUP_H

#include "model/plugin.h"
#include "render/apply/request.h"

/** Returns the plugin, or NULL after reporting why not. `own` holds dezip's own bundle.

    Any other world that it had to load is left in `*loaded`, for the caller to free. */
Plugin*
lookup_plugin(const ApplyRequest* request, LilvWorld* own, LilvWorld** loaded);

#endif
