// SPDX-License-Identifier: ISC

#include "support/args.h"

#include "support/nearest.h"
#include "support/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const Option help_options[] = {
  {ARGS_HELP, 'h', "help", NULL, "print this help"},
  {0},
};

/// Returns option `index` of all the tables in a row, or NULL past the last.
static const Option*
option_at(const Syntax* syntax, size_t index)
{
  const Option* const tables[] = {syntax->options, syntax->more_options, help_options};
  for (size_t t = 0; t < sizeof(tables) / sizeof(tables[0]); ++t) {
    for (const Option* option = tables[t]; option && option->name; ++option) {
      if (!index--) {
        return option;
      }
    }
  }
  return NULL;
}

static void
print_help(const Args* args)
{
  const Syntax* const syntax = args->syntax;
  printf("Usage: dezip %s %s\n\n%s\nOptions:\n", args->command, syntax->usage, syntax->description);

  const Option* option = NULL;
  for (size_t i = 0; (option = option_at(syntax, i)); ++i) {
    char form[64];
    snprintf(form, sizeof(form), "--%s %s", option->name, option->value ? option->value : "");
    if (option->letter) {
      printf("  -%c, %-20s %s\n", option->letter, form, option->help);
    } else {
      printf("      %-20s %s\n", form, option->help);
    }
  }
  printf("\nExamples:\n%s", syntax->examples);
}

/// Finds the option that `word` starts with, and any value that is part of `word`.
static bool
match(Args* args, const char* word)
{
  char name[64];
  const bool is_long = word[1] == '-';
  const int length = (int)strcspn(word, "=");
  snprintf(name, sizeof(name), "%.*s", length - 1 - is_long, word + 1 + is_long);

  Nearest nearest = {.typed = name};
  for (size_t i = 0; (args->option = option_at(args->syntax, i)); ++i) {
    nearest_offer(&nearest, args->option->name, args->option->name);
  }

  // "-output" is a slip, not "-o utput".
  const bool lacks_dash = !is_long && !nearest.distance;
  for (size_t i = 0; !lacks_dash && (args->option = option_at(args->syntax, i)); ++i) {
    if (is_long && !strcmp(name, args->option->name)) {
      args->value = word[length] ? word + length + 1 : NULL;
      return true;
    }
    if (!is_long && word[1] == args->option->letter) {
      args->value = word[2] ? word + 2 : NULL;
      return true;
    }
  }

  if (nearest_is_close(&nearest)) {
    return report_error("unknown option %.*s; did you mean --%s?", length, word, nearest.best);
  }
  return report_error("unknown option %.*s; see 'dezip %s --help'", length, word, args->command);
}

static bool
take_value(Args* args)
{
  const Option* const option = args->option;
  if (!option->value) {
    return !args->value || report_error("--%s takes no value", option->name);
  }
  if (!args->value && args->next < args->end) {
    args->value = *args->next++;
  }
  return (args->value && *args->value) ||
         report_error("--%s needs a value: %s", option->name, option->value);
}

Args
args_begin(const Syntax* syntax, int argc, char** argv)
{
  return (Args){.syntax = syntax, .command = argv[0], .next = argv + 1, .end = argv + argc};
}

int
args_next(Args* args)
{
  if (args->next < args->end && !args->only_operands && !strcmp(*args->next, "--")) {
    args->only_operands = true;
    ++args->next;
  }
  if (args->next == args->end) {
    return ARGS_END;
  }

  const char* const word = *args->next++;
  if (args->only_operands || word[0] != '-' || !word[1]) {
    args->value = word;
    return ARGS_OPERAND;
  }
  if (!match(args, word) || !take_value(args)) {
    return ARGS_ERROR;
  }
  if (args->option->id == ARGS_HELP) {
    print_help(args);
  }
  return args->option->id;
}

int
args_usage_error(const Args* args, const char* cause)
{
  report_error("%s", cause);
  report_note("usage: dezip %s %s", args->command, args->syntax->usage);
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
