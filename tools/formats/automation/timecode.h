// SPDX-License-Identifier: ISC

// SMPTE timecode: 01:00:00:12, or 01:00:00;12 where it drops frame numbers.

#ifndef DEZIP_FORMATS_AUTOMATION_TIMECODE_H
#define DEZIP_FORMATS_AUTOMATION_TIMECODE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint32_t hours, minutes, seconds, frames;
  bool is_drop_frame;
} Timecode;

/// Returns false unless all of `text` is a timecode.
bool
timecode_parse(const char* text, Timecode* timecode);

/// Finds the number of its frame, from 0. Returns NULL, or why there is no such frame at this rate.
const char*
timecode_to_frame(Timecode timecode, double frame_rate, uint64_t* frame);

Timecode
timecode_from_frame(uint64_t frame, double frame_rate, bool is_drop_frame);

#endif
