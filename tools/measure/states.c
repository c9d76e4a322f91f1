// SPDX-License-Identifier: ISC

#include "measure/states.h"

#include "measure/take/take.h"

#include <glib.h>

#include <math.h>

enum {
  MAX_TAKES = 24, ///< To find the controls that silence a state
};

static float*
unless_empty(const Subject* subject, float* changes)
{
  for (uint32_t i = 0; i < subject->plugin->n_total; ++i) {
    if (!isnan(changes[i])) {
      return changes;
    }
  }
  g_free(changes);
  return NULL;
}

float*
state_off_ends(const Subject* subject)
{
  const Plugin* const plugin = subject->plugin;
  float* const changes = subject_new_changes(subject);
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    const float value = subject->values[port->index];
    const PortRange range = port_range(port, subject->conditions.rate);
    if (port_is_smoothable(port) && (value <= range.minimum) != (value >= range.maximum)) {
      changes[port->index] = position_value(subject, port, value <= range.minimum ? 0.25 : 0.75);
    }
  }
  return unless_empty(subject, changes);
}

/// A bypass stays as it is, and so does an integer, which is as often a size or a count as a
/// choice.
static float
varied_value(const Subject* subject, const Port* port, double share)
{
  const float value = subject->values[port->index];
  if (port_is_smoothable(port)) {
    return position_value(subject, port, 0.15 + 0.7 * share);
  }

  float others[4];
  const bool is_choice = port_is_switch(port) && !(port->flags & PORT_HOST_DRIVEN) &&
                         port->flags & (PORT_TOGGLED | PORT_ENUMERATION);
  const size_t count = is_choice ? switch_other_values(subject, port, value, others, 4) : 0;
  const size_t choice = (size_t)(share * (double)(count + 1));
  return choice < count ? others[choice] : NAN;
}

typedef struct {
  const Subject* subject;
  const float* wanted;
  float* changes;
  uint32_t n_takes;
} Builder;

static bool
is_audible(Builder* self)
{
  const Take take = {.subject = self->subject,
                     .changes = self->changes,
                     .signal = SIGNAL_LOUD_NOISE,
                     .n_frames = subject_frames(self->subject, 0.13)};
  g_autofree Sound* sound = take_play(&take);
  ++self->n_takes;

  double power = 0.0;
  for (uint32_t i = sound->n_frames / 4 * 3; sound->n_channels && i < sound->n_frames; ++i) {
    power += (double)(sound->samples[i] * sound->samples[i]);
  }
  return power > 1e-6 * sound->n_frames && sound->power < 1e6 * sound->n_frames;
}

/// Makes the wanted changes from `first` to before `end`, or else those of each half that it can.
static void
add_changes(Builder* self, uint32_t first, uint32_t end) // NOLINT(misc-no-recursion)
{
  bool has_any = false;
  for (uint32_t i = first; self->n_takes < MAX_TAKES && i < end; ++i) {
    self->changes[i] = self->wanted[i];
    has_any = has_any || !isnan(self->wanted[i]);
  }
  if (!has_any || is_audible(self)) {
    return;
  }

  for (uint32_t i = first; i < end; ++i) {
    self->changes[i] = NAN;
  }
  if (end - first > 1) {
    add_changes(self, first, (first + end) / 2);
    add_changes(self, (first + end) / 2, end);
  }
}

float*
state_varied(const Subject* subject, uint32_t number)
{
  const Plugin* const plugin = subject->plugin;
  g_autofree float* wanted = subject_new_changes(subject);
  GRand* const random = g_rand_new_with_seed(number / 2 + 1);
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    const double share = g_rand_double(random);
    wanted[port->index] = varied_value(subject, port, number % 2 ? 1.0 - share : share);
  }
  g_rand_free(random);

  Builder builder = {subject, wanted, subject_new_changes(subject), 0};
  add_changes(&builder, 0, plugin->n_total);
  return unless_empty(subject, builder.changes);
}
