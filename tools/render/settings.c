// SPDX-License-Identifier: ISC

#include "render/settings.h"

#include "engine/atoms.h"
#include "formats/automation/number.h"
#include "host/events.h"
#include "host/parameter.h"
#include "render/conversion.h"
#include "support/output.h"
#include "support/report.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const Location where = {"dezip: --set", 0};

static bool
read_label(const Plugin* plugin, const Port* port, const char* text, double* value)
{
  float found = 0.0F;
  const bool is_label = port_find_label(plugin, port, text, &found);
  *value = is_label ? (double)found : *value;
  return is_label;
}

static bool
read_value(const Plugin* plugin, const Port* port, double rate, const char* text, double* value)
{
  Number number;
  const bool is_parsed = number_parse(text, &number) && !number.is_clock && number.unsure != ',';
  if (!is_parsed || (!is_number(text) && strcmp(number.suffix, conversion_unit_label(port)) != 0)) {
    const bool is_word = port->flags & PORT_TOGGLED && is_one_of(text, "on off true false");
    *value = is_one_of(text, "on true");
    return read_label(plugin, port, text, value) || is_word ||
           report_error_at(where.file, 0, "'%s' is not %sa number, nor a label of %s", text,
                           port->flags & PORT_TOGGLED ? "on or off, " : "", port->symbol);
  }

  // A label such as "12 dB" names a choice, whose value may be another number.
  if (*number.suffix && port->flags & PORT_ENUMERATION && read_label(plugin, port, text, value)) {
    return true;
  }

  Conversion conversion;
  if (!conversion_find(&conversion, unit_find(number.suffix), port, rate, where)) {
    return false;
  }

  const double converted = conversion_apply(&conversion, number.value);
  *value = fmin(fmax(converted, (double)fmaxf(conversion.range.minimum, -FLT_MAX)),
                (double)fminf(conversion.range.maximum, FLT_MAX));
  return conversion_fits(&conversion, converted) ||
         report_error_at(where.file, 0, "%s is outside %g to %g, the range of %s", text,
                         (double)conversion.range.minimum, (double)conversion.range.maximum,
                         port->symbol);
}

/// A float cannot hold every value of a parameter's other types, so those keep an atom as well.
static bool
keep_exactly(Settings* settings, const Port* port, const char* text, double value)
{
  if (!port->property || !strcmp(port->atom_type, LV2_ATOM__Float)) {
    return true;
  }

  const Urids urids = urids_map(&urid_map);
  const LV2_URID type = g_quark_from_string(port->atom_type);
  LV2_Atom* const atom = g_malloc0(sizeof(LV2_Atom_Double));
  *atom = (LV2_Atom){atom_number_size(&urids, type), type};
  atom_set_number(&urids, atom, value);
  g_hash_table_insert(settings->parameters, g_strdup(port->property), atom);

  if (type == urids.atom_Bool && value != 0.0 && value != 1.0) {
    return report_error("--set: %s takes on or off, not '%s'", port->symbol, text);
  }
  return atom_number(&urids, atom) == value ||
         report_error("--set: %s takes a whole number of %u bits, not '%s'", port->symbol,
                      8 * atom->size, text);
}

/// A file's path may have an equals sign in it, and so may a control's name.
static bool
assign(Settings* settings, const Plugin* plugin, double rate, const char* assignment)
{
  const char* const first = strchr(assignment, '=');
  const char* const last = strrchr(assignment, '=');
  if (!first || !last) {
    return report_error("--set: '%s' is not NAME=VALUE", assignment);
  }

  g_autofree char* control_name = g_strndup(assignment, (size_t)(last - assignment));
  g_autofree char* parameter_name = g_strndup(assignment, (size_t)(first - assignment));
  g_autoptr(GArray) parameters = parameters_new(plugin);
  const Parameter* const parameter = parameters_find(parameters, parameter_name);
  if (parameter && !match_quietly(plugin, control_name)) {
    LV2_Atom* const value = parameter_parse(parameter, first + 1);
    g_hash_table_insert(settings->parameters, g_strdup(parameter->uri), value);
    return value;
  }

  const Port* const port = match_control(plugin, control_name, where, rate);
  for (guint i = 0; !port && i < parameters->len; ++i) {
    const Parameter* const other = &g_array_index(parameters, Parameter, i);
    report_note("%-16s %-24s %s", other->symbol, other->label, other->type);
  }

  double value = 0.0;
  if (!port || !read_value(plugin, port, rate, last + 1, &value)) {
    return false;
  }
  settings->values[port->index] = (float)value;
  return keep_exactly(settings, port, last + 1, value);
}

bool
settings_init(Settings* settings,
              const Plugin* plugin,
              double rate,
              const char* preset,
              const char* const* assignments,
              size_t n_assignments)
{
  *settings =
    (Settings){.values = g_new(float, plugin->n_total),
               .parameters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    settings->values[i] = NAN;
  }

  bool ok = true;
  for (size_t i = 0; ok && i < n_assignments; ++i) {
    ok = assign(settings, plugin, rate, assignments[i]);
  }
  return ok && (!preset || preset_load(&settings->preset, plugin, preset));
}

void
settings_clear(Settings* settings)
{
  preset_clear(&settings->preset);
  g_free(settings->values);
  if (settings->parameters) {
    g_hash_table_unref(settings->parameters);
  }
}

bool
settings_spare_output(const Settings* settings, const char* output)
{
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, settings->parameters);
  for (void* value = NULL; g_hash_table_iter_next(&iterator, NULL, &value);) {
    const LV2_Atom* const atom = value;
    if (atom->type == g_quark_from_string(LV2_ATOM__Path) &&
        !output_differs(output, LV2_ATOM_BODY_CONST(atom))) {
      return false;
    }
  }
  return true;
}

static void
send_parameter(void* uri, void* value, void* instance)
{
  events_send_parameter(instance, 0, uri, value);
}

void
settings_apply(const Settings* settings, Instance* instance)
{
  if (settings->preset.state) {
    instance_restore(instance, settings->preset.state);
  }
  for (uint32_t i = 0; i < instance->plugin->n_total; ++i) {
    const Port* const port = &instance->plugin->ports[i];
    if (!isnan(settings->values[i]) &&
        !(port->property && g_hash_table_contains(settings->parameters, port->property))) {
      events_set_control(instance, 0, port, settings->values[i]);
    }
  }
  g_hash_table_foreach(settings->parameters, send_parameter, instance);
}
