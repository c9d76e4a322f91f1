// SPDX-License-Identifier: ISC

// What the twin has to do with each of the original's ports.

#ifndef DEZIP_WRAP_LAYOUT_H
#define DEZIP_WRAP_LAYOUT_H

#include "model/record.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  ROLE_METER,      ///< A control output: the last slice's value stands
  ROLE_KNOB,       ///< A smoothed control input
  ROLE_SWITCH,     ///< Any other control input but a trigger
  ROLE_TRIGGER,    ///< Fires in the first slice of a block only
  ROLE_SIGNAL,     ///< Audio or CV, in or out
  ROLE_EVENTS_IN,  ///< An atom sequence, split among the slices
  ROLE_EVENTS_OUT, ///< An atom sequence, joined from the slices
} Role;

typedef struct {
  Role role;
  float minimum, maximum; ///< At the sample rate; ±FLT_MAX where there is no limit
  float initial;
  bool is_logarithmic;
  uint32_t minimum_size; ///< Bytes of buffer that it asks for, or 0
} PortLayout;

typedef struct {
  PortLayout* ports; ///< To be freed
  uint32_t n_ports;
} Layout;

/// Fails only if memory runs out.
bool
layout_read(Layout* layout, const Plugin* original, const TwinRecord* record, double rate);

#endif
