// SPDX-License-Identifier: ISC

// The dezip command: picks a subcommand.

#include "commands/commands.h"
#include "support/crash.h"
#include "support/memory.h"
#include "support/nearest.h"
#include "support/output.h"
#include "support/report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char* name;
  int (*run)(int argc, char** argv);
  const char* summary;
} Command;

static const Command commands[] = {
  {"smooth", smooth_command, "smooth an automation file, into CSV, a plot or CV"},
  {"apply", apply_command, "play automation through an LV2 effect, over an audio file"},
  {"check", check_command, "measure which controls of a plugin zipper"},
  {"wrap", wrap_command, "make a copy of a plugin whose controls are smoothed, for any host"},
  {"unwrap", unwrap_command, "remove a plugin that wrap made"},
  {"migrate", migrate_command, "move an Ardour project to smoothed plugins, or back"},
  {"compare", compare_command, "say whether two audio files are the same music"},
  {"list", list_command, "list the installed plugins, and whether each can be wrapped"},
  {0},
};

static void
print_help(FILE* stream)
{
  fputs("Usage: dezip COMMAND [ARGUMENT]...\n\n"
        "Takes the steps out of control signals.\n\n"
        "Commands:\n",
        stream);
  for (const Command* command = commands; command->name; ++command) {
    fprintf(stream, "  %-8s %s\n", command->name, command->summary);
  }
  fputs("\nOptions:\n"
        "  -h, --help     print this help\n"
        "  -V, --version  print the version\n\n"
        "Examples:\n"
        "  dezip smooth lane.csv -o lane.svg\n"
        "  dezip apply in.wav out.wav --automation fade.csv --interpolate\n\n"
        "'dezip COMMAND --help' describes a command.\n",
        stream);
}

static int
run_command(int argc, char** argv)
{
  Nearest nearest = {.typed = argv[0]};
  for (const Command* command = commands; command->name; ++command) {
    if (!strcmp(argv[0], command->name)) {
      return command->run(argc, argv);
    }
    nearest_offer(&nearest, command->name, command->name);
  }

  const char* const kind = argv[0][0] == '-' ? "option" : "command";
  if (nearest_is_close(&nearest)) {
    report_error("unknown %s '%s'; did you mean '%s'?", kind, argv[0], nearest.best);
  } else {
    report_error("unknown %s '%s'; see 'dezip --help'", kind, argv[0]);
  }
  return EXIT_USAGE;
}

static int
run(int argc, char** argv)
{
  if (argc < 2) {
    print_help(stderr);
    return EXIT_USAGE;
  }

  if (!strcmp(argv[1], "help") && argc > 2) {
    char flag[] = "--help";
    return run_command(2, (char*[]){argv[2], flag, NULL});
  }
  if (!strcmp(argv[1], "help") || !strcmp(argv[1], "--help") || !strcmp(argv[1], "-h")) {
    print_help(stdout);
    return EXIT_SUCCESS;
  }
  if (!strcmp(argv[1], "--version") || !strcmp(argv[1], "-V")) {
    puts("dezip " VERSION);
    return EXIT_SUCCESS;
  }
  return run_command(argc - 1, argv + 1);
}

int
main(int argc, char** argv)
{
  memory_watch(output_discard);
  crash_guard(output_discard);

  const int status = run(argc, argv);
  if (status == EXIT_FAILURE) {
    memory_check();
  }
  if (status == EXIT_SUCCESS && (fflush(stdout) || ferror(stdout))) {
    report_error("cannot write to standard output: %s", strerror(errno));
    return EXIT_FAILURE;
  }
  return status;
}
