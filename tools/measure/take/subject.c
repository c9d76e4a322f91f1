// SPDX-License-Identifier: ISC

#include "measure/take/subject.h"

#include "measure/children.h"
#include "measure/zipper.h"

#include <glib.h>

#include <math.h>

bool
plugin_takes_audio(const Plugin* plugin)
{
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    if (port->is_input && port->type == PORT_AUDIO) {
      return true;
    }
  }
  return false;
}

uint32_t
plugin_count_outputs(const Plugin* plugin)
{
  uint32_t count = 0;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    count += (port->type == PORT_AUDIO || port->type == PORT_CV) && !port->is_input;
  }
  return count;
}

uint32_t
usual_block(double rate)
{
  uint32_t block = ZIPPER_BLOCK;
  while (block > 0.03 * rate) {
    block /= 2;
  }
  return block;
}

RunLimits
plugin_run_limits(const Plugin* plugin, Conditions conditions)
{
  return (RunLimits){conditions.rate, conditions.block, plugin_run_rule(plugin).is_whole};
}

Instance*
subject_instantiate(const Subject* subject, uint32_t block)
{
  child_beat();
  const Conditions conditions = {subject->conditions.rate, block};
  Instance* const instance =
    instance_new(subject->plugin, plugin_run_limits(subject->plugin, conditions));
  if (instance && subject->settings) {
    settings_apply(subject->settings, instance);
  }
  return instance;
}

uint32_t
subject_frames(const Subject* subject, double seconds)
{
  const double rate = subject->conditions.rate;
  return usual_block(rate) * (uint32_t)fmax(round(seconds * rate / usual_block(rate)), 1.0);
}

float*
subject_new_changes(const Subject* subject)
{
  float* const changes = g_new(float, subject->plugin->n_total + 1);
  for (uint32_t i = 0; i < subject->plugin->n_total; ++i) {
    changes[i] = NAN;
  }
  return changes;
}
