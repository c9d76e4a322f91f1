// SPDX-License-Identifier: ISC

#include "wrap/ui/original_ui.h"

#include "model/pair.h"
#include "model/ui.h"

#include <dlfcn.h>
#include <string.h>

static const LV2UI_Descriptor*
find_descriptor(void* library, const char* uri)
{
  // ISO C has no cast from dlsym()'s result to a function pointer.
  void* const address = dlsym(library, "lv2ui_descriptor");
  LV2UI_DescriptorFunction describe = NULL;
  memcpy(&describe, &address, sizeof(describe));

  for (uint32_t i = 0; describe; ++i) {
    const LV2UI_Descriptor* const descriptor = describe(i);
    if (!descriptor || !strcmp(descriptor->URI, uri)) {
      return descriptor;
    }
  }
  return NULL;
}

static UiFault
load_binary(OriginalUi* self, const TwinPair* pair, const LilvUI* ui)
{
  /* Toolkits leave types, timers and threads behind that point into the binary. Hosts keep such a
     binary loaded on request, but the one that they would keep is the twin's. */
  char* const path = lilv_node_get_path(lilv_ui_get_binary_uri(ui), NULL);
  void* const library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  lilv_free(path);
  if (!library) {
    return (UiFault){"GUI", "does not load: ", dlerror()};
  }

  self->descriptor = find_descriptor(library, lilv_node_as_uri(lilv_ui_get_uri(ui)));
  dlclose(library);
  if (!self->descriptor) {
    return (UiFault){"GUI", "is not in its binary", ""};
  }

  self->bundle_path = lilv_node_get_path(lilv_ui_get_bundle_uri(ui), NULL);
  self->plugin_binary = lilv_node_get_path(lilv_plugin_get_library_uri(pair->original), NULL);
  self->n_shared = pair->n_shared;
  self->knows_more_ports = lilv_plugin_get_num_ports(pair->original) > pair->n_shared;
  return (UiFault){0};
}

static UiFault
load(OriginalUi* self, const TwinPair* pair, const char* uri)
{
  LilvUIs* const uis = lilv_plugin_get_uis(pair->original);
  const LilvUI* ui = NULL;
  const char* const fault = ui_find_original(pair, uis, uri, &ui);
  const UiFault result = fault ? (UiFault){"GUI", fault, ""} : load_binary(self, pair, ui);
  lilv_uis_free(uis);
  return result;
}

UiFault
original_ui_load(OriginalUi* ui, const char* twin_bundle, const char* uri)
{
  if (ui->descriptor) {
    return (UiFault){0};
  }

  TwinPair pair = {0};
  const char* const fault =
    pair_open(&pair, twin_bundle) ? pair_find_original(&pair) : "is no longer wrapped";
  UiFault result = fault ? (UiFault){"plugin", fault, ""} : load(ui, &pair, uri);

  // A GUI may be in a bundle of its own.
  if (!fault && !ui->descriptor && !pair_find_installed(&pair)) {
    result = load(ui, &pair, uri);
  }
  pair_close(&pair);
  return result;
}

bool
original_ui_belongs_to(const OriginalUi* ui, const void* library)
{
  void* const own = dlopen(ui->plugin_binary, RTLD_NOW | RTLD_NOLOAD);
  const bool is_same = own == library;
  if (own) {
    dlclose(own);
  }
  return is_same;
}

void
original_ui_clear(OriginalUi* ui)
{
  lilv_free(ui->plugin_binary);
  lilv_free(ui->bundle_path);
}
