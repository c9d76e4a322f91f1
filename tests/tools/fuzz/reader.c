// SPDX-License-Identifier: ISC

#include "reader.h"

#include "formats/automation/automation.h"
#include "support/report.h"

#include <glib.h>

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Whether it is UTF-8 with no control character but those in `allowed`.
static bool
is_plain_text(const char* text, const char* allowed)
{
  for (const char* c = text; *c; ++c) {
    if (((unsigned char)*c < ' ' || *c == 0x7F) && !strchr(allowed, *c)) {
      return false;
    }
  }
  return mbstowcs(NULL, text, 0) != (size_t)-1;
}

static const char*
check_lane(const Lane* lane, double end)
{
  if (!lane->n_points || !lane->name || !*lane->name || !is_plain_text(lane->name, "")) {
    return "a lane has points, and a name that is plain text";
  }

  Point before = {0.0, 0.0F, 0};
  for (const Point* point = lane->points; point < lane->points + lane->n_points; ++point) {
    if (!(point->time >= before.time && point->time <= end) || point->line <= before.line) {
      return "points are in order, up to the end";
    }
    if (!(point->value < INFINITY)) {
      return "a value is finite, or silence";
    }
    before = *point;
  }
  return NULL;
}

static const char*
check_lanes(const Automation* automation)
{
  if (!automation->n_lanes || automation->n_lanes > MAX_LANES || automation->end > MAX_SECONDS) {
    return "lanes and times are within the limits";
  }

  const char* fault = NULL;
  for (size_t i = 0; !fault && i < automation->n_lanes; ++i) {
    fault = check_lane(&automation->lanes[i], automation->end);
  }
  return fault;
}

static const char*
check_refusal(const char* message)
{
  char* rest = NULL;
  const bool has_line = !strncmp(message, "f:", 2) && strtoul(message + 2, &rest, 10) > 0;
  return has_line && !strncmp(rest, ": ", 2) && strchr(rest, '\n') == rest + strlen(rest) - 1
           ? NULL
           : "a refusal is one line, 'file:line: cause'";
}

static const char*
check_reading(char* bytes, size_t size, ReadOptions options)
{
  char* messages = NULL;
  size_t length = 0;
  FILE* const in = size ? fmemopen(bytes, size, "rb") : fopen("/dev/null", "rb");
  FILE* const log = open_memstream(&messages, &length);

  Automation automation;
  report_to(log);
  const bool is_read = automation_read(&automation, in, "f", options);
  report_to(NULL);
  fclose(log);
  fclose(in);

  const char* fault = is_read ? check_lanes(&automation) : check_refusal(messages);
  if (!fault && !is_plain_text(messages, "\n")) {
    fault = "messages are plain text";
  }
  automation_clear(&automation);
  free(messages);
  return fault;
}

const char*
reader_check(const uint8_t* data, size_t size)
{
  static const ReadOptions options[] = {
    {.decimal = 0},
    {.decimal = ',', .frame_rate = 24.0},
    {.frame_rate = 30000.0 / 1001.0},
    {.encoding = "CP1258", .time_column = "time", .skipped = "3"},
    {.time_column = "2", .skipped = "1,gain"},
  };

  if (MB_CUR_MAX == 1 && !setlocale(LC_CTYPE, "C.UTF-8")) {
    return "the test needs the locale C.UTF-8";
  }

  char* const bytes = memcpy(g_malloc(size + 1), data, size);
  const char* fault = NULL;
  for (size_t i = 0; !fault && i < sizeof(options) / sizeof(options[0]); ++i) {
    fault = check_reading(bytes, size, options[i]);
  }
  free(bytes);
  return fault;
}

int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
  const char* const fault = reader_check(data, size);
  if (fault) {
    fprintf(stderr, "Broken promise: %s\n", fault);
    abort();
  }
  return 0;
}
