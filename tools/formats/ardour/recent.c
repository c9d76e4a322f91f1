// SPDX-License-Identifier: ISC

#include "formats/ardour/recent.h"

#include <libxml/xmlreader.h>

/// A project may be large or damaged, so it is read as a stream, as far as that goes.
static void
add_snapshot(GHashTable* plugins, const char* path)
{
  const int options = XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_HUGE;
  xmlTextReader* const reader = xmlReaderForFile(path, NULL, options);
  while (reader && xmlTextReaderRead(reader) == 1) {
    xmlChar* const id = xmlTextReaderGetAttribute(reader, (const xmlChar*)"unique-id");
    if (id) {
      g_hash_table_insert(plugins, g_strdup((const char*)id), g_strdup(path));
    }
    xmlFree(id);
  }
  xmlFreeTextReader(reader);
}

static void
add_project(GHashTable* plugins, const char* folder)
{
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  for (const char* name = NULL; entries && (name = g_dir_read_name(entries));) {
    g_autofree char* path = g_build_filename(folder, name, NULL);
    if (g_str_has_suffix(name, ".ardour") && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
      add_snapshot(plugins, path);
    }
  }
}

GHashTable*
recent_plugins(void)
{
  GHashTable* const plugins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GDir) entries = g_dir_open(g_get_user_config_dir(), 0, NULL);
  for (const char* name = NULL; entries && (name = g_dir_read_name(entries));) {
    g_autofree char* path = g_build_filename(g_get_user_config_dir(), name, "recent", NULL);
    g_autofree char* text = NULL;
    if (g_str_has_prefix(name, "ardour") && g_file_get_contents(path, &text, NULL, NULL)) {
      // Each project has two lines: its name, and its folder.
      g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
      for (char** line = lines; line[0] && line[1]; line += 2) {
        add_project(plugins, line[1]);
      }
    }
  }
  return plugins;
}
