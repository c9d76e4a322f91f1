// SPDX-License-Identifier: ISC

#include "commands/smooth/writers.h"

#include "formats/automation/csv/quote.h"
#include "formats/automation/timecode.h"

#include <glib.h>

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// A column's last value. Most rows repeat it, and printing is what takes the time.
typedef struct {
  float value;
  char text[24];
} Cell;

static void
put_header(const Playback* playback, FILE* stream)
{
  // A heading for frames must say so, or the file would not read back.
  const Automation* const input = playback->automation;
  const char* const own = input->time_heading;
  if (input->time_format == TIME_IN_FRAMES) {
    g_autofree char* lower = g_ascii_strdown(own ? own : "", -1);
    quote_write(stream, strstr(lower, "frame") ? own : "frame");
  } else {
    quote_write(stream, input->time_format == TIME_IN_SECONDS ? "time" : own ? own : "timecode");
  }

  for (size_t i = 0; i < playback->n_tracks; ++i) {
    g_autofree char* name = playback_name(playback, i);
    g_autofree char* moving = g_strconcat(name, " moving", NULL);
    fputc(',', stream);
    quote_write(stream, name);
    if (playback->request->shows_moving) {
      fputc(',', stream);
      quote_write(stream, moving);
    }
  }
  fputc('\n', stream);
}

/// Writes seconds to the nanosecond, without trailing zeros.
static void
put_seconds(FILE* stream, double seconds)
{
  const long long time_ns = llround(seconds * 1e9);
  long long fraction = time_ns % 1000000000;
  int n_digits = 9;
  for (; n_digits && fraction % 10 == 0; --n_digits) {
    fraction /= 10;
  }
  fprintf(stream, "%lld%s%.*lld", time_ns / 1000000000, n_digits ? "." : "", n_digits, fraction);
}

/// Writes the last row's time as the input has its own.
static void
put_time(const Playback* playback, FILE* stream)
{
  const TimeFormat format = playback->automation->time_format;
  if (format == TIME_IN_SECONDS) {
    put_seconds(stream, playback_time(playback));
  } else if (format == TIME_IN_FRAMES) {
    fprintf(stream, "%" PRIu64, playback->row);
  } else {
    const Timecode code = timecode_from_frame(
      playback->row, playback->request->options.reading.frame_rate, format == TIME_IN_DROP_FRAME);
    fprintf(stream, "%02u:%02u:%02u%c%02u", code.hours, code.minutes, code.seconds,
            code.is_drop_frame ? ';' : ':', code.frames);
  }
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
    put_time(playback, stream);
    for (size_t i = 0; i < playback->n_tracks; ++i) {
      put_value(stream, &cells[i], playback_value(playback, i));
      if (playback->request->shows_moving) {
        fputs(track_is_moving(&playback->tracks[i]) ? ",1" : ",0", stream);
      }
    }
    fputc('\n', stream);
  }

  const bool ok = !ferror(stream) || output_report(output, strerror(errno));
  free(cells);
  return ok;
}
