// SPDX-License-Identifier: ISC

#include "formats/ardour/edit.h"

#include "formats/ardour/xml.h"

void
processor_replace(const Processor* processor, const char* uri, const char* preset)
{
  for (guint i = 0; i < processor->elements->len; ++i) {
    xmlNode* const element = processor->elements->pdata[i];
    xml_set(element, "unique-id", uri);
    if (preset) {
      xml_set(xml_child(element, "lv2"), "last-preset-uri", preset);
    }
  }
}

/// Returns the first child with this name whose `attribute` has this value, or NULL.
static xmlNode*
find_child(const xmlNode* parent, const char* name, const char* attribute, const char* value)
{
  xmlNode* child = xml_child(parent, name);
  while (child && !xml_has(child, attribute, value)) {
    child = xml_next(child);
  }
  return child;
}

void
processor_rename(const Processor* processor, const char* name)
{
  for (guint i = 0; i < processor->elements->len; ++i) {
    if (!find_child(processor->elements->pdata[i], "Processor", "type", "sidechain")) {
      xml_set(processor->elements->pdata[i], "name", name);
    }
  }
}

static bool
set_value(xmlNode* element, const char* value)
{
  const bool differs = element && !xml_has(element, "value", value);
  if (differs) {
    xml_set(element, "value", value);
  }
  return differs;
}

bool
processor_set_port(Project* project, const Processor* processor, const char* symbol, int value)
{
  g_autofree char* text = g_strdup_printf("%d", value);
  bool differs = false;
  for (guint i = 0; i < processor->elements->len; ++i) {
    xmlNode* const element = processor->elements->pdata[i];
    xmlNode* const state = xml_child(element, "lv2");
    xmlNode* port = find_child(state, "Port", "symbol", symbol);
    if (state && !port) {
      port = xmlNewChild(state, NULL, BAD_CAST "Port", NULL);
      xml_set(port, "symbol", symbol);
    }

    xmlNode* const control = find_child(element, "Controllable", "symbol", symbol);
    const GPtrArray* const followers =
      control ? g_hash_table_lookup(project->followers, xml_get(control, "id")) : NULL;
    differs |= set_value(port, text);
    differs |= set_value(control, text);
    for (guint f = 0; followers && f < followers->len; ++f) {
      differs |=
        xml_is(followers->pdata[f], "ControlValue") && set_value(followers->pdata[f], text);
    }
  }
  return differs;
}

/// A lane knows its port by index, and a binding or a scene knows its control by ID.
static bool
remove_drivers(Project* project, const xmlNode* control)
{
  const xmlNode* const automation = xml_child(control->parent, "Automation");
  g_autofree char* lane_id = g_strconcat("parameter-", xml_get(control, "parameter"), NULL);
  xmlNode* const lane = find_child(automation ? automation : control->parent, "AutomationList",
                                   "automation-id", lane_id);
  bool was_driven = xml_child(lane, "events") && (automation || !xml_has(lane, "state", "Off"));
  if (lane) {
    xml_remove(lane);
  }

  const GPtrArray* const followers =
    g_hash_table_lookup(project->followers, xml_get(control, "id"));
  for (guint i = 0; followers && i < followers->len; ++i) {
    was_driven |= xml_is(followers->pdata[i], "MIDIControllable");
    xml_remove(followers->pdata[i]);
  }
  g_hash_table_remove(project->followers, xml_get(control, "id"));
  return was_driven;
}

/// Removes those of `element` and its like-named siblings whose symbols start with `prefix`.
static bool
remove_prefixed(Project* project, xmlNode* element, const char* prefix)
{
  bool was_driven = false;
  for (xmlNode* next = NULL; element; element = next) {
    next = xml_next(element);
    if (g_str_has_prefix(xml_get(element, "symbol"), prefix)) {
      was_driven |= xml_is(element, "Controllable") && remove_drivers(project, element);
      xml_remove(element);
    }
  }
  return was_driven;
}

bool
processor_remove_ports(Project* project, const Processor* processor, const char* prefix)
{
  bool was_driven = false;
  for (guint i = 0; i < processor->elements->len; ++i) {
    const xmlNode* const element = processor->elements->pdata[i];
    was_driven |= remove_prefixed(project, xml_child(element, "Controllable"), prefix);
    remove_prefixed(project, xml_child(xml_child(element, "lv2"), "Port"), prefix);
  }
  return was_driven;
}
