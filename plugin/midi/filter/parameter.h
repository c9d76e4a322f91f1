// SPDX-License-Identifier: ISC

// The parameter, registered (RPN) or not (NRPN), that a channel has chosen for data entry.

#ifndef DEZIP_MIDI_FILTER_PARAMETER_H
#define DEZIP_MIDI_FILTER_PARAMETER_H

#include <lv2/midi/midi.h>

#include <stdbool.h>
#include <stdint.h>

enum {
  RPN_BEND_RANGE = 0,
  RPN_FINE_TUNING = 1,
  RPN_COARSE_TUNING = 2,
  RPN_MODULATION_RANGE = 5,
  RPN_MPE_CONFIGURATION = 6,
  NO_RPN = -1,
};

typedef struct {
  uint8_t msb, lsb; ///< Of the last RPN
  bool has_msb, has_lsb;
  bool is_nrpn;
} Parameter;

/// Follows a control change.
static inline void
parameter_follow(Parameter* parameter, const uint8_t* message)
{
  if (message[1] == LV2_MIDI_CTL_RPN_MSB) {
    *parameter = (Parameter){message[2], parameter->lsb, true, parameter->has_lsb, false};
  } else if (message[1] == LV2_MIDI_CTL_RPN_LSB) {
    *parameter = (Parameter){parameter->msb, message[2], parameter->has_msb, true, false};
  } else if (message[1] == LV2_MIDI_CTL_NRPN_MSB || message[1] == LV2_MIDI_CTL_NRPN_LSB) {
    parameter->is_nrpn = true;
  } else if (message[1] == LV2_MIDI_CTL_RESET_CONTROLLERS) {
    *parameter = (Parameter){0};
  }
}

/// Returns the RPN or NO_RPN. A half that was never sent counts as 0, as some receivers have it.
static inline int
parameter_rpn(const Parameter* parameter)
{
  return parameter->is_nrpn ? NO_RPN : parameter->msb * 128 + parameter->lsb;
}

#endif
