// SPDX-License-Identifier: ISC

#include "formats/twin/choice.h"

#include "formats/twin/verdict.h"
#include "model/record.h"
#include "support/alloc.h"
#include "support/report.h"

#include <glib.h>

#include <stdlib.h>
#include <string.h>

bool
choice_add(Choice* choice, const char* list)
{
  const size_t n_before = choice->n_symbols;
  for (size_t length = 0; *(list += strspn(list, ", ")); list += length) {
    length = strcspn(list, ", ");
    choice->symbols =
      alloc_reserve(choice->symbols, &choice->capacity, choice->n_symbols + 1, sizeof(char*));
    choice->symbols[choice->n_symbols++] = g_strdup_printf("%.*s", (int)length, list);
  }
  return choice->n_symbols > n_before;
}

void
choice_clear(Choice* choice)
{
  for (size_t i = 0; i < choice->n_symbols; ++i) {
    free(choice->symbols[i]);
  }
  free(choice->symbols);
}

static bool
check_symbol(const Choice* choice, const Plugin* plugin, const char* symbol)
{
  const Port* const port = plugin_port(plugin, symbol);
  if (!port) {
    report_error("%s has no control '%s'; these can be smoothed:", plugin->uri, symbol);
    for (const Port* other = plugin->ports; other < plugin->ports + plugin->n_ports; ++other) {
      if (!verdict_on_port(other)) {
        report_note("%s (%s)", other->symbol, other->name);
      }
    }
    return false;
  }

  const char* const reason = choice->kind == CHOOSE_ONLY ? verdict_on_port(port) : NULL;
  return !reason || report_error("cannot smooth '%s' of %s: it is %s", symbol, plugin->uri, reason);
}

static bool
is_excluded(const Choice* choice, const Catalog* earlier, const char* symbol)
{
  if (choice->kind == CHOOSE_AS_BEFORE) {
    return earlier->wrapped &&
           record_lists(earlier->world, earlier->wrapped, RECORD_EXCLUDED, symbol);
  }

  bool is_named = false;
  for (size_t i = 0; i < choice->n_symbols; ++i) {
    is_named = is_named || !strcmp(choice->symbols[i], symbol);
  }
  return is_named != (choice->kind == CHOOSE_ONLY);
}

Fate*
choice_apply(const Choice* choice, const Plugin* plugin, const Catalog* earlier)
{
  for (size_t i = 0; i < choice->n_symbols; ++i) {
    if (!check_symbol(choice, plugin, choice->symbols[i])) {
      return NULL;
    }
  }

  Fate* const fates = g_new0(Fate, plugin->n_ports);
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    if (!verdict_on_port(&plugin->ports[i])) {
      fates[i] =
        is_excluded(choice, earlier, plugin->ports[i].symbol) ? FATE_EXCLUDED : FATE_SMOOTHED;
    }
  }
  return fates;
}
