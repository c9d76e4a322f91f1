// SPDX-License-Identifier: ISC

/* RDF statements that can be read, edited and written. lilv cannot list all that is said about a
   subject, so descriptions are copied through this. Nodes last as long as their graph. */

#ifndef DEZIP_FORMATS_TURTLE_GRAPH_H
#define DEZIP_FORMATS_TURTLE_GRAPH_H

#include <glib.h>
#include <sord/sord.h>

#include <stdbool.h>

typedef struct {
  SordWorld* world;
  SordModel* model;
  GPtrArray* owned;
  GPtrArray* files; ///< Those that have been read
} Graph;

/// Adds a node unless it is there already, and returns whether it did.
bool
nodes_add(GPtrArray* nodes, const SordNode* node);

const char*
node_text(const SordNode* node);

void
graph_init(Graph* graph);

void
graph_clear(Graph* graph);

/// Reads a Turtle file, once. Other URIs are ignored. Returns false for a syntax error.
bool
graph_read_file(Graph* graph, const char* uri);

const SordNode*
graph_uri(Graph* graph, const char* uri);

const SordNode*
graph_blank(Graph* graph, const char* label);

/// `datatype` and `language` may be NULL.
const SordNode*
graph_literal(Graph* graph, const char* text, const char* datatype, const char* language);

const SordNode*
graph_integer(Graph* graph, unsigned long number);

void
graph_add(Graph* graph, const SordNode* subject, const char* predicate, const SordNode* object);

/// Whether there is such a statement. With a NULL object, any will do.
bool
graph_has(Graph* graph, const SordNode* subject, const char* predicate, const char* object);

/// Removes the subject's statements with this predicate, and returns their objects, to be unreffed.
GPtrArray*
graph_take(Graph* graph, const SordNode* subject, const char* predicate);

/// Makes all that is said about `from` be said about `to` instead.
void
graph_move(Graph* graph, const SordNode* from, const SordNode* to);

/// Makes every statement with this predicate and the object `from` have `to` instead.
void
graph_redirect(Graph* graph, const char* predicate, const SordNode* from, const SordNode* to);

#endif
