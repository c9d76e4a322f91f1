// SPDX-License-Identifier: ISC

// A fresh session of urn:dezip:midi for each test, and what the tests ask of it.

#ifndef DEZIP_TESTS_MIDI_FIXTURE_H
#define DEZIP_TESTS_MIDI_FIXTURE_H

#include "session.h"
#include "suite.h"

static Session* s;

static void
start(void)
{
  s = session_new(MIDI_URI, 48000.0);
}

static void
finish(void)
{
  session_free(s);
}

static inline void
assert_all_passes(void)
{
  session_run_to(s, s->in.at[s->in.count - 1].frame + 9600, 256);
  assert_events(s->out.at, s->out.count, s->in.at, s->in.count);
}

/// Sends two values far apart, and returns whether others were put between them.
static inline bool
is_smoothed(Event low, Event high)
{
  const int before = s->out.count;
  low.frame = s->now;
  high.frame = s->now + 4800;
  session_send(s, low);
  session_send(s, high);
  session_run_to(s, s->now + 9600, 4096);

  if (s->out.count == before + 2) {
    assert_events(&s->out.at[before], 2, (Event[]){low, high}, 2);
  }
  return s->out.count > before + 2;
}

static inline bool
is_cc_smoothed(int channel, int controller)
{
  return is_smoothed(cc_event(0, channel, controller, 0), cc_event(0, channel, controller, 127));
}

#define SEND(...) send_all((Event[]){__VA_ARGS__}, COUNT(((Event[]){__VA_ARGS__})))

/// Runs until all rests, and fails unless the output ends with these events.
#define ASSERT_ENDS_WITH(...)                                                                      \
  assert_ends_with((Event[]){__VA_ARGS__}, COUNT(((Event[]){__VA_ARGS__})))

static inline void
send_all(const Event* events, int n)
{
  for (int i = 0; i < n; ++i) {
    session_send(s, events[i]);
  }
}

static inline void
assert_ends_with(const Event* events, int n)
{
  session_run_to(s, s->in.at[s->in.count - 1].frame + 9600, 256);
  ck_assert_int_ge(s->out.count, n);
  assert_events(&s->out.at[s->out.count - n], n, events, n);
}

#endif
