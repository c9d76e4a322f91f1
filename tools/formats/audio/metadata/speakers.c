// SPDX-License-Identifier: ISC

#include "formats/audio/metadata/speakers.h"

#include "formats/audio/container/ogg.h"
#include "formats/audio/metadata/xiph.h"

#include <string.h>

/** A layout is written as a letter for each channel. These are in the order of WAV's bits:

    left, right, centre, low frequencies; back left and right; left and right of centre; back
    centre; side left and right; and seven overhead. */
static const char letters[N_SPEAKERS + 1] = "LRCFlrxycst1234567";

static const char* const flac_layouts[] = {"C",     "LR",     "LRC",     "LRlr",
                                           "LRCst", "LRCFst", "LRCFcst", "LRCFlrst"};

static const char* const ogg_layouts[] = {"C",     "LR",     "LCR",     "LRlr",
                                          "LCRlr", "LCRlrF", "LCRstcF", "LCRstlrF"};

static const char* const alac_layouts[] = {"C",     "LR",     "CLR",     "CLRc",
                                           "CLRlr", "CLRlrF", "CLRlrcF", "CxyLRlrF"};

enum {
  N_LAYOUTS = 8,
  BACK_PAIR = 0x30,
  SIDE_PAIR = 0x600,
};

/// Core Audio's layout tags, which AIFF and CAF use, less the count of channels in their low half.
enum {
  TAG_DESCRIPTIONS = 0,
  TAG_BITMAP = 1,
  TAG_FIRST_LAYOUT = 100,
  TAG_AMBISONIC = 107,
  TAG_DISCRETE = 147,
};

/// From TAG_FIRST_LAYOUT on. Those with speakers that WAV has no name for are empty.
static const char* const core_audio_layouts[] = {
  "C",       "LR",      "LR",       "LR",       "",         "LR",       "LR",     "",
  "LRlr",    "LRlrC",   "LRlrCc",   "",         "",         "LRC",      "CLR",    "LRCc",
  "CLRc",    "LRCst",   "LRstC",    "LCRst",    "CLRst",    "LRCFst",   "LRstCF", "LCRstF",
  "CLRstF",  "LRCFstc", "LRCFstxy", "CxyLRstF", "LRCFstlr", "LRstCFxy", "",       "LRc",
  "LRst",    "LRF",     "LRFc",     "LRFst",    "LRCF",     "LRCFc",    "LRstF",  "LRstCc",
  "LRstClr", "CLRstc",  "CLRstcF",  "CLRstlr",  "CLRstlrc",
};

static uint32_t
bit_of(char letter)
{
  return 1U << (unsigned)(strchr(letters, letter) - letters);
}

static uint32_t
mask_of(const char* layout)
{
  uint32_t mask = 0;
  for (const char* letter = layout; *letter; ++letter) {
    mask |= bit_of(*letter);
  }
  return mask;
}

/// Returns the index of a speaker's channel, in WAV's order.
static uint8_t
rank(uint32_t mask, uint32_t bit)
{
  return (uint8_t)__builtin_popcount(mask & (bit - 1));
}

/// A lone pair of surrounds is "side" to some programs and "back" to others, and means the same.
static uint32_t
move_lone_pair(uint32_t mask, uint32_t pair)
{
  const uint32_t other = pair ^ (BACK_PAIR | SIDE_PAIR);
  return (mask & (BACK_PAIR | SIDE_PAIR)) == other ? mask ^ other ^ pair : mask;
}

uint32_t
speakers_usual_mask(int n_channels)
{
  return n_channels <= N_LAYOUTS ? mask_of(flac_layouts[n_channels - 1]) : 0;
}

bool
speakers_are_usual(Speakers speakers, int n_channels)
{
  const uint32_t usual = speakers_usual_mask(n_channels);
  const bool is_plain = n_channels <= 2 && speakers.mask <= 1; // None, or mono called "left"
  return !speakers.is_ambisonic &&
         (is_plain || move_lone_pair(speakers.mask, SIDE_PAIR) == move_lone_pair(usual, SIDE_PAIR));
}

static bool
take_layout(const char* layout, int n_channels, Speakers* speakers, ChannelOrder* order)
{
  const uint32_t mask = mask_of(layout);
  if (__builtin_popcount(mask) != n_channels || strlen(layout) != (size_t)n_channels) {
    return false;
  }

  *speakers = (Speakers){mask, true, false};
  for (int i = 0; i < n_channels; ++i) {
    const uint8_t channel = rank(mask, bit_of(layout[i]));
    order->from[channel] = (uint8_t)i;
    order->n_channels = channel != i ? (size_t)n_channels : order->n_channels;
  }
  return true;
}

/// Core Audio's labels 1 to 18 are WAV's speakers. It adds a rear pair, behind its surrounds.
static void
take_descriptions(Bytes chunk, int n_channels, Speakers* speakers, ChannelOrder* order)
{
  char layout[N_SPEAKERS + 1] = "";
  bool has_rear = false;
  for (int i = 0; i < MIN(n_channels, N_SPEAKERS); ++i) {
    const uint64_t label = bytes_number(&chunk, 4);
    bytes_take(&chunk, 16);
    has_rear = has_rear || label == 33 || label == 34;
    layout[i] = (char)(label - 1 < N_SPEAKERS ? letters[label - 1]
                       : label == 33          ? '<'
                       : label == 34          ? '>'
                                              : 0);
  }
  for (size_t i = 0; has_rear && i < 4; ++i) {
    g_strdelimit(layout, (char[]){"lr<>"[i], 0}, "stlr"[i]);
  }
  take_layout(layout, n_channels, speakers, order);
}

/// ffmpeg names itself in a CAF file's tags, and in AIFF only it puts 'CHAN' before 'COMM'.
static bool
is_from_ffmpeg(const Container* container)
{
  for (Bytes rest = chunks_find(container->chunks, "info", true); rest.size;) {
    if (bytes_start_with(bytes_string(&rest, 1), "Lavf")) {
      return true;
    }
  }

  guint i = 0;
  while (i < container->chunks->len &&
         !id_is(g_array_index(container->chunks, Chunk, i).id, "CHAN|COMM|")) {
    ++i;
  }
  return i < container->chunks->len &&
         id_is(g_array_index(container->chunks, Chunk, i).id, "CHAN|");
}

static void
take_core_audio(const Container* container, int n_channels, Speakers* speakers, ChannelOrder* order)
{
  Bytes chunk =
    chunks_find(container->chunks, container->kind == CONTAINER_CAF ? "chan" : "CHAN", true);
  const uint64_t tag = bytes_number(&chunk, 4) >> 16U;
  const uint32_t bitmap = (uint32_t)bytes_number(&chunk, 4);
  bytes_take(&chunk, 4);
  if (tag == TAG_BITMAP || tag == TAG_AMBISONIC || tag == TAG_DISCRETE) {
    *speakers = (Speakers){tag == TAG_BITMAP ? bitmap : 0, true, tag == TAG_AMBISONIC};
  } else if (tag == TAG_DESCRIPTIONS) {
    take_descriptions(chunk, n_channels, speakers, order);
  } else if (tag - TAG_FIRST_LAYOUT < G_N_ELEMENTS(core_audio_layouts)) {
    take_layout(core_audio_layouts[tag - TAG_FIRST_LAYOUT], n_channels, speakers, order);

    // ffmpeg 5 gives 7.1 the tag with the right speakers, but leaves them in the order of WAV.
    order->n_channels = n_channels == 8 && is_from_ffmpeg(container) ? 0 : order->n_channels;
  }
}

static void
take_wave_format(Bytes format, Speakers* speakers)
{
  if (bytes_number(&format, 2) == WAVE_FORMAT_EXTENSIBLE) {
    bytes_take(&format, 18);
    speakers->mask = (uint32_t)bytes_number(&format, 4);
    speakers->is_stated = true;
    speakers->is_ambisonic = bytes_number(&format, 8) >> 32U == AMBISONIC_GUID;
  }
}

/// Opus has a mapping family at byte 18. In families 0 and 1 the channels are as in Vorbis.
static bool
has_ogg_layout(const Container* container)
{
  const Bytes first = chunks_find(container->chunks, ID_IDENTIFICATION, false);
  return !bytes_start_with(first, "OpusHead") || (first.size > 18 && first.data[18] <= 1);
}

Speakers
speakers_read(const Container* container, const SF_INFO* info, ChannelOrder* order)
{
  const int n = info->channels;
  const int samples = info->format & SF_FORMAT_SUBMASK;
  const GArray* const chunks = container->chunks;
  Speakers speakers = {speakers_usual_mask(n), false, false};
  *order = (ChannelOrder){0};

  if (samples >= SF_FORMAT_ALAC_16 && samples <= SF_FORMAT_ALAC_32 && n <= N_LAYOUTS) {
    take_layout(alac_layouts[n - 1], n, &speakers, order);
  } else if (container_traits(container->kind).is_apple) {
    take_core_audio(container, n, &speakers, order);
  } else if (container->kind == CONTAINER_FLAC) {
    speakers.is_stated = true;
    xiph_find_mask(chunks_find(chunks, ID_COMMENTS, false), &speakers.mask);
  } else if (container->kind != CONTAINER_OGG) {
    take_wave_format(chunks_find(chunks, "fmt ", container->is_big_endian), &speakers);
  } else if (n > N_LAYOUTS || !has_ogg_layout(container)) {
    speakers = (Speakers){0, true, false};
  } else {
    take_layout(ogg_layouts[n - 1], n, &speakers, order);
  }

  // Bits beyond the channels that there are mean nothing.
  speakers.mask &= (1U << (unsigned)N_SPEAKERS) - 1;
  for (uint32_t bit = 1U << (unsigned)N_SPEAKERS; __builtin_popcount(speakers.mask) > n;
       bit >>= 1U) {
    speakers.mask &= ~bit;
  }
  return speakers;
}

bool
speakers_fit_ogg(Speakers speakers, ChannelOrder* order)
{
  for (size_t n = 1; n <= N_LAYOUTS; ++n) {
    const char* const layout = ogg_layouts[n - 1];
    const uint32_t pair = strchr(layout, 's') ? SIDE_PAIR : BACK_PAIR;
    if (move_lone_pair(speakers.mask, pair) & ~mask_of(layout)) {
      continue;
    }

    order->n_channels = n;
    const bool is_moved = move_lone_pair(speakers.mask, pair) != speakers.mask;
    for (size_t i = 0; i < n; ++i) {
      uint32_t bit = bit_of(layout[i]);
      if (is_moved && bit & (BACK_PAIR | SIDE_PAIR)) {
        bit = bit & BACK_PAIR ? bit << 5U : bit >> 5U;
      }
      order->from[i] = speakers.mask & bit ? rank(speakers.mask, bit) : NO_CHANNEL;
    }
    return true;
  }
  return false;
}

GString*
speakers_make_chunk(Speakers speakers, int n_channels)
{
  const bool has_all = __builtin_popcount(speakers.mask) == n_channels;
  const unsigned tag = speakers.is_ambisonic && n_channels == 4 ? TAG_AMBISONIC
                       : has_all                                ? TAG_BITMAP
                                                                : TAG_DISCRETE;
  GString* const body = g_string_new(NULL);
  put_big(body, tag, 2);
  put_big(body, tag == TAG_BITMAP ? 0 : (uint64_t)n_channels, 2);
  put_big(body, tag == TAG_BITMAP ? speakers.mask : 0, 4);
  put_big(body, 0, 4);
  return body;
}

void
reorder(const ChannelOrder* order, const float* from, size_t n_channels, float* to, size_t n_frames)
{
  for (size_t i = 0; i < n_frames; ++i, from += n_channels, to += order->n_channels) {
    float frame[N_SPEAKERS];
    for (size_t c = 0; c < order->n_channels; ++c) {
      frame[c] = order->from[c] == NO_CHANNEL ? 0.0F : from[order->from[c]];
    }
    memcpy(to, frame, order->n_channels * sizeof(float));
  }
}
