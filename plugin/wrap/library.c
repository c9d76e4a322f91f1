// SPDX-License-Identifier: ISC

// The binary's entry point. Every twin bundle has the same binary, and its manifest has the URI.

#include "model/pair.h"
#include "wrap/twin.h"
#include "wrap/ui/twin_ui.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct Library {
  struct Library* next;
  LV2_Lib_Descriptor library;
  LV2_Descriptor plugin;
  char uri[];
} Library;

/* lilv never calls a library's cleanup(), so descriptors last until the binary is unloaded. There
   is more than one only if bundles share the binary by links. */
static _Atomic(Library*) libraries;

__attribute__((destructor)) static void
free_libraries(void)
{
  for (Library* library = atomic_exchange(&libraries, NULL); library;) {
    Library* const next = library->next;
    free(library);
    library = next;
  }
}

static void
cleanup(LV2_Lib_Handle handle)
{
  (void)handle;
}

static const LV2_Descriptor*
get_plugin(LV2_Lib_Handle handle, uint32_t index)
{
  return index ? NULL : &((const Library*)handle)->plugin;
}

static Library*
library_for(const char* uri)
{
  Library* self = atomic_load(&libraries);
  while (self && strcmp(self->uri, uri) != 0) {
    self = self->next;
  }

  if (!self && (self = calloc(sizeof(Library) + strlen(uri) + 1, 1))) {
    memcpy(self->uri, uri, strlen(uri) + 1);
    self->library = (LV2_Lib_Descriptor){self, sizeof(LV2_Lib_Descriptor), cleanup, get_plugin};
    self->plugin = (LV2_Descriptor){
      self->uri, twin_instantiate, twin_connect_port, twin_activate,
      twin_run,  twin_deactivate,  twin_cleanup,      twin_extension_data,
    };
    while (!atomic_compare_exchange_weak(&libraries, &self->next, self)) {
    }
  }
  return self;
}

LV2_SYMBOL_EXPORT const LV2_Lib_Descriptor*
lv2_lib_descriptor(const char* bundle_path, const LV2_Feature* const* features)
{
  (void)features;

  TwinPair pair = {0};
  const Library* const self = pair_open(&pair, bundle_path)
                                ? library_for(lilv_node_as_uri(lilv_plugin_get_uri(pair.twin)))
                                : NULL;
  if (self) {
    twin_uis_add(&pair);
  }
  pair_close(&pair);
  return self ? &self->library : NULL;
}
