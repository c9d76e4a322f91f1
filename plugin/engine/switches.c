// SPDX-License-Identifier: ISC

#include "engine/switches.h"

#include <stdlib.h>
#include <string.h>

static const float max_latency = 0x1p24F;

bool
switches_init(Switches* switches, uint32_t n_switches, uint32_t n_outputs, double rate)
{
  *switches = (Switches){.rate = rate, .is_enabled = true};
  control_ports_init(&switches->latency, 1, &(float){0.0F});
  if (!n_switches) {
    return true;
  }

  switches->ports = calloc(n_switches, sizeof(ControlPort));
  switches->plans = calloc(n_switches, sizeof(ControlPlan));
  switches->declickers = calloc(n_outputs + 1U, sizeof(Declicker));
  switches->n_outputs = n_outputs;
  return switches->ports && switches->plans && switches->declickers;
}

void
switches_clear(Switches* switches)
{
  free(switches->declickers);
  free(switches->plans);
  free(switches->ports);
}

ControlPort*
switches_add_port(Switches* switches, const ControlPlan* plan)
{
  ControlPort* const port = &switches->ports[switches->n_ports];
  switches->plans[switches->n_ports++] = *plan;
  control_ports_init(port, 1, &(float){0.0F});
  return port;
}

void
switches_reset(Switches* switches, uint64_t frame)
{
  switches->first_frame = frame;
  switches->n_waiting = 0;
  control_ports_poll(switches->ports, switches->n_ports);
  for (uint32_t i = 0; i < switches->n_outputs; ++i) {
    declicker_init(&switches->declickers[i], switches->rate);
  }
}

void
switches_flip(Switches* switches, const ControlPlan* plan, uint64_t frame)
{
  if (plan->handling != HANDLING_DECLICKED || !switches->is_enabled ||
      frame == switches->first_frame) {
    return;
  }

  const float latency = plan->flags & PLAN_BEFORE_LATENCY ? 0.0F : switches->latency.value;
  const Fade fade = {frame + (uint64_t)fminf(fmaxf(latency, 0.0F), max_latency),
                     (uint32_t)(plan->hold_ms * 1e-3 * switches->rate)};

  // Switches that flip together, as in a preset, share a fade.
  Fade* const end = switches->waiting + switches->n_waiting;
  Fade* place = switches->waiting;
  while (place < end && place->frame < fade.frame) {
    ++place;
  }
  if (place < end && place->frame == fade.frame) {
    place->n_hold = fade.n_hold > place->n_hold ? fade.n_hold : place->n_hold;
  } else if (switches->n_waiting < SWITCHES_MAX_WAITING) {
    memmove(place + 1, place, (size_t)(end - place) * sizeof(Fade));
    *place = fade;
    ++switches->n_waiting;
  }
}

void
switches_poll(Switches* switches, uint64_t frame)
{
  if (control_ports_differ(switches->ports, switches->n_ports)) {
    for (uint32_t i = 0; i < switches->n_ports; ++i) {
      const float before = switches->ports[i].value;
      if (control_port_read(&switches->ports[i]) && switches->ports[i].value != before) {
        switches_flip(switches, &switches->plans[i], frame);
      }
    }
  }
}

void
switches_fade(Switches* switches, uint32_t output, float* samples, RunSpan block)
{
  Declicker* const declicker = &switches->declickers[output];
  const Fade* const end = switches->waiting + switches->n_waiting;
  uint64_t frame = block.start;
  for (const Fade* fade = switches->waiting; fade < end && fade->frame < block.end; ++fade) {
    const uint64_t next = fade->frame > frame ? fade->frame : frame;
    declicker_process(declicker, samples + (frame - block.start), (uint32_t)(next - frame));
    declicker_start(declicker, fade->n_hold);
    frame = next;
  }
  declicker_process(declicker, samples + (frame - block.start), (uint32_t)(block.end - frame));
}

void
switches_end_block(Switches* switches, RunSpan block)
{
  uint32_t n_done = 0;
  while (n_done < switches->n_waiting && switches->waiting[n_done].frame < block.end) {
    ++n_done;
  }
  switches->n_waiting -= n_done;
  memmove(switches->waiting, switches->waiting + n_done, switches->n_waiting * sizeof(Fade));

  // It is read now, since the host may use the same float for an input before the next run.
  control_port_read(&switches->latency);
}
