// SPDX-License-Identifier: ISC

// What dezip apply plays to a plugin: audio, a side chain, MIDI and automation.

#ifndef DEZIP_RENDER_APPLY_SOURCES_H
#define DEZIP_RENDER_APPLY_SOURCES_H

#include "formats/audio/audio_in.h"
#include "formats/automation/automation.h"
#include "formats/midi/song.h"
#include "model/plugin.h"
#include "render/apply/request.h"

#include <stdbool.h>

/// What was not asked for is all zeros.
typedef struct {
  AudioIn audio; ///< For an instrument, silence as long as the song and as wide as its outputs
  AudioIn side_chain;
  Song song;
  Automation automation;
  bool is_instrument; ///< The input is the song
} Sources;

/// Reports a file that cannot be read or that the plugin has no use for. Close them in either case.
bool
sources_open(Sources* self, const ApplyRequest* request, const Plugin* plugin);

void
sources_close(Sources* self);

#endif
