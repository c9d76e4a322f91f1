// SPDX-License-Identifier: ISC

// Which speaker each channel is for.
//
// Between reading and writing, channels are in the order of WAV, whatever the files have.

#ifndef DEZIP_FORMATS_AUDIO_METADATA_SPEAKERS_H
#define DEZIP_FORMATS_AUDIO_METADATA_SPEAKERS_H

#include "formats/audio/container/container.h"

enum {
  N_SPEAKERS = 18, ///< The bits that WAV's channel mask defines
  NO_CHANNEL = 0xFF,
  WAVE_FORMAT_EXTENSIBLE = 0xFFFE,
  AMBISONIC_GUID = 0x11D30721, ///< The second and third fields of B-format's GUID in that format
};

typedef struct {
  uint32_t mask;  ///< A bit for each speaker, as in WAV. Channels past the last bit have none
  bool is_stated; ///< By the file or its format. If not, `mask` is the usual one for the count
  bool is_ambisonic;
} Speakers;

/// How to rearrange a frame.
typedef struct {
  size_t n_channels;        ///< That come out, or 0 to leave the frame as it is
  uint8_t from[N_SPEAKERS]; ///< The channel that each is taken from, or NO_CHANNEL for silence
} ChannelOrder;

/// Finds what a file says of its speakers, and the order that brings them into that of WAV.
Speakers
speakers_read(const Container* container, const SF_INFO* info, ChannelOrder* order);

/// Returns the mask that FLAC implies for so many channels, or 0.
uint32_t
speakers_usual_mask(int n_channels);

/// Whether a file that says nothing of its speakers will be played on these.
bool
speakers_are_usual(Speakers speakers, int n_channels);

/** Finds the order for the smallest of Ogg's few layouts that has all the speakers.

    Returns false if none has. */
bool
speakers_fit_ogg(Speakers speakers, ChannelOrder* order);

/// Returns the body of the chunk in which AIFF and CAF state their speakers.
GString*
speakers_make_chunk(Speakers speakers, int n_channels);

/// `to` may be `from` if there are as many channels.
void
reorder(const ChannelOrder* order,
        const float* from,
        size_t n_channels,
        float* to,
        size_t n_frames);

#endif
