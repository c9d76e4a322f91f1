// SPDX-License-Identifier: ISC

#include "model/record.h"

#include <lv2/buf-size/buf-size.h>
#include <lv2/resize-port/resize-port.h>

#include <stdlib.h>
#include <string.h>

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

char*
record_bundle_path(LilvWorld* world, const LilvPlugin* plugin)
{
  LilvNodes* const values = get_all(world, lilv_plugin_get_uri(plugin), RECORD_BUNDLE);
  const LilvNode* const bundle = values ? lilv_nodes_get_first(values) : NULL;
  char* const path = lilv_node_is_uri(bundle) ? lilv_node_get_path(bundle, NULL) : NULL;
  lilv_nodes_free(values);
  return path;
}

const char*
record_handling_property(Handling handling)
{
  static const char* const properties[] = {
    [HANDLING_SMOOTHED] = RECORD_SMOOTHED,
    [HANDLING_EXCLUDED] = RECORD_EXCLUDED,
    [HANDLING_WORSE] = RECORD_WORSE,
    [HANDLING_SETS_LATENCY] = RECORD_SETS_LATENCY,
  };
  return properties[handling];
}

static bool
lists(LilvWorld* world, const LilvNode* subject, const char* property, const Port* port)
{
  LilvNode* const predicate = lilv_new_uri(world, property);
  LilvNode* const symbol = lilv_new_string(world, port->symbol);
  const bool is_listed = lilv_world_ask(world, subject, predicate, symbol);
  lilv_node_free(symbol);
  lilv_node_free(predicate);
  return is_listed;
}

static void
read_control(LilvWorld* world, const LilvNode* twin, const Port* port, PortRecord* record)
{
  record->is_forced = lists(world, twin, RECORD_FORCED, port);
  record->handling = HANDLING_SETS_LATENCY;
  while (record->handling != HANDLING_UNSUITED &&
         !lists(world, twin, record_handling_property(record->handling), port)) {
    --record->handling;
  }

  LilvNodes* const slices = get_all(world, twin, RECORD_SLICE);
  LILV_FOREACH(nodes, i, slices)
  {
    const LilvNode* const slice = lilv_nodes_get(slices, i);
    if (!lilv_node_is_literal(slice) && lists(world, slice, RECORD_CONTROL, port)) {
      const uint32_t size = get_count(world, slice, RECORD_FRAMES);
      record->slice = size < SLICE_MAX_SIZE ? size : SLICE_MAX_SIZE;
    }
  }
  lilv_nodes_free(slices);
}

bool
record_read(TwinRecord* record, const TwinPair* pair, const Plugin* original)
{
  LilvWorld* const world = pair->world;
  const LilvNode* const twin = pair->twin ? lilv_plugin_get_uri(pair->twin) : NULL;
  *record = (TwinRecord){.rule = plugin_run_rule(original),
                         .ports = calloc(original->n_ports + 1U, sizeof(PortRecord))};
  if (twin) {
    const RunRule measured = {get_count(world, twin, RECORD_SHORTEST_RUN),
                              get_count(world, twin, RECORD_RUN_MULTIPLE),
                              get_count(world, twin, RECORD_WHOLE_BLOCKS)};
    record->rule = run_rule_merge(record->rule, measured);
    record->is_measured = get_count(world, twin, RECORD_MEASURED);
  }

  for (; record->ports && record->n_ports < original->n_ports; ++record->n_ports) {
    const Port* const port = &original->ports[record->n_ports];
    PortRecord* const entry = &record->ports[port->index];
    entry->handling = port_is_smoothable(port) ? HANDLING_SMOOTHED : HANDLING_UNSUITED;
    entry->slice = SLICE_DEFAULT_SIZE;
    if (twin && port_is_smoothable(port)) {
      read_control(world, twin, port, entry);
    }
  }
  return record->ports;
}

void
record_clear(TwinRecord* record)
{
  free(record->ports);
}

uint32_t
record_count(const TwinRecord* record, Handling handling)
{
  uint32_t count = 0;
  for (uint32_t i = 0; i < record->n_ports; ++i) {
    count += record->ports[i].handling == handling;
  }
  return count;
}

bool
record_broken_promise(const char* feature)
{
  return !strcmp(feature, LV2_BUF_SIZE__fixedBlockLength) ||
         !strcmp(feature, LV2_BUF_SIZE__powerOf2BlockLength) ||
         !strcmp(feature, LV2_BUF_SIZE_PREFIX "coarseBlockLength") ||
         !strcmp(feature, LV2_RESIZE_PORT__resize);
}
