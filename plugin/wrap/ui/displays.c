// SPDX-License-Identifier: ISC

#include "wrap/ui/displays.h"

#include "wrap/twin.h"

#include <stdlib.h>
#include <string.h>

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

const InlineDisplayInterface twin_display_interface = {render};
const MidnamInterface twin_midnam_interface = {get_midnam, get_model, free_text};
