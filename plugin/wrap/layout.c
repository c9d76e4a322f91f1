// SPDX-License-Identifier: ISC

#include "wrap/layout.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static Role
role_of(const Port* port, Handling handling)
{
  if (port->type == PORT_ATOM) {
    return port->is_input ? ROLE_EVENTS_IN : ROLE_EVENTS_OUT;
  }
  if (!port_is_control_input(port)) {
    return port->type == PORT_CONTROL ? ROLE_METER : ROLE_SIGNAL;
  }
  if (handling == HANDLING_SMOOTHED) {
    return ROLE_KNOB;
  }
  return port->flags & PORT_TRIGGER ? ROLE_TRIGGER : ROLE_SWITCH;
}

bool
layout_read(Layout* layout, const Plugin* original, const TwinRecord* record, double rate)
{
  layout->n_ports = original->n_ports;
  layout->ports = calloc(layout->n_ports + 1U, sizeof(PortLayout));
  for (uint32_t i = 0; layout->ports && i < layout->n_ports; ++i) {
    const Port* const port = &original->ports[i];
    const PortRange range = port_range(port, rate);
    layout->ports[i] = (PortLayout){
      .role = role_of(port, record->ports[i].handling),
      .minimum = fmaxf(range.minimum, -FLT_MAX),
      .maximum = fminf(range.maximum, FLT_MAX),
      .initial = range.initial,
      .is_logarithmic = port->flags & PORT_LOGARITHMIC,
      .minimum_size = port->minimum_size,
    };
  }
  return layout->ports;
}
