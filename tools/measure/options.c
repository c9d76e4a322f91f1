// SPDX-License-Identifier: ISC

// The options of every command that measures.

#include "measure/measure.h"

enum {
  OPTION_FULL,
  OPTION_TIMEOUT,
};

static const Option table[] = {
  {OPTION_FULL, 0, "full", NULL, "measure every control of a large plugin, however long it takes"},
  {OPTION_TIMEOUT, 0, "timeout", "SECONDS", "when a plugin that stalls has hung (default: 10)"},
  {0},
};

static bool
read_option(void* state, const Args* args)
{
  MeasureOptions* const options = state;
  if (args->option->id == OPTION_FULL) {
    options->is_full = true;
    return true;
  }
  return args_number(args, 0.1, 3600.0, &options->timeout);
}

MeasureOptions
measure_defaults(void)
{
  return (MeasureOptions){{ZIPPER_RATE, 0}, .timeout = 10.0};
}

void
measure_add_options(Args* args, MeasureOptions* options)
{
  *options = measure_defaults();
  args_add_options(args, table, read_option, options);
}
