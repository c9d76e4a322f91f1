// SPDX-License-Identifier: ISC

#include "measure/family.h"

#include <stdio.h>

static char*
stem_of(const Port* port)
{
  GString* const stem = g_string_new(port_is_switch(port) ? "switch " : "");
  for (const char* c = port->symbol; *c; ++c) {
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
    char* const stem = stem_of(port);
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

/// Ranks models: one that does harm, then one that gains, then any; a longer slice first.
static uint32_t
care_of(const Finding* finding)
{
  const ControlPlan* const plan = &finding->plan;
  const uint32_t slice = plan->slice == SLICE_NONE ? SLICE_MAX_SIZE : plan->slice;
  if (plan->handling == HANDLING_WORSE || plan->handling == HANDLING_SETS_LATENCY) {
    return UINT32_MAX;
  }

  const bool gains = plan->handling == HANDLING_DECLICKED ||
                     (plan->handling == HANDLING_SMOOTHED && !(plan->flags & PLAN_GUESSED));
  return finding->verdict == VERDICT_SKIPPED ? 0 : gains ? SLICE_MAX_SIZE + slice : 1;
}

Finding
family_infer(const GPtrArray* family, const Finding* findings)
{
  Finding inferred = finding_new(family->pdata[0], VERDICT_SKIPPED, "not sampled");
  uint32_t most_care = 0;
  for (size_t i = 0; i < family->len; ++i) {
    const Port* const port = family->pdata[i];
    const Finding* const model = &findings[port->index];
    if (care_of(model) > most_care) {
      most_care = care_of(model);
      inferred.plan = model->plan;
      inferred.plan.flags |= PLAN_GUESSED;
      snprintf(inferred.reason, sizeof(inferred.reason), "not sampled; taken to be like %s",
               port->symbol);
    }
  }
  return inferred;
}
