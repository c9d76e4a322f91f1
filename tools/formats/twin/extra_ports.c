// SPDX-License-Identifier: ISC

#include "formats/twin/extra_ports.h"

#include "model/record.h"
#include "model/slice.h"

#include <glib.h>
#include <lilv/lilv.h>
#include <lv2/core/lv2.h>
#include <lv2/port-props/port-props.h>
#include <lv2/units/units.h>

#include <stdlib.h>
#include <string.h>

_Static_assert(SLICE_DEFAULT_SIZE == 8 && SLICE_MAX_SIZE == 1024, "dezip_slice below says so");

static const struct {
  const char* symbol;
  const char* turtle;
} ports[N_EXTRA_PORTS] = {
  [EXTRA_MODE] = {"dezip_mode", "lv2:name 'Smoothing mode' ;"
                                "rdfs:comment 'The shape of a move.' ;"
                                "lv2:default 0 ; lv2:minimum 0 ; lv2:maximum 9 ;"
                                "lv2:portProperty lv2:integer , lv2:enumeration ;"
                                "lv2:scalePoint [ rdfs:label 'Smoothstep' ; rdf:value 0 ] ,"
                                "[ rdfs:label 'Exponential' ; rdf:value 1 ] ,"
                                "[ rdfs:label 'Linear' ; rdf:value 2 ] ,"
                                "[ rdfs:label 'Slew' ; rdf:value 3 ] ,"
                                "[ rdfs:label 'Accelerate' ; rdf:value 4 ] ,"
                                "[ rdfs:label 'Decelerate' ; rdf:value 5 ] ,"
                                "[ rdfs:label 'Gravity' ; rdf:value 6 ] ,"
                                "[ rdfs:label 'Bow' ; rdf:value 7 ] ,"
                                "[ rdfs:label 'Elastic' ; rdf:value 8 ] ,"
                                "[ rdfs:label 'Bounce' ; rdf:value 9 ]"},
  [EXTRA_TIME] = {"dezip_time", "lv2:name 'Smoothing time' ;"
                                "rdfs:comment 'Adjust time: how long a move takes.' ;"
                                "lv2:default 50.0 ; lv2:minimum 0.1 ; lv2:maximum 60000.0 ;"
                                "lv2:portProperty pprops:logarithmic ; units:unit units:ms"},
  [EXTRA_RANGE] = {"dezip_range",
                   "lv2:name 'Smoothing range' ;"
                   "rdfs:comment 'Adjust range, as a share of the span of each control: a larger "
                   "step takes longer. 0 counts as 1.' ;"
                   "lv2:default 1.0 ; lv2:minimum 0.0 ; lv2:maximum 1.0"},
  [EXTRA_SLICE] = {"dezip_slice",
                   "lv2:name 'Smoothing slice' ;"
                   "rdfs:comment 'Frames between updates of a moving control. Fewer are cleaner "
                   "and cost more.' ;"
                   "lv2:default 8 ; lv2:minimum 1 ; lv2:maximum 1024 ;"
                   "lv2:portProperty lv2:integer , pprops:logarithmic ; units:unit units:frame"},
};

bool
extra_ports_contain(const char* symbol)
{
  bool found = false;
  for (size_t i = 0; i < N_EXTRA_PORTS; ++i) {
    found = found || !strcmp(symbol, ports[i].symbol);
  }
  return found;
}

void
extra_ports_add(Graph* graph, const SordNode* plugin, uint32_t first)
{
  for (uint32_t i = 0; i < N_EXTRA_PORTS; ++i) {
    char* const turtle = g_strdup_printf(
      "@prefix lv2: <" LV2_CORE_PREFIX "> . @prefix pprops: <" LV2_PORT_PROPS_PREFIX "> ."
      "@prefix rdf: <" LILV_NS_RDF "> . @prefix rdfs: <" LILV_NS_RDFS "> ."
      "@prefix units: <" LV2_UNITS_PREFIX "> ."
      "<urn:dezip:extra> lv2:port [ a lv2:InputPort , lv2:ControlPort ;"
      "lv2:index %u ; lv2:symbol '%s' ; %s ] .",
      first + i, ports[i].symbol, ports[i].turtle);
    graph_read_text(graph, turtle);
    free(turtle);
  }
  graph_move(graph, graph_uri(graph, "urn:dezip:extra"), plugin);
}
