// SPDX-License-Identifier: ISC

#include "formats/twin/write_record.h"

#include <string.h>

void
write_record(Graph* graph, const SordNode* twin, const Plugin* original, const TwinRecord* record)
{
  const char* const bundle = lilv_node_as_uri(lilv_plugin_get_bundle_uri(original->lilv));
  graph_add(graph, twin, RECORD_FORMAT, graph_integer(graph, RECORD_NEWEST_FORMAT));
  graph_add(graph, twin, RECORD_BUNDLE, graph_uri(graph, bundle));

  for (uint32_t i = 0; i < record->n_ports; ++i) {
    const Handling handling = record->ports[i].handling;
    if (handling != HANDLING_UNSUITED) {
      graph_add(graph, twin, handling == HANDLING_SMOOTHED ? RECORD_SMOOTHED : RECORD_EXCLUDED,
                graph_literal(graph, original->ports[i].symbol, NULL, NULL));
    }
  }
}

void
write_record_properties(Graph* graph, GPtrArray* subjects)
{
  static const char* const uris[] = {RECORD_FORMAT, RECORD_BUNDLE, RECORD_SMOOTHED,
                                     RECORD_EXCLUDED};

  for (size_t i = 0; i < G_N_ELEMENTS(uris); ++i) {
    const SordNode* const property = graph_uri(graph, uris[i]);
    graph_add(graph, property, LILV_NS_RDF "type", graph_uri(graph, LILV_NS_RDF "Property"));
    graph_add(graph, property, LILV_NS_RDFS "label",
              graph_literal(graph, uris[i] + strlen(RECORD_PREFIX), NULL, NULL));
    nodes_add(subjects, property);
  }
}
