// SPDX-License-Identifier: ISC

#include "fixture_host.h"

#include "formats/twin/bundle.h"
#include "host/host.h"
#include "suite.h"

#include <glib.h>
#include <lv2/atom/util.h>
#include <lv2/buf-size/buf-size.h>

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ORIGINALS BUILD_DIR "/tests/wrap/original:" BUILD_DIR "/tests/wrap/faders:"

LilvWorld*
fixture_load_world(void)
{
  setenv("LV2_PATH", ORIGINALS BUILD_DIR "/tests/wrap/wrapped:" BUILD_DIR "/tests/wrap/fader-twins",
         1);
  return host_load_installed();
}

static Instance*
open_in(LilvWorld* world, const char* uri, RunLimits limits)
{
  const LilvPlugin* const plugin = host_find_plugin(world, uri);
  ck_assert_ptr_nonnull(plugin);
  Instance* const instance = instance_new(plugin_new(world, plugin), limits);
  ck_assert_ptr_nonnull(instance);
  return instance;
}

Instance*
fixture_open_with(const char* uri, RunLimits limits)
{
  return open_in(fixture_load_world(), uri, limits);
}

Instance*
fixture_open_twin(const char* uri, const char* turtle, RunLimits limits)
{
  g_autofree char* built =
    bundle_path(g_str_has_prefix(uri, FADER_PREFIX) ? BUILD_DIR "/tests/wrap/fader-twins"
                                                    : BUILD_DIR "/tests/wrap/wrapped",
                uri);
  g_autofree char* folder = g_dir_make_tmp("dezip-XXXXXX", NULL);
  g_autofree char* copy = bundle_path(folder, uri);
  ck_assert(!mkdir(copy, 0700));

  g_autoptr(GDir) files = g_dir_open(built, 0, NULL);
  for (const char* name = NULL; (name = g_dir_read_name(files));) {
    g_autofree char* from = g_build_filename(built, name, NULL);
    g_autofree char* to = g_build_filename(copy, name, NULL);
    if (strcmp(name, MANIFEST_FILE) != 0) {
      ck_assert(!symlink(from, to));
      continue;
    }

    g_autofree char* text = NULL;
    ck_assert(g_file_get_contents(from, &text, NULL, NULL));
    g_autofree char* manifest =
      g_strconcat(text, "@prefix bufsz: <" LV2_BUF_SIZE_PREFIX "> .\n", turtle, NULL);
    ck_assert(g_file_set_contents(to, manifest, -1, NULL));
  }

  // Of other bundles, a twin reads only those that have the name of its original's.
  g_autofree char* namesake = g_build_filename(folder, "fixture.lv2", NULL);
  g_autofree char* addition = g_build_filename(namesake, MANIFEST_FILE, NULL);
  g_autofree char* said = g_strconcat("@prefix bufsz: <" LV2_BUF_SIZE_PREFIX "> .\n"
                                      "@prefix dezip: <urn:dezip:record#> .\n"
                                      "@prefix lv2: <" LV2_CORE_PREFIX "> .\n",
                                      turtle, NULL);
  ck_assert(!mkdir(namesake, 0700) && g_file_set_contents(addition, said, -1, NULL));

  g_autofree char* path = g_strconcat(ORIGINALS, folder, NULL);
  g_autofree char* twin_uri = g_strconcat(TWIN(""), uri, NULL);
  setenv("LV2_PATH", path, 1);
  Instance* const twin = open_in(host_load_installed(), twin_uri, limits);
  ck_assert(bundle_remove(copy) && bundle_remove(namesake) && !rmdir(folder));
  return twin;
}

Instance*
fixture_open_amended(const char* turtle, RunLimits limits)
{
  Instance* const probe = fixture_open_twin(PROBE_URI, turtle, limits);
  probe->controls[PORT_MODE] = DEZIP_SMOOTHSTEP;
  instance_run(probe, limits.max_frames);
  return probe;
}

Instance*
fixture_open(const char* uri)
{
  return fixture_open_with(uri, (RunLimits){.rate = RATE, .max_frames = MAX_BLOCK});
}

Instance*
fixture_open_moving(void)
{
  Instance* const probe = fixture_open(TWIN(PROBE_URI));
  probe->controls[PORT_MODE] = DEZIP_SMOOTHSTEP;
  instance_run(probe, MAX_BLOCK);
  probe->controls[PORT_TIME] = 60000.0F;
  probe->controls[PROBE_LEVEL] = 1.0F;
  return probe;
}

void
fixture_close(Instance* instance)
{
  Plugin* const plugin = (Plugin*)instance->plugin;
  LilvWorld* const world = plugin->world;
  instance_free(instance);
  plugin_free(plugin);
  lilv_world_free(world);
}

float*
fixture_signal(const Instance* instance, ProbePort port)
{
  return instance->buffers[port];
}

void
fixture_append(void* sequence, int64_t frame, LV2_Atom atom, const void* body)
{
  LV2_Atom* const header = sequence;
  LV2_Atom_Event* const event = (void*)((char*)(header + 1) + header->size);
  *event = (LV2_Atom_Event){{frame}, atom};
  memset(event + 1, 0, lv2_atom_pad_size(atom.size));
  memcpy(event + 1, body, atom.size);
  header->size += (uint32_t)sizeof(*event) + lv2_atom_pad_size(atom.size);
}
