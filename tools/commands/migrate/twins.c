// SPDX-License-Identifier: ISC

#include "commands/migrate/twins.h"

#include "commands/commands.h"
#include "formats/twin/bundle.h"
#include "model/record.h"
#include "support/output.h"

#include <lv2/presets/presets.h>

#include <stdlib.h>
#include <unistd.h>

bool
twins_has_preset(LilvWorld* world, const LilvPlugin* plugin, const char* uri)
{
  LilvNode* const preset = g_uri_peek_scheme(uri) ? lilv_new_uri(world, uri) : NULL;
  LilvNode* const applies_to = lilv_new_uri(world, LV2_CORE__appliesTo);
  const bool has = preset && lilv_world_ask(world, preset, applies_to, lilv_plugin_get_uri(plugin));
  lilv_node_free(applies_to);
  lilv_node_free(preset);
  return has;
}

/// Whether the twin at `path` has all that wrapping again would give the candidates.
static bool
is_up_to_date(const char* path, const GPtrArray* candidates)
{
  const Plugin* const original = ((const Candidate*)candidates->pdata[0])->original;
  TwinPair pair = {0};
  bool is_good = pair_open(&pair, path);
  if (is_good && record_format(pair.world, pair.twin) <= RECORD_NEWEST_FORMAT) {
    pair.original_world = original->world;
    is_good = record_format(pair.world, pair.twin) == RECORD_NEWEST_FORMAT && !pair_check(&pair);
    pair.original_world = NULL;
    is_good = is_good && !pair_find_recorded(&pair); // The twin may have no other way to find it
    for (guint i = 0; is_good && i < candidates->len; ++i) {
      const char* const preset = ((const Candidate*)candidates->pdata[i])->preset;
      is_good = !preset || twins_has_preset(pair.world, pair.twin, preset);
    }
  }
  pair_close(&pair);
  return is_good;
}

static bool
wrap(const char* uri, const char* folder, const TwinOptions* options)
{
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_strv_builder_add(words, "wrap");
  if (options->skips_measuring) {
    g_strv_builder_add(words, "--no-measure");
  }
  if (folder) {
    g_strv_builder_add_many(words, "--output", folder, NULL);
  }
  g_strv_builder_add_many(words, "--", uri, NULL);
  g_auto(GStrv) argv = g_strv_builder_end(words);

  // What wrap prints is no part of migrate's own report.
  const int output = dup(STDOUT_FILENO);
  output_divert_stdout();
  const int status = wrap_command((int)g_strv_length(argv), argv);
  fflush(stdout);
  dup2(output, STDOUT_FILENO);
  close(output);
  return status == EXIT_SUCCESS;
}

static void
judge(AutomatedControl* control, const Plugin* original, const Plan* plan)
{
  const Port* const port = plugin_port(original, control->symbol);
  const Handling handling = port ? plan->controls[port->index].handling : HANDLING_NONE;
  control->gains = handling == HANDLING_SMOOTHED;
  if (handling == HANDLING_EXCLUDED) {
    control->remark = g_strdup_printf(
      "the twin was wrapped without it; to smooth it, run: dezip wrap --all %s", original->uri);
  } else if (handling == HANDLING_NONE) {
    control->remark = g_strconcat("it is ", port ? port_why_unsmoothed(port) : "no port", NULL);
  } else if (!control->gains) {
    control->remark = g_strdup(handling == HANDLING_SETS_LATENCY ? "it sets the latency"
                                                                 : "smoothing does not cure it");
  }
}

/// All the candidates have one original. An older twin is replaced where it is.
static bool
provide(const GPtrArray* candidates, const TwinOptions* options, GPtrArray* wrapped)
{
  const Plugin* const original = ((const Candidate*)candidates->pdata[0])->original;
  g_autofree char* path = bundle_find(original->world, original->uri);
  if (!path || !is_up_to_date(path, candidates)) {
    g_autofree char* folder = path ? g_path_get_dirname(path) : NULL;
    if (!options->is_dry_run && !wrap(original->uri, folder, options)) {
      return false;
    }
    g_ptr_array_add(wrapped, g_strdup(original->uri));
  }
  if (!path && !options->is_dry_run) {
    g_autofree char* folder = bundle_folder(NULL);
    path = bundle_path(folder, original->uri);
  }

  TwinPair pair = {0};
  Plan record = {0};
  if (path) {
    pair_open(&pair, path);
  }
  const bool ok = record_read(&record, &pair, original);
  for (guint i = 0; ok && i < candidates->len; ++i) {
    const GArray* const controls = ((const Candidate*)candidates->pdata[i])->controls;
    for (guint c = 0; c < controls->len; ++c) {
      if (g_array_index(controls, AutomatedControl, c).moves) {
        judge(&g_array_index(controls, AutomatedControl, c), original, &record);
      }
    }
  }
  plan_clear(&record);
  pair_close(&pair);
  return ok;
}

bool
twins_provide(const GArray* candidates, const TwinOptions* options, GPtrArray* wrapped)
{
  g_autoptr(GPtrArray) kinds = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GHashTable) by_original = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < candidates->len; ++i) {
    Candidate* const candidate = &g_array_index(candidates, Candidate, i);
    GPtrArray* kind = g_hash_table_lookup(by_original, candidate->original);
    if (!kind) {
      kind = g_ptr_array_new();
      g_ptr_array_add(kinds, kind);
      g_hash_table_insert(by_original, (Plugin*)candidate->original, kind);
    }
    g_ptr_array_add(kind, candidate);
  }

  bool ok = true;
  for (guint i = 0; ok && i < kinds->len; ++i) {
    ok = provide(kinds->pdata[i], options, wrapped);
  }
  return ok;
}
