// SPDX-License-Identifier: ISC

#include "model/record.h"

#include <lv2/buf-size/buf-size.h>
#include <lv2/resize-port/resize-port.h>

#include <stdlib.h>
#include <string.h>

const RecordTerm record_handlings[] = {
  {RECORD_PREFIX "smoothed", HANDLING_SMOOTHED},
  {RECORD_PREFIX "declicked", HANDLING_DECLICKED},
  {RECORD_PREFIX "noGain", HANDLING_NO_GAIN},
  {RECORD_PREFIX "excluded", HANDLING_EXCLUDED},
  {RECORD_PREFIX "worse", HANDLING_WORSE},
  {RECORD_PREFIX "setsLatency", HANDLING_SETS_LATENCY},
  {0},
};

const RecordTerm record_flags[] = {
  {RECORD_PREFIX "forced", PLAN_FORCED},
  {RECORD_PREFIX "guessed", PLAN_GUESSED},
  {RECORD_PREFIX "angle", PLAN_ANGLE},
  {RECORD_PREFIX "followsRuns", PLAN_FOLLOWS_RUNS},
  {RECORD_PREFIX "limitsRuns", PLAN_LIMITS_RUNS},
  {RECORD_PREFIX "beforeLatency", PLAN_BEFORE_LATENCY},
  {0},
};

const RecordTerm record_facts[] = {
  {RECORD_PREFIX "measured", offsetof(Plan, is_measured)},
  {RECORD_PREFIX "wholeBlocks", offsetof(Plan, rule.is_whole)},
  {RECORD_PREFIX "silent", offsetof(Plan, was_silent)},
  {RECORD_PREFIX "moreStates", offsetof(Plan, has_more_states)},
  {RECORD_PREFIX "ignoresTimes", offsetof(Plan, ignores_times)},
  {0},
};

const RecordTerm record_numbers[] = {
  {RECORD_PREFIX "frames", offsetof(ControlPlan, slice)},
  {RECORD_PREFIX "leastFrames", offsetof(ControlPlan, least_slice)},
  {RECORD_PREFIX "liveFrames", offsetof(ControlPlan, live_slice)},
  {RECORD_PREFIX "cost", offsetof(ControlPlan, cost)},
  {RECORD_PREFIX "hold", offsetof(ControlPlan, hold_ms)},
  {0},
};

const char*
record_original_uri(const char* uri)
{
  const size_t length = strlen(WRAP_URI_PREFIX);
  return strncmp(uri, WRAP_URI_PREFIX, length) ? NULL : uri + length;
}

static LilvNodes*
get_all(LilvWorld* world, const LilvNode* subject, const char* property)
{
  LilvNode* const predicate = lilv_new_uri(world, property);
  LilvNodes* const values = lilv_world_find_nodes(world, subject, predicate, NULL);
  lilv_node_free(predicate);
  return values;
}

/// Returns an integer that is not negative, 1 for true, and otherwise 0.
static uint32_t
get_count(LilvWorld* world, const LilvNode* subject, const char* property)
{
  LilvNodes* const values = get_all(world, subject, property);
  const LilvNode* const value = values ? lilv_nodes_get_first(values) : NULL;
  const int count = lilv_node_is_int(value) ? lilv_node_as_int(value)
                                            : lilv_node_is_bool(value) && lilv_node_as_bool(value);
  lilv_nodes_free(values);
  return count > 0 ? (uint32_t)count : 0;
}

int
record_format(LilvWorld* world, const LilvPlugin* plugin)
{
  return (int)get_count(world, lilv_plugin_get_uri(plugin), RECORD_FORMAT);
}

bool
record_was_unmeasured(LilvWorld* world, const LilvPlugin* plugin)
{
  return record_format(world, plugin) > 1 &&
         !get_count(world, lilv_plugin_get_uri(plugin), RECORD_PREFIX "measured");
}

char*
record_bundle_path(LilvWorld* world, const LilvPlugin* plugin)
{
  LilvNodes* const values = get_all(world, lilv_plugin_get_uri(plugin), RECORD_BUNDLE);
  const LilvNode* const bundle = values ? lilv_nodes_get_first(values) : NULL;
  char* const path = lilv_node_is_uri(bundle) ? lilv_node_get_path(bundle, NULL) : NULL;
  lilv_nodes_free(values);
  return path;
}

bool
plan_init(Plan* plan, const Plugin* plugin)
{
  *plan = (Plan){.rule = plugin_run_rule(plugin),
                 .controls = calloc(plugin->n_total + 1U, sizeof(ControlPlan))};
  for (; plan->controls && plan->n_controls < plugin->n_total; ++plan->n_controls) {
    const Port* const port = &plugin->ports[plan->n_controls];
    const bool is_angle = port_spans_a_turn(port) && !strcmp(port->unit, "degree");
    if (port_is_smoothable(port)) {
      plan->controls[port->index] =
        (ControlPlan){.handling = HANDLING_SMOOTHED,
                      .flags = PLAN_GUESSED | (is_angle ? PLAN_ANGLE : 0U),
                      .slice = SLICE_DEFAULT_SIZE};
    }
  }
  return plan->controls;
}

void
plan_clear(Plan* plan)
{
  free(plan->controls);
}

uint32_t
plan_count(const Plan* plan, Handling handling)
{
  uint32_t count = 0;
  for (uint32_t i = 0; i < plan->n_controls; ++i) {
    count += plan->controls[i].handling == handling;
  }
  return count;
}

typedef struct {
  LilvWorld* world;
  const Plugin* original;
  Plan* plan;
} Reading;

/// While it filters by language, lilv gives only one of a property's strings.
static void
filter_languages(LilvWorld* world, bool is_on)
{
  LilvNode* const value = lilv_new_bool(world, is_on);
  lilv_world_set_option(world, LILV_OPTION_FILTER_LANG, value);
  lilv_node_free(value);
}

/// Gives each control that a property of `subject` names to `read`, along with `data`.
static void
read_list(const Reading* self,
          const LilvNode* subject,
          const char* property,
          void (*read)(ControlPlan* control, const Port* port, const void* data),
          const void* data)
{
  const Port* const end = self->original->ports + self->original->n_total;
  filter_languages(self->world, false);
  LilvNodes* const keys = get_all(self->world, subject, property);
  filter_languages(self->world, true);
  LILV_FOREACH(nodes, i, keys)
  {
    const char* const key = lilv_node_as_string(lilv_nodes_get(keys, i));
    const Port* port = self->original->ports;
    while (port < end && strcmp(port_key(port), key) != 0) {
      ++port;
    }
    if (port < end && (port_is_smoothable(port) || port_is_switch(port))) {
      read(&self->plan->controls[port->index], port, data);
    }
  }
  lilv_nodes_free(keys);
}

/// An upgrade of the original may have made a switch of a knob, or the other way round.
static void
read_handling(ControlPlan* control, const Port* port, const void* term)
{
  const Handling handling = (Handling)((const RecordTerm*)term)->meaning;
  const bool glides = handling == HANDLING_SMOOTHED || handling == HANDLING_NO_GAIN;
  if (port_is_smoothable(port) ? handling != HANDLING_DECLICKED : !glides) {
    control->handling = handling;
  }
}

static void
read_flag(ControlPlan* control, const Port* port, const void* term)
{
  (void)port;
  control->flags |= (unsigned)((const RecordTerm*)term)->meaning;
}

static void
read_numbers(ControlPlan* control, const Port* port, const void* numbers)
{
  (void)port;
  const ControlPlan before = *control;
  *control = *(const ControlPlan*)numbers;
  control->handling = before.handling;
  control->flags = before.flags;
}

static void
read_slices(const Reading* self, const LilvNode* twin)
{
  LilvNodes* const nodes = get_all(self->world, twin, RECORD_SLICE);
  LILV_FOREACH(nodes, i, nodes)
  {
    const LilvNode* const node = lilv_nodes_get(nodes, i);
    if (lilv_node_is_literal(node)) {
      continue;
    }

    ControlPlan numbers = {0};
    for (const RecordTerm* term = record_numbers; term->uri; ++term) {
      const uint32_t count = get_count(self->world, node, term->uri);
      *(uint32_t*)(void*)((char*)&numbers + term->meaning) =
        count < SLICE_MAX_SIZE ? count : SLICE_MAX_SIZE;
    }
    read_list(self, node, RECORD_CONTROL, read_numbers, &numbers);
  }
  lilv_nodes_free(nodes);
}

bool
record_read(Plan* plan, const TwinPair* pair, const Plugin* original)
{
  if (!plan_init(plan, original) || !pair->twin) {
    return plan->controls;
  }

  const Reading reading = {pair->world, original, plan};
  const LilvNode* const twin = lilv_plugin_get_uri(pair->twin);
  plan->rule = run_rule_merge(
    plan->rule, (RunRule){.shortest = get_count(pair->world, twin, RECORD_SHORTEST_RUN),
                          .multiple = get_count(pair->world, twin, RECORD_RUN_MULTIPLE)});
  for (const RecordTerm* term = record_facts; term->uri; ++term) {
    *((bool*)plan + term->meaning) |= get_count(pair->world, twin, term->uri) > 0;
  }

  for (uint32_t i = 0; i < plan->n_controls; ++i) {
    plan->controls[i] = (ControlPlan){.slice = SLICE_DEFAULT_SIZE};
  }
  for (const RecordTerm* term = record_handlings; term->uri; ++term) {
    read_list(&reading, twin, term->uri, read_handling, term);
  }
  for (const RecordTerm* term = record_flags; term->uri; ++term) {
    read_list(&reading, twin, term->uri, read_flag, term);
  }
  read_slices(&reading, twin);
  return true;
}

bool
record_broken_promise(const char* feature)
{
  return !strcmp(feature, LV2_BUF_SIZE__fixedBlockLength) ||
         !strcmp(feature, LV2_BUF_SIZE__powerOf2BlockLength) ||
         !strcmp(feature, LV2_RESIZE_PORT__resize);
}
