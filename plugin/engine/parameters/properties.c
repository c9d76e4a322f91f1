// SPDX-License-Identifier: ISC

#include "engine/parameters/properties.h"

#include <math.h>
#include <stdlib.h>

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
    .span = knob && isfinite(span) ? fabs(span) : 0.0,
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

Assignment
properties_read_assignment(const Properties* properties, const LV2_Atom* message)
{
  const Urids* const urids = properties->urids;
  if (atom_class(urids, message) != urids->patch_Set) {
    return (Assignment){0};
  }

  const LV2_URID subject = atom_urid(urids, atom_get(message, urids->patch_subject));
  const LV2_URID key = atom_urid(urids, atom_get(message, urids->patch_property));
  const LV2_Atom* const atom = atom_get(message, urids->patch_value);
  Property* const property = properties_find(properties, key);
  const double value = atom_number(urids, atom);
  const bool is_ours = !subject || subject == properties->subject || subject == properties->alias;
  return property && is_ours && isfinite(value) ? (Assignment){property, atom, value}
                                                : (Assignment){0};
}

Reader
properties_open(const Properties* properties, const LV2_Atom_Sequence* events)
{
  return reader_open(events, &(AtomTypes){.sequence = properties->urids->atom_Sequence});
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
  if (property->knob && may_glide && !properties->has_program && !isnan(property->goal)) {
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

void
properties_adopt(Properties* properties, Property* property, double value)
{
  if (value != property->goal || property->is_due) {
    jump(properties, property, value);
    atomic_store(&property->unsent, property->is_due ? value : (double)NAN);
  }
  property->held = value;
}

void
properties_note_flip(Properties* properties, const Property* property, double value, uint64_t frame)
{
  if (!isnan(property->held) && value != property->held) {
    switches_flip(properties->switches, &property->plan, frame);
  }
}

void
properties_forget_now(Properties* properties)
{
  properties->forgetful_block = properties->block;
  for (uint32_t i = 0; i < properties->count; ++i) {
    Property* const property = &properties->list[i];
    property->forgotten = property->held;
    properties_adopt(properties, property, (double)NAN);
    property->sent_block = 0;
    property->owes_echo = true;
  }
}

void
properties_forget(Properties* properties, const double* goals)
{
  for (uint32_t i = 0; i < properties->count; ++i) {
    const double goal = goals ? goals[i] : (double)NAN;
    atomic_store(&properties->by_index[i]->restored, goal);
    atomic_store(&properties->by_index[i]->unsent, goal);
  }
  atomic_store(&properties->is_restored, true);
}

void
properties_begin(Properties* properties)
{
  ++properties->block;
  if (atomic_load(&properties->is_restored) && atomic_exchange(&properties->is_restored, false)) {
    properties_forget_now(properties);
    for (uint32_t i = 0; i < properties->count; ++i) {
      const double value = atomic_exchange(&properties->list[i].restored, (double)NAN);
      if (!isnan(value)) {
        properties_set(properties, &properties->list[i], value, false);
      }
    }
  }
}
