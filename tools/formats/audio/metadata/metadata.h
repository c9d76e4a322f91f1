// SPDX-License-Identifier: ISC

// Tags, cue points and pictures, in a form that belongs to no one container.

#ifndef DEZIP_FORMATS_AUDIO_METADATA_METADATA_H
#define DEZIP_FORMATS_AUDIO_METADATA_METADATA_H

#include "formats/audio/container/chunk.h"

/// The ways to name a tag.
typedef enum {
  NAMING_XIPH, ///< Vorbis comments. A Tag has this name
  NAMING_INFO, ///< WAV
  NAMING_ID3,
  NAMING_ID3_OLD, ///< Version 2.2
  NAMING_CAF,
  NAMING_AIFF,
  N_NAMINGS,
} Naming;

typedef struct {
  char* key;         ///< In capitals
  GPtrArray* values; ///< Strings of UTF-8
  bool is_written;
} Tag;

typedef struct {
  uint64_t id; ///< Of an AIFF marker, by which a loop names it
  uint64_t frame;
  uint64_t length; ///< Of a region, or 0
  char* label;     ///< Or NULL
  char* note;      ///< Or NULL
} CuePoint;

typedef struct {
  unsigned type; ///< As ID3 and FLAC number them: 3 is a front cover
  char* mime_type;
  char* description;
  GString* data;
} Picture;

typedef struct {
  uint64_t rate;
  uint64_t n_frames;   ///< Of the output
  GArray* tags;        ///< Tag
  GArray* cues;        ///< CuePoint
  GArray* pictures;    ///< Picture
  GPtrArray* left_out; ///< What a warning is to name
  bool has_stale;      ///< A tag was left out because it measures the audio as it was
} Metadata;

Metadata
metadata_new(uint64_t rate, uint64_t n_frames);

void
metadata_clear(Metadata* metadata);

/// Adds a value, and frees it. A name that `naming` does not know is kept as it is.
void
metadata_add_tag(Metadata* metadata, Naming naming, const char* name, char* value);

Tag*
metadata_find_tag(const Metadata* metadata, const char* key);

/// Returns what `naming` calls the tag, or NULL.
const char*
tag_name(const Tag* tag, Naming naming);

/// Returns the values as one string, to be freed.
char*
tag_text(const Tag* tag);

/// Returns the cue point, which is valid until another is added.
CuePoint*
metadata_add_cue(Metadata* metadata, uint64_t frame, char* label);

/// Returns where a cue point's region ends, or else where the next one is, or the audio ends.
uint64_t
metadata_cue_end(const Metadata* metadata, guint index);

/// Returns the nearest millisecond, and notes the loss if that is another frame.
uint64_t
metadata_to_ms(Metadata* metadata, uint64_t frame);

uint64_t
metadata_from_ms(const Metadata* metadata, uint64_t ms);

G_GNUC_PRINTF(2, 3)
void
metadata_leave_out(Metadata* metadata, const char* format, ...);

#endif
