// SPDX-License-Identifier: ISC

#include "commands/migrate/selection.h"

#include "formats/twin/name.h"
#include "model/record.h"
#include "support/nearest.h"
#include "support/report.h"

#include <string.h>

/// An option's id is made of these.
enum {
  NAMES_PLUGIN = 1 << 0,
  LEAVES_OUT = 1 << 1,
};

static const Option options[] = {
  {0, 0, "track", "NAME", "take only this track or bus; may be repeated, like the next three"},
  {NAMES_PLUGIN, 0, "plugin", "NAME", "take only the plugins with this label or URI"},
  {LEAVES_OUT, 0, "except-track", "NAME", "leave this track or bus as it is"},
  {LEAVES_OUT | NAMES_PLUGIN, 0, "except-plugin", "NAME", "leave these plugins as they are"},
  {0},
};

typedef struct {
  const Option* option;
  const char* name;
} Rule;

static bool
add_rule(void* state, const Args* args)
{
  Selection* const selection = state;
  const Rule rule = {args->option, args->value};
  selection->rules = selection->rules ? selection->rules : g_array_new(false, false, sizeof(Rule));
  g_array_append_val(selection->rules, rule);
  return g_utf8_validate(rule.name, -1, NULL) ||
         report_error("--%s: the name must be UTF-8", rule.option->name);
}

void
selection_add_options(Args* args, Selection* selection)
{
  args_add_options(args, options, add_rule, selection);
}

void
selection_clear(Selection* selection)
{
  g_clear_pointer(&selection->rules, g_array_unref);
}

static char*
fold(const char* text)
{
  g_autofree char* folded = g_utf8_casefold(text, -1);
  return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

static bool
is_same_name(const char* a, const char* b)
{
  g_autofree char* folded_a = fold(a);
  g_autofree char* folded_b = fold(b);
  return !strcmp(folded_a, folded_b);
}

/// A twin answers to its original's name and URI too.
static bool
fits(const Rule* rule, const Processor* processor)
{
  if (!(rule->option->id & NAMES_PLUGIN)) {
    return is_same_name(rule->name, processor->track);
  }

  g_autofree char* label = twin_name(rule->name);
  return is_same_name(rule->name, processor->name) || is_same_name(label, processor->name) ||
         !strcmp(rule->name, processor->uri) ||
         !g_strcmp0(rule->name, record_original_uri(processor->uri));
}

static bool
check_rule(const Rule* rule, const Project* project)
{
  const bool names_plugin = rule->option->id & NAMES_PLUGIN;
  Nearest nearest = {.typed = rule->name};
  for (guint i = 0; i < project->processors->len; ++i) {
    const Processor* const processor = &g_array_index(project->processors, Processor, i);
    const char* const name = names_plugin ? processor->name : processor->track;
    if (fits(rule, processor)) {
      return true;
    }
    if (*name) {
      nearest_offer(&nearest, name, name);
    }
  }

  g_autofree char* hint =
    nearest.best ? g_strdup_printf("; the nearest is '%s'", nearest.best) : NULL;
  return report_error("--%s: no %s is called '%s'%s", rule->option->name,
                      names_plugin ? "plugin in the project" : "track or bus with a plugin",
                      rule->name, hint ? hint : "");
}

bool
selection_check(const Selection* selection, const Project* project)
{
  bool ok = true;
  for (guint i = 0; selection->rules && i < selection->rules->len; ++i) {
    ok = check_rule(&g_array_index(selection->rules, Rule, i), project) && ok;
  }
  return ok;
}

char*
selection_why_left_out(const Selection* selection, const Processor* processor)
{
  for (const Option* option = options; selection->rules && option->name; ++option) {
    bool is_given = false;
    bool is_named = false;
    for (guint i = 0; i < selection->rules->len; ++i) {
      const Rule* const rule = &g_array_index(selection->rules, Rule, i);
      is_given |= rule->option == option;
      is_named |= rule->option == option && fits(rule, processor);
    }
    if (option->id & LEAVES_OUT ? is_named : is_given && !is_named) {
      return g_strdup_printf("--%s leaves it out", option->name);
    }
  }
  return NULL;
}
