// SPDX-License-Identifier: ISC

#include "render/apply/insert.h"

#include "host/events.h"
#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <string.h>

static const float max_latency = 0x1p24F;

typedef struct {
  uint32_t n_in, n_out; ///< The plugin's main audio ports
  uint32_t n_side;      ///< Its inputs that are to hear the side chain's file
  uint32_t width;       ///< Channels of the main file that one instance takes
} PortCounts;

static bool
is_side_input(const Port* port)
{
  return port->type == PORT_AUDIO && port->is_input && port->flags & PORT_SIDE_CHAIN;
}

static bool
is_main_audio(const Port* port)
{
  return port->type == PORT_AUDIO && !(port->flags & PORT_SIDE_CHAIN);
}

static bool
count_main_ports(PortCounts* counts, const Plugin* plugin, ChannelCounts channels)
{
  const uint32_t n_in = count_main_audio(plugin, true);
  const uint32_t n_out = count_main_audio(plugin, false);
  *counts = (PortCounts){.n_in = n_in, .n_out = n_out, .width = channels.n_main};
  if (channels.is_instrument) {
    return true;
  }
  if (!n_in || !n_out) {
    return report_error(
      "%s is not an audio effect: it has no audio %s%s", plugin->uri, n_in ? "output" : "input",
      n_out && events_find_port(plugin, PORT_MIDI) ? "; give it a MIDI file" : "");
  }

  const uint32_t width = MIN(n_in, n_out);
  counts->width = channels.n_main == 1 && width == 2 ? 1 : width;
  return channels.n_main % counts->width == 0 ||
         report_error("%s takes %u channels at a time, but the audio has %u", plugin->uri, width,
                      channels.n_main);
}

/// In a plugin that declares no side chain, the inputs that outnumber the outputs stand for one.
static bool
count_side_ports(PortCounts* counts, const Plugin* plugin, ChannelCounts channels)
{
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    counts->n_side += is_side_input(&plugin->ports[i]);
  }
  if (!counts->n_side && counts->n_in > counts->n_out) {
    counts->n_side = counts->n_in - counts->n_out;
    counts->n_in = counts->n_out;
  }

  const uint32_t n_ports = counts->n_side;
  if (!n_ports) {
    return report_error("--side-chain: %s has no side chain", plugin->uri);
  }
  return n_ports == 1 || channels.n_side == 1 || channels.n_side == n_ports ||
         channels.n_side == n_ports * (channels.n_main / counts->width) ||
         report_error("--side-chain: %s takes 1 or %u channels there, but the file has %u",
                      plugin->uri, n_ports, channels.n_side);
}

/// Each instance takes its own share of the side chain's channels if they divide, or else all.
static Pin
side_pin(const Insert* insert, PortCounts counts, uint32_t index, uint32_t ordinal, float* samples)
{
  const uint32_t n_channels = insert->channels.n_side;
  const uint32_t n_instances = insert->channels.n_main / counts.width;
  const bool is_shared = n_channels % (n_instances * counts.n_side) != 0;
  const uint32_t n_own = is_shared ? n_channels : n_channels / n_instances;
  return (Pin){samples, (is_shared ? 0 : index * n_own) + ordinal % n_own,
               counts.n_side == 1 ? n_own : 1};
}

/// Spare inputs hear the same channels again. With no file for them, side chains hear silence.
static void
connect_pins(Insert* insert, PortCounts counts, uint32_t index)
{
  const Instance* const instance = insert->instances[index];
  const Plugin* const plugin = instance->plugin;
  const uint32_t first = index * counts.width;

  // A stereo file keeps a mono-to-stereo effect's image: left from the left, right from the right.
  const bool keeps_image = counts.width == 1 && counts.n_out == 2 && !insert->is_folded;
  uint32_t n_in = 0;
  uint32_t n_side = 0;
  uint32_t n_out = 0;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    float* const samples = instance->buffers[port->index];
    if (port->flags & PORT_LATENCY && port->type == PORT_CONTROL && !port->is_input && !index) {
      insert->latency = &instance->controls[port->index];
    } else if (is_main_audio(port) && port->is_input && n_in < counts.n_in) {
      insert->inputs[insert->n_inputs++] = (Pin){samples, first + n_in++ % counts.width, 1};
    } else if (port->type == PORT_AUDIO && port->is_input && counts.n_side) {
      insert->side_inputs[insert->n_side_inputs++] =
        side_pin(insert, counts, index, n_side++, samples);
    } else if (is_main_audio(port) && !port->is_input) {
      if (insert->is_folded || (keeps_image ? n_out == index : n_out < counts.width)) {
        insert->outputs[insert->n_outputs++] = (Pin){samples, first + n_out % counts.width, 1};
      }
      ++n_out;
    }
  }
}

uint32_t
count_main_audio(const Plugin* plugin, bool inputs)
{
  uint32_t count = 0;
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    count += is_main_audio(&plugin->ports[i]) && plugin->ports[i].is_input == inputs;
  }
  return count;
}

static bool
count_ports(PortCounts* counts, const Plugin* plugin, ChannelCounts channels)
{
  return count_main_ports(counts, plugin, channels) &&
         (!channels.n_side || count_side_ports(counts, plugin, channels));
}

bool
insert_fits(const Plugin* plugin, ChannelCounts channels)
{
  PortCounts counts;
  return count_ports(&counts, plugin, channels);
}

bool
insert_init(Insert* insert, const Plugin* plugin, ChannelCounts channels, RunLimits limits)
{
  *insert = (Insert){.channels = channels};
  PortCounts counts;
  if (!count_ports(&counts, plugin, channels)) {
    return false;
  }

  const size_t n_instances = channels.n_main / counts.width;
  insert->is_folded = counts.width == 1 && counts.n_out == 2 && channels.n_main != 2;
  insert->instances = g_new0(Instance*, n_instances);
  insert->inputs = g_new0(Pin, n_instances * counts.n_in);
  insert->side_inputs = g_new0(Pin, n_instances * counts.n_side);
  insert->outputs = g_new0(Pin, n_instances * counts.n_out);
  for (uint32_t i = 0; i < n_instances; ++i) {
    insert->instances[i] = instance_new(plugin, limits);
    if (!insert->instances[i]) {
      return false;
    }
    ++insert->n_instances;
    connect_pins(insert, counts, i);
  }

  if (counts.n_out > 2 && counts.n_out > counts.width) {
    report_warning("%s has %u outputs; the file keeps the first %u", plugin->uri, counts.n_out,
                   counts.width);
  }
  return true;
}

void
insert_clear(Insert* insert)
{
  for (size_t i = 0; i < insert->n_instances; ++i) {
    instance_free(insert->instances[i]);
  }
  g_free(insert->instances);
  g_free(insert->inputs);
  g_free(insert->side_inputs);
  g_free(insert->outputs);
  *insert = (Insert){.instances = NULL};
}

void
insert_set(const Insert* insert, uint32_t port, float value)
{
  for (size_t i = 0; i < insert->n_instances; ++i) {
    events_set_control(insert->instances[i], 0, &insert->instances[i]->plugin->ports[port], value);
  }
}

void
insert_idle(const Insert* insert, const Block* block)
{
  for (size_t i = 0; i < insert->n_instances; ++i) {
    instance_play(insert->instances[i], block);
  }
}

static void
read_pin(const Pin* pin, const float* frames, size_t stride, size_t n_frames)
{
  const float* const from = frames + pin->channel;
  float* const to = pin->samples;
  for (size_t i = 0; i < n_frames; ++i) {
    to[i] = from[i * stride];
  }

  for (size_t i = 0; pin->n_mixed > 1 && i < n_frames; ++i) {
    for (size_t channel = 1; channel < pin->n_mixed; ++channel) {
      to[i] += from[i * stride + channel];
    }
    to[i] /= (float)pin->n_mixed;
  }
}

void
insert_run(const Insert* insert, float* frames, const float* side_frames, const Block* block)
{
  const uint32_t n_frames = block->n_frames;
  const size_t stride = insert->channels.n_main;
  for (size_t p = 0; p < insert->n_inputs; ++p) {
    read_pin(&insert->inputs[p], frames, stride, n_frames);
  }
  for (size_t p = 0; p < insert->n_side_inputs; ++p) {
    read_pin(&insert->side_inputs[p], side_frames, insert->channels.n_side, n_frames);
  }

  insert_idle(insert, block);

  for (size_t p = 0; p < insert->n_outputs; ++p) {
    const float* const from = insert->outputs[p].samples;
    float* const to = frames + insert->outputs[p].channel;
    if (insert->is_folded && p % 2) {
      for (size_t i = 0; i < n_frames; ++i) {
        to[i * stride] = (to[i * stride] + from[i]) * 0.5F;
      }
    } else {
      for (size_t i = 0; i < n_frames; ++i) {
        to[i * stride] = from[i];
      }
    }
  }
}

uint32_t
insert_latency(const Insert* insert)
{
  const float latency = insert->latency ? *insert->latency : 0.0F;
  return latency > 0.0F ? (uint32_t)lroundf(fminf(latency, max_latency)) : 0;
}
