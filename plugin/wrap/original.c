// SPDX-License-Identifier: ISC

#include "wrap/original.h"

#include <dlfcn.h>
#include <string.h>

/// Sets the function pointer at `function`. ISO C has no cast to one from dlsym()'s result.
static void
find_function(void* library, const char* name, void* function)
{
  void* const address = dlsym(library, name);
  memcpy(function, &address, sizeof(address));
}

static const LV2_Descriptor*
find_descriptor(Original* self, const char* uri, const LV2_Feature* const* features)
{
  LV2_Lib_Descriptor_Function describe_library = NULL;
  LV2_Descriptor_Function describe_plugin = NULL;
  find_function(self->library, "lv2_lib_descriptor", &describe_library);
  find_function(self->library, "lv2_descriptor", &describe_plugin);

  const LV2_Lib_Descriptor* const library =
    describe_library ? describe_library(self->bundle_path, features) : NULL;
  self->library_descriptor = library;

  for (uint32_t i = 0; library || describe_plugin; ++i) {
    const LV2_Descriptor* const descriptor =
      library ? library->get_plugin(library->handle, i) : describe_plugin(i);
    if (!descriptor || !strcmp(descriptor->URI, uri)) {
      return descriptor;
    }
  }
  return NULL;
}

const char*
original_load(Original* original, const LilvPlugin* plugin, const LV2_Feature* const* features)
{
  const LilvNode* const binary = lilv_plugin_get_library_uri(plugin);
  char* const path = binary ? lilv_node_get_path(binary, NULL) : NULL;
  if (!path) {
    return "it names no binary";
  }

  original->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  lilv_free(path);
  if (!original->library) {
    return dlerror();
  }

  const char* const uri = lilv_node_as_uri(lilv_plugin_get_uri(plugin));
  original->bundle_path = lilv_node_get_path(lilv_plugin_get_bundle_uri(plugin), NULL);
  original->descriptor = find_descriptor(original, uri, features);
  return original->descriptor ? NULL : "its binary does not hold it";
}

static void
copy_interface(const Original* self, const char* uri, void* copy, size_t size)
{
  const LV2_Descriptor* const descriptor = self->descriptor;
  const void* const data = descriptor->extension_data ? descriptor->extension_data(uri) : NULL;
  if (data) {
    memcpy(copy, data, size);
  }
}

bool
original_instantiate(Original* original, double rate, const LV2_Feature* const* features)
{
  const LV2_Descriptor* const descriptor = original->descriptor;
  original->handle = descriptor->instantiate(descriptor, rate, original->bundle_path, features);
  if (original->handle) {
    copy_interface(original, LV2_WORKER__interface, &original->worker, sizeof(original->worker));
    copy_interface(original, LV2_STATE__interface, &original->state, sizeof(original->state));
    copy_interface(original, LV2_OPTIONS__interface, &original->options, sizeof(original->options));
    copy_interface(original, PROGRAMS__Interface, &original->programs, sizeof(original->programs));
  }
  return original->handle;
}

void
original_clear(Original* original)
{
  if (original->handle) {
    original->descriptor->cleanup(original->handle);
  }
  if (original->library_descriptor && original->library_descriptor->cleanup) {
    original->library_descriptor->cleanup(original->library_descriptor->handle);
  }
  if (original->library) {
    dlclose(original->library);
  }
  lilv_free(original->bundle_path);
}
