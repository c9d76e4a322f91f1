// SPDX-License-Identifier: ISC

#include "formats/automation/unit.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const Unit units[] = {
  {"s", "sec secs second seconds", QUANTITY_TIME, 1e6},
  {"ms", "msec millis millisecond milliseconds", QUANTITY_TIME, 1e3},
  {"dB", "dBFS decibel decibels", QUANTITY_DECIBELS, 1.0},
  {"Hz", "hertz", QUANTITY_FREQUENCY, 1.0},
  {"kHz", "", QUANTITY_FREQUENCY, 1e3},
  {"%", "pc pct percent", QUANTITY_PERCENT, 1.0},
  {"µs", "us μs usec microseconds", QUANTITY_TIME, 1.0},
  {"min", "mins minute minutes", QUANTITY_TIME, 60e6},
  {"h", "hour hours", QUANTITY_TIME, 3600e6},
  {"frames", "frame", QUANTITY_FRAMES, 1.0},
  {"samples", "sample", QUANTITY_COUNT, 1.0},
  {"beats", "beat", QUANTITY_COUNT, 1.0},
  {"bars", "bar", QUANTITY_COUNT, 1.0},
  {"ticks", "tick", QUANTITY_COUNT, 1.0},
  {"cents", "ct cent", QUANTITY_INTERVAL, 1.0},
  {"semitones", "st semi semitone semitone12TET", QUANTITY_INTERVAL, 100.0},
  {"octaves", "oct octave", QUANTITY_INTERVAL, 1200.0},
  {"°", "deg degree degrees", QUANTITY_ANGLE, 1.0},
  {"rad", "radians", QUANTITY_ANGLE, 57.29577951308232},
  {"mm", "", QUANTITY_LENGTH, 1.0},
  {"cm", "", QUANTITY_LENGTH, 10.0},
  {"m", "", QUANTITY_LENGTH, 1e3},
  {"km", "", QUANTITY_LENGTH, 1e6},
  {"px", "pixels", QUANTITY_PIXELS, 1.0},
  {"BPM", "", QUANTITY_TEMPO, 1.0},
  {"mV", "", QUANTITY_VOLTAGE, 1.0},
  {"V", "volts", QUANTITY_VOLTAGE, 1e3},
};

bool
is_one_of(const char* word, const char* words)
{
  const size_t length = strlen(word);
  for (const char* w = words; *w; w += strspn(w, " ")) {
    const size_t w_length = strcspn(w, " ");
    if (w_length == length && !strncasecmp(word, w, length)) {
      return true;
    }
    w += w_length;
  }
  return false;
}

const Unit*
unit_find(const char* text)
{
  for (size_t i = 0; *text && i < sizeof(units) / sizeof(units[0]); ++i) {
    if (!strcasecmp(text, units[i].symbol) || is_one_of(text, units[i].others)) {
      return &units[i];
    }
  }
  return NULL;
}

double
unit_convert(double value, const Unit* from, const Unit* to)
{
  // Dividing by 1000 rounds once, so 250 ms is the very double that 0.25 s is. Multiplying by
  // 0.001, which is itself rounded, would round twice.
  return from->size >= to->size ? value * (from->size / to->size) : value / (to->size / from->size);
}

bool
unit_goes_without_saying(const Unit* unit)
{
  return unit->quantity != QUANTITY_TIME && !is_one_of(unit->symbol, "% kHz");
}

/// Returns the last of `marks` in `text`, or NULL.
static char*
last_of(char* text, const char* marks)
{
  char* last = NULL;
  for (char* c = text; (c = strpbrk(c, marks)); ++c) {
    last = c;
  }
  return last;
}

/// Ends `stem` at `end`, less what joined it to its unit.
static void
cut(const char* stem, char* end)
{
  while (end > stem && strchr(" _/", end[-1])) {
    --end;
  }
  if (end - stem > 3 && !strncasecmp(end - 3, " in", 3)) {
    end -= 3;
  }
  *end = '\0';
}

Heading
heading_parse(const char* text)
{
  Heading heading = {"", "", NULL};
  snprintf(heading.stem, sizeof(heading.stem), "%s", text);

  const size_t length = strlen(heading.stem);
  char* const open = last_of(heading.stem, "([");
  char* const joint = last_of(heading.stem, " _/");
  if (open && strchr(")]", heading.stem[length - 1])) {
    const char* const note = open + (strncasecmp(open + 1, "in ", 3) ? 1 : 4);
    memcpy(heading.note, note, strlen(note) - 1);
    heading.unit = unit_find(heading.note);
    cut(heading.stem, open);
  } else if (joint && (strlen(joint) > 2 || joint[1] == '%' || !strncasecmp(text, "time", 4))) {
    // A lone letter is more often a channel, as in "level_s", and "min" is more often a minimum.
    heading.unit = unit_find(joint + 1);
    if (!strcasecmp(joint + 1, "min") && strncasecmp(text, "time", 4) != 0) {
      heading.unit = NULL;
    }
    if (heading.unit) {
      cut(heading.stem, joint);
    }
  }
  return heading;
}

bool
heading_is_called(const char* heading, const char* name)
{
  return *name && (!strcasecmp(name, heading) || !strcasecmp(name, heading_parse(heading).stem));
}
