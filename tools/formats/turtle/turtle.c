// SPDX-License-Identifier: ISC

#include "formats/turtle/turtle.h"

#include "model/record.h"

#include <lilv/lilv.h>
#include <lv2/atom/atom.h>
#include <lv2/core/lv2.h>
#include <lv2/port-groups/port-groups.h>
#include <lv2/port-props/port-props.h>
#include <lv2/presets/presets.h>
#include <lv2/units/units.h>
#include <serd/serd.h>

#include <stdint.h>
#include <string.h>

enum {
  MAX_DEPTH = 12, ///< Of brackets. Deeper nodes, as in a long list, get labels instead
};

static const char* const prefixes[][2] = {
  {"atom", LV2_ATOM_PREFIX},    {"dezip", RECORD_PREFIX},       {"doap", LILV_NS_DOAP},
  {"lv2", LV2_CORE_PREFIX},     {"pg", LV2_PORT_GROUPS_PREFIX}, {"pprops", LV2_PORT_PROPS_PREFIX},
  {"pset", LV2_PRESETS_PREFIX}, {"rdf", LILV_NS_RDF},           {"rdfs", LILV_NS_RDFS},
  {"units", LV2_UNITS_PREFIX},
};

typedef struct {
  Graph* graph;
  SerdWriter* serd;
  const char* folder_uri;
  bool (*is_own)(const char* uri);
  GPtrArray* subjects; ///< Those written, and those still to be
} TurtleWriter;

static SerdNode
to_serd(const TurtleWriter* self, const SordNode* node)
{
  SerdNode result = node ? *sord_node_to_serd_node(node) : SERD_NODE_NULL;
  const size_t length = strlen(self->folder_uri);
  if (result.type == SERD_URI && !strncmp(node_text(node), self->folder_uri, length)) {
    result = serd_node_from_string(SERD_URI, result.buf + length);
  }

  // This asks for one-line strings with escapes: serd garbles quotes at the end of a long string.
  result.flags = 0;
  return result;
}

static void
write_statement(const TurtleWriter* self, const SordQuad quad, SerdStatementFlags flags)
{
  const SerdNode subject = to_serd(self, quad[SORD_SUBJECT]);
  const SerdNode predicate = to_serd(self, quad[SORD_PREDICATE]);
  const SerdNode object = to_serd(self, quad[SORD_OBJECT]);
  const SerdNode datatype = to_serd(self, sord_node_get_datatype(quad[SORD_OBJECT]));
  const SerdNode language =
    serd_node_from_string(SERD_LITERAL, (const uint8_t*)sord_node_get_language(quad[SORD_OBJECT]));

  serd_writer_write_statement(self->serd, flags, NULL, &subject, &predicate, &object,
                              datatype.buf ? &datatype : NULL, language.buf ? &language : NULL);
}

// NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it
static void
write_subject(TurtleWriter* self, const SordNode* subject, int depth)
{
  SordModel* const model = self->graph->model;
  SordIter* const iter = sord_search(model, subject, NULL, NULL, NULL);
  for (; !sord_iter_end(iter); sord_iter_next(iter)) {
    SordQuad quad = {0};
    sord_iter_get(iter, quad);

    const SordNode* const object = quad[SORD_OBJECT];
    const SerdStatementFlags flags = depth ? SERD_ANON_CONT : 0U;
    const bool is_described = sord_ask(model, object, NULL, NULL, NULL);
    if (is_described && depth < MAX_DEPTH && sord_node_get_type(object) == SORD_BLANK &&
        sord_count(model, NULL, NULL, object, NULL) == 1) {
      write_statement(self, quad, flags | SERD_ANON_O_BEGIN);
      write_subject(self, object, depth + 1);
      serd_writer_end_anon(self->serd, sord_node_to_serd_node(object));
    } else {
      write_statement(self, quad, flags);
      if (is_described &&
          (sord_node_get_type(object) == SORD_BLANK || self->is_own(node_text(object)))) {
        nodes_add(self->subjects, object);
      }
    }
  }
  sord_iter_free(iter);
}
// NOLINTEND(misc-no-recursion)

void
turtle_write(FILE* file,
             Graph* graph,
             GPtrArray* subjects,
             const char* folder_uri,
             bool (*is_own)(const char* uri))
{
  SerdEnv* const env = serd_env_new(NULL);
  const SerdStyle style = (SerdStyle)(SERD_STYLE_ABBREVIATED | SERD_STYLE_CURIED);
  TurtleWriter self = {
    .graph = graph,
    .serd = serd_writer_new(SERD_TURTLE, style, env, NULL, serd_file_sink, file),
    .folder_uri = folder_uri,
    .is_own = is_own,
    .subjects = g_ptr_array_copy(subjects, NULL, NULL),
  };

  for (size_t i = 0; i < sizeof(prefixes) / sizeof(prefixes[0]); ++i) {
    const SerdNode name = serd_node_from_string(SERD_LITERAL, (const uint8_t*)prefixes[i][0]);
    const SerdNode uri = serd_node_from_string(SERD_URI, (const uint8_t*)prefixes[i][1]);
    serd_writer_set_prefix(self.serd, &name, &uri);
  }

  for (size_t i = 0; i < self.subjects->len; ++i) {
    write_subject(&self, self.subjects->pdata[i], 0);
  }

  serd_writer_finish(self.serd);
  serd_writer_free(self.serd);
  serd_env_free(env);
  g_ptr_array_unref(self.subjects);
}
