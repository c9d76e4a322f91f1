// SPDX-License-Identifier: ISC

// Binds the effect's controls to lanes and to fixed values.

#ifndef DEZIP_RENDER_APPLY_BINDING_H
#define DEZIP_RENDER_APPLY_BINDING_H

#include "formats/automation/automation.h"
#include "model/plugin.h"
#include "render/apply/request.h"

#include <stdbool.h>

typedef struct {
  const Lane* lane; ///< In the control's unit and within its limits; or NULL
  bool is_fixed;
  float value; ///< If it is fixed
} Binding;

/// Returns a binding for each port by index, to be freed, or NULL. It changes the lanes to fit.
Binding*
bindings_new(const ApplyRequest* request,
             Automation* automation,
             const Plugin* effect,
             double rate);

#endif
