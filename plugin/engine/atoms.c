// SPDX-License-Identifier: ISC

#include "engine/atoms.h"

#include "common/control_port.h"

#include <lv2/midi/midi.h>
#include <lv2/patch/patch.h>
#include <lv2/time/time.h>

#include <math.h>
#include <string.h>

Urids
urids_map(const LV2_URID_Map* map)
{
  if (!map) {
    return (Urids){0};
  }

#define MAP(uri) map->map(map->handle, uri)
  return (Urids){
    .atom_Blank = MAP(LV2_ATOM__Blank),
    .atom_Bool = MAP(LV2_ATOM__Bool),
    .atom_Double = MAP(LV2_ATOM__Double),
    .atom_Float = MAP(LV2_ATOM__Float),
    .atom_Int = MAP(LV2_ATOM__Int),
    .atom_Long = MAP(LV2_ATOM__Long),
    .atom_Object = MAP(LV2_ATOM__Object),
    .atom_Sequence = MAP(LV2_ATOM__Sequence),
    .atom_URID = MAP(LV2_ATOM__URID),
    .midi_MidiEvent = MAP(LV2_MIDI__MidiEvent),
    .patch_Get = MAP(LV2_PATCH__Get),
    .patch_Patch = MAP(LV2_PATCH__Patch),
    .patch_Put = MAP(LV2_PATCH__Put),
    .patch_Set = MAP(LV2_PATCH__Set),
    .patch_body = MAP(LV2_PATCH__body),
    .patch_property = MAP(LV2_PATCH__property),
    .patch_subject = MAP(LV2_PATCH__subject),
    .patch_value = MAP(LV2_PATCH__value),
    .time_Position = MAP(LV2_TIME__Position),
    .time_bar = MAP(LV2_TIME__bar),
    .time_barBeat = MAP(LV2_TIME__barBeat),
    .time_beat = MAP(LV2_TIME__beat),
    .time_beatsPerBar = MAP(LV2_TIME__beatsPerBar),
    .time_beatsPerMinute = MAP(LV2_TIME__beatsPerMinute),
    .time_frame = MAP(LV2_TIME__frame),
    .time_speed = MAP(LV2_TIME__speed),
  };
#undef MAP
}

bool
atom_is_object(const Urids* urids, const LV2_Atom* atom)
{
  return atom->type && (atom->type == urids->atom_Object || atom->type == urids->atom_Blank) &&
         atom->size >= sizeof(LV2_Atom_Object_Body);
}

LV2_URID
atom_class(const Urids* urids, const LV2_Atom* atom)
{
  return atom_is_object(urids, atom) ? ((const LV2_Atom_Object*)atom)->body.otype : 0;
}

const LV2_Atom*
atom_get(const LV2_Atom* object, LV2_URID key)
{
  const size_t header = sizeof(LV2_Atom_Property_Body);
  for (uint64_t at = sizeof(LV2_Atom_Object_Body); at + header <= object->size;) {
    const LV2_Atom_Property_Body* const property = (const void*)((const char*)(object + 1) + at);
    at += header + property->value.size;
    if (property->key == key) {
      return at <= object->size ? &property->value : NULL;
    }
    at = (at + 7U) / 8U * 8U;
  }
  return NULL;
}

LV2_URID
atom_urid(const Urids* urids, const LV2_Atom* atom)
{
  return atom && atom->type == urids->atom_URID && atom->size == sizeof(LV2_URID)
           ? ((const LV2_Atom_URID*)atom)->body
           : 0;
}

uint32_t
atom_number_size(const Urids* urids, LV2_URID type)
{
  if (type == urids->atom_Double || type == urids->atom_Long) {
    return type ? 8 : 0;
  }
  return type == urids->atom_Float || type == urids->atom_Int || type == urids->atom_Bool ? 4 : 0;
}

static bool
is_number(const Urids* urids, const LV2_Atom* atom)
{
  return atom && atom->size && atom->size == atom_number_size(urids, atom->type);
}

double
atom_number(const Urids* urids, const LV2_Atom* atom)
{
  if (!is_number(urids, atom)) {
    return (double)NAN;
  }

  union {
    float f;
    double d;
    int32_t i;
    int64_t l;
  } body = {.l = 0};
  memcpy(&body, atom + 1, atom->size);
  return atom->type == urids->atom_Float    ? (double)body.f
         : atom->type == urids->atom_Double ? body.d
         : atom->type == urids->atom_Long   ? (double)body.l
                                            : (double)body.i;
}

void
atom_set_number(const Urids* urids, const LV2_Atom* atom, double value)
{
  if (!is_number(urids, atom) || !isfinite(value)) {
    return;
  }

  void* const body = (void*)(atom + 1);
  if (atom->type == urids->atom_Float) {
    memcpy(body, &(float){saturate(value)}, atom->size);
  } else if (atom->type == urids->atom_Double) {
    memcpy(body, &value, atom->size);
  } else if (atom->type == urids->atom_Long) {
    memcpy(body, &(int64_t){(int64_t)fmin(fmax(round(value), -0x1p62), 0x1p62)}, atom->size);
  } else {
    memcpy(body, &(int32_t){(int32_t)fmin(fmax(round(value), INT32_MIN), INT32_MAX)}, atom->size);
  }
}

uint8_t
atom_midi_status(const Urids* urids, const LV2_Atom* atom)
{
  const uint8_t* const bytes = (const uint8_t*)(atom + 1);
  if (!atom->type || atom->type != urids->midi_MidiEvent || !atom->size) {
    return 0;
  }

  const uint8_t status = bytes[0] & 0xF0U;
  return status == LV2_MIDI_MSG_NOTE_ON && (atom->size < 3 || !bytes[2]) ? LV2_MIDI_MSG_NOTE_OFF
                                                                         : status;
}
