// SPDX-License-Identifier: ISC

// dezip list

#include "commands/commands.h"

#include "formats/twin/refusal.h"
#include "host/host.h"
#include "host/parameter.h"
#include "host/preset.h"
#include "model/record.h"
#include "model/ui.h"
#include "render/conversion.h"
#include "support/args.h"
#include "support/memory.h"
#include "support/report.h"

#include <glib.h>

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SHOWN_RATE 48000.0 ///< For limits that depend on the sample rate

static const Option options[] = {
  {0, 'c', "controls", NULL, "also list each plugin's controls, parameters and presets"},
  {0},
};

static const Syntax syntax = {
  .usage = "[WORD]... [OPTION]...",
  .description =
    "Lists the installed LV2 plugins, or those with every WORD in their URI or name.\n"
    "A line holds a state, the URI, the name and a remark, separated by tabs:\n"
    "  ready    it can be wrapped\n"
    "  wrapped  it is wrapped\n"
    "  stale    it is wrapped, but has changed or gone since; see 'dezip wrap --refresh'\n"
    "  refused  it cannot be wrapped\n"
    "A control's line starts with a tab, and holds its symbol, its name, whether it is\n"
    "smoothed, its range, unit and default, and a remark.\n",
  .options = options,
  .examples = "  dezip list\n"
              "  dezip list --controls lowpass\n",
};

typedef struct {
  const char** words; ///< Ends with NULL
  bool shows_controls;
} ListRequest;

static bool
contains(const char* text, const char* word)
{
  const size_t length = strlen(word);
  while (*text && strncasecmp(text, word, length) != 0) {
    ++text;
  }
  return *text;
}

/// Prints fields up to a NULL. A name could hold tabs or terminal codes, and those show as '?'.
static void
print_fields(const char* const* fields)
{
  for (; *fields; ++fields) {
    for (const char* c = *fields; *c; ++c) {
      putchar(iscntrl((unsigned char)*c) ? '?' : *c);
    }
    putchar(fields[1] ? '\t' : '\n');
  }
}

static char*
range_text(double minimum, double maximum)
{
  return isfinite(minimum) || isfinite(maximum) ? g_strdup_printf("%g to %g", minimum, maximum)
                                                : g_strdup("");
}

static char*
handling_text(const Port* port, Handling handling)
{
  static const char* const texts[N_HANDLINGS] = {
    [HANDLING_NONE] = "left alone: the twin predates it",
    [HANDLING_SMOOTHED] = "smoothed",
    [HANDLING_DECLICKED] = "declicked",
    [HANDLING_NO_GAIN] = "left alone: tracing gains nothing",
    [HANDLING_EXCLUDED] = "left alone: excluded",
    [HANDLING_WORSE] = "left alone: smoothing makes it worse",
    [HANDLING_SETS_LATENCY] = "left alone: sets the latency",
  };

  return port_is_smoothable(port) || handling == HANDLING_DECLICKED
           ? g_strdup(texts[handling])
           : g_strconcat("left alone: ", port_why_unsmoothed(port), NULL);
}

static int
compare_points(const void* a, const void* b)
{
  const double difference = strtod(*(char* const*)a, NULL) - strtod(*(char* const*)b, NULL);
  return (difference > 0.0) - (difference < 0.0);
}

/// Returns the port's labelled values in order, and what else its line leaves unsaid.
static char*
control_remark(const Plugin* plugin, const Port* port, const Plan* plan)
{
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
  LilvNodes* const points = port_scale_points(plugin, port);
  LILV_FOREACH(nodes, i, points)
  {
    float value = 0.0F;
    g_autofree char* label = scale_point_read(plugin, lilv_nodes_get(points, i), &value);
    if (label) {
      g_ptr_array_add(parts, g_strdup_printf("%g = %s", (double)value, label));
    }
  }
  lilv_nodes_free(points);
  g_ptr_array_sort(parts, compare_points);

  const ControlPlan* const entry = &plan->controls[port->index];
  if (port->flags & PORT_SAMPLE_RATE) {
    g_ptr_array_add(parts, g_strdup_printf("at a sample rate of %g", SHOWN_RATE));
  }
  if (plan->is_measured && entry->handling == HANDLING_SMOOTHED) {
    g_ptr_array_add(parts,
                    entry->slice == SLICE_NONE || plan_rule(plan).is_whole
                      ? g_strdup("one value for each block")
                      : g_strdup_printf("slices of %u", run_rule_round(plan->rule, entry->slice)));
  }
  g_ptr_array_add(parts, NULL);
  return g_strjoinv("; ", (char**)parts->pdata);
}

static void
print_control(const Plugin* plugin, const Port* port, const Plan* plan)
{
  const PortRange numbers = port_range(port, SHOWN_RATE);
  g_autofree char* handling = handling_text(port, plan->controls[port->index].handling);
  g_autofree char* range = range_text((double)numbers.minimum, (double)numbers.maximum);
  g_autofree char* initial = g_strdup_printf("default %g", (double)numbers.initial);
  g_autofree char* remark = control_remark(plugin, port, plan);
  print_fields((const char*[]){"", port->symbol, port->name, handling, range,
                               conversion_unit_label(port), initial, remark, NULL});
}

/// Prints all that `dezip apply` can set.
static void
print_controls(const Plugin* plugin, const Plan* plan)
{
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    if (port_is_control_input(port)) {
      print_control(plugin, port, plan);
    }
  }

  g_autoptr(GArray) parameters = parameters_new(plugin);
  for (size_t i = 0; i < parameters->len; ++i) {
    const Parameter* const parameter = &g_array_index(parameters, Parameter, i);
    print_fields(
      (const char*[]){"parameter", parameter->symbol, parameter->label, parameter->type, "", NULL});
  }

  g_autoptr(GPtrArray) presets = preset_list(plugin->world, plugin->uri);
  for (size_t i = 0; i < presets->len; ++i) {
    g_autofree char* label = preset_label(plugin->world, presets->pdata[i]);
    print_fields(
      (const char*[]){"preset", lilv_node_as_string(presets->pdata[i]), label, "", NULL});
  }
}

/// Returns a remark, to be freed, and sets `state`. `plugin` is NULL if the original is gone.
static char*
assess(TwinPair* pair, const Plugin* plugin, const Plan* plan, const char** state)
{
  *state = pair->twin ? "wrapped" : "ready";
  if (pair->twin && record_format(pair->world, pair->twin) > RECORD_NEWEST_FORMAT) {
    return g_strdup("by a newer dezip");
  }

  char* const fault = pair->twin ? twin_staleness(pair, plugin) : twin_refusal(plugin);
  if (fault) {
    *state = pair->twin ? "stale" : "refused";
    return fault;
  }

  const unsigned n_smoothed = plan_count(plan, HANDLING_SMOOTHED);
  const unsigned n_declicked = plan_count(plan, HANDLING_DECLICKED);
  g_autofree char* switches = g_strdup_printf(" and %u declicked", n_declicked);
  g_autofree char* count =
    g_strdup_printf("%u control%s %s%s", n_smoothed, n_smoothed == 1 ? "" : "s",
                    pair->twin ? "smoothed" : "to smooth", n_declicked ? switches : "");
  const char* const ui_fault = pair->twin ? ui_check_all(pair) : NULL;
  return ui_fault
           ? g_strdup_printf("%s; a GUI of the original %s, so wrap it again", count, ui_fault)
           : g_steal_pointer(&count);
}

static void
print_pair(const ListRequest* request, TwinPair* pair, const char* uri, const char* name)
{
  Plugin* const plugin = pair->original ? plugin_new(pair->original_world, pair->original) : NULL;
  Plan plan = {0};
  if (pair->original && !(plugin && record_read(&plan, pair, plugin))) {
    memory_fail();
  }

  const char* state = NULL;
  g_autofree char* remark = assess(pair, plugin, &plan, &state);
  print_fields((const char*[]){state, uri, name, remark, NULL});
  if (plugin && request->shows_controls) {
    print_controls(plugin, &plan);
  }
  plan_clear(&plan);
  plugin_free(plugin);
}

/// Prints the plugin `uri`, which may be wrapped, installed or both, if it matches the request.
static bool
print_plugin(const ListRequest* request, LilvWorld* world, const char* uri)
{
  g_autofree char* twin_uri = g_strconcat(WRAP_URI_PREFIX, uri, NULL);
  TwinPair pair = {world, host_lookup(world, twin_uri), host_lookup(world, uri), world, 0};
  if (!pair.original) {
    // The twin would find it where it was, even if hosts do not look there.
    pair.original_world = NULL;
    pair_find_recorded(&pair);
  }

  LilvNode* const node = lilv_plugin_get_name(pair.original ? pair.original : pair.twin);
  const char* const name = node ? lilv_node_as_string(node) : "";
  bool matches = true;
  for (const char* const* word = request->words; *word; ++word) {
    matches =
      matches && (contains(uri, *word) || contains(name, *word) || !strcmp(twin_uri, *word));
  }
  if (matches) {
    print_pair(request, &pair, uri, name);
  }

  lilv_node_free(node);
  if (pair.original_world != world) {
    lilv_world_free(pair.original_world);
  }
  return matches;
}

static bool
print_all(const ListRequest* request)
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
  ListRequest request = {.words = g_new0(const char*, (size_t)argc)};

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
