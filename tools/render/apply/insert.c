// SPDX-License-Identifier: ISC

#include "render/apply/insert.h"

#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <stdlib.h>

static const float max_latency = 0x1p24F;

typedef struct {
  uint32_t n_in, n_out; ///< The effect's main audio ports
  uint32_t width;       ///< Channels of the file that one instance takes
} PortCounts;

static bool
is_main_audio(const Port* port)
{
  return port->type == PORT_AUDIO && !(port->flags & PORT_SIDE_CHAIN);
}

static bool
count_ports(PortCounts* counts, const Plugin* effect, uint32_t n_channels)
{
  *counts = (PortCounts){0, 0, 1};
  for (const Port* port = effect->ports; port < effect->ports + effect->n_ports; ++port) {
    *(port->is_input ? &counts->n_in : &counts->n_out) += is_main_audio(port);
  }
  if (!counts->n_in || !counts->n_out) {
    return report_error("%s is not an audio effect: it has no audio %s", effect->uri,
                        counts->n_in ? "output" : "input");
  }

  const uint32_t width = counts->n_in < counts->n_out ? counts->n_in : counts->n_out;
  counts->width = n_channels == 1 && width == 2 ? 1 : width;
  return n_channels % counts->width == 0 ||
         report_error("%s takes %u channels at a time, but the audio has %u", effect->uri, width,
                      n_channels);
}

/// Spare inputs hear the same channels again, and side chains hear silence.
static void
connect_pins(Insert* insert, PortCounts counts, uint32_t index)
{
  const Instance* const instance = insert->instances[index];
  const Plugin* const effect = instance->plugin;
  const uint32_t first = index * counts.width;

  // A stereo file keeps a mono-to-stereo effect's image: left from the left, right from the right.
  const bool has_sides = counts.width == 1 && counts.n_out == 2 && !insert->is_folded;
  uint32_t n_in = 0;
  uint32_t n_out = 0;
  for (const Port* port = effect->ports; port < effect->ports + effect->n_ports; ++port) {
    float* const samples = instance->buffers[port->index];
    if (port->flags & PORT_LATENCY && port->type == PORT_CONTROL && !port->is_input && !index) {
      insert->latency = &instance->controls[port->index];
    } else if (is_main_audio(port) && port->is_input) {
      insert->inputs[insert->n_inputs++] = (Pin){samples, first + n_in++ % counts.width};
    } else if (is_main_audio(port)) {
      if (insert->is_folded || (has_sides ? n_out == index : n_out < counts.width)) {
        insert->outputs[insert->n_outputs++] = (Pin){samples, first + n_out % counts.width};
      }
      ++n_out;
    }
  }
}

bool
insert_init(Insert* insert, const Plugin* effect, uint32_t n_channels, RunLimits limits)
{
  *insert = (Insert){.n_channels = n_channels};
  PortCounts counts;
  if (!count_ports(&counts, effect, n_channels)) {
    return false;
  }

  const size_t n_instances = n_channels / counts.width;
  insert->is_folded = counts.width == 1 && counts.n_out == 2 && n_channels != 2;
  insert->instances = g_new0(Instance*, n_instances);
  insert->inputs = g_new0(Pin, n_instances * counts.n_in);
  insert->outputs = g_new0(Pin, n_instances * counts.n_out);
  for (uint32_t i = 0; i < n_instances; ++i) {
    insert->instances[i] = instance_new(effect, limits);
    if (!insert->instances[i]) {
      return false;
    }
    ++insert->n_instances;
    connect_pins(insert, counts, i);
  }

  if (counts.n_out > 2 && counts.n_out > counts.width) {
    report_warning("%s has %u outputs; the file keeps the first %u", effect->uri, counts.n_out,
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
  free(insert->instances);
  free(insert->inputs);
  free(insert->outputs);
}

void
insert_set(const Insert* insert, uint32_t port, float value)
{
  for (size_t i = 0; i < insert->n_instances; ++i) {
    insert->instances[i]->controls[port] = value;
  }
}

void
insert_run(const Insert* insert, float* frames, uint32_t n_frames)
{
  const size_t stride = insert->n_channels;
  for (const Pin* pin = insert->inputs; pin < insert->inputs + insert->n_inputs; ++pin) {
    for (size_t i = 0; i < n_frames; ++i) {
      pin->samples[i] = frames[i * stride + pin->channel];
    }
  }

  for (size_t i = 0; i < insert->n_instances; ++i) {
    instance_run(insert->instances[i], n_frames);
  }

  for (size_t w = 0; w < insert->n_outputs; ++w) {
    const Pin* const pin = &insert->outputs[w];
    const bool is_second = insert->is_folded && w % 2;
    for (size_t i = 0; i < n_frames; ++i) {
      float* const out = &frames[i * stride + pin->channel];
      *out = is_second ? (*out + pin->samples[i]) * 0.5F : pin->samples[i];
    }
  }
}

uint32_t
insert_latency(const Insert* insert)
{
  const float latency = insert->latency ? *insert->latency : 0.0F;
  return latency > 0.0F ? (uint32_t)lroundf(fminf(latency, max_latency)) : 0;
}
