// SPDX-License-Identifier: ISC

#include "formats/twin/write_record.h"

#include <string.h>

static void
add_count(Graph* graph, const SordNode* subject, const char* property, uint32_t count)
{
  if (count > 1) {
    graph_add(graph, subject, property, graph_integer(graph, count));
  }
}

static void
add_flag(Graph* graph, const SordNode* subject, const char* property, bool is_set)
{
  if (is_set) {
    graph_add(graph, subject, property, graph_literal(graph, "true", LILV_NS_XSD "boolean", NULL));
  }
}

static void
add_control(Graph* graph, const SordNode* twin, const Port* port, const PortRecord* record)
{
  const SordNode* const symbol = graph_literal(graph, port->symbol, NULL, NULL);
  graph_add(graph, twin, record_handling_property(record->handling), symbol);
  if (record->is_forced) {
    graph_add(graph, twin, RECORD_FORCED, symbol);
  }

  // Controls share a node for each size, since every host reads all of every manifest.
  if (record->handling == HANDLING_SMOOTHED && record->slice != SLICE_DEFAULT_SIZE) {
    g_autofree char* label = g_strdup_printf("slice%04u", record->slice);
    const SordNode* const slice = graph_blank(graph, label);
    graph_add(graph, twin, RECORD_SLICE, slice);
    graph_add(graph, slice, RECORD_FRAMES, graph_integer(graph, record->slice));
    graph_add(graph, slice, RECORD_CONTROL, symbol);
  }
}

void
write_record(Graph* graph, const SordNode* twin, const Plugin* original, const TwinRecord* record)
{
  const char* const bundle = lilv_node_as_uri(lilv_plugin_get_bundle_uri(original->lilv));
  graph_add(graph, twin, RECORD_FORMAT, graph_integer(graph, RECORD_NEWEST_FORMAT));
  graph_add(graph, twin, RECORD_BUNDLE, graph_uri(graph, bundle));
  add_flag(graph, twin, RECORD_MEASURED, record->is_measured);
  add_count(graph, twin, RECORD_SHORTEST_RUN, record->rule.shortest);
  add_count(graph, twin, RECORD_RUN_MULTIPLE, record->rule.multiple);
  add_flag(graph, twin, RECORD_WHOLE_BLOCKS, record->rule.is_whole);

  for (uint32_t i = 0; i < record->n_ports; ++i) {
    if (record->ports[i].handling != HANDLING_UNSUITED) {
      add_control(graph, twin, &original->ports[i], &record->ports[i]);
    }
  }
}

void
write_record_properties(Graph* graph, GPtrArray* subjects)
{
  static const char* const uris[] = {
    RECORD_FORMAT,       RECORD_BUNDLE, RECORD_SMOOTHED, RECORD_EXCLUDED,     RECORD_WORSE,
    RECORD_SETS_LATENCY, RECORD_FORCED, RECORD_MEASURED, RECORD_SHORTEST_RUN, RECORD_RUN_MULTIPLE,
    RECORD_WHOLE_BLOCKS, RECORD_SLICE,  RECORD_FRAMES,   RECORD_CONTROL,
  };

  for (size_t i = 0; i < G_N_ELEMENTS(uris); ++i) {
    const SordNode* const property = graph_uri(graph, uris[i]);
    graph_add(graph, property, LILV_NS_RDF "type", graph_uri(graph, LILV_NS_RDF "Property"));
    graph_add(graph, property, LILV_NS_RDFS "label",
              graph_literal(graph, uris[i] + strlen(RECORD_PREFIX), NULL, NULL));
    nodes_add(subjects, property);
  }
}
