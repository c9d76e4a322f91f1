// SPDX-License-Identifier: ISC

#include "formats/twin/bundle.h"

#include "host/host.h"
#include "model/record.h"
#include "support/report.h"

#include <glib.h>

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#  define USER_FOLDER "Library/Audio/Plug-Ins/LV2"
#else
#  define USER_FOLDER ".lv2"
#endif

enum {
  MAX_STEM_LENGTH = 40,
};

/// The manifest is last, so that a bundle whose removal failed can still be known as dezip's.
static const char* const files[] = {WRAPPER_FILE, PLUGIN_FILE, PRESETS_FILE, MANIFEST_FILE, NULL};

uint32_t
bundle_hash(const char* uri)
{
  uint32_t hash = 0x811C9DC5U;
  for (; *uri; ++uri) {
    hash = (hash ^ (unsigned char)*uri) * 0x01000193U;
  }
  return hash;
}

char*
bundle_folder(const char* given)
{
  const char* const home = getenv("HOME");
  if (!given && (!home || *home != '/')) {
    report_error("HOME does not name a folder, so give one with -o");
    return NULL;
  }

  char* const folder = given ? g_strdup(given) : g_strdup_printf("%s/" USER_FOLDER, home);
  for (size_t end = strlen(folder); end > 1 && folder[end - 1] == '/'; --end) {
    folder[end - 1] = '\0';
  }
  if (*folder == '/') {
    return folder;
  }

  char* const here = realpath(".", NULL);
  char* const absolute = here ? g_strdup_printf("%s/%s", here, folder) : NULL;
  if (!here) {
    report_error("cannot find the current folder: %s", strerror(errno));
  }
  free(here);
  free(folder);
  return absolute;
}

char*
bundle_path(const char* folder, const char* uri)
{
  // The URI's last part is for people, and the hash keeps apart URIs that end alike.
  const char* stem = uri;
  for (const char* c = uri; *c; ++c) {
    stem = strchr("/:", *c) && c[1] ? c + 1 : stem;
  }

  char* const name = g_strdup_printf("%.*s", MAX_STEM_LENGTH, stem);
  for (char* c = name; *c; ++c) {
    if (!isalnum((unsigned char)*c) && *c != '_') {
      *c = '-';
    }
  }
  char* const path =
    g_strdup_printf("%s/dezip-%s-%08" PRIx32 ".lv2", folder, name, bundle_hash(uri));
  free(name);
  return path;
}

char*
bundle_find(LilvWorld* world, const char* uri)
{
  char* const wrapped_uri = g_strdup_printf(WRAP_URI_PREFIX "%s", uri);
  const LilvPlugin* const wrapped = host_lookup(world, wrapped_uri);
  char* const folder =
    wrapped ? lilv_node_get_path(lilv_plugin_get_bundle_uri(wrapped), NULL) : NULL;
  char* const path = folder ? bundle_folder(folder) : NULL;
  lilv_free(folder);
  free(wrapped_uri);
  return path;
}

bool
bundle_exists(const char* path)
{
  struct stat status;
  return !lstat(path, &status);
}

static bool
is_own_file(const char* name)
{
  bool is_own = !strcmp(name, ".") || !strcmp(name, "..");
  for (const char* const* file = files; *file; ++file) {
    is_own = is_own || !strcmp(name, *file);
  }
  return is_own;
}

static bool
holds_only_own_files(const char* path)
{
  DIR* const folder = opendir(path);
  if (!folder) {
    return report_error("cannot read %s: %s", path, strerror(errno));
  }

  bool only = true;
  for (const struct dirent* entry = NULL; only && (entry = readdir(folder));) {
    only = is_own_file(entry->d_name) ||
           report_error("leaving %s alone: it holds '%s', which dezip did not put there", path,
                        entry->d_name);
  }
  closedir(folder);
  return only;
}

bool
bundle_open_own(Catalog* catalog, const char* path, const char* uri)
{
  struct stat status;
  if (!lstat(path, &status) && S_ISLNK(status.st_mode)) {
    return report_error("leaving %s alone: it is a link, which dezip did not make", path);
  }

  const bool is_wrapped =
    catalog_open(catalog, path) &&
    lilv_plugins_size(lilv_world_get_all_plugins(catalog->world)) == 1 &&
    !strcmp(uri, record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(catalog->wrapped))));
  const int format = is_wrapped ? record_format(catalog->world, catalog->wrapped) : 0;
  if (!format) {
    return report_error("leaving %s alone: it is not a bundle that dezip made for %s", path, uri);
  }
  if (format > RECORD_NEWEST_FORMAT) {
    return report_error("leaving %s alone: a newer dezip made it (format %d; this one knows %d)",
                        path, format, RECORD_NEWEST_FORMAT);
  }
  return holds_only_own_files(path);
}

bool
bundle_remove(const char* path)
{
  bool ok = true;
  for (const char* const* name = files; ok && *name; ++name) {
    char* const file = g_strdup_printf("%s/%s", path, *name);
    ok = !unlink(file) || errno == ENOENT ||
         report_error("cannot remove %s: %s", file, strerror(errno));
    free(file);
  }
  return ok && (!rmdir(path) || report_error("cannot remove %s: %s", path, strerror(errno)));
}
