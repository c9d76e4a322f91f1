// SPDX-License-Identifier: ISC

/* An equaliser's frequency does nothing until its band is on and has some gain. No description says
   which controls go together, but their symbols and places hint at it. */

#include "measure/judge/wake.h"

#include <glib.h>

#include <math.h>
#include <string.h>

enum {
  N_NEAR_KNOBS = 10,
  N_NEAR_SWITCHES = 6,
};

static const double least_woken = 1e-4;
static const double take_seconds = 0.19;

/// Writes two values between which the control is likely to be heard.
static void
find_ends(const Trial* trial, float ends[2])
{
  const Port* const port = trial->port;
  ends[0] = trial_value(trial, 0.1);
  ends[1] = trial_value(trial, 0.9);
  if (port_is_switch(port)) {
    float others[2] = {0.0F, 0.0F};
    ends[0] = trial->subject->values[port->index];
    const size_t count = switch_other_values(trial->subject, port, ends[0], others, 2);
    ends[1] = count ? others[count - 1] : ends[0];
  }
}

static Sound*
play(const Trial* trial, Move move)
{
  return trial_play(trial, (Take){.signal = SIGNAL_MIXTURE,
                                  .n_frames = subject_frames(trial->subject, take_seconds),
                                  .block = trial_short_block(trial),
                                  .move = move});
}

/// Either side may be silent, so the difference is taken over the louder.
static double
compare(const Trial* trial, Move first, Move second)
{
  g_autofree Sound* a = play(trial, first);
  g_autofree Sound* b = play(trial, second);
  const double power = fmax(a->power, b->power);
  if (!isfinite(a->power + b->power)) {
    return trial->finding->stage == STAGE_WAKING ? 0.0 : (double)INFINITY;
  }
  return power < 1e-8 * a->n_frames ? 0.0 : sound_difference(b, a) * (a->power + 1e-30) / power;
}

double
hear_step(const Trial* trial)
{
  float ends[2];
  find_ends(trial, ends);
  const uint32_t block = trial_short_block(trial);
  Move step = move_hold(trial->port, ends[0]);
  move_add_step(&step, signal_note_frame(trial->subject->conditions.rate) / block * block + block,
                ends[1]);
  return compare(trial, move_hold(trial->port, ends[0]), step);
}

bool
hear_at_note_on(const Trial* trial)
{
  float ends[2];
  find_ends(trial, ends);
  return !plugin_takes_audio(trial->subject->plugin) &&
         compare(trial, move_hold(trial->port, ends[0]), move_hold(trial->port, ends[1])) >=
           LEAST_HEARD;
}

static char*
digits_of(const char* symbol)
{
  GString* const digits = g_string_new("");
  for (const char* c = symbol; *c; ++c) {
    if (g_ascii_isdigit(*c)) {
      g_string_append_c(digits, *c);
    }
  }
  return g_string_free(digits, false);
}

/// The controls of one band have the same number, or else start alike, and are listed together.
static double
distance_of(const Port* port, const Port* other)
{
  g_autofree char* own = digits_of(port->symbol);
  g_autofree char* theirs = digits_of(other->symbol);
  size_t n_alike = 0;
  while (port->symbol[n_alike] && port->symbol[n_alike] == other->symbol[n_alike]) {
    ++n_alike;
  }

  const double places = fabs((double)port->index - (double)other->index);
  if (*own && *theirs) {
    return strcmp(own, theirs) ? places + 1000.0 : places / 100.0;
  }
  return n_alike >= 3 ? places / 4.0 : places;
}

static int
compare_distances(const void* a, const void* b, void* port)
{
  const double first = distance_of(port, *(const Port* const*)a);
  const double second = distance_of(port, *(const Port* const*)b);
  return (first > second) - (first < second);
}

/// Returns the other knobs or switches, the nearest first.
static GPtrArray*
neighbours(const Trial* trial, bool (*is_wanted)(const Port*))
{
  const Plugin* const plugin = trial->subject->plugin;
  GPtrArray* const ports = g_ptr_array_new();
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    if (port != trial->port && is_wanted(port)) {
      g_ptr_array_add(ports, (void*)port);
    }
  }
  g_ptr_array_sort_with_data(ports, compare_distances, (void*)trial->port);
  return ports;
}

/// A knob at an end of its range, such as a mix or a depth, is moved in. A near one goes to `near`.
static void
set_knobs(const Trial* trial, const GPtrArray* knobs, double near)
{
  const Subject* const subject = trial->subject;
  for (uint32_t i = 0; i < subject->plugin->n_total; ++i) {
    trial->changes[i] = NAN;
  }
  for (size_t i = 0; i < knobs->len; ++i) {
    const Port* const port = knobs->pdata[i];
    const double now = value_position(subject, port, subject->values[port->index]);
    const double position = now < 0.01                     ? 0.5
                            : i < N_NEAR_KNOBS && near > 0 ? near
                            : now > 0.99                   ? 0.75
                                                           : (double)NAN;
    if (!isnan(position)) {
      trial->changes[port->index] = position_value(subject, port, position);
    }
  }
}

/// Returns whether the switch has so many other values.
static bool
set_switch(const Trial* trial, const Port* port, size_t choice)
{
  float others[3];
  const float now = trial->subject->values[port->index];
  const bool exists = choice < switch_other_values(trial->subject, port, now, others, 3);
  trial->changes[port->index] = exists ? others[choice] : NAN;
  return exists;
}

static bool
is_awake(const Trial* trial)
{
  if (!trial->may_wake) {
    return false;
  }

  return hear_step(trial) >= least_woken;
}

static bool
try_one_switch(const Trial* trial, const GPtrArray* knobs, const GPtrArray* switches)
{
  for (size_t choice = 0; choice < 3; ++choice) {
    for (size_t i = 0; i < MIN(switches->len, (size_t)N_NEAR_SWITCHES >> choice); ++i) {
      set_knobs(trial, knobs, choice == 1 ? 0.3 : 0.7);
      if (set_switch(trial, switches->pdata[i], choice) && is_awake(trial)) {
        return true;
      }
    }
  }
  return false;
}

/// Each pair of the nearest is tried, then all of those, and last every switch that is no toggle.
static bool
try_more_switches(const Trial* trial, const GPtrArray* knobs, const GPtrArray* switches)
{
  static const unsigned sets[] = {0x3, 0x5, 0x6, 0x3F};
  for (size_t s = 0; switches->len > 1 && s <= G_N_ELEMENTS(sets); ++s) {
    set_knobs(trial, knobs, 0.7);
    for (size_t i = 0; i < switches->len; ++i) {
      const Port* const port = switches->pdata[i];
      if (s < G_N_ELEMENTS(sets) ? i < N_NEAR_SWITCHES && sets[s] >> i & 1U
                                 : !(port->flags & PORT_TOGGLED)) {
        set_switch(trial, port, 0);
      }
    }
    if (is_awake(trial)) {
      return true;
    }
  }
  return false;
}

static bool
find_state(const Trial* trial, const GPtrArray* knobs, const GPtrArray* switches)
{
  static const double positions[] = {0.7, 0.3, 0.0};
  for (size_t i = 0; knobs->len && i < G_N_ELEMENTS(positions); ++i) {
    set_knobs(trial, knobs, positions[i]);
    if (is_awake(trial)) {
      return true;
    }
  }
  return try_one_switch(trial, knobs, switches) || try_more_switches(trial, knobs, switches);
}

/// Drops the changes of these ports, and returns true, if the control stays awake without them.
static bool
try_dropping(const Trial* trial, const Port* const* ports, size_t count)
{
  float* const values = g_new(float, count + 1);
  for (size_t i = 0; i < count; ++i) {
    values[i] = trial->changes[ports[i]->index];
    trial->changes[ports[i]->index] = NAN;
  }

  const bool is_dropped = !count || is_awake(trial);
  for (size_t i = 0; !is_dropped && i < count; ++i) {
    trial->changes[ports[i]->index] = values[i];
  }
  g_free(values);
  return is_dropped;
}

/// What is needed is most likely near, so the near part of a long list is the smaller.
static void
// NOLINTNEXTLINE(misc-no-recursion): each call has fewer ports
drop_changes(const Trial* trial, const Port* const* ports, size_t count)
{
  if (!try_dropping(trial, ports, count) && count > 1) {
    const size_t n_near = MIN(count / 2, N_NEAR_KNOBS);
    drop_changes(trial, ports + n_near, count - n_near);
    drop_changes(trial, ports, n_near);
  }
}

static void
reduce(const Trial* trial, const GPtrArray* ports)
{
  g_autoptr(GPtrArray) changed = g_ptr_array_new();
  for (size_t i = 0; i < ports->len; ++i) {
    if (!isnan(trial->changes[((const Port*)ports->pdata[i])->index])) {
      g_ptr_array_add(changed, ports->pdata[i]);
    }
  }
  drop_changes(trial, (const Port* const*)changed->pdata, changed->len);
}

static void
describe_state(const Trial* trial)
{
  const Plugin* const plugin = trial->subject->plugin;
  g_autoptr(GString) text = g_string_new("");
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    if (!isnan(trial->changes[i])) {
      g_string_append_printf(text, "%s%s=%.3g", text->len ? ", " : "", plugin->ports[i].symbol,
                             (double)trial->changes[i]);
    }
  }
  g_strlcpy(trial->finding->state, text->str, sizeof(trial->finding->state));
}

bool
wake(const Trial* trial)
{
  if (!trial->may_wake) {
    return false;
  }

  g_autoptr(GPtrArray) knobs = neighbours(trial, port_is_smoothable);
  g_autoptr(GPtrArray) switches = neighbours(trial, port_is_switch);

  trial->finding->stage = STAGE_WAKING;
  const bool is_found = find_state(trial, knobs, switches);
  if (is_found) {
    reduce(trial, knobs);
    reduce(trial, switches);
    describe_state(trial);
  }
  for (uint32_t i = 0; !is_found && i < trial->subject->plugin->n_total; ++i) {
    trial->changes[i] = NAN;
  }
  trial->finding->stage = STAGE_MOVING;
  return is_found;
}
