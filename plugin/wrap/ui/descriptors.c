// SPDX-License-Identifier: ISC

/* The binary's entry point for GUIs. Their URIs are in the manifest, as the plugin's is.

   None of the original's GUIs is loaded here. A host looks through them all to find one, and the
   toolkit of another, once loaded, may abort it. */

#define _GNU_SOURCE // NOLINT(*-reserved-identifier,cert-dcl*): for dladdr()

#include "model/record.h"
#include "model/ui.h"
#include "wrap/ui/twin_ui.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* extension_data() is not told which GUI it is for, so each place in the table has its own. The
   places are numbered in octal. A twin fills one to three, but bundles that share the binary by
   links share the table too. */
// clang-format off
#define EIGHT(F, n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7)
#define EACH_PLACE(F) \
  EIGHT(F, 00) EIGHT(F, 01) EIGHT(F, 02) EIGHT(F, 03) \
  EIGHT(F, 04) EIGHT(F, 05) EIGHT(F, 06) EIGHT(F, 07)
// clang-format on

enum {
  MAX_UIS = 0100,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; ///< Held to add a GUI or to count them
static TwinUi uis[MAX_UIS];
static uint32_t n_uis;

#define DEFINE(i)                                                                                  \
  static const void* extension_data_##i(const char* uri)                                           \
  {                                                                                                \
    return twin_ui_extension_data(&uis[i], uri);                                                   \
  }
EACH_PLACE(DEFINE)

#define LIST(i) extension_data_##i,
static const void* (*const extension_data[MAX_UIS])(const char*) = {EACH_PLACE(LIST)};

static void
clear(TwinUi* ui)
{
  original_ui_clear(&ui->original);
  lilv_free(ui->bundle_path);
  free(ui->plugin_uri);
  free((char*)ui->descriptor.URI);
}

__attribute__((destructor)) static void
clear_all(void)
{
  while (n_uis) {
    clear(&uis[--n_uis]);
  }
}

static void
add(const LilvPlugin* twin, const char* uri)
{
  bool is_new = n_uis < MAX_UIS && ui_original_uri(uri);
  for (uint32_t i = 0; is_new && i < n_uis; ++i) {
    is_new = strcmp(uis[i].descriptor.URI, uri) != 0;
  }
  if (!is_new) {
    return;
  }

  TwinUi ui = {
    .descriptor = {strdup(uri), twin_ui_instantiate, twin_ui_cleanup, twin_ui_port_event,
                   extension_data[n_uis]},
    .plugin_uri = strdup(record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(twin)))),
    .bundle_path = lilv_node_get_path(lilv_plugin_get_bundle_uri(twin), NULL),
  };
  if (ui.descriptor.URI && ui.plugin_uri && ui.bundle_path) {
    uis[n_uis++] = ui;
  } else {
    clear(&ui);
  }
}

void
twin_uis_add(const TwinPair* pair)
{
  LilvNode* const predicate = lilv_new_uri(pair->world, LV2_UI__ui);
  LilvNodes* const found =
    lilv_world_find_nodes(pair->world, lilv_plugin_get_uri(pair->twin), predicate, NULL);
  pthread_mutex_lock(&lock);
  LILV_FOREACH(nodes, i, found)
  {
    add(pair->twin, lilv_node_as_string(lilv_nodes_get(found, i)));
  }
  pthread_mutex_unlock(&lock);
  lilv_nodes_free(found);
  lilv_node_free(predicate);
}

static uint32_t
count(void)
{
  pthread_mutex_lock(&lock);
  const uint32_t n = n_uis;
  pthread_mutex_unlock(&lock);
  return n;
}

/// Adds the GUIs of the bundle that this binary was loaded from.
static void
add_own_bundle(void)
{
  Dl_info binary = {0};
  const char* const slash = dladdr(uis, &binary) ? strrchr(binary.dli_fname, '/') : NULL;
  char* const path = slash ? strndup(binary.dli_fname, (size_t)(slash - binary.dli_fname)) : NULL;
  TwinPair pair = {0};
  if (path && pair_open(&pair, path)) {
    twin_uis_add(&pair);
  }
  pair_close(&pair);
  free(path);
}

LV2_SYMBOL_EXPORT const LV2UI_Descriptor*
lv2ui_descriptor(uint32_t index)
{
  // Loading the plugin adds its GUIs, but a host may show a GUI in a process without the plugin.
  if (!count()) {
    add_own_bundle();
  }
  return index < count() ? &uis[index].descriptor : NULL;
}
