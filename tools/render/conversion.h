// SPDX-License-Identifier: ISC

// Brings a number that was written with a unit to a control's own unit and limits.

#ifndef DEZIP_RENDER_CONVERSION_H
#define DEZIP_RENDER_CONVERSION_H

#include "formats/automation/unit.h"
#include "model/plugin.h"
#include "render/match.h"

#include <stdbool.h>

typedef struct {
  const Unit* from; ///< NULL leaves numbers as they are
  const Unit* to;   ///< The control's, or NULL: then decibels or percent become a coefficient
  PortRange range;
} Conversion;

/// Returns what to print after a control's value: "dB", a symbol of the plugin's own, or "".
const char*
conversion_unit_label(const Port* port);

/** Finds the conversion from `unit`, which may be NULL, or reports that there is none.

    Warns if the control declares no unit, and its range leaves doubt that it is in this one. */
bool
conversion_find(Conversion* conversion,
                const Unit* unit,
                const Port* port,
                double rate,
                Location where);

double
conversion_apply(const Conversion* conversion, double value);

/// Whether a converted value is within the limits, but for their rounding to floats.
bool
conversion_fits(const Conversion* conversion, double value);

/// Returns the float within the limits that is nearest to a converted value.
float
conversion_clamp(const Conversion* conversion, double value);

#endif
