// SPDX-License-Identifier: ISC

#include "wrap/choice.h"

#include "render/match.h"
#include "support/report.h"

#include <string.h>

static const double listed_rate = 48000.0; ///< For the ranges in a message

bool
choice_add(Choice* choice, ChoiceKind kind, const char* list)
{
  if (choice->kind != CHOOSE_AS_BEFORE && choice->kind != kind) {
    return report_error("--only, --except and --all exclude each other");
  }

  choice->kind = kind;
  choice->names = choice->names ? choice->names : g_ptr_array_new_with_free_func(g_free);
  const size_t n_before = choice->names->len;
  for (size_t length = 0; list && *(list += strspn(list, ", ")); list += length) {
    length = strcspn(list, ",");
    g_ptr_array_add(choice->names, g_strchomp(g_strndup(list, length)));
  }
  return kind == CHOOSE_ALL || choice->names->len > n_before ||
         report_error("--only and --except need a symbol");
}

void
choice_clear(Choice* choice)
{
  g_clear_pointer(&choice->names, g_ptr_array_unref);
}

/// A name with spaces is a control's own, or else a list of symbols.
static bool
mark_name(const Choice* choice, const Plugin* plugin, const char* name, bool* is_chosen)
{
  const Location where = {choice->kind == CHOOSE_ONLY ? "dezip: --only" : "dezip: --except", 0};
  g_auto(GStrv) words = g_strsplit(name, " ", match_quietly(plugin, name) ? 1 : -1);
  for (char** word = words; *word; ++word) {
    const Port* const port = **word ? match_control(plugin, *word, where, listed_rate) : NULL;
    if (port) {
      is_chosen[port->index] = choice->kind == CHOOSE_ONLY;
    } else if (**word) {
      return false;
    }
  }
  return true;
}

bool
choice_select(const Choice* choice, const Plugin* plugin, bool* is_chosen)
{
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    is_chosen[i] = choice->kind != CHOOSE_ONLY && port_is_control_input(&plugin->ports[i]);
  }

  bool ok = true;
  for (size_t i = 0; ok && choice->names && i < choice->names->len; ++i) {
    ok = mark_name(choice, plugin, choice->names->pdata[i], is_chosen);
  }
  return ok;
}

/// After --only, a control that the earlier twin did not know of was not named either.
static void
select_as_before(const Plan* earlier, bool* is_chosen, bool* was_only)
{
  for (uint32_t i = 0; i < earlier->n_controls; ++i) {
    *was_only = *was_only || earlier->controls[i].flags & PLAN_FORCED;
  }
  for (uint32_t i = 0; i < earlier->n_controls; ++i) {
    const ControlPlan* const control = &earlier->controls[i];
    is_chosen[i] =
      *was_only ? control->flags & PLAN_FORCED : control->handling != HANDLING_EXCLUDED;
  }
}

/// Excludes from `plan` what is not chosen. With `is_only`, the rest is smoothed whatever is found.
static bool
mark_plan(const Plugin* plugin, const bool* is_chosen, bool is_only, Plan* plan)
{
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    ControlPlan* const control = &plan->controls[port->index];
    const bool is_forced = is_only && is_chosen[port->index];
    if (!port_is_smoothable(port) && !port_is_switch(port)) {
      if (is_forced) {
        return report_error("cannot smooth '%s' of %s: it is %s", port->symbol, plugin->uri,
                            port_why_unsmoothed(port));
      }
    } else if (!is_chosen[port->index]) {
      *control = (ControlPlan){.handling = HANDLING_EXCLUDED};
    } else if (control->handling == HANDLING_EXCLUDED ||
               (control->flags & PLAN_FORCED && !is_forced)) {
      *control = (ControlPlan){0}; // What was found of it is not known, so it is measured afresh
    }
    control->flags |= is_forced ? PLAN_FORCED : 0U;
  }
  return true;
}

bool
choice_apply(const Choice* choice, const Plugin* plugin, const Plan* earlier, Plan* plan)
{
  bool* const is_chosen = g_new0(bool, plugin->n_total + 1);
  bool is_only = choice->kind == CHOOSE_ONLY;
  bool ok = true;
  if (choice->kind == CHOOSE_AS_BEFORE) {
    select_as_before(earlier, is_chosen, &is_only);
  } else {
    ok = choice_select(choice, plugin, is_chosen);
  }
  ok = ok && mark_plan(plugin, is_chosen, is_only, plan);
  g_free(is_chosen);
  return ok;
}
