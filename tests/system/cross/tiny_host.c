// SPDX-License-Identifier: ISC

/* A host that needs no library, so that it can be built for Windows.

   Usage: tiny_host BINARY              prints the URI of each plugin
          tiny_host BINARY URI STEP...  runs one plugin at 48 kHz

   Every port has a buffer of floats. The step PORT=VALUE fills one, and the step PORT:FRAMES runs
   a block and prints what that port then holds. */

#include <lv2/core/lv2.h>

#ifdef _WIN32
#  include <windows.h>
#else
#  include <dlfcn.h>
#endif

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  MAX_PORTS = 32,
  MAX_FRAMES = 4096,
};

static LV2_Descriptor_Function
load(const char* path)
{
#ifdef _WIN32
  const HMODULE library = LoadLibraryA(path);
  const FARPROC symbol = library ? GetProcAddress(library, "lv2_descriptor") : NULL;
#else
  void* const library = dlopen(path, RTLD_NOW);
  const void* const symbol = library ? dlsym(library, "lv2_descriptor") : NULL;
#endif
  LV2_Descriptor_Function function = NULL;
  memcpy(&function, &symbol, sizeof(function));
  return function;
}

static bool
take_step(const LV2_Descriptor* plugin, LV2_Handle instance, const char* step)
{
  static float buffers[MAX_PORTS][MAX_FRAMES];

  char* rest = NULL;
  const unsigned long port = strtoul(step, &rest, 10);
  if (port >= MAX_PORTS || (*rest != '=' && *rest != ':')) {
    return false;
  }

  plugin->connect_port(instance, (uint32_t)port, buffers[port]);
  if (*rest == '=') {
    const float value = strtof(rest + 1, NULL);
    for (size_t i = 0; i < MAX_FRAMES; ++i) {
      buffers[port][i] = value;
    }
    return true;
  }

  const unsigned long n_frames = strtoul(rest + 1, NULL, 10);
  if (n_frames > MAX_FRAMES) {
    return false;
  }
  plugin->run(instance, (uint32_t)n_frames);
  for (size_t i = 0; i < n_frames; ++i) {
    printf("%.9g\n", buffers[port][i]); // Nine digits name a float exactly
  }
  return true;
}

static bool
play(const LV2_Descriptor* plugin, char** steps)
{
  const LV2_Feature* const features[] = {NULL};
  void* const instance = plugin->instantiate(plugin, 48000.0, "", features);
  if (!instance) {
    return false;
  }

  plugin->activate(instance);
  while (*steps && take_step(plugin, instance, *steps)) {
    ++steps;
  }
  plugin->cleanup(instance);
  return !*steps;
}

int
main(int argc, char** argv)
{
  const LV2_Descriptor_Function descriptor = argc > 1 ? load(argv[1]) : NULL;
  if (!descriptor) {
    fprintf(stderr, "tiny_host: cannot load the binary\n");
    return EXIT_FAILURE;
  }

  for (uint32_t i = 0; descriptor(i); ++i) {
    if (argc == 2) {
      puts(descriptor(i)->URI);
    } else if (strcmp(descriptor(i)->URI, argv[2]) == 0 && play(descriptor(i), argv + 3)) {
      return EXIT_SUCCESS;
    }
  }

  if (argc > 2) {
    fprintf(stderr, "tiny_host: no such plugin, no instance, or a bad step\n");
  }
  return argc == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
