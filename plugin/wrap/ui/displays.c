// SPDX-License-Identifier: ISC

#include "wrap/ui/displays.h"

#include "model/display.h"
#include "wrap/twin.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
  NOTED_ORIGINAL = 1 << 0,
  NOTED_INLINE_DISPLAY = 1 << 1,
  NOTED_MIDNAM = 1 << 2,
};

/* Plugins have these interfaces without declaring them, so Ardour asks every instance, and makes
   room for whatever it gets. extension_data() is not told which instance it is for, so it answers
   for the originals that this binary has loaded: one, unless bundles share the binary by links. */
static atomic_uint noted;

static const void*
find_interface(const LV2_Descriptor* descriptor, const char* uri)
{
  return descriptor->extension_data ? descriptor->extension_data(uri) : NULL;
}

static const void*
render(LV2_Handle instance, uint32_t width, uint32_t max_height)
{
  const Original* const original = &((const Twin*)instance)->original;
  const InlineDisplayInterface* const display =
    find_interface(original->descriptor, INLINE_DISPLAY__interface);
  return display ? display->render(original->handle, width, max_height) : NULL;
}

/// Returns a copy, since the function that frees it is not told whose it is.
static char*
copy_text(LV2_Handle instance, bool is_model)
{
  const Original* const original = &((const Twin*)instance)->original;
  const MidnamInterface* const names = find_interface(original->descriptor, MIDNAM__interface);
  char* const text = names ? (is_model ? names->model : names->midnam)(original->handle) : NULL;
  if (!text) {
    return NULL;
  }

  char* const copy = strdup(text);
  names->free(text);
  return copy;
}

static char*
get_midnam(LV2_Handle instance)
{
  return copy_text(instance, false);
}

static char*
get_model(LV2_Handle instance)
{
  return copy_text(instance, true);
}

static void
free_text(char* text)
{
  free(text);
}

void
displays_note_original(const LV2_Descriptor* original)
{
  noted |= NOTED_ORIGINAL |
           (find_interface(original, INLINE_DISPLAY__interface) ? NOTED_INLINE_DISPLAY : 0U) |
           (find_interface(original, MIDNAM__interface) ? NOTED_MIDNAM : 0U);
}

const void*
displays_extension_data(const char* uri)
{
  static const InlineDisplayInterface display = {render};
  static const MidnamInterface names = {get_midnam, get_model, free_text};

  // Before the first instance, either may turn out to be there.
  const unsigned offered = noted ? noted : ~0U;
  if (!strcmp(uri, INLINE_DISPLAY__interface)) {
    return offered & NOTED_INLINE_DISPLAY ? &display : NULL;
  }
  return !strcmp(uri, MIDNAM__interface) && offered & NOTED_MIDNAM ? &names : NULL;
}
