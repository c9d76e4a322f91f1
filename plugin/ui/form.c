// SPDX-License-Identifier: ISC

#include "ui/form.h"

#include "model/plugin.h"

#include <lilv/lilv.h>
#include <lv2/core/lv2.h>
#include <lv2/port-groups/port-groups.h>
#include <lv2/port-props/port-props.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Returns the subject's value for a property, to be freed, or NULL.
static LilvNode*
get_node(LilvWorld* world, const LilvNode* subject, const char* property)
{
  LilvNode* const key = lilv_new_uri(world, property);
  LilvNode* const value = lilv_world_get(world, subject, key, NULL);
  lilv_node_free(key);
  return value;
}

/// Leaves `text` alone if the subject has no such property.
static void
get_text(LilvWorld* world, const LilvNode* subject, const char* property, char* text, size_t size)
{
  LilvNode* const value = get_node(world, subject, property);
  if (value) {
    snprintf(text, size, "%s", lilv_node_as_string(value));
  }
  lilv_node_free(value);
}

static WidgetKind
kind_of(const Port* port, const Widget* widget)
{
  if (!port->is_input) {
    return port->flags & PORT_TOGGLED ? WIDGET_LAMP : WIDGET_READOUT;
  }
  if (port->flags & (PORT_TRIGGER | PORT_TOGGLED)) {
    return port->flags & PORT_TRIGGER ? WIDGET_BUTTON : WIDGET_SWITCH;
  }
  if ((port->flags & PORT_ENUMERATION) && widget->n_labels) {
    return strcmp(port->symbol, "mode") ? WIDGET_CHOICE : WIDGET_MODES;
  }
  return port->flags & PORT_INTEGER ? WIDGET_NUMBER : WIDGET_DIAL;
}

static WidgetUnit
unit_of(const Port* port)
{
  static const char* const names[] = {"", "ms", "db", "oct", "frame"};
  for (WidgetUnit unit = WIDGET_UNIT_MS; unit <= WIDGET_UNIT_FRAMES; ++unit) {
    if (!strcmp(port->unit, names[unit])) {
      return unit;
    }
  }
  return WIDGET_UNIT_NONE;
}

static int
compare_labels(const void* a, const void* b)
{
  const float first = ((const WidgetLabel*)a)->value;
  const float second = ((const WidgetLabel*)b)->value;
  return (first > second) - (first < second);
}

static void
read_labels(Widget* widget, const Plugin* plugin, const Port* port)
{
  LilvScalePoints* const points = lilv_port_get_scale_points(plugin->lilv, port->lilv);
  LILV_FOREACH(scale_points, i, points)
  {
    if (widget->n_labels < MAX_SCALE_POINTS) {
      const LilvScalePoint* const point = lilv_scale_points_get(points, i);
      WidgetLabel* const label = &widget->labels[widget->n_labels++];
      label->value = lilv_node_as_float(lilv_scale_point_get_value(point));
      snprintf(label->label, LABEL_SIZE, "%s",
               lilv_node_as_string(lilv_scale_point_get_label(point)));
    }
  }
  lilv_scale_points_free(points);
  qsort(widget->labels, (size_t)widget->n_labels, sizeof(WidgetLabel), compare_labels);
}

/// Returns the panel with this title, which it adds if there is none. PANEL_MAIN has no title.
static int
find_panel(Form* form, const char* title)
{
  for (int i = 0; i < form->n_panels; ++i) {
    if (!strcmp(form->panels[i].title, title)) {
      return i;
    }
  }
  if (form->n_panels < MAX_PANELS) {
    snprintf(form->panels[form->n_panels++].title, LABEL_SIZE, "%s", title);
  }
  return form->n_panels - 1;
}

static void
add_widget(Form* form, const Plugin* plugin, const Port* port)
{
  Widget* const widget = &form->widgets[form->n_widgets++];
  const LilvNode* const node = lilv_port_get_node(plugin->lilv, port->lilv);

  widget->index = port->index;
  widget->unit = unit_of(port);
  widget->minimum = port->minimum;
  widget->maximum = port->maximum;
  widget->initial = widget->value = isnan(port->initial) ? 0.0F : port->initial;
  widget->is_logarithmic = port->flags & PORT_LOGARITHMIC;
  snprintf(widget->symbol, LABEL_SIZE, "%s", port->symbol);
  snprintf(widget->name, LABEL_SIZE, "%s", port->name);
  get_text(plugin->world, node, LV2_CORE_PREFIX "shortName", widget->name, LABEL_SIZE);
  get_text(plugin->world, node, LILV_NS_RDFS "comment", widget->help, HELP_SIZE);
  read_labels(widget, plugin, port);
  widget->kind = kind_of(port, widget);

  LilvNode* const priority = get_node(plugin->world, node, LV2_PORT_PROPS__displayPriority);
  widget->priority = lilv_node_is_int(priority) ? lilv_node_as_int(priority) : 0;
  lilv_node_free(priority);

  if (widget->kind == WIDGET_MODES) {
    widget->panel = PANEL_MODES;
  } else if (!strcmp(port->symbol, "enabled")) {
    widget->panel = PANEL_HEADER;
  } else {
    char title[LABEL_SIZE] = "";
    LilvNode* const group = get_node(plugin->world, node, LV2_PORT_GROUPS__group);
    if (group) {
      get_text(plugin->world, group, LV2_CORE__name, title, LABEL_SIZE);
    }
    lilv_node_free(group);
    widget->panel = find_panel(form, title);
  }
}

/// By panel; within one, the dials and then the choices lead; then by priority, and by index.
static int
compare_widgets(const void* first, const void* second)
{
  const Widget* const a = first;
  const Widget* const b = second;
  const int differences[] = {
    (a->panel == PANEL_HEADER) - (b->panel == PANEL_HEADER),
    a->panel - b->panel,
    (b->kind == WIDGET_DIAL) - (a->kind == WIDGET_DIAL),
    (b->kind == WIDGET_CHOICE) - (a->kind == WIDGET_CHOICE),
    b->priority - a->priority,
  };
  for (size_t i = 0; i < sizeof(differences) / sizeof(differences[0]); ++i) {
    if (differences[i]) {
      return differences[i];
    }
  }
  return (int)a->index - (int)b->index;
}

/** The dials of the highest priority are the main controls, and are goals unless in a group. Of the
    other controls that have no group, a few small ones fit under them. */
static void
choose_main(Form* form)
{
  int highest = 0;
  for (int i = 0; i < form->n_widgets; ++i) {
    if (form->widgets[i].kind == WIDGET_DIAL && form->widgets[i].priority > highest) {
      highest = form->widgets[i].priority;
    }
  }

  int n_rows = 0;
  for (int i = 0; i < form->n_widgets; ++i) {
    Widget* const widget = &form->widgets[i];
    const bool is_row = widget->kind != WIDGET_DIAL && widget->kind != WIDGET_CHOICE;
    if (widget->kind == WIDGET_DIAL && widget->priority == highest && form->n_main < MAX_GOALS) {
      form->n_goals += widget->panel == PANEL_MAIN;
      widget->panel = PANEL_MAIN;
      ++form->n_main;
    } else if (widget->panel == PANEL_MAIN && (!is_row || ++n_rows > MAX_MAIN_ROWS)) {
      widget->panel = find_panel(form, "More");
    }
  }
}

static const char*
read_plugin(Form* form, const Plugin* plugin)
{
  const LilvNode* const uri = lilv_plugin_get_uri(plugin->lilv);
  get_text(plugin->world, uri, LILV_NS_DOAP "name", form->name, LABEL_SIZE);
  get_text(plugin->world, uri, LILV_NS_RDFS "comment", form->help, HELP_SIZE);

  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    if (plugin->ports[i].type == PORT_CONTROL) {
      if (form->n_widgets == MAX_WIDGETS) {
        return "has too many controls";
      }
      add_widget(form, plugin, &plugin->ports[i]);
    }
  }

  choose_main(form);
  qsort(form->widgets, (size_t)form->n_widgets, sizeof(Widget), compare_widgets);
  return form->n_main ? NULL : "has no main control";
}

const char*
form_load(Form* form, const char* bundle_path, const char* plugin_uri)
{
  memset(form, 0, sizeof(*form));
  form->n_panels = FIRST_GROUP_PANEL;

  LilvWorld* const world = lilv_world_new();
  if (!world) {
    return "cannot be read, for want of memory";
  }

  // lilv needs the final slash, and not every host gives one.
  const size_t length = strlen(bundle_path);
  char folder[FILENAME_MAX];
  snprintf(folder, sizeof(folder), "%s%s", bundle_path,
           length && bundle_path[length - 1] == '/' ? "" : "/");
  LilvNode* const bundle = lilv_new_file_uri(world, NULL, folder);
  LilvNode* const uri = lilv_new_uri(world, plugin_uri);
  lilv_world_load_bundle(world, bundle);

  const LilvPlugin* const lilv =
    uri ? lilv_plugins_get_by_uri(lilv_world_get_all_plugins(world), uri) : NULL;
  Plugin* const plugin = lilv ? plugin_new(world, lilv) : NULL;
  const char* const error = plugin ? read_plugin(form, plugin) : "is not in the bundle";

  plugin_free(plugin);
  lilv_node_free(uri);
  lilv_node_free(bundle);
  lilv_world_free(world);
  return error;
}

float
form_value(const Form* form, const char* symbol)
{
  for (int i = 0; i < form->n_widgets; ++i) {
    if (!strcmp(form->widgets[i].symbol, symbol)) {
      return form->widgets[i].value;
    }
  }
  return NAN;
}
