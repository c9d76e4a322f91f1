// SPDX-License-Identifier: ISC

#include "formats/midi/parser.h"

#include <stdarg.h>
#include <string.h>

enum {
  MAX_WARNINGS = 5,
};

void
parser_warn(Parser* parser, uint32_t offset, const char* format, ...)
{
  if (++parser->n_warnings > MAX_WARNINGS) {
    return;
  }

  va_list args;
  va_start(args, format);
  g_autofree char* text = g_strdup_vprintf(format, args);
  va_end(args);
  if (parser->track) {
    report_warning("%s: track %zu, byte %u: %s", parser->name, parser->track, offset, text);
  } else {
    report_warning("%s: byte %u: %s", parser->name, offset, text);
  }
}

void
parser_end_warnings(const Parser* parser)
{
  if (parser->n_warnings > MAX_WARNINGS) {
    report_note("It is damaged in %zu places in all.", parser->n_warnings);
  }
}

bool
parser_fail(const Parser* parser, uint32_t offset, const char* fault)
{
  return report_error_at(parser->name, 0, "track %zu, byte %u: %s", parser->track, offset, fault);
}

void
parser_add(Parser* parser, SongEvent place, EventKind kind, const uint8_t* bytes, uint32_t size)
{
  place.kind = kind & 3U;
  place.size = size & 0x3FFFFFFFU;
  if (size <= sizeof(place.bytes)) {
    memcpy(place.bytes, bytes, size);
  } else {
    place.offset = parser->pool->len;
    g_byte_array_append(parser->pool, bytes, size);
  }
  g_array_append_val(parser->events, place);
}
