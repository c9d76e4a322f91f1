// SPDX-License-Identifier: ISC

// dezip compare: says whether two exports are the same music.

#include "commands/commands.h"
#include "commands/compare/draw.h"
#include "measure/compare/comparison.h"
#include "support/args.h"
#include "support/output.h"
#include "support/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  OPTION_OUTPUT,
  OPTION_TOLERANCE,
};

static const Option options[] = {
  {OPTION_OUTPUT, 'o', "output", "FILE.svg", "draw the levels of both, and mark the differences"},
  {OPTION_TOLERANCE, 0, "tolerance", "DB", "how far the level may stray (3)"},
  {0},
};

static const Syntax syntax = {
  .usage = "OLD NEW [OPTION]...",
  .description =
    "Says whether two audio files, such as a project's exports before and after\n"
    "'dezip migrate', are the same music. It lists the times where the level of NEW\n"
    "strays from that of OLD, or where NEW has a click that OLD lacks, and then exits\n"
    "with 1. Clicks and zipper noise that only OLD has do not count.\n",
  .options = options,
  .examples = "  dezip compare before.wav after.wav\n"
              "  dezip compare before.wav after.flac -o levels.svg\n",
};

typedef struct {
  const char* paths[2]; ///< OLD and NEW
  const char* output;   ///< Or NULL
  double tolerance_db;
} CompareRequest;

typedef struct {
  char text[24];
} TimeText;

static TimeText
time_text(double seconds)
{
  const long ms = lround(seconds * 1000.0);
  TimeText time;
  g_snprintf(time.text, sizeof(time.text), "%ld:%02ld.%03ld", ms / 60000, ms / 1000 % 60,
             ms % 1000);
  return time;
}

static void
print_difference(const Difference* difference, size_t n_channels)
{
  const Fault* const faults = difference->faults;
  g_autoptr(GString) words = g_string_new(NULL);
  if (faults[FAULT_QUIETER].is_found) {
    g_string_append_printf(words, ", %.1f dB quieter", faults[FAULT_QUIETER].db);
  }
  if (faults[FAULT_LOUDER].is_found) {
    g_string_append_printf(words, ", %.1f dB louder", faults[FAULT_LOUDER].db);
  }
  if (faults[FAULT_CLICK].is_found) {
    g_string_append_printf(words, ", a new click of %ld dBFS", lround(faults[FAULT_CLICK].db));
  }
  if (difference->has_one_channel && n_channels > 1) {
    g_string_append_printf(words, ", in channel %zu", difference->channel + 1);
  }
  report_result("%s to %s  %s", time_text((double)difference->start / STEPS_PER_SECOND).text,
                time_text((double)difference->end / STEPS_PER_SECOND).text, words->str + 2);
}

/// Returns whether the two are the same music.
static bool
print_result(const Comparison* comparison)
{
  const Recording* const original = &comparison->original;
  const Recording* const copy = &comparison->copy;
  guint n_found = comparison->differences->len;
  for (guint i = 0; i < n_found; ++i) {
    print_difference(&g_array_index(comparison->differences, Difference, i),
                     comparison->n_channels);
  }
  if (copy->n_broken > original->n_broken) {
    report_result("%s  %" PRIu64 " bad sample%s, such as NaN", time_text(copy->first_broken).text,
                  copy->n_broken, copy->n_broken > 1 ? "s" : "");
    ++n_found;
  }

  if (fabs(copy->seconds - original->seconds) >= 0.001) {
    report_result("%s ends at %s, and %s at %s.", original->name, time_text(original->seconds).text,
                  copy->name, time_text(copy->seconds).text);
  }
  if (n_found) {
    report_result("Not the same music: %u difference%s.", n_found, n_found > 1 ? "s" : "");
    return false;
  }

  if (levels_mean(original->levels, comparison->n_channels) < comparison->floor_power) {
    report_warning("both files are silent or nearly so, which leaves little to compare");
  }
  report_result("The same music: the level strays by at most %.1f dB, and no click is new.",
                comparison->worst_stray);
  return true;
}

static bool
compare(const CompareRequest* request)
{
  Output output = {0};
  if (request->output && !(output_differs(request->output, request->paths[0]) &&
                           output_differs(request->output, request->paths[1]) &&
                           output_open(&output, request->output, false))) {
    return false;
  }

  Comparison comparison;
  bool ok =
    comparison_run(&comparison, request->paths[0], request->paths[1], request->tolerance_db);
  if (ok && request->output) {
    draw_comparison(&comparison, output.stream);
  }
  if (request->output && !strcmp(request->output, "-")) {
    output_divert_stdout();
  }

  const bool is_same = ok && print_result(&comparison);
  ok = !request->output || output_close(&output, ok);
  comparison_clear(&comparison);
  return ok && is_same;
}

static bool
take_argument(CompareRequest* request, const Args* args, int id)
{
  switch (id) {
  case OPTION_OUTPUT:
    request->output = args->value;
    return !strcmp(args->value, "-") || !g_ascii_strcasecmp(path_extension(args->value), "svg") ||
           report_error("--output: the plot is SVG, so '%s' must end in .svg", args->value);
  case OPTION_TOLERANCE:
    return args_number(args, 0.01, 30.0, &request->tolerance_db);
  case ARGS_OPERAND:
    if (request->paths[1]) {
      return report_error("'%s' is one file too many", args->value);
    }
    request->paths[request->paths[0] ? 1 : 0] = args->value;
    return true;
  default:
    return false;
  }
}

int
compare_command(int argc, char** argv)
{
  Args args = args_begin(&syntax, argc, argv);
  CompareRequest request = {.tolerance_db = 3.0};
  for (int id = args_next(&args); id != ARGS_END; id = args_next(&args)) {
    if (!take_argument(&request, &args, id)) {
      return id == ARGS_HELP ? EXIT_SUCCESS : EXIT_USAGE;
    }
  }

  if (!request.paths[1]) {
    return args_usage_error(&args, "compare needs two audio files");
  }
  if (!strcmp(request.paths[0], "-") && !strcmp(request.paths[1], "-")) {
    return args_usage_error(&args, "OLD and NEW cannot both come from standard input");
  }
  return compare(&request) ? EXIT_SUCCESS : EXIT_FAILURE;
}
