// SPDX-License-Identifier: ISC

#include "formats/midi/track.h"

#include "formats/midi/cable.h"

enum {
  MAX_TICK = 1 << 30,
  MAX_DEVICES = 1024,
};

typedef struct {
  Parser* parser;
  uint32_t at, limit; ///< Offsets in the file
  SongEvent place;    ///< The tick, track and device of the next event
  uint8_t running_status;
  uint8_t port;
  char* device_name;
  Cable cable;
  uint32_t cable_offset; ///< Of the last event that went down the cable
  TrackEnd end;          ///< Why a function returned false
} TrackReader;

static bool
stop(TrackReader* reader, TrackEnd end)
{
  reader->end = end;
  return false;
}

static bool
refuse(TrackReader* reader, const char* fault)
{
  parser_fail(reader->parser, reader->at, fault);
  return stop(reader, TRACK_REFUSED);
}

static bool
has_bytes(TrackReader* reader, uint32_t n)
{
  return n <= reader->limit - reader->at || stop(reader, TRACK_CUT);
}

static bool
read_quantity(TrackReader* reader, uint32_t* value)
{
  *value = 0;
  for (int i = 0; i < 4; ++i) {
    if (!has_bytes(reader, 1)) {
      return false;
    }
    const uint8_t byte = reader->parser->file[reader->at++];
    *value = *value << 7U | (byte & 0x7FU);
    if (byte < 0x80) {
      return true;
    }
  }
  return refuse(reader, "a time or length has more than four bytes");
}

static bool
read_channel_message(TrackReader* reader)
{
  const uint8_t* const file = reader->parser->file;
  if (file[reader->at] >= 0x80) {
    reader->running_status = file[reader->at++];
  } else if (!reader->running_status) {
    return refuse(reader, "a message has no status byte");
  }

  uint8_t message[3] = {reader->running_status};
  const uint32_t size = message_size(message[0]);
  if (!has_bytes(reader, size - 1)) {
    return false;
  }
  for (uint32_t i = 1; i < size; ++i, ++reader->at) {
    message[i] = MIN(file[reader->at], 127);
    if (file[reader->at] > 127) {
      parser_warn(reader->parser, reader->at, "a data byte of %d is read as 127", file[reader->at]);
    }
  }
  parser_add(reader->parser, reader->place, EVENT_CHANNEL, message, size);
  return true;
}

/// Skips a system message that was recorded without the escape that a file needs around it.
static bool
skip_system_message(TrackReader* reader)
{
  const uint8_t status = reader->parser->file[reader->at];
  const uint32_t size = MAX(message_size(status), 1);
  if (!has_bytes(reader, size)) {
    return false;
  }
  parser_warn(reader->parser, reader->at, "status %02X is not allowed in a file, and is left out",
              status);
  reader->at += size;
  return true;
}

static bool
choose_device(TrackReader* reader)
{
  GHashTable* const devices = reader->parser->devices;
  char* const key = g_strdup_printf("%d %s", reader->port, reader->device_name);
  gpointer number = NULL;
  if (!g_hash_table_lookup_extended(devices, key, NULL, &number)) {
    number = GUINT_TO_POINTER(g_hash_table_size(devices));
  }
  g_hash_table_insert(devices, key, number);
  reader->place.device = (uint16_t)GPOINTER_TO_UINT(number);
  return g_hash_table_size(devices) <= MAX_DEVICES ||
         refuse(reader, "it names more ports and devices than the limit of 1024");
}

/// Reads a meta event, a SysEx or an escape.
static bool
read_long_event(TrackReader* reader)
{
  Parser* const parser = reader->parser;
  const uint32_t begin = reader->at;
  const uint8_t* const event = parser->file + begin;
  const bool is_meta = event[0] == STATUS_META;
  if (!has_bytes(reader, is_meta ? 2 : 1)) {
    return false;
  }

  reader->at += is_meta ? 2 : 1;
  uint32_t size = 0;
  if (!read_quantity(reader, &size) || !has_bytes(reader, size)) {
    return false;
  }
  const uint8_t* const data = parser->file + reader->at;
  reader->at += size;

  const int type = is_meta ? event[1] : -1;
  if (type == META_END_OF_TRACK) {
    return stop(reader, TRACK_ENDED);
  }
  if (type == META_TEMPO && (size < 3 || !(data[0] | data[1] | data[2]))) {
    parser_warn(parser, begin, "a tempo is 0 or cut short, and is left out");
    return true;
  }
  if (!is_meta) {
    reader->cable_offset = begin;
    if (!cable_read(&reader->cable, parser, reader->place, event[0], data, size)) {
      parser_warn(parser, begin, "some bytes of a SysEx or escape make no whole message");
    }
  }

  const bool is_part = !is_meta && reader->cable.message->len;
  parser_add(parser, reader->place, is_part ? EVENT_PART : EVENT_STORED, event, reader->at - begin);
  if (type == META_PORT && size) {
    reader->port = data[0];
  } else if (type == META_DEVICE_NAME) {
    g_free(reader->device_name);
    reader->device_name = g_strndup((const char*)data, size);
  } else {
    return true;
  }
  return choose_device(reader);
}

static bool
read_event(TrackReader* reader)
{
  uint32_t delta = 0;
  if (reader->at == reader->limit) {
    return stop(reader, TRACK_RAN_OUT);
  }
  if (!read_quantity(reader, &delta) || !has_bytes(reader, 1)) {
    return false;
  }

  reader->place.tick += delta;
  if (reader->place.tick > MAX_TICK) {
    return refuse(reader, "the time is past the limit of 2^30 ticks");
  }

  const uint8_t status = reader->parser->file[reader->at];
  if (status == STATUS_META || status == STATUS_SYSEX || status == STATUS_ESCAPE) {
    return read_long_event(reader);
  }
  return status < STATUS_SYSEX ? read_channel_message(reader) : skip_system_message(reader);
}

TrackEnd
track_read(Parser* parser, uint32_t limit, uint32_t* end_tick)
{
  TrackReader reader = {.parser = parser,
                        .at = parser->at,
                        .limit = limit,
                        .place.track = (uint16_t)(parser->track - 1),
                        .device_name = g_strdup(""),
                        .cable.message = g_byte_array_new()};

  for (bool goes_on = choose_device(&reader); goes_on; goes_on = read_event(&reader)) {
    parser->at = reader.at;
  }
  if (reader.end == TRACK_ENDED) {
    parser->at = reader.at;
  }
  if (reader.cable.message->len && reader.end != TRACK_REFUSED) {
    parser_warn(parser, reader.cable_offset, "a SysEx or escape starts a message that never ends");
  }

  *end_tick = reader.place.tick;
  g_free(reader.device_name);
  g_byte_array_unref(reader.cable.message);
  return reader.end;
}
