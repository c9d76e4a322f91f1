// SPDX-License-Identifier: ISC

#include "commands/migrate/project_state.h"

#include "support/report.h"
#include "wrap/cache.h"

#include <math.h>

static bool
is_wanted(const Port* port, LaneRange lane)
{
  return lane.lowest < lane.highest && (port_is_smoothable(port) || port_is_switch(port));
}

/// Each lane's knob is put mid-way, since at either end of a fade it may hide the plugin's sound.
static bool
read_values(ProjectState* state)
{
  const Candidate* const candidate = state->candidate;
  float* const values = state->settings.values;
  for (guint i = 0; i < candidate->processor->values->len; ++i) {
    const ProcessorValue* const stored =
      &g_array_index(candidate->processor->values, ProcessorValue, i);
    const Port* const port = plugin_port(candidate->original, stored->symbol);
    if (port && port_is_control_input(port) &&
        !(port->flags & (PORT_TRIGGER | PORT_FREE_WHEELING))) {
      values[port->index] = stored->value;
    }
  }

  bool any_is_wanted = false;
  for (guint i = 0; i < candidate->controls->len; ++i) {
    const AutomatedControl* const control =
      &g_array_index(candidate->controls, AutomatedControl, i);
    const Port* const port = control->port;
    const LaneRange lane = {(float)control->lane->lowest, (float)control->lane->highest};
    if (port && port_is_control_input(port) && !(port->flags & PORT_TRIGGER) &&
        control->lane->plays) {
      state->lanes[port->index] = lane;
      values[port->index] =
        port_is_continuous(port) ? 0.5F * lane.lowest + 0.5F * lane.highest : lane.highest;
      any_is_wanted |= control->moves && is_wanted(port, lane);
    }
  }
  return any_is_wanted;
}

/// The files beside state.ttl are what it names. They come in any order, so they are summed.
static void
hash_saved_state(GChecksum* checksum, const char* folder)
{
  uint64_t sum = 0;
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  for (const char* name = NULL; entries && (name = g_dir_read_name(entries));) {
    g_autofree char* path = g_build_filename(folder, name, NULL);
    g_autofree char* text = NULL;
    size_t size = 0;
    if (g_str_equal(name, "state.ttl") && g_file_get_contents(path, &text, &size, NULL)) {
      g_checksum_update(checksum, (guchar*)text, (gssize)size);
    } else if (!g_str_equal(name, "manifest.ttl")) {
      sum += cache_stamp(path);
    }
  }
  g_checksum_update(checksum, (guchar*)&sum, sizeof(sum));
}

ProjectState*
project_state_new(const Candidate* candidate)
{
  const Plugin* const plugin = candidate->original;
  ProjectState* const state = g_new0(ProjectState, 1);
  state->candidate = candidate;
  state->lanes = g_new0(LaneRange, plugin->n_total + 1);
  settings_init(&state->settings, plugin, 0.0, NULL, NULL, 0);
  if (!read_values(state)) {
    project_state_free(state);
    return NULL;
  }

  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(checksum, (guchar*)state->settings.values,
                    (gssize)(plugin->n_total * sizeof(float)));
  g_checksum_update(checksum, (guchar*)state->lanes, (gssize)(plugin->n_total * sizeof(LaneRange)));
  if (candidate->processor->state_folder) {
    hash_saved_state(checksum, candidate->processor->state_folder);
  }
  state->key = g_strdup(g_checksum_get_string(checksum));
  return state;
}

void
project_state_free(ProjectState* state)
{
  settings_clear(&state->settings);
  g_free(state->lanes);
  g_free(state->key);
  g_free(state);
}

Measurement
project_state_measurement(ProjectState* state)
{
  const Plugin* const plugin = state->candidate->original;
  const Processor* const processor = state->candidate->processor;
  g_autofree char* path =
    processor->state_folder ? g_build_filename(processor->state_folder, "state.ttl", NULL) : NULL;
  if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
      !(state->settings.preset.state =
          lilv_state_new_from_file(plugin->world, &urid_map, NULL, path))) {
    report_warning("cannot read %s, so %s is measured without it", path, processor->name);
  }

  bool* const wanted = g_new0(bool, plugin->n_total + 1);
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    wanted[i] = is_wanted(&plugin->ports[i], state->lanes[i]);
  }
  return (Measurement){{.plugin = plugin, .settings = &state->settings, .lanes = state->lanes},
                       .is_wanted = wanted};
}
