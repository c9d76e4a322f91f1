// SPDX-License-Identifier: ISC

#include "wrap/layout.h"

#include "model/record.h"

#include <lv2/atom/atom.h>
#include <lv2/core/lv2.h>
#include <lv2/port-props/port-props.h>
#include <lv2/resize-port/resize-port.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>

static Role
read_role(const Catalog* catalog, uint32_t index)
{
  const LilvPlugin* const plugin = catalog->wrapped;
  const bool is_input = catalog_port_is(catalog, plugin, index, LV2_CORE__InputPort);

  if (catalog_port_is(catalog, plugin, index, LV2_ATOM__AtomPort)) {
    return is_input ? ROLE_EVENTS_IN : ROLE_EVENTS_OUT;
  }
  if (!catalog_port_is(catalog, plugin, index, LV2_CORE__ControlPort)) {
    return ROLE_SIGNAL;
  }
  if (!is_input) {
    return ROLE_METER;
  }
  if (record_lists(catalog->world, plugin, RECORD_SMOOTHED, catalog_port_symbol(plugin, index))) {
    return ROLE_KNOB;
  }
  return catalog_port_is(catalog, plugin, index, LV2_PORT_PROPS__trigger) ? ROLE_TRIGGER
                                                                          : ROLE_SWITCH;
}

static PortLayout
read_port(const Catalog* catalog, uint32_t index, double rate)
{
  const LilvPlugin* const plugin = catalog->wrapped;
  const float minimum = catalog_port_number(catalog, plugin, index, LV2_CORE__minimum, -FLT_MAX);
  const float maximum = catalog_port_number(catalog, plugin, index, LV2_CORE__maximum, FLT_MAX);
  const float initial = catalog_port_number(catalog, plugin, index, LV2_CORE__default, 0.0F);
  const float size = catalog_port_number(catalog, plugin, index, LV2_RESIZE_PORT__minimumSize, 0);
  const float unit =
    catalog_port_is(catalog, plugin, index, LV2_CORE__sampleRate) ? (float)rate : 1;

  return (PortLayout){
    .role = read_role(catalog, index),
    .minimum = fmaxf(minimum * unit, -FLT_MAX),
    .maximum = fminf(maximum * unit, FLT_MAX),
    // Plugins give a default either in the unit of the limits or, if it is above them, in Hz.
    .initial = initial > maximum ? initial : fmaxf(initial, minimum) * unit,
    .is_logarithmic = catalog_port_is(catalog, plugin, index, LV2_PORT_PROPS__logarithmic),
    .minimum_size = (uint32_t)fminf(fmaxf(size, 0.0F), 0x1p30F),
  };
}

bool
layout_read(Layout* layout, const Catalog* catalog, double rate)
{
  layout->n_ports = lilv_plugin_get_num_ports(catalog->original);
  layout->ports = calloc(layout->n_ports + 1U, sizeof(PortLayout));
  for (uint32_t i = 0; layout->ports && i < layout->n_ports; ++i) {
    layout->ports[i] = read_port(catalog, i, rate);
  }
  return layout->ports;
}
