// SPDX-License-Identifier: ISC

// Binds an automation file's lanes to a plugin's controls.

#ifndef DEZIP_RENDER_APPLY_BINDING_H
#define DEZIP_RENDER_APPLY_BINDING_H

#include "formats/automation/automation.h"
#include "model/plugin.h"
#include "render/settings.h"

#define GAIN_URI "urn:dezip:gain"

/** Returns each port's lane or NULL, by index, to be freed; or NULL after reporting a fault.

    It brings the lanes to their controls' units and limits. `columns` may be NULL. */
const Lane**
bind_lanes(Automation* automation,
           const char* columns,
           const Plugin* plugin,
           const Settings* settings,
           double rate);

#endif
