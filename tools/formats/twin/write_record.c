// SPDX-License-Identifier: ISC

#include "formats/twin/write_record.h"

#include <string.h>

/// Adds a whole number, unless it is `absent` or less.
static void
add_count(Graph* graph,
          const SordNode* subject,
          const char* property,
          uint32_t count,
          uint32_t absent)
{
  if (count > absent) {
    graph_add(graph, subject, property, graph_integer(graph, count));
  }
}

static uint32_t
number_of(const ControlPlan* plan, const RecordTerm* term)
{
  return *(const uint32_t*)(const void*)((const char*)plan + term->meaning);
}

/// Controls with the same numbers share a node, since every host reads all of every manifest.
static void
add_numbers(Graph* graph, const SordNode* twin, const SordNode* key, const ControlPlan* plan)
{
  static const ControlPlan usual = {.slice = SLICE_DEFAULT_SIZE};
  g_autoptr(GString) label = g_string_new("slice");
  bool is_usual = true;
  for (const RecordTerm* term = record_numbers; term->uri; ++term) {
    g_string_append_printf(label, "%04u", number_of(plan, term));
    is_usual = is_usual && number_of(plan, term) == number_of(&usual, term);
  }
  if (is_usual) {
    return;
  }

  const SordNode* const node = graph_blank(graph, label->str);
  graph_add(graph, twin, RECORD_SLICE, node);
  graph_add(graph, node, RECORD_CONTROL, key);
  for (const RecordTerm* term = record_numbers; term->uri; ++term) {
    add_count(graph, node, term->uri, number_of(plan, term), 0);
  }
}

static void
add_control(Graph* graph, const SordNode* twin, const Port* port, const ControlPlan* plan)
{
  const SordNode* const key = graph_literal(graph, port_key(port), NULL, NULL);
  for (const RecordTerm* term = record_handlings; term->uri; ++term) {
    if (plan->handling == term->meaning) {
      graph_add(graph, twin, term->uri, key);
    }
  }
  for (const RecordTerm* term = record_flags; term->uri; ++term) {
    if (plan->flags & term->meaning) {
      graph_add(graph, twin, term->uri, key);
    }
  }
  if (plan_has_knob(plan) || plan->hold_ms) {
    add_numbers(graph, twin, key, plan);
  }
}

void
write_record(Graph* graph, const SordNode* twin, const Plugin* original, const Plan* plan)
{
  const char* const bundle = lilv_node_as_uri(lilv_plugin_get_bundle_uri(original->lilv));
  graph_add(graph, twin, RECORD_FORMAT, graph_integer(graph, RECORD_NEWEST_FORMAT));
  graph_add(graph, twin, RECORD_BUNDLE, graph_uri(graph, bundle));
  add_count(graph, twin, RECORD_SHORTEST_RUN, plan->rule.shortest, 1);
  add_count(graph, twin, RECORD_RUN_MULTIPLE, plan->rule.multiple, 1);
  for (const RecordTerm* term = record_facts; term->uri; ++term) {
    if (*((const bool*)plan + term->meaning)) {
      graph_add(graph, twin, term->uri, graph_literal(graph, "true", LILV_NS_XSD "boolean", NULL));
    }
  }

  for (uint32_t i = 0; i < plan->n_controls; ++i) {
    add_control(graph, twin, &original->ports[i], &plan->controls[i]);
  }
}

static void
describe_properties(Graph* graph, GPtrArray* subjects, const RecordTerm* terms)
{
  for (; terms->uri; ++terms) {
    const SordNode* const property = graph_uri(graph, terms->uri);
    graph_add(graph, property, LILV_NS_RDF "type", graph_uri(graph, LILV_NS_RDF "Property"));
    graph_add(graph, property, LILV_NS_RDFS "label",
              graph_literal(graph, terms->uri + strlen(RECORD_PREFIX), NULL, NULL));
    nodes_add(subjects, property);
  }
}

void
write_record_properties(Graph* graph, GPtrArray* subjects)
{
  static const RecordTerm others[] = {
    {RECORD_FORMAT, 0},
    {RECORD_BUNDLE, 0},
    {RECORD_SHORTEST_RUN, 0},
    {RECORD_RUN_MULTIPLE, 0},
    {RECORD_SLICE, 0},
    {RECORD_CONTROL, 0},
    {0},
  };

  const RecordTerm* const tables[] = {others, record_handlings, record_flags, record_facts,
                                      record_numbers};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); ++i) {
    describe_properties(graph, subjects, tables[i]);
  }
}
