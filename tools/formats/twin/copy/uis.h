// SPDX-License-Identifier: ISC

// Describes a twin's GUIs, each of which stands for one of the original's.

#ifndef DEZIP_FORMATS_TWIN_COPY_UIS_H
#define DEZIP_FORMATS_TWIN_COPY_UIS_H

#include "formats/twin/describe.h"
#include "model/plugin.h"

/// Adds them to both graphs. One whose binary is missing is left out, with a warning.
void
describe_uis(Description* description, const Plugin* original);

#endif
