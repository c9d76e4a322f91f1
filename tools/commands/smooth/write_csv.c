// SPDX-License-Identifier: ISC

#include "commands/smooth/writers.h"

#include <glib.h>

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// A column's last value. Most rows repeat it, and printing is what takes the time.
typedef struct {
  float value;
  char text[24];
} Cell;

/// Writes a name that no spreadsheet takes for a formula, even one that splits cells at ';'.
static void
put_name(FILE* stream, const char* name, const char* suffix)
{
  const char* const quote = strpbrk(name, ",;\"#") ? "\"" : "";
  fprintf(stream, ",%s", quote);

  bool is_at_start = true;
  for (const char* c = name; *c; ++c) {
    if (is_at_start && strchr("=+-@", *c)) {
      fputc('\'', stream);
    }
    if (*c == '"') {
      fputc('"', stream);
    }
    fputc(*c, stream);
    is_at_start = *c == ';' || (is_at_start && (*c == ' ' || *c == '"'));
  }
  fprintf(stream, "%s%s", suffix, quote);
}

static void
put_header(const Playback* playback, FILE* stream)
{
  fputs("time", stream);
  for (size_t i = 0; i < playback->n_tracks; ++i) {
    char* const name = playback_name(playback, i);
    put_name(stream, name, "");
    if (playback->request->shows_moving) {
      put_name(stream, name, " moving");
    }
    free(name);
  }
  fputc('\n', stream);
}

/// Writes seconds to the nanosecond, without trailing zeros.
static void
put_time(FILE* stream, double seconds)
{
  const long long time_ns = llround(seconds * 1e9);
  long long fraction = time_ns % 1000000000;
  int n_digits = 9;
  for (; n_digits && fraction % 10 == 0; --n_digits) {
    fraction /= 10;
  }
  fprintf(stream, "%lld%s%.*lld", time_ns / 1000000000, n_digits ? "." : "", n_digits, fraction);
}

/// Writes no more digits than it takes to read the same float back.
static void
put_value(FILE* stream, Cell* cell, float value)
{
  for (int n_digits = FLT_DIG + 1; !*cell->text || cell->value != value; ++n_digits) {
    snprintf(cell->text, sizeof(cell->text), ",%.*g", n_digits, (double)value);
    cell->value = strtof(cell->text + 1, NULL);
    if (n_digits == FLT_DECIMAL_DIG) {
      break;
    }
  }
  fputs(cell->text, stream);
}

bool
write_csv(Playback* playback, const Output* output)
{
  FILE* const stream = output->stream;
  Cell* const cells = g_new0(Cell, playback->n_tracks);

  // On a terminal the rows are the progress.
  playback->progress.is_wanted = playback->progress.is_wanted && !isatty(fileno(stream));

  put_header(playback, stream);
  while (!ferror(stream) && playback_next_row(playback)) {
    put_time(stream, playback_time(playback));
    for (size_t i = 0; i < playback->n_tracks; ++i) {
      Track* const track = &playback->tracks[i];
      put_value(stream, &cells[i], track_advance(track, playback->frame));
      if (playback->request->shows_moving) {
        fputs(*track->moving > 0.0F ? ",1" : ",0", stream);
      }
    }
    fputc('\n', stream);
  }

  const bool ok = !ferror(stream) || output_report(output, strerror(errno));
  free(cells);
  return ok;
}
