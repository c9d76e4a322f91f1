// SPDX-License-Identifier: ISC

// For any stream, settings and blocks, a receiver ends in the same state with and without dezip.

#include "random.h"
#include "receiver.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

enum {
  N_FRAMES = 24000,
  SCENE_LENGTH = 3000, ///< Frames between changes of the controls
  TAIL = 48000,        ///< Frames in which the slowest glide arrives
};

typedef struct {
  Random random;
  Dialect dialect;
  bool fine, lsb_first, mpe, key_pressure;
  bool is_automated; ///< Controls change while it plays
  bool is_cramped;   ///< The host's buffer is short
} Trial;

static bool
chance(Random* random, uint32_t one_in)
{
  return !random_below(random, one_in);
}

static Trial
trial_new(int seed)
{
  Trial trial = {.random = {(uint64_t)seed}};
  Random* const random = &trial.random;
  trial.fine = chance(random, 2);
  trial.lsb_first = trial.fine && chance(random, 3);
  trial.mpe = chance(random, 2);
  trial.key_pressure = chance(random, 2);
  trial.is_automated = !trial.lsb_first && chance(random, 3);
  trial.is_cramped = chance(random, 4);

  // `fine` tells the plugin that the receiver takes pairs.
  trial.dialect.msb_clears_lsb = chance(random, 2) || trial.fine || trial.is_automated;
  trial.dialect.obeys_sysex = chance(random, 2);
  trial.dialect.resets_the_rest = chance(random, 2);
  trial.dialect.has_mpe = chance(random, 2);
  return trial;
}

#define PICK(random, ...)                                                                          \
  ((uint8_t[]){__VA_ARGS__})[random_below(random, sizeof((uint8_t[]){__VA_ARGS__}))]

static void
send_rare(Session* session, Random* random, int64_t frame, uint8_t channel)
{
  const uint8_t master = PICK(random, CC, CC + 15);
  const Event events[] = {
    EVENT(frame, 0xFF),
    EVENT(frame, 0xF0, 0x7E, channel, 0x09, 0x01, 0xF7),
    EVENT(frame, 0xF0, 0x43, 0x10 + channel, 0x4C, 0, 0, 0x7E, 0, 0xF7),
    EVENT(frame, 0xF0, 0x7D, 1, 0xF7),
    EVENT(frame, 0xC0 + channel, 5),
    cc_event(frame, channel, 121, 0),
    cc_event(frame, channel, PICK(random, 64, 99, 120, 123, 126), 0),
    cc_event(frame, channel, 64, 127),
    EVENT(frame, master, 6, PICK(random, 0, 1, 2, 7, 13, 14, 15, 16)),
  };

  const Event event = events[random_below(random, COUNT(events))];
  if (event.bytes[1] == 6 && !chance(random, 4)) {
    session_send(session, EVENT(frame, master, 101, 0));
    session_send(session, EVENT(frame, master, 100, 6));
  }
  session_send(session, event);
}

/// Few channels, keys and values, so that messages meet each other's glides, and often repeat.
static void
send_stream(Session* session, Trial trial)
{
  Random* const random = &trial.random;
  for (int64_t frame = 0; frame < N_FRAMES;
       frame += chance(random, 2) ? 0 : random_below(random, 150)) {
    const uint8_t channel = PICK(random, 0, 1, 1, 14, 15);
    const uint8_t key = PICK(random, 0, 60, 127);
    const uint8_t value = PICK(random, 0, 1, 64, 127, (uint8_t)random_below(random, 128));
    const uint8_t number = PICK(random, 1, 33, 2, 34, 7, 39, 7, 39, 20, 52, 74, 80, 110);
    const Event events[] = {
      cc_event(frame, channel, number, value),
      cc_event(frame, channel, number, value),
      EVENT(frame, BEND + channel, key, value),
      EVENT(frame, PRESSURE + channel, value),
      EVENT(frame, KEY_PRESSURE + channel, key, value),
      EVENT(frame, PICK(random, NOTE_ON, NOTE_OFF) + channel, key, value),
    };

    const Event event = events[random_below(random, COUNT(events))];
    if (trial.lsb_first && event.bytes[0] == CC + channel && number < 32) {
      session_send(session, cc_event(frame, channel, number + 32, key));
    }
    session_send(session, event);
    if (chance(random, 25)) {
      send_rare(session, random, frame, channel);
    }
  }
}

static void
set_controls(Session* session, Trial* trial)
{
  Random* const random = &trial->random;
  session_set(session, "mode", random_below(random, N_MODES));
  session_set(session, "time", random_magnitude(random, 1.0, 100.0));
  session_set(session, "interval", random_magnitude(random, 0.5, 20.0));
  session_set(session, "range", chance(random, 4) ? 0.5 : 0.0);
  session_set(session, "pressure", chance(random, 2));
  session_set(session, "lsb_first", trial->lsb_first);
  session_set(session, "fine", trial->is_automated ? chance(random, 2) : trial->fine);
  session_set(session, "mpe", trial->is_automated ? chance(random, 2) : trial->mpe);
  session_set(session, "key_pressure",
              trial->is_automated ? chance(random, 2) : trial->key_pressure);

  // A pair that is left out keeps its order, which is wrong for the receiver if the LSB is first.
  if (!trial->lsb_first) {
    const bool excludes = chance(random, 3) && !trial->is_automated;
    session_set(session, "exclude_1_from", excludes ? 20 : 0);
    session_set(session, "exclude_4_from", excludes ? 52 : 0);
    session_set(session, "controller", PICK(random, 0, 0, 0, 7, 80));
    session_set(session, "channel", PICK(random, 0, 0, 0, 2));
    session_set(session, "enabled", !trial->is_automated || !chance(random, 3));
  }
}

static Session*
play(Trial trial, double max_block)
{
  Session* const session = session_new(MIDI_URI, 48000.0);
  send_stream(session, trial);

  Random blocks = trial.random;
  for (int64_t end = SCENE_LENGTH; end <= N_FRAMES; end += SCENE_LENGTH) {
    if (trial.is_automated || !session->now) {
      set_controls(session, &trial);
    }
    while (session->now < end) {
      session->capacity = trial.is_cramped ? 64 + random_below(&blocks, 200) : 1U << 17U;
      const double n_frames = random_magnitude(&blocks, 0.5, max_block);
      session_run(session, (uint32_t)fmin(n_frames, (double)(end - session->now)));
    }
  }
  session->capacity = 1U << 17U;
  session_run(session, TAIL);
  return session;
}

static bool
is_move(const Event* event)
{
  const int type = event->bytes[0] & 0xF0;
  const int number = event->bytes[1];
  const bool is_command = number == 6 || number == 64 || (number >= 98 && number != 110);
  return type == KEY_PRESSURE || type == PRESSURE || type == BEND || (type == CC && !is_command);
}

/// Gives a receiver the moves from `*at` on, and returns the event after them, or NULL.
static const Event*
take_moves(Receiver* receiver, const Events* events, int* at)
{
  for (; *at < events->count && is_move(&events->at[*at]); ++*at) {
    receiver_take(receiver, &events->at[*at]);
  }
  return *at < events->count ? &events->at[(*at)++] : NULL;
}

static void
check_note(const Trial* trial, const Receiver* direct, const Receiver* smoothed, const Event* note)
{
  const int c = note->bytes[0] % 16;
  const ChannelValues* const a = &direct->channels[c];
  const ChannelValues* const b = &smoothed->channels[c];
  EXPECT(a->keys[note->bytes[1]] == b->keys[note->bytes[1]], "key pressure at %d",
         (int)note->frame);

  if (note->bytes[0] / 16 == NOTE_ON / 16 && note->bytes[2]) {
    EXPECT(a->bend == b->bend, "the note at %d has another pitch", (int)note->frame);
    EXPECT(!receiver_is_silent(direct, c) ||
             (a->pressure == b->pressure &&
              !memcmp(a->controllers, b->controllers, sizeof(a->controllers))),
           "the note at %d starts on a silent channel with other values", (int)note->frame);
  }

  if (trial->mpe && !trial->is_automated && receiver_is_member(direct, c)) {
    EXPECT(a->bend == b->bend && a->pressure == b->pressure &&
             a->controllers[74] == b->controllers[74],
           "the note at %d has other values", (int)note->frame);
  }
}

START_TEST(the_receiver_ends_the_same_and_gets_all_else_on_its_frame)
{
  const Trial trial = trial_new(_i);
  Session* const session = play(trial, 2000.0);

  // Without dezip, a device that sends its LSB first needs a receiver that keeps it.
  Receiver smoothed = receiver_new(trial.dialect);
  Receiver direct = smoothed;
  direct.dialect.msb_clears_lsb &= !trial.lsb_first;

  int n_in = 0;
  int n_out = 0;
  for (const Event* in = NULL; (in = take_moves(&direct, &session->in, &n_in));) {
    const Event* const out = take_moves(&smoothed, &session->out, &n_out);
    EXPECT(out && (out->frame == in->frame || trial.is_cramped) &&
             !memcmp(out->bytes, in->bytes, in->body.size),
           "the event at %d is lost, late or changed", (int)in->frame);
    if (in->bytes[0] < KEY_PRESSURE) {
      check_note(&trial, &direct, &smoothed, in);
    }
    receiver_take(&direct, in);
    receiver_take(&smoothed, in);
  }
  ck_assert_ptr_null(take_moves(&smoothed, &session->out, &n_out));

  for (int c = 0; c < 16; ++c) {
    for (int n = 0; n < 128; ++n) {
      const int expected = direct.channels[c].controllers[n];
      const int actual = smoothed.channels[c].controllers[n];
      EXPECT(actual == expected, "controller %d of channel %d is %d, not %d", n, c + 1, actual,
             expected);
    }
  }
  ck_assert(!memcmp(direct.channels, smoothed.channels, sizeof(direct.channels)));

  if (!trial.is_cramped) {
    Session* const other = play(trial, 100.0);
    assert_events(other->out.at, other->out.count, session->out.at, session->out.count);
    session_free(other);
  }
  session_free(session);
}
END_TEST

void
add_tests(TCase* tests)
{
  const int n_seeds = getenv("DEZIP_FULL") ? 5000 : 80;
  tcase_add_loop_test(tests, the_receiver_ends_the_same_and_gets_all_else_on_its_frame, 0, n_seeds);
}
