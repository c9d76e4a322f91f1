// SPDX-License-Identifier: ISC

#include "commands/apply/lookup.h"

#include "host/finder.h"
#include "render/apply/binding.h"

Plugin*
lookup_plugin(const ApplyRequest* request, LilvWorld* own, LilvWorld** loaded)
{
  Finder finder = {.own = own, .bundle = request->bundle};
  const char* const fallback = request->bundle ? request->bundle : GAIN_URI;
  const Found found = finder_find_one(&finder, request->plugin ? request->plugin : fallback);

  // One search loads one world at most.
  *loaded = finder.worlds ? finder.worlds->data : NULL;
  g_slist_free(finder.worlds);
  return found.lilv ? plugin_new(found.world, found.lilv) : NULL;
}
