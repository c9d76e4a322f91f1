// SPDX-License-Identifier: ISC

#include "commands/smooth/writers.h"

#include "formats/svg/plot.h"
#include "support/report.h"

#include <lv2/midi/midi.h>

#include <math.h>
#include <stdlib.h>

static int
compare_ids(const void* a, const void* b)
{
  return (*(const uint32_t*)a > *(const uint32_t*)b) - (*(const uint32_t*)a < *(const uint32_t*)b);
}

/// Returns the sorted value_id() of all that was smoothed, or if there is none, of all there is.
static GArray*
choose_values(const SmoothedSong* result)
{
  GArray* const ids = g_array_new(false, false, sizeof(uint32_t));
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (size_t i = 0; i < result->song->n_events; ++i) {
    const uint32_t id = value_id(result, &result->song->events[i]);
    const bool is_wanted = g_hash_table_contains(result->smoothed, GUINT_TO_POINTER(id)) ||
                           (id && !g_hash_table_size(result->smoothed));
    if (is_wanted && g_hash_table_add(seen, GUINT_TO_POINTER(id))) {
      g_array_append_val(ids, id);
    }
  }
  g_array_sort(ids, compare_ids);
  return ids;
}

static char*
title_of(uint32_t id, bool names_track)
{
  GString* const title = g_string_new("");
  if (names_track) {
    g_string_printf(title, "track %u, ", (id >> 16U) + 1);
  }

  g_string_append_printf(title, "channel %u, ", (id >> 8U & 0x0FU) + 1);
  const uint32_t type = id >> 8U & 0xF0U;
  if (type == LV2_MIDI_MSG_BENDER || type == LV2_MIDI_MSG_CHANNEL_PRESSURE) {
    g_string_append(title, type == LV2_MIDI_MSG_BENDER ? "pitch bend" : "pressure");
  } else {
    g_string_append_printf(title, "%s %u",
                           type == LV2_MIDI_MSG_CONTROLLER ? "controller" : "pressure of key",
                           id & 0xFFU);
  }
  return g_string_free(title, false);
}

static int
value_after(int held, const SongEvent* event, bool is_pair, bool keeps_lsb)
{
  const uint8_t* const bytes = event->bytes;
  const int data = bytes[event->size - 1];
  if ((bytes[0] & 0xF0) == LV2_MIDI_MSG_BENDER) {
    return data * 128 + bytes[1];
  }
  if (!is_pair) {
    return data;
  }
  return bytes[1] >= 32 ? held - held % 128 + data : data * 128 + (keeps_lsb ? held % 128 : 0);
}

/// Draws either the input or the output of all panels.
typedef struct {
  const SmoothedSong* result;
  const GArray* ids;
  PlotPanel* panels;
  bool is_output;
} Tracer;

/// Traces a value as steps. Messages at one time, such as the halves of a pair, make one step.
static void
trace_event(void* state, const SongEvent* event)
{
  const Tracer* const tracer = state;
  const SmoothedSong* const result = tracer->result;
  const uint32_t id = value_id(result, event);
  const uint32_t* const ids = (void*)tracer->ids->data;
  const uint32_t* const found = bsearch(&id, ids, tracer->ids->len, sizeof(id), compare_ids);
  if (!found) {
    return;
  }

  PlotPanel* const panel = &tracer->panels[found - ids];
  Trace* const trace = tracer->is_output ? &panel->output : &panel->input;
  const double seconds = song_seconds_at(result->song, event->tick);
  const Vertex last = trace->n_vertices ? trace->vertices[trace->n_vertices - 1] : (Vertex){0};
  if (trace->n_vertices && last.x >= seconds) {
    --trace->n_vertices;
  } else if (trace->n_vertices) {
    trace_add(trace, seconds, last.y);
  }

  const bool keeps_lsb = result->options->lsb_first && !tracer->is_output;
  trace_add(trace, seconds, value_after((int)last.y, event, value_is_pair(result, id), keeps_lsb));
}

bool
plot_song(const SmoothedSong* result, const char* caption, const Output* output)
{
  g_autoptr(GArray) array = choose_values(result);
  const uint32_t* const ids = (void*)array->data;
  const size_t n_panels = array->len;
  if (!n_panels) {
    return report_error("the file has no controller, pitch bend or pressure to plot");
  }
  if (n_panels > MAX_PANELS) {
    return report_error("%zu panels are over the limit of %d in one plot; choose with --channel or "
                        "--controller",
                        n_panels, MAX_PANELS);
  }

  PlotPanel panels[MAX_PANELS] = {0};
  for (size_t i = 0; i < result->song->n_events; ++i) {
    trace_event(&(Tracer){result, array, panels, false}, &result->song->events[i]);
  }
  if (!smoothed_song_replay(result, trace_event, &(Tracer){result, array, panels, true})) {
    for (size_t i = 0; i < n_panels; ++i) {
      trace_clear(&panels[i].input);
      trace_clear(&panels[i].output);
    }
    return false;
  }

  double seconds = 0.001;
  for (size_t i = 0; i < n_panels; ++i) {
    panels[i].title = title_of(ids[i], ids[0] >> 16U != ids[n_panels - 1] >> 16U);
    g_assert(panels[i].input.vertices && panels[i].output.vertices); // A first value always passes
    seconds =
      fmax(seconds, fmax(trace_settled(&panels[i].input), trace_settled(&panels[i].output)));
    seconds = fmax(seconds, panels[i].input.vertices[0].x);
  }

  plot_write(&(Plot){caption, panels, n_panels, 1, seconds}, output->stream);
  return true;
}
