// SPDX-License-Identifier: ISC

#include "formats/twin/copy/digest.h"

#include "formats/twin/copy/sources.h"

#include <lv2/core/lv2.h>

#include <inttypes.h>
#include <string.h>

enum {
  MAX_DEPTH = 3, ///< From the plugin to a port, a scale point, and what is said of that
};

/// Continues a 64-bit FNV-1a hash.
static uint64_t
hash_text(uint64_t hash, const char* text)
{
  do {
    hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
  } while (*text++);
  return hash;
}

/// Blank nodes' labels come from the order of the text, and files' URIs from the bundle's place.
static const char*
stable_text(const SordNode* node)
{
  const char* const text = node_text(node);
  return sord_node_get_type(node) == SORD_BLANK || g_str_has_prefix(text, "file:") ? "" : text;
}

// NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it
static uint64_t
hash_statements(Graph* graph, const SordNode* subject, const SordNode* predicate, int depth)
{
  // A sum does not depend on the order.
  uint64_t sum = 0;
  SordIter* const iter = sord_search(graph->model, subject, predicate, NULL, NULL);
  for (; !sord_iter_end(iter); sord_iter_next(iter)) {
    const SordNode* const object = sord_iter_get_node(iter, SORD_OBJECT);
    const char* const key = node_text(sord_iter_get_node(iter, SORD_PREDICATE));
    const bool is_part = depth + 1 < MAX_DEPTH && sord_node_get_type(object) != SORD_LITERAL &&
                         !graph_has(graph, object, RDF_TYPE, LV2_CORE__Plugin);
    const uint64_t inner = is_part ? hash_statements(graph, object, NULL, depth + 1) : 0;
    const uint64_t hash = hash_text(hash_text(inner, key), stable_text(object));
    sum += strcmp(key, SEE_ALSO) ? hash ^ hash >> 32U : 0;
  }
  sord_iter_free(iter);
  return sum;
}
// NOLINTEND(misc-no-recursion)

char*
digest_of(Graph* graph, const char* plugin_uri, const char* predicate)
{
  const SordNode* const key = predicate ? graph_uri(graph, predicate) : NULL;
  return g_strdup_printf("%016" PRIx64,
                         hash_statements(graph, graph_uri(graph, plugin_uri), key, 0));
}
