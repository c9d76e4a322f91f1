// SPDX-License-Identifier: ISC

#include "formats/automation/timecode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool
timecode_parse(const char* text, Timecode* timecode)
{
  uint32_t parts[4] = {0};
  bool is_drop_frame = false;
  for (int i = 0; i < 4; ++i) {
    const size_t n_digits = strspn(text, "0123456789");
    const bool is_sexagesimal = i == 1 || i == 2;
    const char next = text[n_digits];
    if (!n_digits || n_digits > 4 || (is_sexagesimal && (n_digits != 2 || *text > '5')) ||
        (i == 3 ? next != '\0' : next != ':' && next != ';')) {
      return false;
    }
    parts[i] = (uint32_t)strtoul(text, NULL, 10);
    is_drop_frame = is_drop_frame || next == ';';
    text += n_digits + 1;
  }
  *timecode = (Timecode){parts[0], parts[1], parts[2], parts[3], is_drop_frame};
  return true;
}

/// A second of timecode has a whole number of frames, so at 23.976 it has 24 and lasts 1.001 s.
static uint64_t
frames_per_second(double frame_rate)
{
  return (uint64_t)fmax(round(frame_rate), 1.0);
}

/// Drop-frame timecode skips this many numbers at the start of each minute but every tenth.
static uint64_t
n_dropped(double frame_rate, bool is_drop_frame)
{
  return is_drop_frame ? frames_per_second(frame_rate) / 15 : 0;
}

const char*
timecode_to_frame(Timecode timecode, double frame_rate, uint64_t* frame)
{
  const uint64_t second = frames_per_second(frame_rate);
  const uint64_t n_skipped = n_dropped(frame_rate, timecode.is_drop_frame);
  const uint64_t minutes = (uint64_t)timecode.hours * 60 + timecode.minutes;
  *frame = (minutes * 60 + timecode.seconds) * second + timecode.frames -
           n_skipped * (minutes - minutes / 10);

  if (timecode.is_drop_frame && second % 30) {
    return "drops frames, which needs --fps 30000/1001 or 60000/1001";
  }
  if (timecode.frames >= second) {
    return "has more frames than a second has at this --fps";
  }
  return minutes % 10 && !timecode.seconds && timecode.frames < n_skipped
           ? "is a number that drop-frame timecode skips"
           : NULL;
}

Timecode
timecode_from_frame(uint64_t frame, double frame_rate, bool is_drop_frame)
{
  const uint64_t second = frames_per_second(frame_rate);
  const uint64_t n_skipped = n_dropped(frame_rate, is_drop_frame);
  const uint64_t short_minute = 60 * second - n_skipped;
  const uint64_t ten_minutes = 10 * short_minute + n_skipped;
  const uint64_t rest = frame % ten_minutes;
  const uint64_t n_short =
    9 * (frame / ten_minutes) + (rest < n_skipped ? 0 : (rest - n_skipped) / short_minute);

  const uint64_t number = frame + n_skipped * n_short;
  const uint64_t seconds = number / second;
  return (Timecode){(uint32_t)(seconds / 3600), (uint32_t)(seconds / 60 % 60),
                    (uint32_t)(seconds % 60), (uint32_t)(number % second), is_drop_frame};
}
