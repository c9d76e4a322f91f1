// SPDX-License-Identifier: ISC

#include "host/finder.h"

#include "host/host.h"
#include "model/record.h"
#include "support/nearest.h"
#include "support/report.h"

#include <stdlib.h>
#include <string.h>

enum {
  MAX_HINTS = 20, ///< Of names that only contain what was typed
};

static const char*
uri_of(const LilvPlugin* plugin)
{
  return lilv_node_as_uri(lilv_plugin_get_uri(plugin));
}

/// Returns the plugin's name, to be freed. This costs parsing its description.
static char*
name_of(const LilvPlugin* plugin)
{
  LilvNode* const node = lilv_plugin_get_name(plugin);
  char* const name = g_strdup(node ? lilv_node_as_string(node) : "");
  lilv_node_free(node);
  return name;
}

/// Returns the form in which texts that differ only in letter case are equal, to be freed.
static char*
folded(const char* text)
{
  g_autofree char* valid = g_utf8_make_valid(text, -1);
  g_autofree char* lower = g_utf8_casefold(valid, -1);
  return g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
}

static GArray*
all_in(LilvWorld* world)
{
  GArray* const all = g_array_new(false, false, sizeof(Found));
  const LilvPlugins* const plugins = world ? lilv_world_get_all_plugins(world) : NULL;
  LILV_FOREACH(plugins, i, plugins)
  {
    g_array_append_vals(all, &(Found){world, lilv_plugins_get(plugins, i)}, 1);
  }
  return all;
}

static void
list(const GArray* candidates, size_t most)
{
  for (size_t i = 0; i < MIN(candidates->len, most); ++i) {
    const LilvPlugin* const plugin = g_array_index(candidates, Found, i).lilv;
    g_autofree char* name = name_of(plugin);
    report_note("%s  (%s)", uri_of(plugin), name);
  }
  if (candidates->len > most) {
    report_note("and %zu more", candidates->len - most);
  }
}

static LilvWorld*
keep(Finder* self, LilvWorld* world)
{
  self->worlds = world ? g_slist_prepend(self->worlds, world) : self->worlds;
  return world;
}

LilvWorld*
finder_installed(Finder* finder)
{
  finder->installed = finder->installed ? finder->installed : keep(finder, host_load_installed());
  return finder->installed;
}

static bool
is_in_folder(const LilvPlugin* plugin, const char* folder)
{
  char* const path = lilv_node_get_path(lilv_plugin_get_bundle_uri(plugin), NULL);
  g_autofree char* real = path ? realpath(path, NULL) : NULL;
  g_autofree char* other = realpath(folder, NULL);
  lilv_free(path);
  return real && other && !strcmp(real, other);
}

static GArray*
find_in_bundle(Finder* self, const char* path)
{
  LilvWorld* const world = keep(self, host_open_bundle(path));
  GArray* const all = all_in(world);
  if (world && !all->len) {
    report_error("%s holds no plugin", path);
  }

  for (size_t i = 0; self->prefers_installed && i < all->len; ++i) {
    Found* const found = &g_array_index(all, Found, i);
    const LilvPlugin* const same = host_lookup(finder_installed(self), uri_of(found->lilv));
    if (same && is_in_folder(same, path)) {
      *found = (Found){self->installed, same};
    }
  }
  return all;
}

static void
report_unknown(const GArray* candidates, const GArray* similar, const char* name)
{
  Nearest nearest = {.typed = name};
  for (size_t i = 0; i < candidates->len; ++i) {
    const LilvPlugin* const plugin = g_array_index(candidates, Found, i).lilv;
    if (!record_original_uri(uri_of(plugin))) {
      host_offer_plugin(plugin, &nearest);
    }
  }

  if (similar->len > 1) {
    report_error("no plugin is called '%s'; name one of these:", name);
    list(similar, MAX_HINTS);
  } else {
    host_report_unknown(&nearest);
  }
}

static bool
add_by_uri(GArray* matches, const GArray* candidates, const char* uri)
{
  for (size_t i = 0; !matches->len && i < candidates->len; ++i) {
    const Found* const found = &g_array_index(candidates, Found, i);
    g_array_append_vals(matches, found, !strcmp(uri_of(found->lilv), uri));
  }
  return matches->len;
}

/// Of plugins with one URI, as when dezip's own are installed too, the first counts.
static void
add_by_name(GArray* matches, const GArray* candidates, const char* name)
{
  g_autofree char* wanted = folded(name);
  const bool is_uri = g_uri_peek_scheme(name) && !strchr(name, ' ');
  g_autoptr(GArray) similar = all_in(NULL);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = 0; !is_uri && i < candidates->len; ++i) {
    const Found* const found = &g_array_index(candidates, Found, i);
    g_autofree char* shown = name_of(found->lilv);
    g_autofree char* own = folded(shown);
    if (g_hash_table_add(seen, (void*)uri_of(found->lilv)) && *wanted && strstr(own, wanted)) {
      const bool is_whole = !strcmp(own, wanted);
      g_array_append_vals(matches, found, is_whole);
      g_array_append_vals(similar, found, !is_whole && !record_original_uri(uri_of(found->lilv)));
    }
  }

  if (!matches->len) {
    report_unknown(candidates, similar, name);
  } else if (matches->len > 1) {
    report_error("%u plugins are called '%s'; name one of these by its URI:", matches->len, name);
    list(matches, matches->len);
    g_array_set_size(matches, 0);
  }
}

GArray*
finder_find(Finder* finder, const char* name)
{
  if (host_is_path(name)) {
    return find_in_bundle(finder, name);
  }

  // Loading what is installed takes a while, and reading every name takes longer.
  GArray* const matches = all_in(NULL);
  g_autoptr(GArray) candidates =
    finder->bundle ? find_in_bundle(finder, finder->bundle) : all_in(finder->own);
  if (!finder->bundle && !add_by_uri(matches, candidates, name)) {
    g_autoptr(GArray) installed = all_in(finder_installed(finder));
    g_array_append_vals(candidates, installed->data, installed->len);
  }
  if ((candidates->len || !finder->bundle) && !add_by_uri(matches, candidates, name)) {
    add_by_name(matches, candidates, name);
  }
  return matches;
}

Found
finder_find_one(Finder* finder, const char* name)
{
  g_autoptr(GArray) matches = finder_find(finder, name);
  if (matches->len > 1) {
    report_error("name one of these with --bundle %s --plugin URI:", name);
    list(matches, matches->len);
  }
  return matches->len == 1 ? g_array_index(matches, Found, 0) : (Found){0};
}

void
finder_clear(Finder* finder)
{
  for (const GSList* link = finder->worlds; link; link = link->next) {
    lilv_world_free(link->data);
  }
  g_slist_free(finder->worlds);
}
