// SPDX-License-Identifier: ISC

#include "commands/migrate/migration.h"

#include "formats/ardour/edit.h"
#include "formats/twin/name.h"
#include "formats/twin/refusal.h"
#include "host/host.h"
#include "model/record.h"
#include "support/memory.h"

#include <math.h>
#include <string.h>

#define MODE_SYMBOL EXTRA_PORT_PREFIX "mode"

/// An installed plugin, looked up once however many instances it has.
typedef struct {
  Plugin* plugin; ///< NULL if it is not installed
  char* refusal;  ///< Why it can have no twin, or NULL
} Original;

typedef struct {
  const MigrationOptions* options;
  Project* project;
  LilvWorld* world;
  LilvWorld* own;
  GHashTable* originals; ///< From a URI to an Original
} Migrator;

static void
free_original(void* data)
{
  Original* const original = data;
  plugin_free(original->plugin);
  g_free(original->refusal);
  g_free(original);
}

static const Original*
find_original(const Migrator* self, const Processor* processor)
{
  const char* const twin_of = record_original_uri(processor->uri);
  const char* const uri = twin_of ? twin_of : processor->uri;
  Original* original = g_hash_table_lookup(self->originals, uri);
  if (original) {
    return original;
  }

  original = g_new0(Original, 1);
  g_hash_table_insert(self->originals, (char*)uri, original);
  const LilvPlugin* const found = host_lookup(self->world, uri);
  if (found && !(original->plugin = plugin_new(self->world, found))) {
    memory_fail();
  }
  original->refusal = self->own && host_lookup(self->own, uri)
                        ? g_strdup("it is one of dezip's own, and smooths already")
                      : found ? twin_refusal(original->plugin)
                              : g_strdup_printf("%s is not installed", uri);
  return original;
}

/// A twin that was added by hand is labelled with its own name. A label of the user's stays.
static void
restore_label(const Processor* processor, const Plugin* original)
{
  LilvNode* const node = lilv_plugin_get_name(original->lilv);
  const char* const name = node ? lilv_node_as_string(node) : "";
  g_autofree char* label = twin_name(name);
  g_autofree char* format_1_label = g_strconcat(name, " (smoothed)", NULL);
  if (!strcmp(processor->name, label) || !strcmp(processor->name, format_1_label)) {
    processor_rename(processor, name);
  }
  lilv_node_free(node);
}

static void
to_original(const Migrator* self, Outcome* outcome)
{
  const Processor* const processor = outcome->processor;
  const Plugin* const original = find_original(self, processor)->plugin;
  if (original) {
    restore_label(processor, original);
  }
  processor_replace(processor, record_original_uri(processor->uri),
                    original_preset_uri(processor->preset));
  const bool was_driven = processor_remove_ports(self->project, processor, EXTRA_PORT_PREFIX);

  outcome->is_changed = true;
  outcome->remark = g_strconcat(
    "to its original", original ? "" : ", which is not installed here",
    was_driven ? "; the smoothing controls' automation and bindings are left out" : "", NULL);
}

static const ProcessorLane*
find_playing_lane(const Processor* processor, uint32_t port)
{
  for (guint i = 0; i < processor->lanes->len; ++i) {
    const ProcessorLane* const lane = &g_array_index(processor->lanes, ProcessorLane, i);
    if (!lane->parameter && lane->port == port && lane->plays) {
      return lane;
    }
  }
  return NULL;
}

/// Ardour bypasses a plugin that has an lv2:enabled port through that port.
static bool
is_bypassed(const Processor* processor, const Plugin* original)
{
  for (guint i = 0; processor->is_active && i < processor->values->len; ++i) {
    const ProcessorValue* const value = &g_array_index(processor->values, ProcessorValue, i);
    const Port* const port = plugin_port(original, value->symbol);
    if (port && !strcmp(port->designation, LV2_CORE_PREFIX "enabled")) {
      const ProcessorLane* const lane = find_playing_lane(processor, port->index);
      return (lane ? lane->highest : value->value) <= 0.0;
    }
  }
  return !processor->is_active;
}

static const Port*
find_port(const Plugin* plugin, const ProcessorLane* lane)
{
  for (uint32_t i = plugin->n_ports; lane->parameter && i < plugin->n_total; ++i) {
    if (!strcmp(plugin->ports[i].property, lane->parameter)) {
      return &plugin->ports[i];
    }
  }
  return lane->parameter ? NULL : &plugin->ports[lane->port];
}

/// Lists the automated controls, but not a twin's own. Returns whether any of them moves.
static bool
list_controls(Outcome* outcome, const Plugin* original, bool is_heard)
{
  bool any_moves = false;
  const GArray* const lanes = outcome->processor->lanes;
  for (guint i = 0; i < lanes->len; ++i) {
    const ProcessorLane* const lane = &g_array_index(lanes, ProcessorLane, i);
    if (lane->parameter || lane->port < original->n_ports) {
      const char* const remark = !lane->plays                    ? "its lane is set to Manual"
                                 : lane->lowest == lane->highest ? "its lane is flat"
                                 : !is_heard                     ? "the plugin is bypassed"
                                                                 : NULL;
      const AutomatedControl control = {
        .lane = lane,
        .port = find_port(original, lane),
        .symbol = g_strdup(lane->parameter ? lane->parameter : original->ports[lane->port].symbol),
        .moves = !remark,
        .remark = g_strdup(remark),
        .before_db = NAN,
        .after_db = NAN,
      };
      g_array_append_val(outcome->controls, control);
      any_moves |= control.moves;
    }
  }
  return any_moves;
}

/// Adds a plugin to the candidates, or gives it the remark that says why it is none.
static void
consider(const Migrator* self, Outcome* outcome, GArray* candidates)
{
  const Processor* const processor = outcome->processor;
  const Original* const original = processor->is_lv2 ? find_original(self, processor) : NULL;
  if (!original || original->refusal) {
    outcome->remark = g_strdup(original ? original->refusal : "it is no LV2 plugin");
    return;
  }

  const Plugin* const plugin = original->plugin;
  const bool is_twin = record_original_uri(processor->uri);
  const bool is_heard = !is_bypassed(processor, plugin);
  if (!list_controls(outcome, plugin, is_heard) && !is_twin && !self->options->takes_all) {
    outcome->remark = g_strconcat(!outcome->controls->len ? "it is not automated"
                                  : is_heard              ? "no lane moves its controls"
                                                          : "it is bypassed",
                                  "; --all takes it", NULL);
    return;
  }

  const Candidate candidate = {processor, plugin, outcome->controls};
  g_array_append_val(candidates, candidate);
}

static bool
gains(const GArray* controls)
{
  bool any = false;
  for (guint i = 0; i < controls->len; ++i) {
    any |= g_array_index(controls, AutomatedControl, i).gains;
  }
  return any;
}

/// A preset that is not installed here keeps its URI, since no twin has a copy of it.
static char*
find_twin_preset(const Plugin* original, const char* uri)
{
  LilvNode* const preset = g_uri_peek_scheme(uri) ? lilv_new_uri(original->world, uri) : NULL;
  LilvNode* const applies_to = lilv_new_uri(original->world, LV2_CORE__appliesTo);
  const bool is_installed = preset && lilv_world_ask(original->world, preset, applies_to,
                                                     lilv_plugin_get_uri(original->lilv));
  lilv_node_free(applies_to);
  lilv_node_free(preset);
  return is_installed ? twin_preset_uri(original->uri, uri) : NULL;
}

static void
to_twin(const Migrator* self, Outcome* outcome, const Candidate* candidate)
{
  const MigrationOptions* const options = self->options;
  const Processor* const processor = outcome->processor;
  const bool is_twin = record_original_uri(processor->uri);
  if (!is_twin && !options->takes_all && !gains(outcome->controls)) {
    outcome->remark = g_strdup("no automated control gains from its twin");
    return;
  }

  if (!is_twin) {
    g_autofree char* twin = g_strconcat(WRAP_URI_PREFIX, processor->uri, NULL);
    g_autofree char* preset = find_twin_preset(candidate->original, processor->preset);
    processor_replace(processor, twin, preset);
  }
  const bool has_new_mode =
    options->mode_name && processor_set_port(self->project, processor, MODE_SYMBOL, options->mode);
  outcome->is_changed = !is_twin || has_new_mode;

  GString* const remark = g_string_new(!is_twin       ? "to its twin"
                                       : has_new_mode ? "to"
                                                      : "it is a twin already");
  if (options->mode_name) {
    g_string_append_printf(remark, "%s mode %s", is_twin && has_new_mode ? "" : ", in",
                           options->mode_name);
  }
  if (options->mode_name &&
      find_playing_lane(processor, candidate->original->n_ports + EXTRA_MODE)) {
    g_string_append(remark, "; but a lane sets its mode");
  }
  if (outcome->is_changed && processor->is_frozen) {
    g_string_append(remark, "; unfreeze the track to hear it");
  }
  outcome->remark = g_string_free(remark, false);
}

static void
clear_control(void* data)
{
  g_free(((AutomatedControl*)data)->symbol);
  g_free(((AutomatedControl*)data)->remark);
}

static void
clear_outcome(void* data)
{
  g_free(((Outcome*)data)->remark);
  g_array_unref(((Outcome*)data)->controls);
}

static bool
run(const Migrator* self, Migration* migration)
{
  const MigrationOptions* const options = self->options;
  g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
  for (guint i = 0; i < self->project->processors->len; ++i) {
    const Processor* const processor = &g_array_index(self->project->processors, Processor, i);
    if (options->goes_back && !(processor->is_lv2 && record_original_uri(processor->uri))) {
      continue;
    }

    Outcome outcome = {processor, false, selection_why_left_out(&options->selection, processor),
                       g_array_new(false, false, sizeof(AutomatedControl))};
    g_array_set_clear_func(outcome.controls, clear_control);
    if (!outcome.remark && options->goes_back) {
      to_original(self, &outcome);
    } else if (!outcome.remark) {
      consider(self, &outcome, candidates);
    }
    g_array_append_val(migration->outcomes, outcome);
  }

  if (!twins_provide(candidates, &options->twins, migration->wrapped)) {
    return false;
  }

  // The outcomes that have no remark yet are the candidates', in the same order.
  for (guint i = 0, next = 0; i < migration->outcomes->len; ++i) {
    Outcome* const outcome = &g_array_index(migration->outcomes, Outcome, i);
    if (!outcome->remark) {
      to_twin(self, outcome, &g_array_index(candidates, Candidate, next++));
    }
    migration->n_changed += outcome->is_changed;
  }
  return true;
}

bool
migration_run(Migration* migration, const MigrationOptions* options, Project* project)
{
  *migration = (Migration){g_array_new(false, false, sizeof(Outcome)),
                           g_ptr_array_new_with_free_func(g_free), 0};
  g_array_set_clear_func(migration->outcomes, clear_outcome);
  if (!selection_check(&options->selection, project)) {
    return false;
  }

  Migrator self = {options, project, host_load_installed(),
                   options->goes_back ? NULL : host_load_own(),
                   g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_original)};
  const bool ok = (options->goes_back || self.own) && run(&self, migration);
  g_hash_table_unref(self.originals);
  g_clear_pointer(&self.own, lilv_world_free);
  lilv_world_free(self.world);
  return ok;
}

void
migration_clear(Migration* migration)
{
  g_clear_pointer(&migration->outcomes, g_array_unref);
  g_clear_pointer(&migration->wrapped, g_ptr_array_unref);
}
