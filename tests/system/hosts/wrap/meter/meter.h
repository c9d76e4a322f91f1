// SPDX-License-Identifier: ISC

/* twin-meter: a plain host that plays originals and twins for meter.py.

   It uses neither the engine nor the command's measurement, so a mistake there cannot hide the same
   one here. Each request is a line on standard input, which raw floats may follow. Each function
   below reads the rest of its request, and answers with a line of JSON. */

#ifndef DEZIP_TESTS_METER_H
#define DEZIP_TESTS_METER_H

#include "model/plugin.h"

#include <stddef.h>
#include <stdio.h>

enum {
  METER_RATE = 48000,
};

/// Returns the next line's words, to be freed with g_strfreev(). Exits at the end of the input.
char**
read_words(void);

/// Returns the next `count` floats, to be freed.
float*
read_floats(size_t count);

/** "play URI BLOCK N_FRAMES N_EVENTS", a line for each event, and then the input signal.

    An event is "FRAME KIND NAME VALUE", and they come in order of time. The samples of each audio
    output follow the answer. */
void
answer_play(FILE* out, const Plugin* plugin, char** words);

/// "band N_FRAMES LOW_HZ HIGH_HZ", and the samples: gives the power outside the band, and in all.
void
answer_band(FILE* out, char** words);

#endif
