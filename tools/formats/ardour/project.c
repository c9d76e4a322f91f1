// SPDX-License-Identifier: ISC

#include "formats/ardour/project.h"

#include "formats/ardour/xml.h"
#include "support/report.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#define SPACES " \t\r\n"

typedef struct {
  Project* project;
  GHashTable* track_names; ///< By the track's ID
  GHashTable* indices;     ///< From a processor's ID to its index, plus 1
} Reader;

static const char*
keep(const Reader* reader, const char* text)
{
  return g_string_chunk_insert_const(reader->project->strings, text);
}

static bool
is_off(const xmlNode* element)
{
  return xml_has(element, "active", "0") || xml_has(element, "active", "no");
}

/// Finds the number in `text` if that is `prefix` and then digits.
static bool
find_number(const char* text, const char* prefix, uint32_t* number)
{
  guint64 wide = 0;
  const bool ok = g_str_has_prefix(text, prefix) &&
                  g_ascii_string_to_unsigned(text + strlen(prefix), 10, 0, UINT32_MAX, &wide, NULL);
  *number = (uint32_t)wide;
  return ok;
}

bool
project_find_state(const xmlNode* element, const char** id, uint32_t* number)
{
  *id = xml_get(element, "id");
  return **id && !(*id)[strspn(*id, G_CSET_DIGITS)] &&
         find_number(xml_get(xml_child(element, "lv2"), "state-dir"), "state", number);
}

/// Each event is a time and then a value. With none, the lowest is above the highest.
static void
find_extremes(ProcessorLane* lane, const xmlNode* events)
{
  g_autofree char* text = (char*)xmlNodeGetContent(events);
  lane->lowest = INFINITY;
  lane->highest = -INFINITY;
  bool is_value = false;
  for (const char* c = text ? text : ""; *(c += strspn(c, SPACES)); c += strcspn(c, SPACES)) {
    const double value = is_value ? g_ascii_strtod(c, NULL) : NAN;
    if (isfinite(value)) {
      lane->lowest = fmin(lane->lowest, value);
      lane->highest = fmax(lane->highest, value);
    }
    is_value = !is_value;
  }
}

static void
read_lane(const Reader* reader, const xmlNode* list, GArray* lanes)
{
  const char* const id = xml_get(list, "automation-id");
  ProcessorLane lane = {.plays = *xml_get(list, "state") && !xml_has(list, "state", "Off")};
  if (g_str_has_prefix(id, "property-")) {
    lane.parameter = keep(reader, id + strlen("property-"));
  } else if (!find_number(id, "parameter-", &lane.port)) {
    return;
  }

  // Ardour gives every control of a region's effect a flat lane, whether it is used or not.
  find_extremes(&lane, xml_child(list, "events"));
  if (lane.plays ? lane.lowest <= lane.highest : lane.lowest < lane.highest) {
    g_array_append_val(lanes, lane);
  }
}

static void
read_state(const Reader* reader, const xmlNode* element, Processor* processor)
{
  const xmlNode* const state = xml_child(element, "lv2");
  processor->preset = keep(reader, xml_get(state, "last-preset-uri"));
  for (const xmlNode* port = xml_child(state, "Port"); port; port = xml_next(port)) {
    const ProcessorValue value = {keep(reader, xml_get(port, "symbol")),
                                  (float)g_ascii_strtod(xml_get(port, "value"), NULL)};
    g_array_append_val(processor->values, value);
  }

  const char* id = NULL;
  uint32_t number = 0;
  if (project_find_state(element, &id, &number)) {
    g_autofree char* folder = g_path_get_dirname(reader->project->path);
    g_autofree char* path = g_strdup_printf("%s/plugins/%s/state%u", folder, id, number);
    processor->state_folder = g_file_test(path, G_FILE_TEST_IS_DIR) ? keep(reader, path) : NULL;
  }
}

static Processor
read_processor(const Reader* reader, xmlNode* element)
{
  const xmlNode* const route = xml_ancestor(element, "Route");
  const char* const playlist_track = g_hash_table_lookup(
    reader->track_names, xml_get(xml_ancestor(element, "Playlist"), "orig-track-id"));
  Processor processor = {
    .elements = g_ptr_array_new(),
    .track = keep(reader, playlist_track ? playlist_track : xml_get(route, "name")),
    .region = keep(reader, xml_get(xml_ancestor(element, "Region"), "name")),
    .name = keep(reader, xml_get(element, "name")),
    .uri = keep(reader, xml_get(element, "unique-id")),
    .values = g_array_new(false, false, sizeof(ProcessorValue)),
    .lanes = g_array_new(false, false, sizeof(ProcessorLane)),
    .is_lv2 = xml_has(element, "type", "lv2"),
    .is_active = !is_off(element) && !is_off(route),
  };
  g_ptr_array_add(processor.elements, element);
  read_state(reader, element, &processor);

  // A region's effect has its lanes directly under it.
  const xmlNode* const automation = xml_child(element, "Automation");
  for (const xmlNode* list = xml_child(automation ? automation : element, "AutomationList"); list;
       list = xml_next(list)) {
    read_lane(reader, list, processor.lanes);
  }
  return processor;
}

/// Freezing turns a track's plugins off, and unfreezing restores each from a copy with its ID.
static void
add_processor(const Reader* reader, xmlNode* element, bool is_frozen_copy)
{
  GArray* const processors = reader->project->processors;
  const char* const id = xml_get(element, "id");
  const guint after = *id ? GPOINTER_TO_UINT(g_hash_table_lookup(reader->indices, id)) : 0;
  Processor* const first = after ? &g_array_index(processors, Processor, after - 1) : NULL;
  if (first && is_frozen_copy && xml_has(element, "unique-id", first->uri)) {
    g_ptr_array_add(first->elements, element);
    first->is_frozen = true;
    first->is_active = !is_off(element) && !is_off(xml_ancestor(element, "Route"));
  } else {
    const Processor processor = read_processor(reader, element);
    g_array_append_val(processors, processor);
    g_hash_table_insert(reader->indices, (char*)id, GUINT_TO_POINTER(processors->len));
  }
}

static void
add_follower(const Reader* reader, xmlNode* element)
{
  const char* const id = keep(reader, xml_get(element, "id"));
  GPtrArray* followers = g_hash_table_lookup(reader->project->followers, id);
  if (!followers) {
    followers = g_ptr_array_new();
    g_hash_table_insert(reader->project->followers, (char*)id, followers);
  }
  g_ptr_array_add(followers, element);
}

static void
read_session(Project* project)
{
  g_autoptr(GHashTable) track_names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) indices = g_hash_table_new(g_str_hash, g_str_equal);
  const Reader reader = {project, track_names, indices};
  for (const xmlNode* route = xml_child(xml_child(project->session, "Routes"), "Route"); route;
       route = xml_next(route)) {
    if (*xml_get(route, "id")) {
      g_hash_table_insert(track_names, (char*)xml_get(route, "id"), (char*)xml_get(route, "name"));
    }
  }

  g_autoptr(GPtrArray) frozen_copies = g_ptr_array_new();
  for (xmlNode* node = project->session; node; node = xml_walk(node, project->session)) {
    const bool is_plugin = *xml_get(node, "unique-id") && *xml_get(node, "type");
    if (is_plugin && xml_ancestor(node, "freeze-info")) {
      g_ptr_array_add(frozen_copies, node);
    } else if (is_plugin) {
      add_processor(&reader, node, false);
    } else if (xml_is(node, "MIDIControllable") || xml_is(node, "ControlValue")) {
      add_follower(&reader, node);
    }
  }
  for (guint i = 0; i < frozen_copies->len; ++i) {
    add_processor(&reader, frozen_copies->pdata[i], true);
  }
}

static void
clear_processor(void* data)
{
  Processor* const processor = data;
  g_ptr_array_unref(processor->elements);
  g_array_unref(processor->values);
  g_array_unref(processor->lanes);
}

bool
project_read(Project* project, const char* path, bool is_quiet)
{
  *project = (Project){.path = g_strdup(path),
                       .processors = g_array_new(false, false, sizeof(Processor)),
                       .followers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                          (GDestroyNotify)g_ptr_array_unref),
                       .strings = g_string_chunk_new(4096)};
  g_array_set_clear_func(project->processors, clear_processor);
  if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
    return !is_quiet && report_error("%s is a folder; name the .ardour file in it", path);
  }

  FILE* const file = fopen(path, "rb");
  if (!file) {
    return !is_quiet && report_error("cannot read %s: %s", path, strerror(errno));
  }

  g_autofree char* fault = NULL;
  size_t line = 0;
  project->document = xml_read(file, &fault, &line);
  project->session = xmlDocGetRootElement(project->document);
  fclose(file);
  if (!xml_is(project->session, "Session") || !*xml_get(project->session, "version")) {
    return !is_quiet &&
           report_error_at(path, line, "%s",
                           fault ? fault
                                 : "this is no Ardour project: it has no <Session> with a version");
  }

  read_session(project);
  return true;
}

void
project_clear(Project* project)
{
  g_string_chunk_free(project->strings);
  g_hash_table_unref(project->followers);
  g_array_unref(project->processors);
  xmlFreeDoc(project->document);
  g_free(project->path);
}
