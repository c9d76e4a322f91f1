// SPDX-License-Identifier: ISC

#include "render/conversion.h"

#include "support/report.h"

#include <float.h>
#include <math.h>
#include <string.h>

/// A control that goes this low is silent enough to stand for "-inf dB" without a warning.
static const double silence_db = -90.0;

/// Returns a standard unit's name, or the symbol of the plugin's own unit, or "".
static const char*
declared_unit(const Port* port)
{
  return *port->unit ? port->unit : port->unit_symbol;
}

/// Returns the unit that the port declares, or else that its name or its limits give, or NULL.
static const Unit*
own_unit(const Port* port)
{
  if (*declared_unit(port)) {
    return unit_find(strcmp(port->unit_symbol, "samp") ? declared_unit(port) : "samples");
  }
  const Unit* const named = port->flags & PORT_TOGGLED ? NULL : heading_parse(port->name).unit;
  return !named && port->flags & PORT_SAMPLE_RATE ? unit_find("Hz") : named;
}

/// Beats, bars and the like have no fixed ratio. To a plugin, a frame is a sample.
static bool
converts(const Unit* from, const Unit* to)
{
  return (is_one_of(from->symbol, "frames samples") && is_one_of(to->symbol, "frames samples")) ||
         (from->quantity == QUANTITY_COUNT ? from == to : from->quantity == to->quantity);
}

/** Weighs decibels for a control with no unit, by its range.

    A level in dB nearly always reaches well below 0. A coefficient does not, and most rest at 1. */
static bool
check_decibels(const Port* port, PortRange range, Location where)
{
  if (range.minimum < -1.0F && isfinite(range.minimum)) {
    return true;
  }

  if (range.maximum <= 2.0F || range.initial == 1.0F ||
      (range.minimum > 0.0F && range.minimum < 1.0F)) {
    return report_error_at(where.file, where.line,
                           "%s declares no unit, and runs from %g to %g, so it may be a "
                           "coefficient and not in dB; give plain numbers",
                           port->symbol, (double)range.minimum, (double)range.maximum);
  }
  report_warning("%s declares no unit, and may be a coefficient; the dB go to it unconverted",
                 port->symbol);
  return true;
}

/// For a control with no unit, where numbers can only be passed on as they are.
static bool
check_undeclared(const Unit* unit, const Port* port, PortRange range, Location where)
{
  if (!unit_goes_without_saying(unit) || port->flags & PORT_TOGGLED) {
    return report_error_at(where.file, where.line,
                           "the plugin does not say that %s is in %s; give plain numbers",
                           port->symbol, unit->symbol);
  }
  if (unit->quantity == QUANTITY_DECIBELS) {
    return check_decibels(port, range, where);
  }
  if (range.minimum == 0.0F && range.maximum == 1.0F) {
    report_warning("%s declares no unit, and runs from 0 to 1, so it may not be in %s",
                   port->symbol, unit->symbol);
  }
  return true;
}

const char*
conversion_unit_label(const Port* port)
{
  const Unit* const unit = own_unit(port);
  return unit ? unit->symbol : declared_unit(port);
}

bool
conversion_find(Conversion* conversion,
                const Unit* unit,
                const Port* port,
                double rate,
                Location where)
{
  const Unit* const own = own_unit(port);
  *conversion = (Conversion){unit, own, port_range(port, rate)};
  if (!unit || (own && converts(unit, own)) ||
      (port_is_coefficient(port) && is_one_of(unit->symbol, "dB %"))) {
    return true;
  }
  if (own || *declared_unit(port)) {
    return report_error_at(where.file, where.line, "%s takes %s, not %s", port->symbol,
                           port_is_coefficient(port) ? "a coefficient, dB or %"
                                                     : conversion_unit_label(port),
                           unit->symbol);
  }

  // No audio frequency is 1000 kHz, so a control that goes so high is in Hz.
  if (unit->quantity == QUANTITY_FREQUENCY && conversion->range.maximum >= 1000.0F &&
      isfinite(conversion->range.maximum)) {
    conversion->to = unit_find("Hz");
    return true;
  }
  conversion->from = NULL;
  return check_undeclared(unit, port, conversion->range, where);
}

double
conversion_apply(const Conversion* conversion, double value)
{
  if (!conversion->from) {
    return value;
  }
  if (conversion->to) {
    return unit_convert(value, conversion->from, conversion->to);
  }
  return conversion->from->quantity == QUANTITY_DECIBELS ? pow(10.0, value / 20.0) : value / 100.0;
}

bool
conversion_fits(const Conversion* conversion, double value)
{
  const double inside = (double)conversion_clamp(conversion, value);
  return fabs(value - inside) <= fabs(inside) * 1e-6 + (double)FLT_MIN ||
         (isinf(value) && value < 0.0 && inside <= silence_db &&
          isfinite(conversion->range.minimum));
}

float
conversion_clamp(const Conversion* conversion, double value)
{
  return (float)fmin(fmax(value, (double)fmaxf(conversion->range.minimum, -FLT_MAX)),
                     (double)fminf(conversion->range.maximum, FLT_MAX));
}
