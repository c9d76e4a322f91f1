// SPDX-License-Identifier: ISC

// dezip unwrap

#include "commands/commands.h"

#include "formats/ardour/recent.h"
#include "formats/twin/bundle.h"
#include "formats/twin/install.h"
#include "formats/twin/installed.h"
#include "host/finder.h"
#include "host/host.h"
#include "model/record.h"
#include "support/args.h"
#include "support/report.h"

#include <glib.h>

#include <stdlib.h>
#include <string.h>

enum {
  OPTION_OUTPUT,
  OPTION_ALL,
  OPTION_FORCE,
};

static const Option options[] = {
  {OPTION_OUTPUT, 'o', "output", "DIR",
   "look only in DIR (default: ~/.lv2, then wherever hosts look)"},
  {OPTION_ALL, 0, "all", NULL, "remove every twin"},
  {OPTION_FORCE, 'f', "force", NULL, "also remove twins that Ardour's recent projects use"},
  {0},
};

static const Syntax syntax = {
  .usage = "PLUGIN... [OPTION]...",
  .description = "Removes bundles that 'dezip wrap' made, and never any other. PLUGIN is the URI,\n"
                 "the name or the bundle of an original or of its twin.\n",
  .options = options,
  .examples = "  dezip unwrap http://lv2plug.in/plugins/eg-amp\n"
              "  dezip unwrap --all\n",
};

typedef struct {
  const char* folder;
  bool searches_everywhere;
  GHashTable* in_use; ///< From recent_plugins(), or NULL with --force
  Finder finder;
} Unwrapping;

static bool
remove_twin(const Unwrapping* self, const char* path, const char* uri)
{
  g_autofree char* twin_uri = g_strconcat(WRAP_URI_PREFIX, uri, NULL);
  const char* const user = self->in_use ? g_hash_table_lookup(self->in_use, twin_uri) : NULL;
  TwinPair pair = {0};
  const bool ok =
    bundle_open_own(&pair, path, uri) &&
    (!user || report_error("leaving the twin of %s alone: %s uses it; --force removes "
                           "it even so",
                           uri, user)) &&
    bundle_remove(path);
  if (ok) {
    report_result("Removed %s", path);
  }
  pair_close(&pair);
  return ok;
}

/// Returns the path of the plugin's twin, to be freed, or NULL.
static char*
locate(Unwrapping* self, const char* uri)
{
  g_autofree char* path = bundle_path(self->folder, uri);
  if (bundle_exists(path)) {
    return g_steal_pointer(&path);
  }
  return self->searches_everywhere ? bundle_find(finder_installed(&self->finder), uri) : NULL;
}

static bool
report_not_wrapped(const Unwrapping* self, const char* name)
{
  return report_error("%s is not wrapped in %s%s", name, self->folder,
                      self->searches_everywhere ? " or anywhere else that hosts look" : "");
}

/// A bundle or a name stands for those of its plugins that are twins, or that have one.
static bool
unwrap_found(Unwrapping* self, const char* name)
{
  g_autoptr(GArray) plugins = finder_find(&self->finder, name);
  bool ok = plugins->len;
  bool is_wrapped = false;
  for (size_t i = 0; i < plugins->len; ++i) {
    const LilvPlugin* const plugin = g_array_index(plugins, Found, i).lilv;
    const char* const uri = lilv_node_as_uri(lilv_plugin_get_uri(plugin));
    const char* const original = record_original_uri(uri) ? record_original_uri(uri) : uri;
    g_autofree char* path =
      original != uri && host_is_path(name) ? bundle_folder(name) : locate(self, original);
    is_wrapped = is_wrapped || path;
    ok = (!path || remove_twin(self, path, original)) && ok;
  }
  return ok && (is_wrapped || report_not_wrapped(self, name));
}

static bool
unwrap(Unwrapping* self, const char* name)
{
  // A URI is not looked up, since its plugin may be gone.
  if (!g_uri_peek_scheme(name) || strchr(name, ' ')) {
    return unwrap_found(self, name);
  }

  const char* const uri = record_original_uri(name) ? record_original_uri(name) : name;
  g_autofree char* path = locate(self, uri);
  return path ? remove_twin(self, path, uri) : report_not_wrapped(self, uri);
}

static bool
unwrap_all(Unwrapping* self)
{
  g_autoptr(GArray) twins =
    twins_list(self->folder, self->searches_everywhere ? finder_installed(&self->finder) : NULL);
  if (!twins->len) {
    report_result("No plugin is wrapped");
  }

  bool ok = true;
  for (size_t i = 0; i < twins->len; ++i) {
    const InstalledTwin* const twin = &g_array_index(twins, InstalledTwin, i);
    ok = remove_twin(self, twin->path, twin->uri) && ok;
  }
  return ok;
}

int
unwrap_command(int argc, char** argv)
{
  Args args = args_begin(&syntax, argc, argv);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  const char* output = NULL;
  bool takes_all = false;
  bool is_forced = false;
  for (int id = 0; (id = args_next(&args)) != ARGS_END;) {
    if (id == ARGS_HELP || id == ARGS_ERROR) {
      return id == ARGS_HELP ? EXIT_SUCCESS : EXIT_USAGE;
    }
    if (id == ARGS_OPERAND) {
      g_ptr_array_add(names, (void*)args.value);
    }
    output = id == OPTION_OUTPUT ? args.value : output;
    takes_all = takes_all || id == OPTION_ALL;
    is_forced = is_forced || id == OPTION_FORCE;
  }
  if (takes_all == (names->len > 0)) {
    return args_usage_error(&args, takes_all
                                     ? "--all takes no plugin"
                                     : "name a twin, or give --all; 'dezip list' shows them");
  }

  g_autofree char* folder = bundle_folder(output);
  if (!folder) {
    return EXIT_FAILURE;
  }

  install_tidy(folder);
  g_autoptr(GHashTable) in_use = is_forced ? NULL : recent_plugins();
  Unwrapping self = {.folder = folder, .searches_everywhere = !output, .in_use = in_use};
  bool ok = !takes_all || unwrap_all(&self);
  for (size_t i = 0; i < names->len; ++i) {
    ok = unwrap(&self, names->pdata[i]) && ok;
  }
  finder_clear(&self.finder);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
