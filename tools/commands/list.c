// SPDX-License-Identifier: ISC

// dezip list

#include "commands/commands.h"

#include "formats/twin/refusal.h"
#include "host/host.h"
#include "model/pair.h"
#include "model/plugin.h"
#include "model/record.h"
#include "support/args.h"
#include "support/report.h"

#include <glib.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const Option options[] = {
  {0, 'c', "controls", NULL, "also list each plugin's controls, and which are smoothed"},
  {0},
};

static const Syntax syntax = {
  .usage = "[WORD]... [OPTION]...",
  .description = "Lists the installed LV2 plugins, or those with every WORD in their URI or name.\n"
                 "A line holds a state, the URI, the name and a remark, separated by tabs:\n"
                 "  ready    it can be wrapped\n"
                 "  wrapped  it is wrapped\n"
                 "  stale    it is wrapped, but has changed or gone since\n"
                 "  refused  it cannot be wrapped\n",
  .options = options,
  .examples = "  dezip list\n"
              "  dezip list --controls lowpass\n",
};

typedef struct {
  const char** words; ///< Ends with NULL
  bool shows_controls;
} Request;

static bool
contains(const char* text, const char* word)
{
  const size_t length = strlen(word);
  while (*text && strncasecmp(text, word, length) != 0) {
    ++text;
  }
  return *text;
}

/// Prints a line of fields. A name could hold tabs or terminal codes, and those show as '?'.
static void
print_fields(const char* const fields[4])
{
  for (int i = 0; i < 4; ++i) {
    for (const char* c = fields[i]; *c; ++c) {
      putchar(iscntrl((unsigned char)*c) ? '?' : *c);
    }
    putchar(i < 3 ? '\t' : '\n');
  }
}

static void
print_controls(const TwinRecord* record, const Plugin* plugin)
{
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    if (port_is_control_input(port)) {
      const char* const reason = port_why_unsmoothed(port);
      char* const remark = record->ports[port->index].handling == HANDLING_SMOOTHED
                             ? g_strdup_printf("smoothed")
                             : g_strdup_printf("left alone: %s", reason ? reason : "excluded");
      print_fields((const char*[]){"", port->symbol, port->name, remark});
      free(remark);
    }
  }
}

/// Returns a remark, to be freed, and sets `state`. `plugin` is NULL if the original is gone.
static char*
assess(TwinPair* pair, const Plugin* plugin, const TwinRecord* record, const char** state)
{
  char* remark = NULL;
  *state = pair->twin ? "wrapped" : "ready";
  if (pair->twin && record_format(pair->world, pair->twin) > RECORD_NEWEST_FORMAT) {
    return g_strdup_printf("by a newer dezip");
  }

  const char* const fault = pair->twin ? pair_check(pair) : NULL;
  if (fault || !plugin) {
    *state = "stale";
    return g_strdup_printf("the original %s; %s", fault ? fault : "is gone",
                           plugin ? "wrap it again" : "install it, or unwrap it");
  }
  if (!pair->twin && (remark = twin_refusal(plugin))) {
    *state = "refused";
    return remark;
  }

  const unsigned n_smoothed = record_count(record, HANDLING_SMOOTHED);
  return g_strdup_printf("%u control%s %s", n_smoothed, n_smoothed == 1 ? "" : "s",
                         pair->twin ? "smoothed" : "to smooth");
}

/// Prints the plugin `uri`, which may be wrapped, installed or both, if it matches the request.
static bool
print_plugin(const Request* request, LilvWorld* world, const char* uri)
{
  char* const twin_uri = g_strdup_printf(WRAP_URI_PREFIX "%s", uri);
  TwinPair pair = {world, host_lookup(world, twin_uri), host_lookup(world, uri), world, 0};
  LilvNode* const node = lilv_plugin_get_name(pair.original ? pair.original : pair.twin);
  const char* const name = node ? lilv_node_as_string(node) : "";

  bool matches = true;
  for (const char* const* word = request->words; *word; ++word) {
    matches =
      matches && (contains(uri, *word) || contains(name, *word) || !strcmp(twin_uri, *word));
  }

  if (matches) {
    Plugin* const plugin = pair.original ? plugin_new(world, pair.original) : NULL;
    TwinRecord record = {0};
    if (pair.original && !(plugin && record_read(&record, &pair, plugin))) {
      g_error("out of memory");
    }

    const char* state = NULL;
    char* const remark = assess(&pair, plugin, &record, &state);
    print_fields((const char*[]){state, uri, name, remark});
    if (plugin && request->shows_controls) {
      print_controls(&record, plugin);
    }
    free(remark);
    record_clear(&record);
    plugin_free(plugin);
  }

  lilv_node_free(node);
  free(twin_uri);
  return matches;
}

static bool
print_all(const Request* request)
{
  LilvWorld* const world = host_load_installed();
  const LilvPlugins* const plugins = lilv_world_get_all_plugins(world);
  bool any = false;
  LILV_FOREACH(plugins, i, plugins)
  {
    // A twin shows on its original's line, unless that is gone.
    const char* const uri = lilv_node_as_uri(lilv_plugin_get_uri(lilv_plugins_get(plugins, i)));
    const char* const original = record_original_uri(uri);
    if (!original || !host_lookup(world, original)) {
      any = print_plugin(request, world, original ? original : uri) || any;
    }
  }
  lilv_world_free(world);

  return any || report_error(*request->words ? "no installed plugin matches"
                                             : "no plugin is installed (check LV2_PATH)");
}

int
list_command(int argc, char** argv)
{
  Args args = args_begin(&syntax, argc, argv);
  Request request = {.words = g_new0(const char*, (size_t)argc)};

  int id = args_next(&args);
  for (const char** word = request.words; id >= 0 || id == ARGS_OPERAND; id = args_next(&args)) {
    if (id == ARGS_OPERAND) {
      *word++ = args.value;
    } else {
      request.shows_controls = true;
    }
  }

  const bool ok = id == ARGS_HELP || (id == ARGS_END && print_all(&request));
  free(request.words);
  if (id == ARGS_ERROR) {
    return EXIT_USAGE;
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
