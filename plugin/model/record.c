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

int
record_format(LilvWorld* world, const LilvPlugin* plugin)
{
  LilvNode* const value = record_get(world, plugin, RECORD_FORMAT);
  const int format = lilv_node_is_int(value) ? lilv_node_as_int(value) : 0;
  lilv_node_free(value);
  return format > 0 ? format : 0;
}

LilvNode*
record_get(LilvWorld* world, const LilvPlugin* plugin, const char* property)
{
  LilvNode* const predicate = lilv_new_uri(world, property);
  LilvNode* const value = lilv_world_get(world, lilv_plugin_get_uri(plugin), predicate, NULL);
  lilv_node_free(predicate);
  return value;
}

/// Whether `symbol` is among the plugin's values for a property.
static bool
lists(LilvWorld* world, const LilvPlugin* plugin, const char* property, const char* symbol)
{
  LilvNode* const predicate = lilv_new_uri(world, property);
  LilvNode* const value = lilv_new_string(world, symbol);
  const bool is_listed = lilv_world_ask(world, lilv_plugin_get_uri(plugin), predicate, value);
  lilv_node_free(value);
  lilv_node_free(predicate);
  return is_listed;
}

static Handling
read_handling(LilvWorld* world, const LilvPlugin* twin, const Port* port)
{
  if (!port_is_smoothable(port)) {
    return HANDLING_UNSUITED;
  }
  if (!twin || lists(world, twin, RECORD_SMOOTHED, port->symbol)) {
    return HANDLING_SMOOTHED;
  }
  return lists(world, twin, RECORD_EXCLUDED, port->symbol) ? HANDLING_EXCLUDED : HANDLING_UNSUITED;
}

bool
record_read(TwinRecord* record, const TwinPair* pair, const Plugin* original)
{
  *record = (TwinRecord){.ports = calloc(original->n_ports + 1U, sizeof(PortRecord))};
  for (; record->ports && record->n_ports < original->n_ports; ++record->n_ports) {
    const Port* const port = &original->ports[record->n_ports];
    record->ports[port->index].handling = read_handling(pair->world, pair->twin, port);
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

const char*
record_broken_promise(const char* feature)
{
  static const struct {
    const char* feature;
    const char* words;
  } promises[] = {
    {LV2_BUF_SIZE__fixedBlockLength, "blocks of a fixed length"},
    {LV2_BUF_SIZE__powerOf2BlockLength, "blocks whose length is a power of two"},
    {LV2_BUF_SIZE_PREFIX "coarseBlockLength", "blocks that are never split"},
    {LV2_RESIZE_PORT__resize, "port buffers that grow while it runs"},
  };

  for (size_t i = 0; i < sizeof(promises) / sizeof(promises[0]); ++i) {
    if (!strcmp(feature, promises[i].feature)) {
      return promises[i].words;
    }
  }
  return NULL;
}
