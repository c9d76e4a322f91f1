// SPDX-License-Identifier: ISC

// What each control of the effect is to do: follow a lane, or hold a value.

#ifndef DEZIP_RENDER_APPLY_SCORE_H
#define DEZIP_RENDER_APPLY_SCORE_H

#include "formats/automation/automation.h"
#include "host/plugin.h"
#include "render/apply/request.h"

#include <stdbool.h>

typedef struct {
  const Lane* lane; ///< In the control's unit and within its limits; or NULL
  bool is_fixed;
  float value; ///< If it is fixed
} Part;

/// Returns a part for each port by index, to be freed, or NULL. It changes the lanes to fit.
Part*
score_new(const ApplyRequest* request, Automation* automation, const Plugin* effect, double rate);

#endif
