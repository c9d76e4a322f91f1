// SPDX-License-Identifier: ISC

#include "session.h"

#include "suite.h"

#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>

#include <stdlib.h>
#include <string.h>

enum {
  GUARD_SIZE = 64,
  GUARD_BYTE = 0xA5,
};

static LV2_URID
map_uri(LV2_URID_Map_Handle handle, const char* uri)
{
  (void)handle;
  if (strcmp(uri, LV2_ATOM__Sequence) == 0) {
    return URID_SEQUENCE;
  }
  return strcmp(uri, LV2_MIDI__MidiEvent) == 0 ? URID_MIDI_EVENT : URID_OTHER;
}

static void*
must(void* memory)
{
  if (!memory) {
    abort();
  }
  return memory;
}

static void
append(Events* events, Event event)
{
  if (!(events->count & (events->count - 1))) {
    events->at = must(realloc(events->at, 2 * ((size_t)events->count + 1) * sizeof(Event)));
  }
  events->at[events->count++] = event;
}

Event
cc_event(int64_t frame, int channel, int controller, int value)
{
  return EVENT(frame, (uint8_t)(CC + channel), (uint8_t)controller, (uint8_t)value);
}

Event
bend_event(int64_t frame, int channel, int value)
{
  return EVENT(frame, (uint8_t)(BEND + channel), (uint8_t)(value % 128), (uint8_t)(value / 128));
}

Session*
session_new(const char* uri, double rate)
{
  static LV2_URID_Map map = {NULL, map_uri};
  static const LV2_Feature feature = {LV2_URID__map, &map};
  static const LV2_Feature* const features[] = {&feature, NULL};

  Session* const session = must(calloc(1, sizeof(Session)));
  session->rig = rig_new(uri, rate, features);
  session->capacity = 1U << 20U;
  return session;
}

void
session_free(Session* session)
{
  rig_free(session->rig);
  free(session->in.at);
  free(session->out.at);
  free(session->buffer);
  free(session);
}

void
session_set(Session* session, const char* symbol, double value)
{
  *rig_control(session->rig, symbol) = (float)value;
}

void
session_send(Session* session, Event event)
{
  append(&session->in, event);
}

LV2_Atom_Sequence*
sequence_new(const Event* events, int n, int64_t origin)
{
  uint32_t size = sizeof(LV2_Atom_Sequence_Body);
  for (int i = 0; i < n; ++i) {
    size += (uint32_t)sizeof(LV2_Atom_Event) + lv2_atom_pad_size(events[i].body.size);
  }

  LV2_Atom_Sequence* const sequence = must(calloc(1, sizeof(LV2_Atom) + size));
  sequence->atom = (LV2_Atom){size, URID_SEQUENCE};
  LV2_Atom_Event* next = lv2_atom_sequence_begin(&sequence->body);
  for (int i = 0; i < n; ++i, next = lv2_atom_sequence_next(next)) {
    *next = (LV2_Atom_Event){.time.frames = events[i].frame - origin, .body = events[i].body};
    memcpy(next + 1, events[i].bytes, events[i].body.size);
  }
  return sequence;
}

static void
collect(Session* session, const LV2_Atom_Sequence* out, uint32_t n_frames)
{
  EXPECT(out->atom.size <= session->capacity, "the output is larger than its buffer");
  if (session->capacity < sizeof(out->body)) {
    EXPECT(!out->atom.size, "an output with no room is not empty");
    return;
  }

  EXPECT(out->atom.type == URID_SEQUENCE && !out->body.unit, "the output is not a sequence");
  int64_t last = 0;
  LV2_ATOM_SEQUENCE_FOREACH(out, next)
  {
    EXPECT(next->time.frames >= last, "an event is out of order");
    last = next->time.frames;
    EXPECT(last < n_frames || !last, "an event is past the block");

    Event event = {.frame = session->now + last, .body = next->body};
    EXPECT(next->body.size <= sizeof(event.bytes), "an event is longer than any input");
    memcpy(event.bytes, next + 1, next->body.size);
    append(&session->out, event);
  }
}

void
session_run_raw(Session* session, LV2_Atom_Sequence* in, uint32_t n_frames)
{
  const size_t size = sizeof(LV2_Atom) + session->capacity;
  if (session->buffer_size != size) {
    free(session->buffer);
    session->buffer = must(malloc(size + GUARD_SIZE));
    session->buffer_size = size;
  }

  LV2_Atom* const out = session->buffer;
  uint8_t* const guard = memset((uint8_t*)out + size, GUARD_BYTE, GUARD_SIZE);
  *out = (LV2_Atom){session->capacity, URID_OTHER};

  if (strcmp(lilv_instance_get_uri(session->rig->instance), MIDI_URI) == 0) {
    rig_connect(session->rig, "midi_in", in);
  }
  rig_connect(session->rig, "midi_out", out);
  rig_run(session->rig, n_frames);

  for (int i = 0; i < GUARD_SIZE; ++i) {
    EXPECT(guard[i] == GUARD_BYTE, "the plugin wrote past its buffer");
  }
  collect(session, (const LV2_Atom_Sequence*)out, n_frames);
  session->now += n_frames;
}

void
session_run(Session* session, uint32_t n_frames)
{
  const int first = session->n_played;
  while (session->n_played < session->in.count &&
         session->in.at[session->n_played].frame < session->now + n_frames) {
    ++session->n_played;
  }

  const int n = session->n_played - first;
  LV2_Atom_Sequence* const in = sequence_new(n ? &session->in.at[first] : NULL, n, session->now);
  session_run_raw(session, in, n_frames);
  free(in);
}

void
session_run_to(Session* session, int64_t frame, uint32_t block)
{
  while (session->now < frame) {
    session_run(session, frame - session->now < block ? (uint32_t)(frame - session->now) : block);
  }
}

int
receive(int held, const Event* event, bool fine)
{
  const uint8_t* const bytes = event->bytes;
  if (bytes[0] >= BEND) {
    return bytes[2] * 128 + bytes[1];
  }
  if (bytes[0] >= PRESSURE || !fine) {
    return bytes[event->body.size - 1];
  }
  return bytes[1] < 32 ? bytes[2] * 128 : held - held % 128 + bytes[2];
}

int
last_value(const Events* events, int channel, int controller)
{
  for (int i = events->count - 1; i >= 0; --i) {
    const Event* const event = &events->at[i];
    const bool is_whole = event->body.size == 3 && event->bytes[2] < 128;
    if (is_whole && event->bytes[0] == CC + channel && event->bytes[1] == controller) {
      return event->bytes[2];
    }
  }
  return -1;
}

static bool
is_same(const Event* a, const Event* b)
{
  return a->frame == b->frame && a->body.size == b->body.size && a->body.type == b->body.type &&
         memcmp(a->bytes, b->bytes, a->body.size) == 0;
}

bool
events_hold(const Events* events, const Event* event)
{
  for (int i = 0; i < events->count; ++i) {
    if (is_same(&events->at[i], event)) {
      return true;
    }
  }
  return false;
}

void
assert_events(const Event* actual, int n_actual, const Event* expected, int n_expected)
{
  for (int i = 0; i < n_actual && i < n_expected; ++i) {
    const Event* const a = &actual[i];
    const Event* const b = &expected[i];
    if (!is_same(a, b)) {
      ck_abort_msg("event %d is %02X %d %d at %d, and not %02X %d %d at %d", i, a->bytes[0],
                   a->bytes[1], a->bytes[2], (int)a->frame, b->bytes[0], b->bytes[1], b->bytes[2],
                   (int)b->frame);
    }
  }
  ck_assert_int_eq(n_actual, n_expected);
}
