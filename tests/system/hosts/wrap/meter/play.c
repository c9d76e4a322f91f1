// SPDX-License-Identifier: ISC

#include "meter.h"

#include "host/events.h"
#include "host/instance.h"

#include <glib.h>
#include <lv2/atom/forge.h>
#include <lv2/atom/util.h>
#include <lv2/patch/patch.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
  N_SKEW_FRAMES = 8, ///< Every other input is so early: 60 degrees of the tone, so width is heard
};

/// kxstudio's programs#Interface, which no Debian package has a header for.
typedef struct {
  const void* (*get_program)(LV2_Handle handle, uint32_t index);
  void (*select_program)(LV2_Handle handle, uint32_t bank, uint32_t program);
} Programs;

static double
processor_seconds(void)
{
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static uint32_t
count_in(const char* word)
{
  return (uint32_t)strtoul(word, NULL, 0);
}

static void
require(const void* thing, const char* name)
{
  if (!thing) {
    fprintf(stderr, "twin-meter: the plugin has no %s\n", name);
    _Exit(EXIT_FAILURE);
  }
}

/// Sends a patch:Set of a path if the value starts with a slash, and otherwise of a float.
static void
send_parameter(Instance* instance, uint32_t offset, const char* uri, const char* value)
{
  uint64_t space[1024];
  LV2_Atom_Forge forge;
  LV2_Atom_Forge_Frame frame;
  LV2_URID_Map* const map = &instance->features.map;
  lv2_atom_forge_init(&forge, map);
  lv2_atom_forge_set_buffer(&forge, (uint8_t*)space, sizeof(space));
  lv2_atom_forge_frame_time(&forge, offset);
  lv2_atom_forge_object(&forge, &frame, 0, map->map(map->handle, LV2_PATCH__Set));
  lv2_atom_forge_key(&forge, map->map(map->handle, LV2_PATCH__property));
  lv2_atom_forge_urid(&forge, map->map(map->handle, uri));
  lv2_atom_forge_key(&forge, map->map(map->handle, LV2_PATCH__value));
  if (value[0] == '/') {
    lv2_atom_forge_path(&forge, value, (uint32_t)strlen(value));
  } else {
    lv2_atom_forge_float(&forge, strtof(value, NULL));
  }

  const Port* const port = events_find_port(instance->plugin, PORT_PATCH | PORT_MAIN_CONTROL);
  require(port, "port for messages");
  lv2_atom_sequence_append_event(instance->buffers[port->index], SEQUENCE_SIZE,
                                 (const LV2_Atom_Event*)space);
}

/// `words` are KIND, NAME and VALUE. A port or a program changes at the start of the block.
static void
send_event(Instance* instance, uint32_t offset, char** words)
{
  if (!strcmp(words[0], "port")) {
    float* const control = instance_control(instance, words[1]);
    require(control, words[1]);
    *control = strtof(words[2], NULL);
  } else if (!strcmp(words[0], "parameter")) {
    send_parameter(instance, offset, words[1], words[2]);
  } else if (!strcmp(words[0], "note")) {
    const uint8_t message[] = {0x90, (uint8_t)count_in(words[1]), (uint8_t)count_in(words[2])};
    events_send_midi(instance, offset, message, sizeof(message));
  } else {
    const Programs* const programs = lilv_instance_get_extension_data(
      instance->lilv, "http://kxstudio.sf.net/ns/lv2ext/programs#Interface");
    require(programs, "programs interface");
    programs->select_program(lilv_instance_get_handle(instance->lilv), count_in(words[1]),
                             count_in(words[2]));
  }
}

/// Fills the stack where the next call will have its local variables.
__attribute__((noinline)) static void
fill_stack(float value)
{
  volatile float floats[1024];
  for (size_t i = 0; i < G_N_ELEMENTS(floats); ++i) {
    floats[i] = value;
  }
}

static GPtrArray*
audio_buffers(const Instance* instance, bool are_inputs)
{
  GPtrArray* const buffers = g_ptr_array_new();
  const Plugin* const plugin = instance->plugin;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    if (port->type == PORT_AUDIO && port->is_input == are_inputs) {
      g_ptr_array_add(buffers, instance->buffers[port->index]);
    }
  }
  return buffers;
}

static double
latency_of(const Instance* instance)
{
  const Plugin* const plugin = instance->plugin;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    if (port->flags & PORT_LATENCY && !port->is_input) {
      return isfinite(instance->controls[port->index]) ? (double)instance->controls[port->index]
                                                       : 0;
    }
  }
  return 0.0;
}

/// A plugin's first instance stays, since some hang if their libraries are loaded a second time.
static void
release(Instance* instance)
{
  static GHashTable* kept;
  kept = kept ? kept : g_hash_table_new(NULL, NULL);
  if (!g_hash_table_add(kept, (void*)instance->plugin)) {
    instance_free(instance);
  }
}

void
answer_play(FILE* out, const Plugin* plugin, char** words)
{
  const uint32_t block = count_in(words[0]);
  const size_t n_frames = count_in(words[1]);
  g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  for (uint32_t n_left = count_in(words[2]); n_left; --n_left) {
    g_ptr_array_add(events, read_words());
  }
  float* const signal = read_floats(n_frames + N_SKEW_FRAMES);

  srand(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): for plugins that draw on it
  srand48(1);
  const double start = processor_seconds();
  Instance* const instance =
    instance_new(plugin, (RunLimits){.rate = METER_RATE, .max_frames = block});
  require(instance, "instance");
  fprintf(out, "{\"start_seconds\": %g, \"blocks\": [", processor_seconds() - start);

  g_autoptr(GPtrArray) inputs = audio_buffers(instance, true);
  g_autoptr(GPtrArray) outputs = audio_buffers(instance, false);
  float* const samples = g_new(float, n_frames * outputs->len);
  const bool soils_stack = getenv("METER_SOILS_STACK");
  size_t next = 0;
  for (size_t frame = 0; frame < n_frames; frame += block) {
    const size_t length = MIN(block, n_frames - frame);
    for (; next < events->len && count_in(*(char**)events->pdata[next]) < frame + length; ++next) {
      char** const event = events->pdata[next];
      send_event(instance, count_in(event[0]) - (uint32_t)frame, event + 1);
    }
    for (size_t i = 0; i < inputs->len; ++i) {
      memcpy(inputs->pdata[i], signal + frame + i % 2 * N_SKEW_FRAMES, length * sizeof(float));
    }

    const double before = processor_seconds();
    fill_stack(soils_stack ? NAN : 0.0F);
    instance_run(instance, (uint32_t)length);
    const double seconds = processor_seconds() - before;
    fprintf(out, "%s[%.3g, %g]", frame ? ", " : "", seconds, latency_of(instance));
    for (size_t i = 0; i < outputs->len; ++i) {
      memcpy(samples + i * n_frames + frame, outputs->pdata[i], length * sizeof(float));
    }
  }

  fprintf(out, "], \"n_outputs\": %u}\n", outputs->len);
  fwrite(samples, sizeof(float), outputs->len * n_frames, out);
  release(instance);
  g_free(samples);
  g_free(signal);
}
