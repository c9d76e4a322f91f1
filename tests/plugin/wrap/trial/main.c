// SPDX-License-Identifier: ISC

// Tries one plugin in a process of its own, for tests that must outlive a crash.

#include "trial.h"

#include "host/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool
has_word(char** words, const char* word)
{
  while (*words && strcmp(*words, word) != 0) {
    ++words;
  }
  return *words;
}

int
main(int argc, char** argv)
{
  if (argc < 3 || (!strcmp(argv[1], "zipper") && argc != 6)) {
    fputs("Usage: wrap-trial describe URI\n"
          "       wrap-trial play URI [move] [jump] [creep] [slice] [chop] [soil]\n"
          "       wrap-trial zipper URI SYMBOL LOW HIGH\n",
          stderr);
    return 2;
  }

  LilvWorld* const world = host_load_installed();
  const LilvPlugin* const found = host_find_plugin(world, argv[2]);
  Plugin* const plugin = found ? plugin_new(world, found) : NULL;

  bool ok = plugin;
  if (ok && !strcmp(argv[1], "describe")) {
    trial_describe(plugin);
  } else if (ok && !strcmp(argv[1], "zipper")) {
    ok = trial_zipper(plugin, argv[3], strtod(argv[4], NULL), strtod(argv[5], NULL));
  } else if (ok) {
    ok = trial_play(plugin, (Manner){.moves = has_word(argv + 3, "move"),
                                     .jumps = has_word(argv + 3, "jump"),
                                     .creeps = has_word(argv + 3, "creep"),
                                     .chooses_slice = has_word(argv + 3, "slice"),
                                     .chops = has_word(argv + 3, "chop"),
                                     .soils_stack = has_word(argv + 3, "soil")});
  }

  plugin_free(plugin);
  lilv_world_free(world);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
