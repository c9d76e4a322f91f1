// SPDX-License-Identifier: ISC

#include "support/args.h"

#include "support/nearest.h"
#include "support/report.h"

#include <glib.h>

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
  FIRST_LONG_CODE = 256, ///< getopt_long() returns this plus an entry's index for its long form
};

static const Option help_option = {ARGS_HELP, 'h', "help", NULL, "print this help"};

static int
value_kind(const Option* option)
{
  return !option->value                          ? no_argument
         : g_str_has_prefix(option->value, "[=") ? optional_argument
                                                 : required_argument;
}

/// docs/man/pages.py and the Bash completion read this layout.
static void
print_help(const Args* args)
{
  const Syntax* const syntax = args->syntax;
  printf("Usage: dezip %s %s\n\n%s\nOptions:\n", args->argv[0], syntax->usage, syntax->description);
  for (const OptionEntry* entry = args->entries; entry->option; ++entry) {
    const Option* const option = entry->option;
    g_autofree char* form = g_strjoin(value_kind(option) == required_argument ? " " : "",
                                      option->name, option->value, NULL);
    const char letter[] = {'-', option->letter, ',', '\0'};
    printf("  %3s --%-17s", option->letter ? letter : "", form);
    printf(strlen(form) > 17 ? "\n                           %s\n" : "  %s\n", option->help);
  }
  printf("\nExamples:\n%s", syntax->examples);
}

/// Returns what getopt_long() does, and the entry that it read or found fault with, or NULL.
static int
call_getopt(const Args* args, const OptionEntry** found)
{
  struct option names[ARGS_MAX_OPTIONS + 1] = {{0}};
  g_autoptr(GString) letters = g_string_new("-:"); // Operands in their order, and no messages
  for (int i = 0; args->entries[i].option; ++i) {
    const Option* const option = args->entries[i].option;
    names[i] = (struct option){option->name, value_kind(option), NULL, FIRST_LONG_CODE + i};
    if (option->letter) {
      g_string_append_printf(letters, "%c%s", option->letter,
                             value_kind(option) == required_argument ? ":" : "");
    }
  }

  const int result = getopt_long(args->argc, args->argv, letters->str, names, NULL);
  const int code = result == '?' || result == ':' ? optopt : result;
  for (int i = 0; code && args->entries[i].option; ++i) {
    if (code == FIRST_LONG_CODE + i || code == args->entries[i].option->letter) {
      *found = &args->entries[i];
    }
  }
  return result;
}

/** Checks that a long option is spelled out, since the next option added could clash with a
    shortened one. "-output" is a slip too, and not "-o utput". */
static bool
check_spelling(const Args* args, const char* word, bool is_known)
{
  const int length = (int)strcspn(word, "=");
  const bool is_long = word[1] == '-';
  g_autofree char* name = g_strndup(word + 1 + is_long, (size_t)(length - 1 - is_long));
  Nearest nearest = {.typed = name};
  for (const OptionEntry* entry = args->entries; entry->option; ++entry) {
    nearest_offer(&nearest, entry->option->name, entry->option->name);
  }

  if (is_known && is_long == !nearest.distance) {
    return true;
  }
  return nearest_is_close(&nearest)
           ? report_error("unknown option %.*s; did you mean --%s?", length, word, nearest.best)
           : report_error("unknown option %.*s; see 'dezip %s --help'", length, word,
                          args->argv[0]);
}

static bool
check_value(const Args* args, int result)
{
  const Option* const option = args->option;
  if (!option->value) {
    return result != '?' || report_error("--%s takes no value", option->name);
  }
  return (result != ':' && (!args->value || *args->value)) ||
         report_error("--%s needs a value: %s", option->name, option->value);
}

Args
args_begin(const Syntax* syntax, int argc, char** argv)
{
  Args args = {.syntax = syntax, .argc = argc, .argv = argv};
  args_add_options(&args, syntax->options, NULL, NULL);
  optind = 1;
  return args;
}

void
args_add_options(Args* args, const Option* options, OptionHandler handler, void* state)
{
  for (const Option* option = options; option && option->name; ++option) {
    g_assert(args->n_entries + 1 < ARGS_MAX_OPTIONS);
    args->entries[args->n_entries++] = (OptionEntry){option, handler, state};
  }
  args->entries[args->n_entries] = (OptionEntry){.option = &help_option};
}

int
args_next(Args* args)
{
  while (!args->only_operands) {
    const char* const word = args->argv[optind];
    const OptionEntry* entry = NULL;
    const int result = call_getopt(args, &entry);
    args->value = optarg;
    args->only_operands = result == -1;
    if (result == 1) {
      return ARGS_OPERAND;
    }
    if (args->only_operands) {
      break;
    }

    args->option = entry ? entry->option : NULL;
    if (!check_spelling(args, word, entry) || !entry || !check_value(args, result) ||
        (entry->handler && !entry->handler(entry->state, args))) {
      return ARGS_ERROR;
    }
    if (entry->option == &help_option) {
      print_help(args);
    }
    if (!entry->handler) {
      return entry->option->id;
    }
  }

  args->value = optind < args->argc ? args->argv[optind++] : NULL;
  return args->value ? ARGS_OPERAND : ARGS_END;
}

int
args_usage_error(const Args* args, const char* cause)
{
  report_error("%s", cause);
  report_note("usage: dezip %s %s", args->argv[0], args->syntax->usage);
  return EXIT_USAGE;
}

/// Reads the finite number at the start of `text`, and returns what follows it, or NULL.
static const char*
scan(const char* text, double* number)
{
  char* end = NULL;
  *number = strtod(text, &end);
  return end == text || !isfinite(*number) ? NULL : end + strspn(end, " ");
}

static bool
check_range(const Args* args, double number, double minimum, double maximum, const char* unit)
{
  return (number >= minimum && number <= maximum) ||
         report_error("--%s: %s is outside %.10g to %.10g%s", args->option->name, args->value,
                      minimum, maximum, unit);
}

bool
args_number(const Args* args, double minimum, double maximum, double* number)
{
  const char* const rest = scan(args->value, number);
  if (!rest || *rest) {
    return report_error("--%s: '%s' is not a number", args->option->name, args->value);
  }
  return check_range(args, *number, minimum, maximum, "");
}

bool
args_count(const Args* args, uint32_t minimum, uint32_t maximum, uint32_t* count)
{
  double number = 0.0;
  if (!args_number(args, minimum, maximum, &number)) {
    return false;
  }
  *count = (uint32_t)number;
  return *count == number ||
         report_error("--%s: %s is not a whole number", args->option->name, args->value);
}

bool
args_duration(const Args* args, double maximum_ms, double* duration_ms)
{
  const char* const unit = scan(args->value, duration_ms);
  if (unit && !strcasecmp(unit, "s")) {
    *duration_ms *= 1000.0;
  } else if (!unit || (*unit && strcasecmp(unit, "ms") != 0)) {
    return report_error("--%s: '%s' is not a duration such as 50, 50ms or 1.5s", args->option->name,
                        args->value);
  }
  return check_range(args, *duration_ms, 0.0, maximum_ms, " ms");
}
