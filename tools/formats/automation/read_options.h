// SPDX-License-Identifier: ISC

// The options that say how to read an automation file.

#ifndef DEZIP_FORMATS_AUTOMATION_READ_OPTIONS_H
#define DEZIP_FORMATS_AUTOMATION_READ_OPTIONS_H

#include "formats/automation/automation.h"
#include "support/args.h"

void
read_options_add(Args* args, ReadOptions* options);

#endif
