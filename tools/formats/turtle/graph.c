// SPDX-License-Identifier: ISC

#include "formats/turtle/graph.h"

#include <serd/serd.h>

#include <stdint.h>

bool
nodes_add(GPtrArray* nodes, const SordNode* node)
{
  const bool is_new = !g_ptr_array_find(nodes, node, NULL); // sord keeps one node for each value
  if (is_new) {
    g_ptr_array_add(nodes, (void*)node);
  }
  return is_new;
}

const char*
node_text(const SordNode* node)
{
  return (const char*)sord_node_get_string(node);
}

static const SordNode*
own(Graph* graph, SordNode* node)
{
  g_ptr_array_add(graph->owned, node);
  return node;
}

void
graph_init(Graph* graph)
{
  *graph =
    (Graph){.world = sord_world_new(), .owned = g_ptr_array_new(), .files = g_ptr_array_new()};
  graph->model = sord_new(graph->world, SORD_SPO | SORD_OPS, false);
}

void
graph_clear(Graph* graph)
{
  for (size_t i = 0; i < graph->owned->len; ++i) {
    sord_node_free(graph->world, graph->owned->pdata[i]);
  }
  g_ptr_array_unref(graph->owned);
  g_ptr_array_unref(graph->files);
  sord_free(graph->model);
  sord_world_free(graph->world);
}

bool
graph_read_file(Graph* graph, const char* uri)
{
  if (!g_str_has_prefix(uri, "file:") || !g_str_has_suffix(uri, ".ttl") ||
      !nodes_add(graph->files, graph_uri(graph, uri))) {
    return true;
  }

  // Each file's blank nodes are its own.
  g_autofree char* prefix = g_strdup_printf("d%u_", graph->files->len);
  const SerdNode base = serd_node_from_string(SERD_URI, (const uint8_t*)uri);
  SerdEnv* const env = serd_env_new(&base);
  SerdReader* const reader = sord_new_reader(graph->model, env, SERD_TURTLE, NULL);
  serd_reader_add_blank_prefix(reader, (const uint8_t*)prefix);
  const SerdStatus status = serd_reader_read_file(reader, base.buf);
  serd_reader_free(reader);
  serd_env_free(env);
  return status <= SERD_FAILURE;
}

const SordNode*
graph_uri(Graph* graph, const char* uri)
{
  return own(graph, sord_new_uri(graph->world, (const uint8_t*)uri));
}

const SordNode*
graph_blank(Graph* graph, const char* label)
{
  return own(graph, sord_new_blank(graph->world, (const uint8_t*)label));
}

const SordNode*
graph_literal(Graph* graph, const char* text, const char* datatype, const char* language)
{
  SordNode* const type = datatype ? (SordNode*)graph_uri(graph, datatype) : NULL;
  return own(graph, sord_new_literal(graph->world, type, (const uint8_t*)text, language));
}

const SordNode*
graph_integer(Graph* graph, unsigned long number)
{
  g_autofree char* text = g_strdup_printf("%lu", number);
  return graph_literal(graph, text, "http://www.w3.org/2001/XMLSchema#integer", NULL);
}

void
graph_add(Graph* graph, const SordNode* subject, const char* predicate, const SordNode* object)
{
  sord_add(graph->model, (SordQuad){subject, graph_uri(graph, predicate), object, NULL});
}

bool
graph_has(Graph* graph, const SordNode* subject, const char* predicate, const char* object)
{
  return sord_ask(graph->model, subject, graph_uri(graph, predicate),
                  object ? graph_uri(graph, object) : NULL, NULL);
}

/// Removes one statement that matches `pattern`, and keeps its nodes alive in `quad`.
static bool
take_one(Graph* graph, const SordQuad pattern, SordQuad quad)
{
  SordIter* const iter = sord_find(graph->model, pattern);
  const bool found = !sord_iter_end(iter);
  if (found) {
    sord_iter_get(iter, quad);
    for (size_t i = SORD_SUBJECT; i <= SORD_OBJECT; ++i) {
      own(graph, sord_node_copy(quad[i]));
    }
  }
  sord_iter_free(iter);

  if (found) {
    sord_remove(graph->model, quad);
  }
  return found;
}

GPtrArray*
graph_take(Graph* graph, const SordNode* subject, const char* predicate)
{
  const SordNode* const key = graph_uri(graph, predicate);
  GPtrArray* const objects = g_ptr_array_new();
  for (SordQuad quad = {0}; take_one(graph, (SordQuad){subject, key}, quad);) {
    g_ptr_array_add(objects, (void*)quad[SORD_OBJECT]);
  }
  return objects;
}

void
graph_move(Graph* graph, const SordNode* from, const SordNode* to)
{
  for (SordQuad quad = {0}; from != to && take_one(graph, (SordQuad){from}, quad);) {
    quad[SORD_SUBJECT] = to;
    sord_add(graph->model, quad);
  }
}

void
graph_redirect(Graph* graph, const char* predicate, const SordNode* from, const SordNode* to)
{
  const SordQuad pattern = {NULL, graph_uri(graph, predicate), from, NULL};
  for (SordQuad quad = {0}; from != to && take_one(graph, pattern, quad);) {
    quad[SORD_OBJECT] = to;
    sord_add(graph->model, quad);
  }
}
