// SPDX-License-Identifier: ISC

#include "formats/twin/bundle.h"

#include "host/host.h"
#include "model/record.h"
#include "support/report.h"

#include <glib.h>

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

  g_autofree char* folder = given ? g_strdup(given) : g_build_filename(home, USER_FOLDER, NULL);
  for (size_t end = strlen(folder); end > 1 && folder[end - 1] == '/'; --end) {
    folder[end - 1] = '\0';
  }
  g_autofree char* here = g_get_current_dir();
  return g_build_filename(g_path_is_absolute(folder) ? "" : here, folder, NULL);
}

char*
bundle_path(const char* folder, const char* uri)
{
  // The URI's last part is for people, and the hash keeps apart URIs that end alike.
  const char* stem = uri;
  for (const char* c = uri; *c; ++c) {
    stem = strchr("/:", *c) && c[1] ? c + 1 : stem;
  }

  g_autofree char* name = g_strndup(stem, MAX_STEM_LENGTH);
  g_strcanon(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_", '-');
  return g_strdup_printf("%s/dezip-%s-%08" PRIx32 ".lv2", folder, name, bundle_hash(uri));
}

char*
bundle_find(LilvWorld* world, const char* uri)
{
  g_autofree char* twin_uri = g_strdup_printf(WRAP_URI_PREFIX "%s", uri);
  const LilvPlugin* const twin = host_lookup(world, twin_uri);
  char* const folder = twin ? lilv_node_get_path(lilv_plugin_get_bundle_uri(twin), NULL) : NULL;
  char* const path = folder ? bundle_folder(folder) : NULL;
  lilv_free(folder);
  return path;
}

bool
bundle_exists(const char* path)
{
  struct stat status;
  return !lstat(path, &status);
}

static bool
holds_only_own_files(const char* path)
{
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  if (!folder) {
    return report_error("cannot read %s: %s", path, strerror(errno));
  }

  const char* name = NULL;
  while ((name = g_dir_read_name(folder)) && g_strv_contains(files, name)) {
  }
  return !name ||
         report_error("leaving %s alone: it holds '%s', which dezip did not put there", path, name);
}

bool
bundle_open_own(TwinPair* pair, const char* path, const char* uri)
{
  if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
    return report_error("leaving %s alone: it is a link, which dezip did not make", path);
  }

  const bool is_twin =
    pair_open(pair, path) && lilv_plugins_size(lilv_world_get_all_plugins(pair->world)) == 1 &&
    !strcmp(uri, record_original_uri(lilv_node_as_uri(lilv_plugin_get_uri(pair->twin))));
  const int format = is_twin ? record_format(pair->world, pair->twin) : 0;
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
    g_autofree char* file = g_strdup_printf("%s/%s", path, *name);
    ok = !unlink(file) || errno == ENOENT ||
         report_error("cannot remove %s: %s", file, strerror(errno));
  }
  return ok && (!rmdir(path) || report_error("cannot remove %s: %s", path, strerror(errno)));
}
