// SPDX-License-Identifier: ISC

#include "render/apply/rack.h"

#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <stdlib.h>

static const float max_latency = 0x1p24F;

typedef struct {
  uint32_t n_in, n_out; ///< The effect's main audio ports
  uint32_t width;       ///< Channels of the file that one instance takes
} Shape;

static bool
is_main_audio(const Port* port)
{
  return port->type == PORT_AUDIO && !(port->flags & PORT_SIDE_CHAIN);
}

static bool
find_shape(Shape* shape, const Plugin* effect, uint32_t n_channels)
{
  *shape = (Shape){0, 0, 1};
  for (const Port* port = effect->ports; port < effect->ports + effect->n_ports; ++port) {
    *(port->is_input ? &shape->n_in : &shape->n_out) += is_main_audio(port);
  }
  if (!shape->n_in || !shape->n_out) {
    return report_error("%s is not an audio effect: it has no audio %s", effect->uri,
                        shape->n_in ? "output" : "input");
  }

  const uint32_t width = shape->n_in < shape->n_out ? shape->n_in : shape->n_out;
  shape->width = n_channels == 1 && width == 2 ? 1 : width;
  return n_channels % shape->width == 0 ||
         report_error("%s takes %u channels at a time, but the audio has %u", effect->uri, width,
                      n_channels);
}

/// Spare inputs hear the same channels again, and side chains hear silence.
static void
wire_instance(Rack* rack, Shape shape, uint32_t index)
{
  const Instance* const instance = rack->instances[index];
  const Plugin* const effect = instance->plugin;
  const uint32_t first = index * shape.width;

  // A stereo file keeps a mono-to-stereo effect's image: left from the left, right from the right.
  const bool has_sides = shape.width == 1 && shape.n_out == 2 && !rack->is_folded;
  uint32_t n_in = 0;
  uint32_t n_out = 0;
  for (const Port* port = effect->ports; port < effect->ports + effect->n_ports; ++port) {
    float* const samples = instance->buffers[port->index];
    if (port->flags & PORT_LATENCY && port->type == PORT_CONTROL && !port->is_input && !index) {
      rack->latency = &instance->controls[port->index];
    } else if (is_main_audio(port) && port->is_input) {
      rack->inputs[rack->n_inputs++] = (Wire){samples, first + n_in++ % shape.width};
    } else if (is_main_audio(port)) {
      if (rack->is_folded || (has_sides ? n_out == index : n_out < shape.width)) {
        rack->outputs[rack->n_outputs++] = (Wire){samples, first + n_out % shape.width};
      }
      ++n_out;
    }
  }
}

bool
rack_init(Rack* rack, const Plugin* effect, uint32_t n_channels, RunLimits limits)
{
  *rack = (Rack){.n_channels = n_channels};
  Shape shape;
  if (!find_shape(&shape, effect, n_channels)) {
    return false;
  }

  const size_t n_instances = n_channels / shape.width;
  rack->is_folded = shape.width == 1 && shape.n_out == 2 && n_channels != 2;
  rack->instances = g_new0(Instance*, n_instances);
  rack->inputs = g_new0(Wire, n_instances * shape.n_in);
  rack->outputs = g_new0(Wire, n_instances * shape.n_out);
  for (uint32_t i = 0; i < n_instances; ++i) {
    rack->instances[i] = instance_new(effect, limits);
    if (!rack->instances[i]) {
      return false;
    }
    ++rack->n_instances;
    wire_instance(rack, shape, i);
  }

  if (shape.n_out > 2 && shape.n_out > shape.width) {
    report_warning("%s has %u outputs; the file keeps the first %u", effect->uri, shape.n_out,
                   shape.width);
  }
  return true;
}

void
rack_clear(Rack* rack)
{
  for (size_t i = 0; i < rack->n_instances; ++i) {
    instance_free(rack->instances[i]);
  }
  free(rack->instances);
  free(rack->inputs);
  free(rack->outputs);
}

void
rack_set(const Rack* rack, uint32_t port, float value)
{
  for (size_t i = 0; i < rack->n_instances; ++i) {
    rack->instances[i]->controls[port] = value;
  }
}

void
rack_run(const Rack* rack, float* frames, uint32_t n_frames)
{
  const size_t stride = rack->n_channels;
  for (const Wire* wire = rack->inputs; wire < rack->inputs + rack->n_inputs; ++wire) {
    for (size_t i = 0; i < n_frames; ++i) {
      wire->samples[i] = frames[i * stride + wire->channel];
    }
  }

  for (size_t i = 0; i < rack->n_instances; ++i) {
    instance_run(rack->instances[i], n_frames);
  }

  for (size_t w = 0; w < rack->n_outputs; ++w) {
    const Wire* const wire = &rack->outputs[w];
    const bool is_second = rack->is_folded && w % 2;
    for (size_t i = 0; i < n_frames; ++i) {
      float* const out = &frames[i * stride + wire->channel];
      *out = is_second ? (*out + wire->samples[i]) * 0.5F : wire->samples[i];
    }
  }
}

uint32_t
rack_latency(const Rack* rack)
{
  const float latency = rack->latency ? *rack->latency : 0.0F;
  return latency > 0.0F ? (uint32_t)lroundf(fminf(latency, max_latency)) : 0;
}
