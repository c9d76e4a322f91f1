// SPDX-License-Identifier: ISC

// Puts a twin bundle in place, whole or not at all.

#ifndef DEZIP_FORMATS_TWIN_INSTALL_H
#define DEZIP_FORMATS_TWIN_INSTALL_H

#include "formats/twin/describe.h"

#include <stdbool.h>

/** Writes a bundle to the absolute `path`, with a copy of the file `binary`, or reports why not.

    Whatever is at `path` must have passed bundle_open_own(). It stays if anything fails. */
bool
install_bundle(Description* description, const char* binary, const char* path);

/// Clears up after any run that was killed while it wrote in `folder`.
void
install_tidy(const char* folder);

#endif
