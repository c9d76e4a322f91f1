// SPDX-License-Identifier: ISC

#include "formats/ardour/midi_files.h"

#include "formats/ardour/xml.h"
#include "support/output.h"
#include "support/report.h"

#include <errno.h>
#include <string.h>

/// Returns the next MIDI source from `source` on, or NULL.
static xmlNode*
midi_source(xmlNode* source)
{
  while (source && !(xml_has(source, "type", "midi") && *xml_get(source, "name") &&
                     !*xml_get(source, "playlist"))) {
    source = xml_next(source);
  }
  return source;
}

static xmlNode*
first_source(const Project* project)
{
  return midi_source(xml_child(xml_child(project->session, "Sources"), "Source"));
}

/// Ardour takes the one folder in interchange/, whatever its name. Returns NULL if there is none.
static char*
find_midi_folder(const char* folder)
{
  g_autofree char* interchange = g_build_filename(folder, "interchange", NULL);
  g_autoptr(GDir) entries = g_dir_open(interchange, 0, NULL);
  for (const char* name = NULL; entries && (name = g_dir_read_name(entries));) {
    g_autofree char* path = g_build_filename(interchange, name, "midifiles", NULL);
    if (*name != '.' && g_file_test(path, G_FILE_TEST_IS_DIR)) {
      return g_steal_pointer(&path);
    }
  }
  return NULL;
}

/// Returns the path of a source's file, or NULL if there is none.
static char*
find_file(const Project* project, const char* midi_folder, const char* name)
{
  const xmlNode* option = xml_child(xml_child(project->session, "Config"), "Option");
  while (option && !xml_has(option, "name", "midi-search-path")) {
    option = xml_next(option);
  }

  g_auto(GStrv) others = g_strsplit(xml_get(option, "value"), ":", -1);
  char* path = g_build_filename(g_path_is_absolute(name) ? "" : midi_folder, name, NULL);
  for (char** other = others; path && !g_file_test(path, G_FILE_TEST_IS_REGULAR); ++other) {
    g_free(path);
    path = *other ? g_build_filename(*other, name, NULL) : NULL;
  }
  return path;
}

void
midi_files_list(const Project* project, const char* folder, GPtrArray* names)
{
  g_autofree char* midi_folder = find_midi_folder(folder);
  for (xmlNode* source = first_source(project); midi_folder && source;
       source = midi_source(xml_next(source))) {
    g_autofree char* path = g_build_filename(midi_folder, xml_get(source, "name"), NULL);
    g_autofree char* file = find_file(project, midi_folder, xml_get(source, "name"));
    if (!file || !strcmp(file, path)) {
      g_ptr_array_add(names, g_steal_pointer(&path));
    }
  }
}

/** Returns the name of the copy, to be freed, or NULL.

    A source with no notes may have no file yet, and then nothing on the disk shows that its name is
    taken. So the names end in a random number, where Ardour's own count up. */
static char*
copy_file(const Project* project, const char* midi_folder, const char* name)
{
  g_autofree char* from = find_file(project, midi_folder, name);
  g_autofree char* base = g_path_get_basename(name);
  g_autoptr(GRegex) ending =
    g_regex_new("(\\.[0-9a-f]{8})?(\\.midi?)?$", G_REGEX_CASELESS, 0, NULL);
  g_autofree char* stem = g_regex_replace_literal(ending, base, -1, 0, "", 0, NULL);
  g_autofree char* to = g_strdup_printf("%s/%s.%08x.mid", midi_folder, stem, g_random_int());
  const bool ok = !from || output_add_copy(to, from) ||
                  report_error("cannot copy %s to %s: %s", from, to, strerror(errno));
  return ok ? g_path_get_basename(to) : NULL;
}

bool
midi_files_copy(Project* project, const char* folder, GHashTable* copies)
{
  g_autofree char* midi_folder = find_midi_folder(folder);
  for (xmlNode* source = first_source(project); midi_folder && source;
       source = midi_source(xml_next(source))) {
    const char* const name = xml_get(source, "name");
    char* copy = g_hash_table_lookup(copies, name);
    if (!copy) {
      if (!(copy = copy_file(project, midi_folder, name))) {
        return false;
      }
      g_hash_table_insert(copies, g_strdup(name), copy);
    }
    xml_set(source, "name", copy);
  }
  return true;
}
