// SPDX-License-Identifier: ISC

// An entry is a Survey, each wanted Finding, and then a checksum of those bytes in hexadecimal.

#include "wrap/cache.h"

#include "measure/children.h"

#include <glib.h>

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
  CHECKSUM_LENGTH = 64,
};

uint64_t
cache_stamp(const char* path)
{
  struct stat status;
  if (!path || stat(path, &status)) {
    return 0;
  }

  // An odd factor spreads the size over all bits, so that no change of time is likely to cancel it.
  return (uint64_t)status.st_size * 0x9E3779B97F4A7C15U +
         (uint64_t)status.st_mtim.tv_sec * 1000000000U + (uint64_t)status.st_mtim.tv_nsec;
}

static uint64_t
stamp_of(const LilvNode* uri)
{
  char* const path = lilv_node_get_path(uri, NULL);
  const uint64_t stamp = cache_stamp(path);
  lilv_free(path);
  return stamp;
}

char*
cache_path(const Measurement* measurement, const char* state_key)
{
  // lilv lists a plugin's files in an order that differs from run to run, so their stamps are
  // summed.
  const Plugin* const plugin = measurement->subject.plugin;
  uint64_t stamp =
    cache_stamp("/proc/self/exe") + stamp_of(lilv_plugin_get_library_uri(plugin->lilv));
  const LilvNodes* const descriptions = lilv_plugin_get_data_uris(plugin->lilv);
  LILV_FOREACH(nodes, i, descriptions)
  {
    stamp += stamp_of(lilv_nodes_get(descriptions, i));
  }

  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_autofree char* names = g_strjoin(" ", plugin->uri, state_key, NULL);
  g_checksum_update(checksum, (const guchar*)names, -1);
  g_checksum_update(checksum, (const guchar*)&stamp, sizeof(stamp));
  g_checksum_update(checksum, (const guchar*)measurement->is_wanted, plugin->n_total);
  return g_build_filename(g_get_user_cache_dir(), "dezip", "measurements",
                          g_checksum_get_string(checksum), NULL);
}

bool
cache_load(const char* path, Measurement* measurement)
{
  const uint32_t n_total = measurement->subject.plugin->n_total;
  size_t n_data = sizeof(Survey);
  for (uint32_t i = 0; i < n_total; ++i) {
    n_data += measurement->is_wanted[i] ? sizeof(Finding) : 0;
  }

  g_autofree char* bytes = NULL;
  size_t size = 0;
  g_autofree char* checksum =
    g_file_get_contents(path, &bytes, &size, NULL) && size == n_data + CHECKSUM_LENGTH
      ? g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar*)bytes, n_data)
      : NULL;
  if (!checksum || strcmp(checksum, bytes + n_data) != 0) {
    return false;
  }

  measurement->survey = memcpy(shared_new(sizeof(Survey)), bytes, sizeof(Survey));
  measurement->findings = shared_new(n_total * sizeof(Finding));
  measurement->sounds = g_new0(FindingSounds, n_total + 1);
  for (size_t i = 0, offset = sizeof(Survey); i < n_total; ++i) {
    if (measurement->is_wanted[i]) {
      memcpy(&measurement->findings[i], bytes + offset, sizeof(Finding));
      offset += sizeof(Finding);
    }
  }
  return true;
}

void
cache_store(const char* path, const Measurement* measurement)
{
  bool has_failed = *measurement->survey->failure;
  g_autoptr(GByteArray) data = g_byte_array_new();
  g_byte_array_append(data, (const guint8*)measurement->survey, sizeof(Survey));
  for (uint32_t i = 0; i < measurement->subject.plugin->n_total; ++i) {
    if (measurement->is_wanted[i]) {
      has_failed |= measurement->findings[i].is_fault;
      g_byte_array_append(data, (const guint8*)&measurement->findings[i], sizeof(Finding));
    }
  }

  // The checksum shows an entry that was cut short, so it needs no temporary file.
  g_autofree char* folder = g_path_get_dirname(path);
  FILE* const file = has_failed || g_mkdir_with_parents(folder, 0700) ? NULL : fopen(path, "wb");
  if (file) {
    g_autofree char* checksum =
      g_compute_checksum_for_data(G_CHECKSUM_SHA256, data->data, data->len);
    fwrite(data->data, 1, data->len, file);
    fputs(checksum, file);
    fclose(file);
  }
}
