// SPDX-License-Identifier: ISC

// Which messages the user has chosen to smooth.

#ifndef DEZIP_MIDI_FILTER_SELECTION_H
#define DEZIP_MIDI_FILTER_SELECTION_H

#include "midi/output/address.h"

#include <stdbool.h>

typedef enum {
  MPE_NONE,
  MPE_MASTER,
  MPE_MEMBER,
} MpeRole;

typedef struct {
  int channel;    ///< 1 to 16, or 0 for all
  int controller; ///< 0 for all
  bool controllers, bend, pressure, key_pressure, mpe;
  bool fine;      ///< Controllers come in pairs of MSB and LSB
  bool lsb_first; ///< With `fine`, a pair's LSB comes before its MSB, which does not clear it
  bool is_excluded[LAST_CONTROLLER + 1];
} Selection;

/// Excludes the controllers between two, in either order. A `to` of 0 stands for `from`.
void
selection_exclude(Selection* selection, int from, int to);

/// `role` is that of the address's channel.
bool
selection_has(const Selection* selection, Address address, MpeRole role);

#endif
