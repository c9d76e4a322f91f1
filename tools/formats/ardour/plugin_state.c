// SPDX-License-Identifier: ISC

#include "formats/ardour/plugin_state.h"

#include "formats/ardour/xml.h"
#include "support/output.h"
#include "support/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/// Saves of a changed state that a series has room for: over four months of one every two minutes.
static const uint64_t series_length = 100000;

/// Returns the path of the folder that holds the states of a plugin's element, or NULL.
static char*
find_states(const xmlNode* element, const char* folder, uint32_t* number)
{
  const char* id = NULL;
  g_autofree char* path =
    project_find_state(element, &id, number) ? g_build_filename(folder, "plugins", id, NULL) : NULL;
  return path && g_file_test(path, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&path) : NULL;
}

void
plugin_state_list(const Project* project, const char* folder, GPtrArray* names)
{
  for (guint p = 0; p < project->processors->len; ++p) {
    const GPtrArray* const elements = g_array_index(project->processors, Processor, p).elements;
    for (guint i = 0; i < elements->len; ++i) {
      uint32_t number = 0;
      g_autofree char* states = find_states(elements->pdata[i], folder, &number);
      if (states) {
        g_ptr_array_add(names,
                        g_strdup_printf("%s %u", states, (unsigned)(number / series_length)));
      }
    }
  }
}

/// Whether a link leads to a file that Ardour may delete, or that the plugin may write again.
static bool
leads_to_working_file(const char* link)
{
  g_autofree char* target = realpath(link, NULL);
  return target && g_file_test(target, G_FILE_TEST_IS_REGULAR) &&
         g_regex_match_simple("/plugins/[0-9]+/(state[0-9]+|scratch)/", target, G_REGEX_RAW, 0);
}

/// Other links stay links: they lead to samples and the like, which a save never changes.
static bool
copy_entry(const char* from, const char* to, GQueue* folders)
{
  g_autofree char* target = leads_to_working_file(from) ? NULL : g_file_read_link(from, NULL);
  const bool is_folder = !target && g_file_test(from, G_FILE_TEST_IS_DIR);
  if (is_folder) {
    g_queue_push_tail(folders, g_strdup(from));
    g_queue_push_tail(folders, g_strdup(to));
  } else if (!target && !g_file_test(from, G_FILE_TEST_IS_REGULAR)) {
    return report_error("cannot copy %s: it is no plain file", from);
  }
  return (target      ? output_add_link(to, target)
          : is_folder ? output_add_folder(to)
                      : output_add_copy(to, from)) ||
         report_error("cannot copy %s to %s: %s", from, to, strerror(errno));
}

static bool
copy_folder(const char* source, const char* destination)
{
  GQueue folders = G_QUEUE_INIT; // Pairs of a folder and its copy, which is still empty
  g_queue_push_tail(&folders, g_strdup(source));
  g_queue_push_tail(&folders, g_strdup(destination));
  bool ok = true;
  while (ok && folders.length) {
    g_autofree char* from = g_queue_pop_head(&folders);
    g_autofree char* to = g_queue_pop_head(&folders);
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) entries = g_dir_open(from, 0, &error);
    ok = entries || report_error("%s", error->message);
    for (const char* name = NULL; ok && (name = g_dir_read_name(entries));) {
      g_autofree char* from_entry = g_build_filename(from, name, NULL);
      g_autofree char* to_entry = g_build_filename(to, name, NULL);
      ok = copy_entry(from_entry, to_entry, &folders);
    }
  }
  g_queue_clear_full(&folders, g_free);
  return ok;
}

/// Returns the highest number in use, and finds the last up to `wanted` in its series, or −1.
static uint64_t
scan_states(const char* states, uint32_t wanted, int64_t* last)
{
  uint64_t highest = wanted;
  *last = -1;
  g_autoptr(GDir) entries = g_dir_open(states, 0, NULL);
  for (const char* name = NULL; entries && (name = g_dir_read_name(entries));) {
    guint64 number = 0;
    if (g_str_has_prefix(name, "state") &&
        g_ascii_string_to_unsigned(name + strlen("state"), 10, 0, UINT32_MAX, &number, NULL)) {
      highest = MAX(highest, number);
      if (number <= wanted && number / series_length == wanted / series_length) {
        *last = MAX(*last, (int64_t)number);
      }
    }
  }
  return highest;
}

/// Returns the name of the copy, to be freed, or NULL.
static char*
start_series(const Processor* processor, const char* states, uint32_t number)
{
  int64_t last = 0;
  const uint64_t highest = scan_states(states, number, &last);
  const uint64_t first = ((highest + series_length / 2) / series_length + 1) * series_length;
  if (first > UINT32_MAX - series_length) {
    report_error("%s has no number left for another state", states);
    return NULL;
  }

  // Saving a snapshot in the same series can have deleted it.
  g_autofree char* from = g_strdup_printf("%s/state%u", states, (unsigned)MAX(last, 0));
  if (last != number) {
    report_warning("the state of %s, %s/state%u, is gone; %s%s", processor->name, states, number,
                   last < 0 ? "Ardour will start it without one" : "it gets the last one, ",
                   last < 0 ? "" : from);
  }

  g_autofree char* to = g_strdup_printf("%s/state%u", states, (unsigned)first);
  const bool ok =
    (output_add_folder(to) || report_error("cannot write %s: %s", to, strerror(errno))) &&
    (last < 0 || copy_folder(from, to));
  return ok ? g_path_get_basename(to) : NULL;
}

static bool
copy_state(const Processor* processor, xmlNode* element, const char* folder, GHashTable* copies)
{
  uint32_t number = 0;
  g_autofree char* states = find_states(element, folder, &number);
  if (!states) {
    return true;
  }

  g_autofree char* path = g_strdup_printf("%s/state%u", states, number);
  char* name = g_hash_table_lookup(copies, path);
  if (!name && (name = start_series(processor, states, number))) {
    g_hash_table_insert(copies, g_steal_pointer(&path), name);
  }
  if (name) {
    xml_set(xml_child(element, "lv2"), "state-dir", name);
  }
  return name;
}

bool
plugin_state_copy(Project* project, const char* folder, GHashTable* copies)
{
  bool ok = true;
  for (guint p = 0; ok && p < project->processors->len; ++p) {
    const Processor* const processor = &g_array_index(project->processors, Processor, p);
    for (guint i = 0; ok && i < processor->elements->len; ++i) {
      ok = copy_state(processor, processor->elements->pdata[i], folder, copies);
    }
  }
  return ok;
}
