// SPDX-License-Identifier: ISC

// Prints what dezip migrate did, as lines of text or as JSON.

#ifndef DEZIP_COMMANDS_MIGRATE_SUMMARY_H
#define DEZIP_COMMANDS_MIGRATE_SUMMARY_H

#include "commands/migrate/migration.h"

#include <stdbool.h>

typedef struct {
  const MigrationOptions* options;
  const char* input;
  const char* output;
  Migration migration; ///< All zeros if the output was there, and was only parted from the others
  GPtrArray* parted;   ///< The paths of the snapshots that got files of their own
  bool is_written;     ///< The output was written, or would have been but for a dry run
} Summary;

void
summary_print(const Summary* summary);

void
summary_print_json(const Summary* summary);

#endif
