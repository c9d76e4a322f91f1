// SPDX-License-Identifier: ISC

#include "measure/family.h"

#include <stdio.h>

static char*
stem_of(const char* symbol)
{
  GString* const stem = g_string_new("");
  for (const char* c = symbol; *c; ++c) {
    if (!g_ascii_isdigit(*c)) {
      g_string_append_c(stem, *c);
    }
  }
  return g_string_free(stem, false);
}

static void
free_family(void* family)
{
  g_ptr_array_unref(family);
}

GPtrArray*
families_new(const GPtrArray* ports)
{
  GPtrArray* const families = g_ptr_array_new_with_free_func(free_family);
  GHashTable* const by_stem = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (size_t i = 0; i < ports->len; ++i) {
    const Port* const port = ports->pdata[i];
    char* const stem = stem_of(port->symbol);
    GPtrArray* family = g_hash_table_lookup(by_stem, stem);
    if (!family) {
      family = g_ptr_array_new();
      g_ptr_array_add(families, family);
    }
    g_hash_table_replace(by_stem, stem, family);
    g_ptr_array_add(family, ports->pdata[i]);
  }
  g_hash_table_unref(by_stem);
  return families;
}

/// Ranks models: one that is left alone, then one that zippers, then any; a longer slice first.
static uint32_t
care_of(const Finding* finding)
{
  if (finding->handling != HANDLING_SMOOTHED) {
    return UINT32_MAX;
  }
  if (finding->verdict == VERDICT_SKIPPED) {
    return 0;
  }

  const uint32_t slice = finding->slice == SLICE_NONE ? ZIPPER_BLOCK : finding->slice;
  return finding->verdict == VERDICT_ZIPPERS ? ZIPPER_BLOCK + slice : slice;
}

Finding
family_infer(const GPtrArray* family, const Finding* findings)
{
  Finding inferred = finding_new(VERDICT_SKIPPED, "not sampled");
  uint32_t most_care = 0;
  for (size_t i = 0; i < family->len; ++i) {
    const Port* const port = family->pdata[i];
    const Finding* const model = &findings[port->index];
    if (care_of(model) > most_care) {
      most_care = care_of(model);
      inferred.handling = model->handling;
      inferred.slice = model->slice;
      snprintf(inferred.reason, sizeof(inferred.reason), "not sampled; taken to be like %s",
               port->symbol);
    }
  }
  return inferred;
}
