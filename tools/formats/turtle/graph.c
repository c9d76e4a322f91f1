// SPDX-License-Identifier: ISC

#include "formats/turtle/graph.h"

#include "support/alloc.h"

#include <serd/serd.h>

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void
append(Nodes* nodes, const SordNode* node)
{
  nodes->items =
    alloc_reserve(nodes->items, &nodes->capacity, nodes->count + 1, sizeof(const SordNode*));
  nodes->items[nodes->count++] = node;
}

bool
nodes_add(Nodes* nodes, const SordNode* node)
{
  for (size_t i = 0; i < nodes->count; ++i) {
    if (nodes->items[i] == node) { // sord keeps one node for each value
      return false;
    }
  }
  append(nodes, node);
  return true;
}

const char*
node_text(const SordNode* node)
{
  return (const char*)sord_node_get_string(node);
}

static const SordNode*
own(Graph* graph, SordNode* node)
{
  append(&graph->owned, node);
  return node;
}

void
graph_init(Graph* graph)
{
  *graph = (Graph){.world = sord_world_new()};
  graph->model = sord_new(graph->world, SORD_SPO | SORD_OPS, false);
}

void
graph_clear(Graph* graph)
{
  for (size_t i = 0; i < graph->owned.count; ++i) {
    sord_node_free(graph->world, (SordNode*)graph->owned.items[i]);
  }
  free(graph->owned.items);
  free(graph->files.items);
  sord_free(graph->model);
  sord_world_free(graph->world);
}

/// Reads `turtle`, or with NULL the file at `uri`.
static bool
read_document(Graph* graph, const char* uri, const char* turtle)
{
  // Each document's blank nodes are its own.
  char prefix[32];
  snprintf(prefix, sizeof(prefix), "d%u_", ++graph->n_documents);

  const SerdNode base = serd_node_from_string(SERD_URI, (const uint8_t*)uri);
  SerdEnv* const env = serd_env_new(&base);
  SerdReader* const reader = sord_new_reader(graph->model, env, SERD_TURTLE, NULL);
  serd_reader_add_blank_prefix(reader, (const uint8_t*)prefix);
  const SerdStatus status = turtle ? serd_reader_read_string(reader, (const uint8_t*)turtle)
                                   : serd_reader_read_file(reader, base.buf);
  serd_reader_free(reader);
  serd_env_free(env);
  return status <= SERD_FAILURE;
}

bool
graph_read_file(Graph* graph, const char* uri)
{
  const char* const extension = strrchr(uri, '.');
  const bool is_turtle = !strncmp(uri, "file:", 5) && extension && !strcmp(extension, ".ttl");
  return !is_turtle || !nodes_add(&graph->files, graph_uri(graph, uri)) ||
         read_document(graph, uri, NULL);
}

void
graph_read_text(Graph* graph, const char* turtle)
{
  read_document(graph, "file:///", turtle);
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

/// Removes one matching statement, and keeps its nodes alive in `quad`.
static bool
take_one(Graph* graph, const SordNode* subject, const SordNode* predicate, SordQuad quad)
{
  SordIter* const iter = sord_search(graph->model, subject, predicate, NULL, NULL);
  const bool found = !sord_iter_end(iter);
  if (found) {
    sord_iter_get(iter, quad);
    own(graph, sord_node_copy(quad[SORD_PREDICATE]));
    own(graph, sord_node_copy(quad[SORD_OBJECT]));
  }
  sord_iter_free(iter);

  if (found) {
    sord_remove(graph->model, quad);
  }
  return found;
}

Nodes
graph_take(Graph* graph, const SordNode* subject, const char* predicate)
{
  const SordNode* const key = graph_uri(graph, predicate);
  Nodes objects = {0};
  for (SordQuad quad = {0}; take_one(graph, subject, key, quad);) {
    append(&objects, quad[SORD_OBJECT]);
  }
  return objects;
}

void
graph_move(Graph* graph, const SordNode* from, const SordNode* to)
{
  for (SordQuad quad = {0}; from != to && take_one(graph, from, NULL, quad);) {
    quad[SORD_SUBJECT] = to;
    sord_add(graph->model, quad);
  }
}
