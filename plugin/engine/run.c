// SPDX-License-Identifier: ISC

/* Plays a block: whole at rest, and otherwise in stretches between goals, each cut into slices.

   This is the one place in dezip that cuts a block. */

#include "engine/engine.h"

#include "engine/parameters/messages.h"
#include "engine/parameters/reports.h"

#include <lv2/midi/midi.h>

/// A block that is being played.
typedef struct {
  Engine* engine;
  const Block* block;
  uint64_t first;  ///< Its first frame, counted from activation
  uint32_t n_done; ///< Frames
  uint32_t n_runs;
  size_t next_cue;
  Reader notes;      ///< The MIDI input from the next note-on that has not been prepared for
  bool has_sliced;   ///< A slice has started in it
  bool has_messages; ///< The parameters' input is split by messages_split()
  bool has_new_goals;
} Play;

static void
take_cue(Play* play, const Cue* cue)
{
  Engine* const self = play->engine;
  const uint32_t n_ports = self->routes.n_ports;
  if (cue->control >= n_ports) {
    if (cue->control != CUE_CUT) {
      properties_set(&self->properties, self->properties.by_index[cue->control - n_ports],
                     (double)cue->goal, true);
    }
    return;
  }

  Route* const route = &self->routes.ports[cue->control];
  if (route->data) {
    *(float*)route->data = cue->goal;
  }
  if (route->role == ROLE_KNOB) {
    knobs_set_goal(&self->knobs, route->knob, cue->goal);
  } else {
    route->held = cue->goal;
    self->has_fired |= route->role == ROLE_TRIGGER;
    play->has_new_goals = true;
  }
}

/// Takes the goals up to and on `frame`. Returns the next one's frame, or NO_FRAME.
static uint32_t
take_goals(Play* play, uint32_t frame)
{
  const Block* const block = play->block;
  while (play->next_cue < block->n_cues && block->cues[play->next_cue].frame <= frame) {
    take_cue(play, &block->cues[play->next_cue++]);
  }

  const uint32_t cue =
    play->next_cue < block->n_cues ? block->cues[play->next_cue].frame : NO_FRAME;
  const uint32_t message =
    play->has_messages ? messages_take_goals(&play->engine->properties, frame) : NO_FRAME;
  return cue < message ? cue : message;
}

/// Returns the frame of the next note-on, or NO_FRAME.
static uint32_t
find_note(Play* play)
{
  Reader ahead = play->notes;
  for (const LV2_Atom_Event* event = NULL; (event = reader_next(&ahead)); play->notes = ahead) {
    if (atom_midi_status(&play->engine->urids, &event->body) == LV2_MIDI_MSG_NOTE_ON) {
      const int64_t frame = event->time.frames;
      return frame < play->n_done            ? play->n_done
             : frame < play->block->n_frames ? (uint32_t)frame
                                             : NO_FRAME;
    }
  }
  return NO_FRAME;
}

/** Takes the goals that are due, and returns the frame up to which no other comes.

    A synth may read a control only as a note starts, and would keep a half-way value for the whole
    note. So traces land for the run in which a note starts, and that run starts as late as it can.
 */
static uint32_t
open_stretch(Play* play)
{
  Engine* const self = play->engine;
  const uint32_t start = play->n_done;
  const uint32_t n_left = play->block->n_frames - start;
  const RunRule rule = self->routes.can_cut ? self->grid.rule : (RunRule){.is_whole = true};

  for (uint32_t goal = take_goals(play, start);;) {
    const uint32_t end = start + run_rule_cut_after(rule, goal - start, n_left);
    const uint32_t note = find_note(play);
    if (note >= end) {
      return end;
    }

    const uint32_t cut = run_rule_cut_before(rule, note - start, n_left);
    if (cut && (goal <= note || knobs_trace(&self->knobs))) {
      return start + cut;
    }
    goal = take_goals(play, note);
    knobs_land(&self->knobs);
    reader_next(&play->notes);
  }
}

static uint32_t
choose_slice(const Play* play)
{
  const Block* const block = play->block;
  const Knobs* const knobs = &play->engine->knobs;
  const uint32_t size = block->slice ? block->slice : knobs->slice;
  const uint32_t least =
    block->least_slice > knobs->least_slice ? block->least_slice : knobs->least_slice;
  if (knobs->frame < knobs->whole_until) {
    return SLICE_NONE;
  }
  return size == SLICE_NONE || size >= least ? size : least < block->n_frames ? least : SLICE_NONE;
}

/// Returns the grids on which a slice starts, now that one of `size` does.
static inline GridSet
grids_due(Play* play, uint32_t size)
{
  // Two frames are in different slices of 2^k if they differ in bit k or above.
  Engine* const self = play->engine;
  const GridSet crossed = ((uint32_t)self->grid.frame ^ self->slice_start) & ~GRID_OF_BLOCKS;
  const GridSet due = crossed | size | (play->has_sliced ? 0 : GRID_OF_BLOCKS);
  self->slice_start = (uint32_t)self->grid.frame;
  play->has_sliced = true;
  return play->block->slice || size == SLICE_NONE ? ALL_GRIDS : due;
}

/// Moves the knobs on if a new slice starts, and returns how many of `n_left` frames to run.
static uint32_t
next_slice(Play* play, uint32_t n_left)
{
  Engine* const self = play->engine;
  if (self->knobs.n_moving) {
    const uint32_t size = choose_slice(play);
    uint32_t n_ahead = slice_next(&self->grid, size, n_left);
    bool is_regular = n_ahead == size && run_rule_allows_any(self->grid.rule);
    if (!self->routes.can_cut) {
      const uint32_t n_added = slice_stretch(&self->grid, n_left);
      n_ahead += n_added;
      is_regular = is_regular && !n_added;
    }
    if (n_ahead) {
      knobs_advance(&self->knobs, n_ahead, is_regular ? n_left : 0, grids_due(play, size));
    }
  }

  const uint32_t length = slice_take(&self->grid, n_left, self->knobs.n_moving);
  self->knobs.frame = self->grid.frame + self->grid.n_open;
  return length;
}

static void
read_outputs(Engine* self, RunSpan run, bool is_last)
{
  for (uint32_t i = 0; i < self->routes.n_sequences; ++i) {
    const Route* const route = self->routes.sequences[i];
    if (route->role == ROLE_EVENTS_OUT) {
      reports_read(&self->properties, joiner_written(&route->joiner), run,
                   !is_last || !self->has_worker);
    }
  }
}

static void
release_triggers(Engine* self)
{
  self->has_fired = false;
  for (Route* route = self->routes.ports; route < self->routes.ports + self->routes.n_ports;
       ++route) {
    if (route->role == ROLE_TRIGGER && route->data) {
      *(float*)route->data = route->held = route->off;
    }
  }
}

/// Every run is owed an end_run, and the host gives the last.
static inline void
run_plugin(const Engine* self, uint32_t n_frames, bool is_last)
{
  self->routes.descriptor->run(self->routes.handle, n_frames);
  if (self->end_run && !is_last) {
    self->end_run(self->routes.handle);
  }
}

/// Runs a slice of a plugin that has atom ports.
static void
run_with_events(Play* play, uint32_t n_frames, bool is_last)
{
  Engine* const self = play->engine;
  Routes* const routes = &self->routes;
  const uint32_t start = play->n_done;
  const RunSpan run = {play->first + start, play->first + start + n_frames};

  // The last slice also gets any events that are late.
  const FrameSpan span = {start, is_last ? INT64_MAX : (int64_t)start + n_frames - 1};
  routes_open_sequences(routes, span, self->messages);
  if (play->has_messages) {
    const bool listens = play->block->may_be_edited && !start && !is_last;
    routes_connect(
      routes, self->messages,
      messages_split(&self->properties, &self->messages->splitter, span, run, listens));
  }

  run_plugin(self, n_frames, is_last);
  if (self->messages) {
    read_outputs(self, run, is_last);
  }
  routes_close_sequences(routes);
}

static inline void
run_slice(Play* play, uint32_t n_frames, bool is_last)
{
  Engine* const self = play->engine;
  const Block* const block = play->block;
  routes_open_signals(&self->routes, play->n_done);
  if (self->routes.n_sequences) {
    run_with_events(play, n_frames, is_last);
  } else {
    run_plugin(self, n_frames, is_last);
  }

  play->n_done += n_frames;
  ++play->n_runs;
  if (!(play->n_runs & (play->n_runs - 1)) && !is_last && block->is_late &&
      block->is_late(block->handle, play->n_done)) {
    self->routes.can_cut = false;
  }
}

/// The short path that most slices take: they end before `end`, and their values are ready.
static void
run_slices_ahead(Play* play, uint32_t end)
{
  Engine* const self = play->engine;
  Knobs* const knobs = &self->knobs;
  const uint32_t size = knobs->ahead_size;
  while (knobs->next < knobs->end && end - play->n_done > size && self->routes.can_cut) {
    knobs_take_ahead(knobs, grids_due(play, size));
    knobs->frame = self->grid.frame += size;
    run_slice(play, size, false);
  }
}

/// Runs up to `end`, or to where the rest of the block must stay whole.
static void
run_stretch(Play* play, uint32_t end)
{
  Engine* const self = play->engine;
  Routes* const routes = &self->routes;
  if (self->switches.n_ports && play->has_new_goals) {
    play->has_new_goals = false;
    switches_poll(&self->switches, play->first + play->n_done);
  }

  do {
    const uint32_t n_frames = end > play->n_done ? next_slice(play, end - play->n_done) : 0;
    const bool is_last = play->n_done + n_frames == play->block->n_frames;

    // A block in one piece needs no routing, unless there are messages to rewrite.
    if (is_last && !play->n_runs && !self->messages) {
      run_plugin(self, n_frames, true);
      play->n_done = n_frames;
      play->n_runs = 1;
    } else {
      self->was_routed = true;
      run_slice(play, n_frames, is_last);
    }

    if (self->has_fired) {
      release_triggers(self);
    }
    if (!is_last && !routes->is_holding) {
      routes_hold_settings(routes);
    }
    run_slices_ahead(play, end);
  } while (play->n_done < end && routes->can_cut);
}

static void
open_messages(Play* play)
{
  Engine* const self = play->engine;
  const LV2_Atom_Sequence* const events = self->messages->data;
  const uint32_t n_frames = play->block->n_frames;

  // Events that are too many to copy reach the plugin as they are, and its glides wait.
  play->has_messages = events && splitter_begin(&self->messages->splitter, events);
  if (play->has_messages) {
    messages_begin(&self->properties, events, n_frames, !self->is_first_block);
  } else {
    messages_overhear(&self->properties, events, (RunSpan){play->first, play->first + n_frames});
  }
}

/// Not inlined, so that a block at rest does not pay for its frame on the stack.
__attribute__((noinline)) static uint32_t
run_in_slices(Engine* self, const Block* block)
{
  Play play = {.engine = self, .block = block, .first = self->grid.frame, .has_new_goals = true};
  if (block->is_live != self->knobs.is_live) {
    knobs_set_live(&self->knobs, block->is_live);
  }
  routes_begin(&self->routes);
  if (self->notes) {
    play.notes =
      reader_open(self->notes->data, &(AtomTypes){.sequence = self->urids.atom_Sequence});
  }
  if (self->messages) {
    open_messages(&play);
  }

  do {
    run_stretch(&play, open_stretch(&play));
  } while (play.n_done < block->n_frames);

  if (self->was_routed) {
    routes_end(&self->routes);
  }
  take_goals(&play, NO_FRAME);
  return play.n_runs;
}

static void
declick(Engine* self, RunSpan block)
{
  for (uint32_t i = 0; i < self->switches.n_outputs; ++i) {
    if (self->outputs[i]->data) {
      switches_fade(&self->switches, i, self->outputs[i]->data, block);
    }
  }
  switches_end_block(&self->switches, block);
}

uint32_t
engine_run(Engine* engine, const Block* block)
{
  const RunSpan span = {engine->grid.frame, engine->grid.frame + block->n_frames};
  uint32_t n_runs = 1;
  engine->was_routed = false;
  if (engine->knobs.n_moving || block->n_cues || engine->messages || engine->has_fired) {
    n_runs = run_in_slices(engine, block);
  } else {
    if (engine->switches.n_ports) {
      switches_poll(&engine->switches, span.start);
    }
    engine->routes.descriptor->run(engine->routes.handle,
                                   slice_take(&engine->grid, block->n_frames, false));
    engine->knobs.frame = engine->grid.frame + engine->grid.n_open;
  }

  if (engine->switches.n_outputs) {
    declick(engine, span);
  }
  return n_runs;
}
