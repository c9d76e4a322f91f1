// SPDX-License-Identifier: ISC

#include "formats/automation/read_options.h"

#include "support/report.h"

#include <glib.h>

enum {
  OPTION_TIME_COLUMN,
  OPTION_SKIP_COLUMNS,
  OPTION_ENCODING,
  OPTION_DECIMAL,
  OPTION_FPS,
};

static const Option table[] = {
  {OPTION_TIME_COLUMN, 0, "time-column", "COLUMN", "the heading or number of the column of times"},
  {OPTION_SKIP_COLUMNS, 0, "skip-columns", "COLUMN,...", "columns to pass over"},
  {OPTION_ENCODING, 0, "encoding", "NAME", "of the automation file, such as windows-1251"},
  {OPTION_DECIMAL, 0, "decimal", "MARK", "point or comma, where a file does not show which"},
  {OPTION_FPS, 0, "fps", "RATE", "frames per second, such as 24 or 30000/1001"},
  {0},
};

static bool
take_frame_rate(const char* text, double* frame_rate)
{
  char* end = NULL;
  *frame_rate = g_ascii_strtod(text, &end);
  if (*end == '/') {
    *frame_rate /= g_ascii_strtod(end + 1, &end);
  }
  return (!*end && *frame_rate >= 0.01 && *frame_rate <= 10000.0) ||
         report_error("--fps: '%s' is not a rate from 0.01 to 10000", text);
}

static bool
check_encoding(const char* name)
{
  char* const empty = g_convert("", 0, "UTF-8", name, NULL, NULL, NULL);
  const bool is_known = empty;
  g_free(empty);
  return is_known ||
         report_error("--encoding: '%s' is unknown; 'iconv --list' has the names", name);
}

static bool
take_option(void* state, const Args* args)
{
  ReadOptions* const options = state;
  const char* const value = args->value;
  switch (args->option->id) {
  case OPTION_TIME_COLUMN:
    options->time_column = value;
    return true;
  case OPTION_SKIP_COLUMNS:
    if (options->skipped) {
      return report_error("--skip-columns can be given only once; put commas between the columns");
    }
    options->skipped = value;
    return true;
  case OPTION_ENCODING:
    options->encoding = value;
    return check_encoding(value);
  case OPTION_DECIMAL:
    options->decimal = is_one_of(value, "comma ,") ? ',' : '.';
    return is_one_of(value, "comma , point .") ||
           report_error("--decimal: '%s' is neither point nor comma", value);
  default:
    return take_frame_rate(value, &options->frame_rate);
  }
}

void
read_options_add(Args* args, ReadOptions* options)
{
  args_add_options(args, table, take_option, options);
}
