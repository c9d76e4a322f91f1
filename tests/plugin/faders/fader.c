// SPDX-License-Identifier: ISC

#include "fader.h"

#include "suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// With `decibels` on, the fader is even from −36 to +24 dB.
static const double travel_db = 60.0;
static const double top_db = 24.0;

static const FaderKind kinds[] = {
  {"urn:dezip:gain", "gain", "decibels", 0, 0},
  {"urn:dezip:gain", "gain", "decibels", 1, 0},
  {"urn:dezip:gain-stereo", "gain", "decibels", 0, 0},
  {MIDI_URI, NULL, "fine", 0, 127},
  {MIDI_URI, NULL, "fine", 1, 16383},
  {MIDI_URI, NULL, "bend", 1, 16383},
  {CONTROL_MIDI_URI, "in", "message", 0, 127},
  {CONTROL_MIDI_URI, "in", "message", 1, 16383},
  {CONTROL_MIDI_URI, "in", "message", 2, 16383},
};

#define FADER(text, half_step)                                                                     \
  {                                                                                                \
    .name = (text), .is_signal = true, .is_fader = true, .is_stepped = (half_step) > 0.0,          \
    .is_plugin = true, .rounding = (half_step) + 1e-7                                              \
  }

const SubjectKind subject_kinds[COUNT(kinds)] = {
  FADER("gain", 0.0),
  FADER("gain in decibels", 0.0),
  FADER("gain-stereo", 0.0),
  FADER("midi, 7 bits", 0.5 / 127),
  FADER("midi, 14 bits", 0.5 / 16383),
  FADER("midi, bend", 0.5 / 16383),
  FADER("control-midi, 7 bits", 0.5 / 127),
  FADER("control-midi, 14 bits", 0.5 / 16383),
  FADER("control-midi, bend", 0.5 / 16383),
};
const int n_subject_kinds = COUNT(kinds);

static bool
is_in_decibels(const FaderKind* kind)
{
  return !kind->top && kind->value;
}

static double
within_travel(float goal)
{
  return fmin(fmax((double)goal, 0.0), 1.0);
}

static int
midi_value(const FaderKind* kind, float goal)
{
  return (int)lround(within_travel(goal) * kind->top);
}

static float
gain_db(const FaderKind* kind, float goal)
{
  return (float)(is_in_decibels(kind) ? top_db + travel_db * (within_travel(goal) - 1.0)
                                      : 20.0 * log10(fmax(within_travel(goal), 1e-9)));
}

static float
amplitude_of(float db)
{
  return db > -90.0F ? (float)pow(10.0, (double)db / 20.0) : 0.0F;
}

static float
reading_of(const FaderKind* kind, float amplitude)
{
  return is_in_decibels(kind)
           ? (float)(1.0 + (20.0 * log10((double)amplitude + 1e-300) - top_db) / travel_db)
           : amplitude;
}

float
subject_rest(int kind, float goal)
{
  const FaderKind* const is = &kinds[kind];
  return is->top ? (float)midi_value(is, goal) / (float)is->top
                 : reading_of(is, amplitude_of(gain_db(is, goal)));
}

Subject*
subject_new(int kind, double rate, DezipSettings settings)
{
  Subject* const fader = malloc(sizeof(Subject));
  ck_assert_ptr_nonnull(fader);
  *fader = (Subject){kind, kinds[kind], session_new(kinds[kind].uri, rate), NAN, 0};
  session_set(fader->session, fader->is.option, fader->is.value);
  if (fader->is.top) {
    session_set(fader->session, "interval", 0.0);
  }
  subject_configure(fader, settings);
  return fader;
}

void
subject_free(Subject* subject)
{
  session_free(subject->session);
  free(subject);
}

void
subject_configure(Subject* subject, DezipSettings settings)
{
  // The laws take a slew with no range to cover one unit, which here is the whole travel.
  const double range = settings.mode == DEZIP_SLEW && settings.range == 0.0 ? 1.0 : settings.range;
  Session* const session = subject->session;
  session_set(session, "mode", settings.mode);
  session_set(session, "time", (double)rig_milliseconds(settings.time));
  session_set(session, "range",
              is_in_decibels(&subject->is) && fabs(range) < 1e30 ? range * travel_db : range);
  session_set(session, "split", settings.split);
  session_set(session, "fall_time", (double)rig_milliseconds(settings.fall_time));
}

void
subject_enable(Subject* subject, bool enabled)
{
  session_set(subject->session, "enabled", enabled);
}

void
subject_restart(Subject* subject)
{
  rig_restart(subject->session->rig);
  subject->goal = NAN;
}

static void
aim(Subject* fader, float goal)
{
  Session* const session = fader->session;
  const FaderKind* const is = &fader->is;
  const int value = midi_value(is, goal);
  if (is->goal) {
    session_set(session, is->goal, is->top ? (double)value / is->top : (double)gain_db(is, goal));
  } else if (!strcmp(is->option, "bend")) {
    session_send(session, bend_event(session->now, 4, value));
  } else if (is->top == 127) {
    session_send(session, cc_event(session->now, 4, 7, value));
  } else {
    session_send(session, cc_event(session->now, 4, 7, value / 128));
    session_send(session, cc_event(session->now, 4, 39, value % 128));
  }
  fader->goal = goal;
}

static void
run_midi(Subject* fader, float* out, uint32_t n_frames)
{
  Session* const session = fader->session;
  const int64_t start = session->now;
  session->out.count = 0;
  session_run(session, n_frames);

  int next = 0;
  for (uint32_t i = 0; i < n_frames; ++i) {
    for (; next < session->out.count && session->out.at[next].frame <= start + i; ++next) {
      fader->held = receive(fader->held, &session->out.at[next], fader->is.top > 127);
    }
    out[i] = (float)fader->held / (float)fader->is.top;
  }
}

static void
run_gain(Subject* fader, float* out, uint32_t n_frames)
{
  Rig* const rig = fader->session->rig;
  const bool is_stereo = strstr(fader->is.uri, "stereo");
  for (uint32_t i = 0; i < n_frames; ++i) {
    out[i] = 1.0F;
  }
  rig_connect(rig, is_stereo ? "in_r" : "in", out);
  rig_connect(rig, is_stereo ? "out_r" : "out", out);
  rig_run(rig, n_frames);

  // Several amplitudes round to one reading in decibels, but only the goal's may read as the goal.
  const float goal = amplitude_of(gain_db(&fader->is, fader->goal));
  const float rest = reading_of(&fader->is, goal);
  for (uint32_t i = 0; i < n_frames; ++i) {
    const float reading = reading_of(&fader->is, out[i]);
    const bool hides_a_miss = reading == rest && out[i] != goal;
    out[i] = hides_a_miss ? nextafterf(rest, copysignf(INFINITY, out[i] - goal)) : reading;
  }
}

/// A goal that is no finite number goes into every control, for this block.
void
subject_run(Subject* subject, float goal, float* out, uint32_t n_frames)
{
  if (isfinite(goal) && goal != subject->goal) {
    aim(subject, goal);
  }

  Rig* const rig = subject->session->rig;
  const Rig before = *rig;
  for (int port = 0; !isfinite(goal) && port < RIG_MAX_PORTS; ++port) {
    rig->controls[port] = goal;
  }
  (subject->is.top ? run_midi : run_gain)(subject, out, n_frames);
  *rig = before;
}
