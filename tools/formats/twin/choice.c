// SPDX-License-Identifier: ISC

#include "formats/twin/choice.h"

#include "support/report.h"

#include <string.h>

bool
choice_add(Choice* choice, const char* list)
{
  choice->symbols = choice->symbols ? choice->symbols : g_ptr_array_new_with_free_func(g_free);
  const size_t n_before = choice->symbols->len;
  for (size_t length = 0; *(list += strspn(list, ", ")); list += length) {
    length = strcspn(list, ", ");
    g_ptr_array_add(choice->symbols, g_strndup(list, length));
  }
  return choice->symbols->len > n_before;
}

void
choice_clear(Choice* choice)
{
  g_clear_pointer(&choice->symbols, g_ptr_array_unref);
}

static bool
check_symbol(const Choice* choice, const Plugin* plugin, const char* symbol)
{
  const Port* const port = plugin_port(plugin, symbol);
  if (!port) {
    report_error("%s has no control '%s'; these can be smoothed:", plugin->uri, symbol);
    for (const Port* other = plugin->ports; other < plugin->ports + plugin->n_ports; ++other) {
      if (port_is_smoothable(other)) {
        report_note("%s (%s)", other->symbol, other->name);
      }
    }
    return false;
  }

  const char* const reason = choice->kind == CHOOSE_ONLY ? port_why_unsmoothed(port) : NULL;
  return !reason || report_error("cannot smooth '%s' of %s: it is %s", symbol, plugin->uri, reason);
}

static bool
is_excluded(const Choice* choice, const Port* port, Handling before)
{
  if (choice->kind == CHOOSE_AS_BEFORE) {
    return before == HANDLING_EXCLUDED;
  }

  const bool is_named = choice->symbols && g_ptr_array_find_with_equal_func(
                                             choice->symbols, port->symbol, g_str_equal, NULL);
  return is_named != (choice->kind == CHOOSE_ONLY);
}

bool
choice_apply(const Choice* choice,
             const Plugin* plugin,
             const TwinPair* earlier,
             TwinRecord* record)
{
  for (size_t i = 0; choice->symbols && i < choice->symbols->len; ++i) {
    if (!check_symbol(choice, plugin, choice->symbols->pdata[i])) {
      return false;
    }
  }
  if (!record_read(record, earlier, plugin)) {
    return report_error("out of memory");
  }

  // Of the earlier record, only the user's choices stand.
  record->is_measured = false;
  record->rule = plugin_run_rule(plugin);
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    PortRecord* const entry = &record->ports[port->index];
    if (port_is_smoothable(port)) {
      const bool is_smoothed = !is_excluded(choice, port, entry->handling);
      const bool is_forced =
        choice->kind == CHOOSE_AS_BEFORE ? entry->is_forced : choice->kind == CHOOSE_ONLY;
      *entry = (PortRecord){is_smoothed ? HANDLING_SMOOTHED : HANDLING_EXCLUDED, SLICE_DEFAULT_SIZE,
                            is_smoothed && is_forced};
    }
  }
  return true;
}
