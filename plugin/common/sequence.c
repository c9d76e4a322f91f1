// SPDX-License-Identifier: ISC

#include "common/sequence.h"

#include <lv2/core/lv2_util.h>
#include <lv2/log/log.h>
#include <lv2/log/logger.h>
#include <lv2/midi/midi.h>

#include <stddef.h>
#include <string.h>

bool
atom_types_map(AtomTypes* types, const char* plugin_uri, const LV2_Feature* const* features)
{
  const LV2_URID_Map* const map = lv2_features_data(features, LV2_URID__map);
  if (!map) {
    LV2_Log_Logger logger = {.log = lv2_features_data(features, LV2_LOG__log)};
    lv2_log_error(&logger, "%s needs the host feature %s\n", plugin_uri, LV2_URID__map);
    return false;
  }

  types->sequence = map->map(map->handle, LV2_ATOM__Sequence);
  types->midi_event = map->map(map->handle, LV2_MIDI__MidiEvent);
  return true;
}

Reader
reader_over(const LV2_Atom_Sequence* sequence, uint32_t size)
{
  const uint32_t n_header = sizeof(sequence->body);
  return size < n_header ? (Reader){NULL, 0}
                         : (Reader){(const uint8_t*)(sequence + 1), size - n_header};
}

Reader
reader_open(const LV2_Atom_Sequence* port, const AtomTypes* types)
{
  return reader_over(port, port && port->atom.type == types->sequence ? port->atom.size : 0);
}

const LV2_Atom_Event*
reader_next(Reader* reader)
{
  const LV2_Atom_Event* const event = (const LV2_Atom_Event*)reader->next;
  if (reader->n_left < sizeof(*event) || reader->n_left - sizeof(*event) < event->body.size) {
    return NULL;
  }

  // The size of a sequence need not count the padding of its last event.
  const uint64_t space = event_space(&event->body);
  const uint64_t step = space < reader->n_left ? space : reader->n_left;
  reader->next += step;
  reader->n_left -= step;
  return event;
}

SequenceWriter
writer_open(LV2_Atom_Sequence* port, const AtomTypes* types)
{
  if (!port) {
    return (SequenceWriter){NULL, 0};
  }

  const uint32_t capacity = port->atom.size;
  if (capacity < sizeof(port->body)) {
    port->atom = (LV2_Atom){0, 0};
    return (SequenceWriter){NULL, 0};
  }

  *port = (LV2_Atom_Sequence){.atom = {sizeof(port->body), types->sequence}};
  return (SequenceWriter){port, capacity - sizeof(port->body)};
}

bool
writer_append(SequenceWriter* writer, int64_t frame, LV2_Atom body, const void* data)
{
  const uint64_t space = event_space(&body);
  if (space > writer->room) {
    return false;
  }

  LV2_Atom_Sequence* const sequence = writer->sequence;
  uint8_t* const end = (uint8_t*)sequence + sizeof(LV2_Atom) + sequence->atom.size;
  const LV2_Atom_Event event = {.time.frames = frame, .body = body};
  memset(end + space - 8U, 0, 8U);
  memcpy(end, &event, sizeof(event));
  memcpy(end + sizeof(event), data, body.size);

  sequence->atom.size += (uint32_t)space;
  writer->room -= space;
  return true;
}
