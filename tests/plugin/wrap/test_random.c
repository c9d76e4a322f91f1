// SPDX-License-Identifier: ISC

// Seeded goals, events, blocks, plans and settings, and what must hold whatever they are.

#include "allocations.h"
#include "engine/engine.h"
#include "fader_host.h"
#include "model/record.h"
#include "random.h"
#include "suite.h"

#include <lv2/midi/midi.h>
#include <lv2/time/time.h>

#include <math.h>

enum {
  GAIN = FADER_N_PORTS + 1, ///< Parameters are in order of URI
  INVERT,
  MAX_EVENTS = 32,
};

typedef struct {
  Fader fader;
  Random random;
  RunRule rule;
  float gain, trim; ///< The last goals
  Cue cues[MAX_EVENTS];
  size_t n_cues;
  uint32_t midi_frames[MAX_EVENTS];
  size_t n_midi;
} Session;

static uint32_t
below(Session* self, uint32_t count)
{
  return random_below(&self->random, count);
}

static void
use_random_plan(Session* self)
{
  static const RunRule rules[] = {
    {0}, {0}, {0}, {.shortest = 50}, {32, 16, false}, {.is_whole = true}};
  static const uint32_t slices[] = {SLICE_NONE, 1, 3, 8, 64, SLICE_MAX_SIZE};
  static const unsigned flags[] = {0, 0, PLAN_FOLLOWS_RUNS, PLAN_LIMITS_RUNS};
  static const Handling handlings[] = {HANDLING_SMOOTHED, HANDLING_SMOOTHED, HANDLING_NO_GAIN,
                                       HANDLING_WORSE};

  Plan plan;
  ck_assert(plan_init(&plan, self->fader.instance->plugin));
  plan.rule = self->rule = rules[below(self, COUNT(rules))];
  plan.ignores_times = below(self, 2);
  for (ControlPlan* control = plan.controls; control < plan.controls + plan.n_controls; ++control) {
    if (control->handling == HANDLING_SMOOTHED) {
      control->handling = handlings[below(self, COUNT(handlings))];
      control->flags = flags[below(self, COUNT(flags))];
      control->slice = slices[below(self, COUNT(slices))];
      control->live_slice = below(self, 32);
      control->cost = below(self, 100);
    }
  }
  plan.controls[INVERT].handling = plan.controls[FADER_MUTE].handling = HANDLING_DECLICKED;
  instance_use_plan(self->fader.instance, &plan);
  plan_clear(&plan);
}

static void
change_settings(Session* self)
{
  Engine* const engine = self->fader.instance->engine;
  const DezipMode mode = below(self, 2) ? DEZIP_TRACE : (DezipMode)below(self, DEZIP_TRACE);
  const double time = below(self, 8) ? random_magnitude(&self->random, 1e-4, 0.05) : 0.0;
  engine_configure(engine, (DezipSettings){.mode = mode, .time = time});
  engine_enable(engine, below(self, 8));
}

/// The gain has either cues or messages in a block, since their order on one frame is not set.
static void
add_event(Session* self, uint32_t frame, bool gain_has_cues)
{
  const Fader* const fader = &self->fader;
  const uint32_t kind = below(self, 7);
  const float share = (float)random_between(&self->random, 0.0, 1.0);
  if (kind == 0 && gain_has_cues) {
    self->cues[self->n_cues++] = (Cue){frame, GAIN, self->gain = -48.0F * share};
  } else if (kind == 0) {
    fader_set(fader, frame, FADER_GAIN, self->gain = -48.0F * share);
  } else if (kind == 1) {
    self->cues[self->n_cues++] = (Cue){frame, FADER_TRIM, self->trim = share};
  } else if (kind == 2) {
    self->cues[self->n_cues++] = (Cue){frame, below(self, 2) ? CUE_CUT : FADER_MUTE, roundf(share)};
  } else if (kind == 3) {
    fader_set(fader, frame, below(self, 2) ? FADER_INVERT : FADER_COARSE, roundf(share));
  } else if (kind == 4) {
    fader_send(fader, frame, LV2_TIME__Position);
  } else {
    const uint8_t other = below(self, 20) ? LV2_MIDI_MSG_CONTROLLER : LV2_MIDI_MSG_PGM_CHANGE;
    fader_midi(fader, frame, kind == 5 ? LV2_MIDI_MSG_NOTE_ON : other, 100);
    self->midi_frames[self->n_midi++] = frame;
  }
}

static bool
is_late(void* session, uint32_t n_done)
{
  return n_done && !below(session, 20);
}

static void
check_block(const Session* self, uint32_t n_frames)
{
  const Fader* const fader = &self->fader;
  const LV2_URID midi = fader_map(fader, LV2_MIDI__MidiEvent);
  uint32_t n_done = 0;
  size_t n_midi = 0;
  for (const FaderEntry* entry = fader->view->log;
       entry < fader->view->log + fader->view->n_entries; ++entry) {
    const bool is_cut = !entry->type && entry->size != n_frames;
    EXPECT(!is_cut || (!self->rule.is_whole && entry->size && entry->size >= self->rule.shortest &&
                       !(self->rule.multiple && entry->size % self->rule.multiple)),
           "a run has %u frames of %u", entry->size, n_frames);
    EXPECT(entry->gain >= -48.0 && entry->gain <= 12.0, "the gain is %g", entry->gain);
    n_done += entry->type ? 0 : entry->size;
    if (entry->type == midi) {
      EXPECT(n_midi < self->n_midi && entry->frame == fader->start + self->midi_frames[n_midi],
             "MIDI has moved");
      ++n_midi;
    }
  }
  EXPECT(n_done == n_frames && n_midi == self->n_midi, "frames or events are lost");
  for (uint32_t i = 0; i < n_frames; ++i) {
    EXPECT(fabsf(fader->left[i]) < 4.5F, "frame %u has %g", i, (double)fader->left[i]);
  }
}

static void
play_block(Session* self)
{
  const uint32_t n_frames = below(self, 2) ? 16 * below(self, 40) : below(self, 70);
  const uint32_t last = n_frames ? n_frames - 1 : 0;
  const bool gain_has_cues = !below(self, 4);
  self->n_cues = self->n_midi = 0;
  for (uint32_t n = below(self, 2) * below(self, 12), frame = 0; n; --n) {
    frame += below(self, 8) ? below(self, 2) * below(self, last + 1 - frame) : last - frame;
    add_event(self, frame, gain_has_cues);
  }
  if (!below(self, 10)) {
    change_settings(self);
  }

  Block block = {n_frames, self->cues, self->n_cues, .is_late = is_late, .handle = self};
  block.slice = below(self, 8) ? 0 : below(self, 20);
  block.least_slice = below(self, 8) ? 0 : 1U << below(self, 12);
  block.is_live = block.may_be_edited = below(self, 2);
  const unsigned long before = allocations_count();
  fader_play(&self->fader, block);
  EXPECT(allocations_count() == before, "a block uses the heap");
  check_block(self, n_frames);
}

START_TEST(nothing_is_lost_and_every_control_arrives)
{
  static const char* const uris[] = {JUCE_LIKE_URI, ECHOING_URI, TIMELY_URI};

  Session session = {fader_new(uris[_i % COUNT(uris)], NULL), {(uint64_t)_i}, .trim = 1.0F};
  Fader* const fader = &session.fader;
  use_random_plan(&session);
  fader_run(fader, 64);
  for (int round = 0; round < 20; ++round) {
    for (uint32_t n = below(&session, 50); n; --n) {
      play_block(&session);
    }

    // An exponential takes the longest, at under ten times its time.
    for (int block = 0; block < 30; ++block) {
      fader_run(fader, 1024);
    }
    const float level = (float)pow(10.0, (double)session.gain / 20.0) * session.trim;
    ck_assert_int_eq(fader_count_runs(fader), 1);
    ck_assert_double_eq(fader->view->values[FADER_GAIN], (double)session.gain);
    ck_assert_float_eq(fabsf(fader->left[0]), fader->controls[FADER_MUTE] > 0.0F ? 0.0F : level);
  }
  fader_close(fader);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, nothing_is_lost_and_every_control_arrives, 0, 60);
}
