// SPDX-License-Identifier: ISC

#include "fader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// With `decibels` on, the fader is even from −36 to +24 dB.
static const double travel_db = 60.0;
static const double top_db = 24.0;

static const FaderKind kinds[N_FADER_KINDS] = {
  {"urn:dezip:gain", "decibels", 0, 0},
  {"urn:dezip:gain", "decibels", 1, 0},
  {"urn:dezip:gain-stereo", "decibels", 0, 0},
  {MIDI_URI, "fine", 0, 127},
  {MIDI_URI, "fine", 1, 16383},
  {MIDI_URI, "bend", 1, 16383},
  {CONTROL_MIDI_URI, "message", 0, 127},
  {CONTROL_MIDI_URI, "message", 1, 16383},
  {CONTROL_MIDI_URI, "message", 2, 16383},
};

static bool
is_in_decibels(const Fader* fader)
{
  return !fader->kind.top && fader->kind.value;
}

static double
reading_of(const Fader* fader, float amplitude)
{
  return is_in_decibels(fader) ? 1.0 + (20.0 * log10((double)amplitude) - top_db) / travel_db
                               : (double)amplitude;
}

Fader
fader_new(int kind, double rate)
{
  Fader fader = {.kind = kinds[kind], .session = session_new(kinds[kind].uri, rate)};
  fader.error = fader.kind.top ? 0.5 / fader.kind.top + 1e-7 : 1e-7;
  fader_set(&fader, fader.kind.option, fader.kind.value);
  if (fader.kind.top) {
    fader_set(&fader, "interval", 0.0);
  }
  return fader;
}

void
fader_free(Fader* fader)
{
  session_free(fader->session);
}

void
fader_set(Fader* fader, const char* symbol, double value)
{
  const bool scales = is_in_decibels(fader) && strcmp(symbol, "range") == 0;
  session_set(fader->session, symbol, scales ? value * travel_db : value);
}

const char*
fader_goal_symbol(const Fader* fader)
{
  if (!fader->kind.top) {
    return "gain";
  }
  return strcmp(fader->kind.uri, CONTROL_MIDI_URI) == 0 ? "in" : NULL;
}

double
fader_aim(Fader* fader, double goal)
{
  Session* const session = fader->session;
  if (!fader->kind.top) {
    const float gain_db = (float)(is_in_decibels(fader) ? top_db + travel_db * (goal - 1.0)
                                                        : 20.0 * log10(fmax(goal, 1e-9)));
    session_set(session, "gain", gain_db);
    return reading_of(fader, gain_db > -90.0F ? (float)pow(10.0, (double)gain_db / 20.0) : 0.0F);
  }

  const int value = (int)lround(goal * fader->kind.top);
  if (fader_goal_symbol(fader)) {
    session_set(session, "in", (double)value / fader->kind.top);
  } else if (strcmp(fader->kind.option, "bend") == 0) {
    session_send(session, bend_event(session->now, 4, value));
  } else if (fader->kind.top == 127) {
    session_send(session, cc_event(session->now, 4, 7, value));
  } else {
    session_send(session, cc_event(session->now, 4, 7, value / 128));
    session_send(session, cc_event(session->now, 4, 39, value % 128));
  }
  return (double)value / fader->kind.top;
}

static double
run_midi(Fader* fader, double* out, uint32_t n_frames)
{
  Session* const session = fader->session;
  const int64_t start = session->now;
  session->out.count = 0;
  session_run(session, n_frames);

  int next = 0;
  for (uint32_t i = out ? 0 : n_frames - 1; i < n_frames; ++i) {
    for (; next < session->out.count && session->out.at[next].frame <= start + i; ++next) {
      fader->held = receive(fader->held, &session->out.at[next], fader->kind.top > 127);
    }
    if (out) {
      out[i] = (double)fader->held / fader->kind.top;
    }
  }
  return (double)fader->held / fader->kind.top;
}

static double
run_gain(Fader* fader, double* out, uint32_t n_frames)
{
  Rig* const rig = fader->session->rig;
  float* const audio = calloc(n_frames + 1, sizeof(float));
  if (!audio) {
    abort();
  }
  for (uint32_t i = 0; i < n_frames; ++i) {
    audio[i] = 1.0F;
  }

  const bool is_stereo = strstr(fader->kind.uri, "stereo");
  rig_connect(rig, is_stereo ? "in_r" : "in", audio);
  rig_connect(rig, is_stereo ? "out_r" : "out", audio);
  rig_run(rig, n_frames);

  for (uint32_t i = 0; out && i < n_frames; ++i) {
    out[i] = reading_of(fader, audio[i]);
  }
  const double last = reading_of(fader, audio[n_frames ? n_frames - 1 : 0]);
  free(audio);
  return last;
}

double
fader_run(Fader* fader, double* out, uint32_t n_frames)
{
  return fader->kind.top ? run_midi(fader, out, n_frames) : run_gain(fader, out, n_frames);
}
