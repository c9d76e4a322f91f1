// SPDX-License-Identifier: ISC

#include "engine/parameters/messages.h"

#include <lv2/midi/midi.h>

#include <math.h>

enum {
  MAX_POSITION_SIZE = 1024, ///< Bytes; a time:Position with every property takes under 300
};

/// The body of a patch:Set with no subject.
typedef struct {
  LV2_Atom_Object_Body object;
  LV2_Atom_Property_Body property;
  LV2_URID key;
  uint32_t padding;
  LV2_Atom_Property_Body value;
  uint64_t number;
} SetBody;

uint32_t
messages_reserve(const Properties* properties)
{
  return (uint32_t)((properties->count + 1U) * (sizeof(LV2_Atom_Event) + sizeof(SetBody)) +
                    MAX_POSITION_SIZE);
}

/// Whether an event may set any number of parameters in a way that is not read here.
static bool
is_program(const Urids* urids, const LV2_Atom* message)
{
  const LV2_URID type = atom_class(urids, message);
  return type == urids->patch_Put || type == urids->patch_Patch ||
         atom_midi_status(urids, message) == LV2_MIDI_MSG_PGM_CHANGE;
}

static bool
is_taken(const Properties* self, const Property* property)
{
  return property && property->block == self->block && property->is_taken;
}

/* Ardour reads a lane at the start of a block, and stamps the value on the block's last frame. So
   there, a parameter's first message counts from the start. */
static void
sort_assignment(Properties* self, Assignment assignment, bool is_on_last_frame)
{
  Property* const property = assignment.property;
  if (property->block != self->block) {
    property->block = self->block;
    property->is_early = is_on_last_frame;
    property->is_taken = property->is_due;
  }

  const bool glides =
    property->knob && knobs_glide(self->knobs, property->knob) && !isnan(property->goal);
  property->is_taken |=
    glides ? assignment.value != property->goal : property->is_early && self->ignores_times;
  if (property->is_taken && property->is_early) {
    property->owes_echo = true;
    properties_set(self, property, assignment.value, true);
  }
}

void
messages_begin(Properties* properties,
               const LV2_Atom_Sequence* events,
               uint32_t n_frames,
               bool may_glide)
{
  properties_begin(properties);
  properties->position = NULL;
  properties->goals = properties_open(properties, events);

  // Glides end before a program, and the messages around it keep their order.
  const LV2_Atom_Event* event = NULL;
  properties->has_program = false;
  for (Reader reader = properties->goals; (event = reader_next(&reader));) {
    properties->has_program |= is_program(properties->urids, &event->body);
  }
  may_glide = may_glide && !properties->has_program;
  for (uint32_t i = 0; !may_glide && i < properties->n_due; ++i) {
    properties_set(properties, properties->due[i], properties->due[i]->goal, false);
  }

  for (Reader reader = properties->goals; may_glide && (event = reader_next(&reader));) {
    const Assignment assignment = properties_read_assignment(properties, &event->body);
    if (assignment.property) {
      sort_assignment(properties, assignment, n_frames > 1 && event->time.frames == n_frames - 1);
    }
  }
}

uint32_t
messages_take_goals(Properties* properties, uint32_t frame)
{
  Reader ahead = properties->goals;
  for (const LV2_Atom_Event* event = NULL; (event = reader_next(&ahead));
       properties->goals = ahead) {
    const Assignment assignment = properties_read_assignment(properties, &event->body);
    if (!is_taken(properties, assignment.property) || assignment.property->is_early) {
      continue;
    }
    if (event->time.frames > frame && frame != NO_FRAME) {
      return event->time.frames < NO_FRAME ? (uint32_t)event->time.frames : NO_FRAME;
    }
    assignment.property->owes_echo = true;
    properties_set(properties, assignment.property, assignment.value, true);
  }
  return NO_FRAME;
}

static void
send(Properties* self, Property* property, double value, SequenceWriter* writer, RunSpan run)
{
  const Urids* const urids = self->urids;
  SetBody body = {
    .object = {0, urids->patch_Set},
    .property = {urids->patch_property, 0, {sizeof(LV2_URID), urids->atom_URID}},
    .key = property->key,
    .value = {urids->patch_value, 0, {atom_number_size(urids, property->type), property->type}},
  };
  atom_set_number(urids, &body.value.value, value);
  writer_append(writer, 0, (LV2_Atom){sizeof(body), urids->atom_Object}, &body);

  properties_note_flip(self, property, value, run.start);
  const bool is_recent = property->sent_block + N_ECHO_BLOCKS >= self->block;
  property->sent_before = is_recent && !isnan(property->held) ? property->held : value;
  property->held = value;
  property->sent_block = self->block;
  property->sent_frame = run.start;
}

/* A message would write over what the plugin's GUI has just set, and JUCE would then report the
   message's value. So in a run that `listens`, a glide pauses, unless the host itself has set the
   parameter in this block. */
static void
send_glides(Properties* self, SequenceWriter* writer, RunSpan run, bool listens)
{
  for (uint32_t i = 0; i < self->n_due;) {
    Property* const property = self->due[i];
    const bool is_moving = property->knob && property->knob->is_moving;
    const double value = is_moving ? (double)property->knob->value : property->goal;
    const bool pauses = is_moving && listens && property->block != self->block;
    if (!pauses && !isnan(value) && !(is_moving && value == property->held)) {
      send(self, property, value, writer, run);
    }

    if (is_moving) {
      ++i;
    } else {
      property->is_due = false;
      atomic_store(&property->unsent, (double)NAN);
      self->due[i] = self->due[--self->n_due];
    }
  }
}

/// Returns the copy, or NULL if it does not fit.
static LV2_Atom*
append_copy(SequenceWriter* writer, int64_t frame, const LV2_Atom* atom)
{
  LV2_Atom_Event* const copy =
    (void*)((char*)(&writer->sequence->atom + 1) + writer->sequence->atom.size);
  return writer_append(writer, frame, *atom, atom + 1) ? &copy->body : NULL;
}

/// JUCE forgets the transport at each run, so a slice gets a position if its block has had one.
static void
send_position(const Properties* self, SequenceWriter* writer, FrameSpan span)
{
  const LV2_Atom_Event* const position = self->position;
  LV2_Atom* const copy = position && position->body.size <= MAX_POSITION_SIZE
                           ? append_copy(writer, 0, &position->body)
                           : NULL;
  if (copy) {
    const int64_t then = position->time.frames > 0 ? position->time.frames : 0;
    transport_advance(&self->transport, self->urids, copy, span.first - then);
  }
}

/// Follows a message of the host's that the plugin gets, `offset` frames into a run.
static void
overhear(Properties* self, const LV2_Atom_Event* event, int64_t offset, RunSpan run)
{
  const Assignment assignment = properties_read_assignment(self, &event->body);
  const LV2_URID type = atom_class(self->urids, &event->body);
  if (assignment.property) {
    const uint64_t frame = run.start + (self->ignores_times ? 0 : (uint64_t)offset);
    properties_note_flip(self, assignment.property, assignment.value,
                         frame < run.end ? frame : run.end);
    properties_adopt(self, assignment.property, assignment.value);
    assignment.property->owes_echo = true;
    assignment.property->heard_until = run.end;
  } else if (type == self->urids->time_Position) {
    self->position = event;
    transport_read(&self->transport, self->urids, &event->body);
  } else if (is_program(self->urids, &event->body)) {
    properties_forget_now(self);
  }
  for (uint32_t i = 0; type == self->urids->patch_Get && i < self->count; ++i) {
    self->list[i].owes_echo = true;
  }
}

/// Returns a message's subject if that is the URI by which the host knows the plugin, or else NULL.
static const LV2_Atom*
find_alias(const Properties* self, const LV2_Atom* message)
{
  const Urids* const urids = self->urids;
  const LV2_Atom* const subject =
    message && atom_class(urids, message) ? atom_get(message, urids->patch_subject) : NULL;
  return self->alias && atom_urid(urids, subject) == self->alias ? subject : NULL;
}

void
messages_overhear(Properties* properties, const LV2_Atom_Sequence* events, RunSpan run)
{
  properties_begin(properties);
  properties->goals = properties_open(properties, NULL);

  Reader reader = properties_open(properties, events);
  for (const LV2_Atom_Event* event = NULL; (event = reader_next(&reader));) {
    // The plugin ignores a subject that is not its own, so that value has to wait for the next
    // block.
    const Assignment assignment = properties_read_assignment(properties, &event->body);
    if (assignment.property && find_alias(properties, &event->body)) {
      properties_set(properties, assignment.property, assignment.value, true);
    } else {
      overhear(properties, event, event->time.frames > 0 ? event->time.frames : 0, run);
    }
  }
}

LV2_Atom_Sequence*
messages_split(Properties* properties,
               Splitter* splitter,
               FrameSpan span,
               RunSpan run,
               bool listens)
{
  SequenceWriter writer = splitter_open(splitter);
  splitter->part->atom.type = properties->urids->atom_Sequence;
  send_position(properties, &writer, span);
  send_glides(properties, &writer, run, listens);

  int64_t frame = 0;
  for (const LV2_Atom_Event* event = NULL; (event = splitter_next(splitter, span, &frame));) {
    if (is_taken(properties, properties_read_assignment(properties, &event->body).property)) {
      continue;
    }

    overhear(properties, event, frame, run);
    const LV2_Atom* const subject =
      find_alias(properties, append_copy(&writer, frame, &event->body));
    if (subject) {
      ((LV2_Atom_URID*)subject)->body = properties->subject;
    }
  }
  return splitter->part;
}
