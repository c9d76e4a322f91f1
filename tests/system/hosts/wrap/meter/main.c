// SPDX-License-Identifier: ISC

#include "meter.h"

#include "host/host.h"

#include <glib.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
  HUNG_SECONDS = 300,
};

char**
read_words(void)
{
  char line[4096];
  if (!fgets(line, sizeof(line), stdin)) {
    _Exit(EXIT_SUCCESS); // Some plugins crash as they are unloaded
  }
  return g_strsplit(g_strchomp(line), " ", 4 + 1);
}

float*
read_floats(size_t count)
{
  float* const samples = g_new(float, count);
  if (fread(samples, sizeof(float), count, stdin) != count) {
    _Exit(EXIT_FAILURE);
  }
  return samples;
}

static const char*
kind_of(const Port* port)
{
  if (port->flags & (PORT_TRIGGER | PORT_HOST_DRIVEN)) {
    return "other";
  }
  return port_is_smoothable(port) ? "knob" : port_is_continuous(port) ? "other" : "switch";
}

/// A limit that is not declared is put at twice the size of the default from it, or at 2.
static void
describe_control(FILE* out, const Port* port)
{
  const PortRange range = port_range(port, METER_RATE);
  const double initial = (double)range.initial;
  const double reach = 2.0 * fmax(fabs(initial), 1.0);
  const bool is_toggle = port->flags & PORT_TOGGLED;
  const double low = isfinite(range.minimum) ? (double)range.minimum : initial - reach;
  const double high = isfinite(range.maximum) ? (double)range.maximum : initial + reach;
  fprintf(out, "[\"%s\", \"%s\", %.9g, %.9g, %.9g, %d]", port->symbol, kind_of(port),
          is_toggle ? 0.0 : low, is_toggle ? 1.0 : high, initial,
          port->flags & PORT_LOGARITHMIC && low > 0.0 && high > 0.0);
}

/// "describe URI": gives the control inputs, and the number of audio inputs and outputs.
static void
answer_describe(FILE* out, const Plugin* plugin)
{
  int n_audio[2] = {0, 0};
  const char* separator = "";
  fputs("{\"controls\": [", out);
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    n_audio[port->is_input] += port->type == PORT_AUDIO;
    if (port_is_control_input(port)) {
      fputs(separator, out);
      describe_control(out, port);
      separator = ", ";
    }
  }
  fprintf(out, "], \"n_inputs\": %d, \"n_outputs\": %d}\n", n_audio[1], n_audio[0]);
}

static const Plugin*
plugin_for(LilvWorld* world, GHashTable* known, const char* uri)
{
  if (!g_hash_table_contains(known, uri)) {
    const LilvPlugin* const found = host_find_plugin(world, uri);
    if (!found) {
      _Exit(EXIT_FAILURE);
    }
    g_hash_table_insert(known, g_strdup(uri), plugin_new(world, found));
  }
  return g_hash_table_lookup(known, uri);
}

int
main(void)
{
  // Plugins print on standard output, so the answers keep it to themselves.
  FILE* const out = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  LilvWorld* const world = host_load_installed();
  GHashTable* const known = g_hash_table_new(g_str_hash, g_str_equal);
  for (;;) {
    g_auto(GStrv) words = read_words();
    alarm(HUNG_SECONDS);
    if (!strcmp(words[0], "band")) {
      answer_band(out, words + 1);
    } else if (!strcmp(words[0], "play")) {
      answer_play(out, plugin_for(world, known, words[1]), words + 2);
    } else {
      answer_describe(out, plugin_for(world, known, words[1]));
    }
    alarm(0);
    fflush(out);
  }
}
