// SPDX-License-Identifier: ISC

// Plays MIDI through a plugin and keeps what comes out, checking every buffer on the way.

#ifndef DEZIP_TESTS_SESSION_H
#define DEZIP_TESTS_SESSION_H

#include "rig.h"

#include <lv2/atom/atom.h>
#include <lv2/urid/urid.h>

#include <stdbool.h>
#include <stdint.h>

#define MIDI_URI "urn:dezip:midi"
#define CONTROL_MIDI_URI "urn:dezip:control-midi"

enum {
  NOTE_OFF = 0x80,
  NOTE_ON = 0x90,
  KEY_PRESSURE = 0xA0,
  CC = 0xB0,
  PRESSURE = 0xD0,
  BEND = 0xE0,
};

enum {
  MODE_LINEAR = 2,
  MODE_TRACE = 10,
  N_MODES,
};

/// What the session's urid:map gives.
enum {
  URID_OTHER = 1,
  URID_SEQUENCE,
  URID_MIDI_EVENT,
};

typedef struct {
  int64_t frame; ///< From the start of the session
  LV2_Atom body;
  uint8_t bytes[40];
} Event;

typedef struct {
  Event* at;
  int count;
} Events;

typedef struct {
  Rig* rig;
  Events in;
  Events out;
  int n_played;
  int64_t now;
  uint32_t capacity; ///< Bytes in the body of the output buffer; ample at first
  LV2_Atom* buffer;  ///< Kept between runs, since a fresh megabyte is slow under ASan
  size_t buffer_size;
} Session;

/// An event of the bytes given.
#define EVENT(frame, ...)                                                                          \
  ((Event){(frame), {sizeof((uint8_t[]){__VA_ARGS__}), URID_MIDI_EVENT}, {__VA_ARGS__}})

Event
cc_event(int64_t frame, int channel, int controller, int value);

Event
bend_event(int64_t frame, int channel, int value);

Session*
session_new(const char* uri, double rate);

void
session_free(Session* session);

void
session_set(Session* session, const char* symbol, double value);

/// Queues an input event. Events go to the plugin in this order.
void
session_send(Session* session, Event event);

/// Runs one block of the queued events. The buffers are new each time, and exactly their size.
void
session_run(Session* session, uint32_t n_frames);

/// Like session_run(), with an input buffer of the caller's making.
void
session_run_raw(Session* session, LV2_Atom_Sequence* in, uint32_t n_frames);

/// Runs blocks of at most `block` frames up to `frame`.
void
session_run_to(Session* session, int64_t frame, uint32_t block);

/// Returns a sequence of `n` events, timed from `origin`, for the caller to free.
LV2_Atom_Sequence*
sequence_new(const Event* events, int n, int64_t origin);

/// Returns what a receiver holds after an event for its controller, pair, pitch bend or pressure.
int
receive(int held, const Event* event, bool fine);

/// Returns the last value sent for a 7-bit controller, or −1.
int
last_value(const Events* events, int channel, int controller);

/// Whether there is such an event, on its frame.
bool
events_hold(const Events* events, const Event* event);

/// Fails unless these are the same events on the same frames.
void
assert_events(const Event* actual, int n_actual, const Event* expected, int n_expected);

#endif
