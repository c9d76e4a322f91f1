// SPDX-License-Identifier: ISC

#include "formats/twin/name.h"

#include "formats/twin/bundle.h"
#include "model/ui.h"

#include <glib.h>

#include <inttypes.h>
#include <string.h>

/* To fit a name in a mixer strip, Ardour drops punctuation, vowels and small letters first, and
   works from the end. Capital consonants at the start are the last to go. */
#define MARK "DZ "
#define SUFFIX " (dezip)"
#define ELLIPSIS "..."

#define PRESET_URI_PREFIX "urn:dezip:wrap-preset:"
#define PART_URI_PREFIX "urn:dezip:wrap-part:"

enum {
  MAX_BYTES = 63, ///< jalv makes the name that of its JACK client, and crashes on a longer one
};

char*
twin_name(const char* original)
{
  const size_t length = strlen(original);
  const size_t room = MAX_BYTES - strlen(MARK SUFFIX);
  if (length <= room) {
    return g_strconcat(MARK, original, SUFFIX, NULL);
  }

  // The middle goes, since the maker is at the start, and what tells variants apart at the end.
  const size_t n_kept = room - strlen(ELLIPSIS);
  const char* const head_end = g_utf8_prev_char(original + n_kept / 2 + 1);
  const size_t n_head = (size_t)(head_end - original);
  const char* const tail = g_utf8_find_next_char(original + length - (n_kept - n_head) - 1, NULL);
  return g_strdup_printf(MARK "%.*s" ELLIPSIS "%s" SUFFIX, (int)n_head, original, tail);
}

/// One preset or GUI may serve several plugins, and the twin of each needs a copy of its own.
static char*
copy_uri(const char* prefix, const char* original_uri, const char* uri)
{
  return g_strdup_printf("%s%08" PRIx32 ":%s", prefix, bundle_hash(original_uri), uri);
}

char*
twin_preset_uri(const char* original_uri, const char* preset_uri)
{
  return copy_uri(PRESET_URI_PREFIX, original_uri, preset_uri);
}

const char*
original_preset_uri(const char* preset_uri)
{
  const char* const colon = g_str_has_prefix(preset_uri, PRESET_URI_PREFIX)
                              ? strchr(preset_uri + strlen(PRESET_URI_PREFIX), ':')
                              : NULL;
  return colon ? colon + 1 : NULL;
}

char*
twin_ui_uri(const char* original_uri, const char* ui_uri)
{
  return copy_uri(UI_URI_PREFIX, original_uri, ui_uri);
}

char*
twin_part_uri(const char* original_uri, const char* part_uri)
{
  return copy_uri(PART_URI_PREFIX, original_uri, part_uri);
}

bool
is_twins_uri(const char* uri)
{
  return g_str_has_prefix(uri, PART_URI_PREFIX) || g_str_has_prefix(uri, UI_URI_PREFIX) ||
         g_str_has_prefix(uri, "urn:dezip:twin#");
}
