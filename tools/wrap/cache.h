// SPDX-License-Identifier: ISC

/* Keeps measurements in the user's cache folder, so that a project's second run is quick.

   An entry is of use only to the build of dezip that wrote it, and only for the same build of the
   plugin. Nothing here reports a failure: what is not found is measured again. */

#ifndef DEZIP_WRAP_CACHE_H
#define DEZIP_WRAP_CACHE_H

#include "measure/measure.h"

#include <stdbool.h>
#include <stdint.h>

/// Returns a number that changes with a file's size or time. Those of several files can be summed.
uint64_t
cache_stamp(const char* path);

/// Returns the path of a measurement's entry, to be freed. `state_key` stands for its settings.
char*
cache_path(const Measurement* measurement, const char* state_key);

/// Fills in the survey and the wanted findings as measuring would, if the entry is whole.
bool
cache_load(const char* path, Measurement* measurement);

/// Leaves out a measurement in which the plugin failed, since a busy machine can look like a hang.
void
cache_store(const char* path, const Measurement* measurement);

#endif
