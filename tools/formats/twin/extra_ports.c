// SPDX-License-Identifier: ISC

#include "formats/twin/extra_ports.h"

#include "host/host.h"
#include "model/record.h"
#include "support/report.h"

#include <lv2/core/lv2.h>

#include <stdlib.h>

bool
extra_ports_add(Graph* graph, const SordNode* twin, uint32_t first)
{
  g_autofree char* bundle = host_find_bundle();
  if (!bundle) {
    return false;
  }

  g_autofree char* path = g_build_filename(bundle, "twin.ttl", NULL);
  g_autofree char* uri = g_filename_to_uri(path, NULL, NULL);
  const bool is_read = graph_read_file(graph, uri);
  g_autoptr(GPtrArray) ports =
    graph_take(graph, graph_uri(graph, "urn:dezip:twin"), LV2_CORE__port);
  if (!is_read || ports->len != N_EXTRA_PORTS) {
    return report_error("%s is missing or damaged; install dezip again", path);
  }

  for (size_t i = 0; i < ports->len; ++i) {
    g_autoptr(GPtrArray) index = graph_take(graph, ports->pdata[i], LV2_CORE__index);
    const unsigned long place = index->len ? strtoul(node_text(index->pdata[0]), NULL, 10) : 0;
    graph_add(graph, ports->pdata[i], LV2_CORE__index, graph_integer(graph, first + place));
    graph_add(graph, twin, LV2_CORE__port, ports->pdata[i]);
  }
  return true;
}
