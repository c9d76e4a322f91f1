// SPDX-License-Identifier: ISC

#include "commands/apply/lookup.h"

#include "host/host.h"
#include "render/apply/binding.h"
#include "support/report.h"

/// With no `uri`, takes the bundle's only plugin.
static const LilvPlugin*
find_in_bundle(LilvWorld* world, const char* path, const char* uri)
{
  const LilvPlugins* const plugins = lilv_world_get_all_plugins(world);
  const unsigned n_plugins = lilv_plugins_size(plugins);
  const LilvPlugin* const found = uri ? host_lookup(world, uri)
                                  : n_plugins == 1
                                    ? lilv_plugins_get(plugins, lilv_plugins_begin(plugins))
                                    : NULL;
  if (!n_plugins) {
    report_error("%s holds no plugin", path);
  } else if (!found) {
    report_error("name one of these with --bundle %s --plugin URI:", path);
    LILV_FOREACH(plugins, i, plugins)
    {
      report_note("%s", lilv_node_as_uri(lilv_plugin_get_uri(lilv_plugins_get(plugins, i))));
    }
  }
  return found;
}

static const LilvPlugin*
find_installed(LilvWorld* own, LilvWorld* installed, const char* uri)
{
  const LilvPlugin* const found = host_lookup(installed, uri);
  if (!found) {
    Nearest nearest = {.typed = uri};
    host_offer_plugins(own, &nearest);
    host_offer_plugins(installed, &nearest);
    host_report_unknown(&nearest);
  }
  return found;
}

Plugin*
lookup_plugin(const ApplyRequest* request, LilvWorld* own, LilvWorld** loaded)
{
  const bool names_bundle = !request->bundle && request->plugin && host_is_path(request->plugin);
  const char* const path = names_bundle ? request->plugin : request->bundle;
  const char* const uri = names_bundle ? NULL : request->plugin;
  const LilvPlugin* found = NULL;
  if (path) {
    *loaded = host_open_bundle(path);
    found = *loaded ? find_in_bundle(*loaded, path, uri) : NULL;
  } else {
    // Loading what is installed takes a while, so dezip's own plugins are sought first.
    found = host_lookup(own, uri ? uri : GAIN_URI);
    *loaded = found ? NULL : host_load_installed();
    found = found ? found : find_installed(own, *loaded, uri ? uri : GAIN_URI);
  }
  return found ? plugin_new(*loaded ? *loaded : own, found) : NULL;
}
