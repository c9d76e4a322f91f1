// SPDX-License-Identifier: ISC

#include "engine/properties.h"

#include "engine/transport.h"

#include <lv2/midi/midi.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  MAX_POSITION_SIZE = 1024, ///< Bytes; a time:Position with every property takes under 300
  N_ECHO_BLOCKS = 2,        ///< After so many, a value that the plugin reports is no echo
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

/// A message that gives one of the parameters a finite number, or all zeros.
typedef struct {
  Property* property;
  const LV2_Atom* atom;
  double value;
} Setting;

bool
properties_init(Properties* properties, uint32_t capacity)
{
  properties->list = calloc(capacity + 1U, sizeof(Property));
  properties->by_index = calloc(capacity + 1U, sizeof(Property*));
  properties->due = calloc(capacity + 1U, sizeof(Property*));
  return properties->list && properties->by_index && properties->due;
}

void
properties_clear(Properties* properties)
{
  free(properties->due);
  free(properties->by_index);
  free(properties->list);
}

void
properties_add(Properties* properties,
               const Port* port,
               const ControlPlan* plan,
               Knob* knob,
               const LV2_URID_Map* map)
{
  const double span = (double)port->maximum - (double)port->minimum;
  properties->list[properties->count] = (Property){
    .key = map->map(map->handle, port->property),
    .type = map->map(map->handle, port->atom_type),
    .index = properties->count,
    .plan = *plan,
    .knob = knob,
    .goal = (double)port->initial,
    .held = (double)port->initial,
    .tolerance = knob && isfinite(span) ? 0.01 * fabs(span) : 0.0,
    .unsent = (double)NAN,
    .restored = (double)NAN,
  };
  ++properties->count;
}

static int
compare_keys(const void* a, const void* b)
{
  const LV2_URID first = *(const LV2_URID*)a;
  const LV2_URID second = *(const LV2_URID*)b;
  return (first > second) - (first < second);
}

void
properties_sort(Properties* properties)
{
  qsort(properties->list, properties->count, sizeof(Property), compare_keys);
  for (uint32_t i = 0; i < properties->count; ++i) {
    properties->by_index[properties->list[i].index] = &properties->list[i];
  }
}

Property*
properties_find(const Properties* properties, LV2_URID key)
{
  return bsearch(&key, properties->list, properties->count, sizeof(Property), compare_keys);
}

uint32_t
properties_reserve(const Properties* properties)
{
  return (uint32_t)((properties->count + 1U) * (sizeof(LV2_Atom_Event) + sizeof(SetBody)) +
                    MAX_POSITION_SIZE);
}

static Setting
read_setting(const Properties* self, const LV2_Atom* message)
{
  const Urids* const urids = self->urids;
  if (atom_class(urids, message) != urids->patch_Set) {
    return (Setting){0};
  }

  const LV2_URID subject = atom_urid(urids, atom_get(message, urids->patch_subject));
  const LV2_URID key = atom_urid(urids, atom_get(message, urids->patch_property));
  const LV2_Atom* const atom = atom_get(message, urids->patch_value);
  Property* const property = properties_find(self, key);
  const double value = atom_number(urids, atom);
  const bool is_ours = !subject || subject == self->subject || subject == self->alias;
  return property && is_ours && isfinite(value) && atom->type == property->type
           ? (Setting){property, atom, value}
           : (Setting){0};
}

/// Whether an event may set any number of parameters in a way that is not read here.
static bool
is_program(const Urids* urids, const LV2_Atom* message)
{
  const LV2_URID type = atom_class(urids, message);
  return type == urids->patch_Put || type == urids->patch_Patch ||
         atom_midi_status(urids, message) == LV2_MIDI_MSG_PGM_CHANGE;
}

static void
jump(Properties* self, Property* property, double goal)
{
  property->goal = goal;
  if (property->knob) {
    knobs_jump_one(self->knobs, property->knob,
                   isnan(goal) ? property->knob->goal->value : saturate(goal));
  }
}

void
properties_set(Properties* properties, Property* property, double goal, bool may_glide)
{
  if (property->knob && may_glide && !isnan(property->goal)) {
    property->goal = goal;
    knobs_set_goal(properties->knobs, property->knob, saturate(goal));
  } else {
    jump(properties, property, goal);
  }

  atomic_store(&property->unsent, goal);
  if (!property->is_due) {
    property->is_due = true;
    properties->due[properties->n_due++] = property;
  }
}

/// Notes a value that the plugin has from elsewhere. A glide to any other goal ends.
static void
adopt(Properties* self, Property* property, double value)
{
  if (value != property->goal || property->is_due) {
    jump(self, property, value);
    atomic_store(&property->unsent, property->is_due ? value : (double)NAN);
  }
}

static void
forget_all(Properties* self)
{
  for (Property* property = self->list; property < self->list + self->count; ++property) {
    adopt(self, property, (double)NAN);
    property->held = (double)NAN;
    property->sent_block = 0;
  }
}

void
properties_forget(Properties* properties)
{
  for (uint32_t i = 0; i < properties->count; ++i) {
    atomic_store(&properties->list[i].unsent, atomic_load(&properties->list[i].restored));
  }
  atomic_store(&properties->is_restored, true);
}

static void
follow_restore(Properties* self)
{
  if (atomic_load(&self->is_restored) && atomic_exchange(&self->is_restored, false)) {
    forget_all(self);
    for (Property* property = self->list; property < self->list + self->count; ++property) {
      const double value = atomic_exchange(&property->restored, (double)NAN);
      if (!isnan(value)) {
        properties_set(self, property, value, false);
      }
    }
  }
}

static Reader
read_all(const Properties* self, const LV2_Atom_Sequence* events)
{
  return reader_open(events, &(AtomTypes){.sequence = self->urids->atom_Sequence});
}

static bool
is_taken(const Properties* self, const Property* property)
{
  return property && property->block == self->block && property->is_taken;
}

/* Ardour reads a lane at the start of a block, and stamps the value on the block's last frame. So
   there, a parameter's first message counts from the start. */
static void
sort_setting(Properties* self, Setting setting, bool is_on_last_frame)
{
  Property* const property = setting.property;
  if (property->block != self->block) {
    property->block = self->block;
    property->is_early = is_on_last_frame;
    property->is_taken = property->is_due;
  }

  const bool glides = property->knob && knobs_glide(self->knobs, property->knob);
  const bool is_change = !isnan(property->goal) && setting.value != property->goal;
  property->is_taken |= glides ? is_change : property->is_early && self->ignores_times;
  if (property->is_taken && property->is_early) {
    property->owes_echo = true;
    properties_set(self, property, setting.value, true);
  }
}

void
properties_begin(Properties* properties,
                 const LV2_Atom_Sequence* events,
                 uint32_t n_frames,
                 bool may_glide)
{
  ++properties->block;
  properties->position = NULL;
  properties->goals = read_all(properties, events);
  follow_restore(properties);

  // Glides end before a program, and the messages around it keep their order.
  const LV2_Atom_Event* event = NULL;
  for (Reader reader = properties->goals; may_glide && (event = reader_next(&reader));) {
    may_glide = !is_program(properties->urids, &event->body);
  }
  for (uint32_t i = 0; !may_glide && i < properties->n_due; ++i) {
    jump(properties, properties->due[i], properties->due[i]->goal);
  }

  for (Reader reader = properties->goals; may_glide && (event = reader_next(&reader));) {
    const Setting setting = read_setting(properties, &event->body);
    if (setting.property) {
      sort_setting(properties, setting, n_frames > 1 && event->time.frames == n_frames - 1);
    }
  }
}

uint32_t
properties_take_goals(Properties* properties, uint32_t frame)
{
  Reader ahead = properties->goals;
  for (const LV2_Atom_Event* event = NULL; (event = reader_next(&ahead));
       properties->goals = ahead) {
    const Setting setting = read_setting(properties, &event->body);
    if (!is_taken(properties, setting.property) || setting.property->is_early) {
      continue;
    }
    if (event->time.frames > frame && frame != NO_FRAME) {
      return event->time.frames < NO_FRAME ? (uint32_t)event->time.frames : NO_FRAME;
    }
    setting.property->owes_echo = true;
    properties_set(properties, setting.property, setting.value, true);
  }
  return NO_FRAME;
}

/// Notes that the plugin gets a value `offset` frames into a run, in place of `before`.
static void
note_flip(Properties* self, Setting setting, double before, int64_t offset, RunSpan run)
{
  if (!isnan(before) && setting.value != before) {
    const uint64_t frame = run.start + (self->ignores_times ? 0 : (uint64_t)offset);
    switches_flip(self->switches, &setting.property->plan, frame < run.end ? frame : run.end, run);
  }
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

  note_flip(self, (Setting){property, NULL, value}, property->held, 0, run);
  const bool is_recent = property->sent_block + N_ECHO_BLOCKS >= self->block;
  property->sent_before = is_recent && !isnan(property->held) ? property->held : value;
  property->held = value;
  property->sent_block = self->block;
}

static void
send_glides(Properties* self, SequenceWriter* writer, RunSpan run)
{
  for (uint32_t i = 0; i < self->n_due;) {
    Property* const property = self->due[i];
    const bool is_moving = property->knob && property->knob->is_moving;
    const double value = is_moving ? (double)property->knob->value : property->goal;
    if (!isnan(value) && !(is_moving && value == property->held)) {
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
    transport_advance(self->urids, copy, span.first - then, self->knobs->rate);
  }
}

/// Follows a message of the host's that the plugin gets, `offset` frames into a run.
static void
overhear(Properties* self, const LV2_Atom_Event* event, int64_t offset, RunSpan run)
{
  const Setting setting = read_setting(self, &event->body);
  const LV2_URID type = atom_class(self->urids, &event->body);
  if (setting.property) {
    note_flip(self, setting, setting.property->held, offset, run);
    adopt(self, setting.property, setting.value);
    setting.property->held = setting.value;
    setting.property->owes_echo = true;
  } else if (type == self->urids->time_Position) {
    self->position = event;
  } else if (is_program(self->urids, &event->body)) {
    forget_all(self);
  }
  for (uint32_t i = 0; type == self->urids->patch_Get && i < self->count; ++i) {
    self->list[i].owes_echo = true;
  }
}

void
properties_overhear(Properties* properties, const LV2_Atom_Sequence* events, RunSpan run)
{
  ++properties->block;
  properties->goals = read_all(properties, NULL);
  follow_restore(properties);

  Reader reader = read_all(properties, events);
  for (const LV2_Atom_Event* event = NULL; (event = reader_next(&reader));) {
    overhear(properties, event, event->time.frames > 0 ? event->time.frames : 0, run);
  }
}

LV2_Atom_Sequence*
properties_split(Properties* properties, Splitter* splitter, FrameSpan span, RunSpan run)
{
  const Urids* const urids = properties->urids;
  SequenceWriter writer = splitter_open(splitter);
  splitter->part->atom.type = urids->atom_Sequence;
  send_position(properties, &writer, span);
  send_glides(properties, &writer, run);

  int64_t frame = 0;
  for (const LV2_Atom_Event* event = NULL; (event = splitter_next(splitter, span, &frame));) {
    if (is_taken(properties, read_setting(properties, &event->body).property)) {
      continue;
    }

    overhear(properties, event, frame, run);
    const LV2_Atom* const copy = append_copy(&writer, frame, &event->body);
    const LV2_Atom* const subject =
      copy && atom_class(urids, copy) ? atom_get(copy, urids->patch_subject) : NULL;
    if (properties->alias && atom_urid(urids, subject) == properties->alias) {
      ((LV2_Atom_URID*)subject)->body = properties->subject;
    }
  }
  return splitter->part;
}

static bool
is_echo(const Properties* self, const Property* property, double value)
{
  const double margin = property->tolerance + 1e-6 * fabs(value);
  return property->sent_block && property->sent_block + N_ECHO_BLOCKS >= self->block &&
         value >= fmin(property->held, property->sent_before) - margin &&
         value <= fmax(property->held, property->sent_before) + margin;
}

/// Returns whether the host is to get the message. Of echoes it gets one for each of its own.
static bool
read_report(Properties* self, Setting setting, RunSpan run)
{
  Property* const property = setting.property;
  const bool owed_echo = property->owes_echo;
  property->owes_echo = false;
  if (is_echo(self, property, setting.value)) {
    atom_set_number(self->urids, setting.atom, property->goal);
    return owed_echo;
  }

  // A GUI sets a value behind the port. A glide may since have undone that, so it is sent again.
  note_flip(self, setting, property->held, 0, run);
  if (property->is_due || property->sent_block == self->block) {
    properties_set(self, property, setting.value, false);
  } else {
    adopt(self, property, setting.value);
  }
  property->held = property->sent_before = setting.value;
  return true;
}

void
properties_read_output(Properties* properties, LV2_Atom_Sequence* output, RunSpan run)
{
  Reader reader = read_all(properties, output);
  uint32_t n_removed = 0;
  for (const LV2_Atom_Event* event = NULL; (event = reader_next(&reader));) {
    const Setting setting = read_setting(properties, &event->body);
    const uint32_t size = (uint32_t)(reader.next - (const uint8_t*)event);
    if (setting.property && !read_report(properties, setting, run)) {
      n_removed += size;
    } else if (n_removed) {
      memmove((char*)event - n_removed, event, size);
    }
  }
  if (n_removed) {
    output->atom.size -= n_removed;
  }
}
