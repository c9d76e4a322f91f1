// SPDX-License-Identifier: ISC

#include "commands/migrate/migration.h"

#include "commands/commands.h"
#include "formats/twin/bundle.h"
#include "formats/twin/name.h"
#include "formats/twin/refusal.h"
#include "host/host.h"
#include "model/record.h"
#include "support/report.h"

#include <lv2/presets/presets.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
  const Migration* migration;
  LilvWorld* world;
  LilvWorld* own;
  GHashTable* wrapped; ///< The URIs of the originals that were wrapped on the way
  size_t n_changed;
} Migrator;

static void
print_line(const Processor* processor, const char* outcome, const char* remark)
{
  report_result("%-8s %s%s%s%s%s", outcome, processor->track, *processor->track ? ": " : "",
                *processor->name ? processor->name : processor->id, *remark ? " - " : "", remark);
}

static bool
has_preset(LilvWorld* world, const LilvPlugin* plugin, const char* uri)
{
  LilvNode* const preset = lilv_new_uri(world, uri);
  LilvNode* const applies_to = lilv_new_uri(world, LV2_CORE__appliesTo);
  const bool has = preset && lilv_world_ask(world, preset, applies_to, lilv_plugin_get_uri(plugin));
  lilv_node_free(applies_to);
  lilv_node_free(preset);
  return has;
}

/// Whether the twin at `path` has all that wrapping again would give, `preset` included.
static bool
is_up_to_date(const char* path, const char* preset)
{
  TwinPair pair = {0};
  bool is_good = pair_open(&pair, path);
  if (is_good && record_format(pair.world, pair.twin) <= RECORD_NEWEST_FORMAT) {
    is_good = record_format(pair.world, pair.twin) == RECORD_NEWEST_FORMAT &&
              !pair_find_original(&pair) && (!preset || has_preset(pair.world, pair.twin, preset));
  }
  pair_close(&pair);
  return is_good;
}

/// Wraps a plugin unless it has a good twin. An older twin is replaced where it is.
static bool
provide_twin(Migrator* context, const char* uri, const char* preset)
{
  g_autofree char* path = bundle_find(context->world, uri);
  if (g_hash_table_contains(context->wrapped, uri) || (path && is_up_to_date(path, preset))) {
    return true;
  }

  g_hash_table_add(context->wrapped, g_strdup(uri));
  if (context->migration->is_dry_run) {
    report_result("Would wrap %s", uri);
    return true;
  }

  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_strv_builder_add(words, "wrap");
  if (context->migration->skips_measuring) {
    g_strv_builder_add(words, "--no-measure");
  }
  if (path) {
    g_autofree char* bundle = g_canonicalize_filename(path, NULL);
    g_autofree char* folder = g_path_get_dirname(bundle);
    g_strv_builder_add_many(words, "--output", folder, NULL);
  }
  g_strv_builder_add_many(words, "--", uri, NULL);
  g_auto(GStrv) argv = g_strv_builder_end(words);
  return wrap_command((int)g_strv_length(argv), argv) == EXIT_SUCCESS;
}

/// Returns why the original of a processor gets no twin, to be freed, or NULL.
static char*
why_skipped(const Migrator* context, const Processor* processor, const char* uri)
{
  const bool is_twin = uri != processor->id;
  if (!is_twin && !context->migration->takes_all && processor->lanes != LANES_PLAYING) {
    return g_strdup(processor->lanes == LANES_OFF
                      ? "its automation is set to Manual; --all takes it"
                      : "it is not automated; --all takes it");
  }
  if (!processor->is_lv2) {
    return g_strdup("it is no LV2 plugin");
  }
  if (!is_twin && host_lookup(context->own, uri)) {
    return g_strdup("it is one of dezip's own, and smooths already");
  }

  const LilvPlugin* const original = host_lookup(context->world, uri);
  if (!original) {
    return g_strdup_printf("%s is not installed", uri);
  }

  Plugin* const plugin = plugin_new(context->world, original);
  char* const refusal = plugin ? twin_refusal(plugin) : g_strdup("out of memory");
  plugin_free(plugin);
  return refusal;
}

static bool
to_twin(Migrator* context, const Processor* processor)
{
  const char* const twin_of = record_original_uri(processor->id);
  const char* const uri = twin_of ? twin_of : processor->id;
  g_autofree char* reason = why_skipped(context, processor, uri);
  if (reason) {
    print_line(processor, "skipped", reason);
    return true;
  }

  // A preset that is not installed here keeps its URI, since no twin has a copy of it.
  g_autofree char* preset =
    !twin_of && *processor->preset &&
        has_preset(context->world, host_lookup(context->world, uri), processor->preset)
      ? twin_preset_uri(uri, processor->preset)
      : NULL;
  if (!provide_twin(context, uri, preset)) {
    return false;
  }

  if (twin_of) {
    print_line(processor, "skipped", "it is a twin already");
  } else {
    g_autofree char* twin = g_strconcat(WRAP_URI_PREFIX, uri, NULL);
    processor_replace(processor, twin, preset);
    print_line(processor, "changed", "to its twin");
    ++context->n_changed;
  }
  return true;
}

/// A twin that was added by hand is labelled with its own name. A label of the user's stays.
static void
restore_label(const Processor* processor, const LilvPlugin* original)
{
  LilvNode* const node = lilv_plugin_get_name(original);
  const char* const name = node ? lilv_node_as_string(node) : "";
  g_autofree char* label = twin_name(name);
  g_autofree char* format_1_label = g_strconcat(name, " (smoothed)", NULL);
  if (!strcmp(processor->name, label) || !strcmp(processor->name, format_1_label)) {
    processor_rename(processor, name);
  }
  lilv_node_free(node);
}

static void
to_original(Migrator* context, const Processor* processor)
{
  const char* const uri = processor->is_lv2 ? record_original_uri(processor->id) : NULL;
  if (!uri) {
    return;
  }

  const LilvPlugin* const original = host_lookup(context->world, uri);
  if (original) {
    restore_label(processor, original);
  }
  processor_replace(processor, uri, original_preset_uri(processor->preset));
  const bool was_driven = processor_remove_ports(processor, EXTRA_PORT_PREFIX);

  g_autofree char* remark = g_strconcat(
    "to its original", original ? "" : ", which is not installed here",
    was_driven ? "; the smoothing controls' automation and bindings are left out" : "", NULL);
  print_line(processor, "changed", remark);
  ++context->n_changed;
}

bool
migration_run(const Migration* migration, Project* project, size_t* n_changed)
{
  Migrator context = {migration, host_load_installed(),
                      migration->goes_back ? NULL : host_load_own(),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), 0};

  bool ok = migration->goes_back || context.own;
  for (size_t i = 0; ok && i < project->n_processors; ++i) {
    if (migration->goes_back) {
      to_original(&context, &project->processors[i]);
    } else {
      ok = to_twin(&context, &project->processors[i]);
    }
  }

  *n_changed = context.n_changed;
  g_hash_table_unref(context.wrapped);
  g_clear_pointer(&context.own, lilv_world_free);
  lilv_world_free(context.world);
  return ok;
}
