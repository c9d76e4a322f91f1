// SPDX-License-Identifier: ISC

#include "formats/midi/cable.h"

enum {
  FIRST_REAL_TIME = 0xF8,
};

uint32_t
message_size(uint8_t status)
{
  static const uint8_t system[16] = {0, 2, 3, 2, 0, 0, 1, 0, 1, 0, 1, 1, 1, 0, 1, 1};
  return status >= STATUS_SYSEX ? system[status - STATUS_SYSEX] : status / 32 == 0xC0 / 32 ? 2 : 3;
}

static bool
is_in_sysex(const Cable* cable)
{
  return cable->message->len && cable->message->data[0] == STATUS_SYSEX;
}

/// Returns false if the byte is dropped, or makes others be.
static bool
read_byte(Cable* cable, Parser* parser, SongEvent place, uint8_t byte)
{
  GByteArray* const message = cable->message;
  if (byte >= FIRST_REAL_TIME) { // It may interrupt any other message
    if (message_size(byte)) {
      parser_add(parser, place, EVENT_CARRIED, &byte, 1);
    }
    return message_size(byte);
  }

  const bool ends_sysex = byte == STATUS_ESCAPE && is_in_sysex(cable);
  const bool interrupts = byte >= 0x80 && message->len && !ends_sysex;
  if (byte >= 0x80 && !ends_sysex) {
    g_byte_array_set_size(message, 0);
    cable->running_status = byte < STATUS_SYSEX ? byte : 0;
    if (!message_size(byte) && byte != STATUS_SYSEX) {
      return false;
    }
  } else if (!message->len) {
    if (!cable->running_status) {
      return false;
    }
    g_byte_array_append(message, &cable->running_status, 1);
  }

  g_byte_array_append(message, &byte, 1);
  if (ends_sysex || message->len == message_size(message->data[0])) {
    parser_add(parser, place, EVENT_CARRIED, message->data, message->len);
    g_byte_array_set_size(message, 0);
  }
  return !interrupts;
}

bool
cable_read(Cable* cable,
           Parser* parser,
           SongEvent place,
           uint8_t status,
           const uint8_t* data,
           uint32_t size)
{
  bool is_whole = status != STATUS_SYSEX || read_byte(cable, parser, place, status);
  for (uint32_t i = 0; i < size; ++i) {
    // A high byte in a SysEx is damaged data more often than a status, and must not play a note.
    if (is_in_sysex(cable) && data[i] >= 0x80 && data[i] != STATUS_ESCAPE &&
        data[i] != STATUS_SYSEX && data[i] != FIRST_REAL_TIME) {
      g_byte_array_set_size(cable->message, 0);
      return false;
    }
    is_whole &= read_byte(cable, parser, place, data[i]);
  }
  return is_whole;
}
