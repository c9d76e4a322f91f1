// SPDX-License-Identifier: ISC

#include "engine/parameters/reports.h"

#include <math.h>
#include <string.h>

/* The share of its span by which a value may come back rounded. A plugin that is known to answer
   each message gets more room, so that a glide does not end at the first of its coarse steps. */
static const double fine_rounding = 0.01;
static const double coarse_rounding = 0.125;

static bool
is_echo(const Properties* self, const Property* property, double value, RunSpan run)
{
  const bool is_answer = property->echoes && property->sent_frame == run.start;
  const double margin =
    property->span * (is_answer ? coarse_rounding : fine_rounding) + 1e-6 * fabs(value);
  return property->sent_block && property->sent_block + N_ECHO_BLOCKS >= self->block &&
         value >= fmin(property->held, property->sent_before) - margin &&
         value <= fmax(property->held, property->sent_before) + margin;
}

/// A plugin that reports what a state or program has changed has left the rest as it was.
static void
recall_the_rest(Properties* self)
{
  self->forgetful_block = 0;
  for (Property* property = self->list; property < self->list + self->count; ++property) {
    if (isnan(property->goal)) {
      properties_adopt(self, property, property->forgotten);
    }
  }
}

/// Returns whether the host is to get the message. Of echoes it gets one for each of its own.
static bool
read_report(Properties* self, Assignment assignment, RunSpan run)
{
  Property* const property = assignment.property;
  const bool owed_echo = property->owes_echo;
  property->owes_echo = false;
  if (is_echo(self, property, assignment.value, run)) {
    property->echoes = true;
    atom_set_number(self->urids, assignment.atom, property->goal);
    return owed_echo;
  }

  // A plugin may announce its state before it reads the host's messages, as eg-sampler does.
  const bool has_new_state = self->block == 1 || self->forgetful_block == self->block;
  if (has_new_state && run.end && property->heard_until == run.end) {
    return true;
  }

  // A GUI sets a value behind the port. A glide may since have undone that, so it is sent again.
  const bool was_unknown = isnan(property->goal);
  properties_note_flip(self, property, assignment.value, run.start);
  properties_adopt(self, property, assignment.value);
  if (property->sent_block == self->block) {
    properties_set(self, property, assignment.value, false);
  }
  property->sent_before = assignment.value;

  if (was_unknown && self->forgetful_block == self->block) {
    recall_the_rest(self);
  }
  return true;
}

/// Puts the goals in place of half-way values in a patch:Put, as answers a patch:Get.
static void
correct_put(const Properties* self, const LV2_Atom* message)
{
  const Urids* const urids = self->urids;
  const LV2_Atom* const body =
    atom_class(urids, message) == urids->patch_Put ? atom_get(message, urids->patch_body) : NULL;
  for (uint32_t i = 0; body && atom_is_object(urids, body) && i < self->n_due; ++i) {
    atom_set_number(urids, atom_get(body, self->due[i]->key), self->due[i]->goal);
  }
}

void
reports_read(Properties* properties, LV2_Atom_Sequence* output, RunSpan run, bool may_shrink)
{
  Reader reader = properties_open(properties, output);
  uint32_t n_removed = 0;
  for (const LV2_Atom_Event* event = NULL; (event = reader_next(&reader));) {
    const Assignment assignment = properties_read_assignment(properties, &event->body);
    const uint32_t size = (uint32_t)(reader.next - (const uint8_t*)event);
    correct_put(properties, &event->body);
    if (!assignment.property || read_report(properties, assignment, run)) {
      memmove((char*)event - n_removed, event, size);
    } else if (may_shrink) {
      n_removed += size;
    } else {
      ((LV2_Atom_Object*)&event->body)->body.otype = 0;
    }
  }
  if (n_removed) {
    output->atom.size -= n_removed;
  }
}
