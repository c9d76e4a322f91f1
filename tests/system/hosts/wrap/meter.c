// SPDX-License-Identifier: ISC

/* Compares a real twin with its original, as a host sees them, and prints lines of JSON after "@".

   It plays both by itself, so that a mistake in how dezip measures cannot hide the same one here.

       twin-meter URI [SYMBOL]...

   Without symbols it takes one control of each kind, and then all at once under the symbol "*". */

#include "host/events.h"
#include "host/host.h"
#include "measure/family.h"
#include "measure/garbage.h"
#include "measure/sweep.h"
#include "measure/zipper.h"
#include "model/record.h"
#include "random.h"

#include <glib.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
  MAX_CONTROLS = 12,
  N_LOAD_TAKES = 5,
  N_NOISE_FRAMES = 28 * ZIPPER_BLOCK,
  N_WARM_FRAMES = 10 * ZIPPER_BLOCK,
  N_MOVE_FRAMES = 4 * ZIPPER_BLOCK, ///< A twin's move of 50 ms is over within these
  ODD_BLOCK = 509,                  ///< Its edges cut every grid, into runs of any length
};

typedef enum {
  MOVE_NONE,  ///< Noise, at the defaults
  MOVE_NUDGE, ///< Noise, and one step of 0.01% of the range
  MOVE_LEAP,  ///< Noise, and one step of 1%
  MOVE_HOLD,  ///< The tone, in the middle of the range
  MOVE_SWEEP, ///< The tone, and the zipper figure's sine over the middle half of the range
} Move;

typedef struct {
  const GPtrArray* ports; ///< The original's
  Move move;
  uint32_t block;
} Performance;

typedef struct {
  float samples[ZIPPER_N_FRAMES + ZIPPER_BLOCK]; ///< Of the first output
  double load;
  int n_latency_changes;
} Recording;

static float tone[ZIPPER_N_FRAMES + ZIPPER_BLOCK];
static Spectrum spectrum;
static const RunLimits limits = {.rate = ZIPPER_RATE, .max_frames = ZIPPER_BLOCK};

static double
processor_seconds(void)
{
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static float
value_of(const Port* port, Performance performance, uint32_t frame)
{
  if (performance.move >= MOVE_HOLD) {
    return sweep_value(port, performance.move == MOVE_HOLD ? 0.5 : zipper_sweep(frame, 0.25, 0.75));
  }

  const float initial = port_range(port, ZIPPER_RATE).initial;
  const float span = sweep_value(port, 1.0) - sweep_value(port, 0.0);
  const float inwards = initial > sweep_value(port, 0.5) ? -span : span;
  if (frame < N_WARM_FRAMES || performance.move == MOVE_NONE) {
    return initial;
  }
  return initial + inwards * (performance.move == MOVE_LEAP ? 1e-2F : 1e-4F);
}

static void
fill_inputs(Instance* instance, Performance performance, uint32_t frame)
{
  const Plugin* const plugin = instance->plugin;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    Random random = {(uint64_t)frame << 16U | port->index};
    for (uint32_t i = 0; port->type == PORT_AUDIO && port->is_input && i < performance.block; ++i) {
      ((float*)instance->buffers[port->index])[i] =
        performance.move >= MOVE_HOLD ? tone[frame + i] : (float)random_between(&random, -0.3, 0.3);
    }
  }
  for (size_t i = 0; i < performance.ports->len; ++i) {
    const Port* const port = performance.ports->pdata[i];
    instance->controls[port->index] = value_of(port, performance, frame);
  }
  if (frame == performance.block && !plugin_takes_audio(plugin)) {
    events_send_midi(instance, 0, (const uint8_t[]){0x90, 64, 100}, 3);
  }
}

static const Port*
first_output(const Plugin* plugin, PortType type, unsigned flags)
{
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    if (!port->is_input && port->type == type && (port->flags & flags) == flags) {
      return port;
    }
  }
  return NULL;
}

/// A twin is told that the host freewheels, or it might lengthen its slices on a busy machine.
static void
play(const Plugin* plugin, Performance performance, Recording* recording)
{
  srand(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): for plugins that draw on it
  srand48(1);
  Instance* const instance = instance_new(plugin, limits);
  if (!instance) {
    exit(EXIT_FAILURE);
  }
  if (record_original_uri(plugin->uri)) {
    *instance_control(instance, "dezip_freewheel") = 1.0F;
  }

  const float* const out = instance->buffers[first_output(plugin, PORT_AUDIO, 0)->index];
  const Port* const latency = first_output(plugin, PORT_CONTROL, PORT_LATENCY);
  const uint32_t n_frames = performance.move >= MOVE_HOLD ? ZIPPER_N_FRAMES : N_NOISE_FRAMES;
  recording->load = 0.0;
  recording->n_latency_changes = 0;
  for (uint32_t frame = 0; frame < n_frames; frame += performance.block) {
    fill_inputs(instance, performance, frame);
    const float old_latency = latency ? instance->controls[latency->index] : 0.0F;
    const double start = processor_seconds();
    instance_run(instance, performance.block);
    if (frame >= N_WARM_FRAMES) {
      recording->load += (processor_seconds() - start) * ZIPPER_RATE / (n_frames - N_WARM_FRAMES);
      recording->n_latency_changes += latency && instance->controls[latency->index] != old_latency;
    }
    memcpy(recording->samples + frame, out, performance.block * sizeof(float));
  }
  instance_free(instance);
}

/** Returns the power of the difference over the reference's, with 1e30 for what is not finite.

    It is that of the move or that of all from there on, whichever is greater. */
static double
change_of(const Recording* recording, const Recording* reference)
{
  double difference = 0.0;
  double power = 1e-20;
  double in_move = 0.0;
  for (size_t i = N_WARM_FRAMES; i < N_NOISE_FRAMES; ++i) {
    difference += pow((double)recording->samples[i] - (double)reference->samples[i], 2.0);
    power += pow((double)reference->samples[i], 2.0);
    in_move = i < N_WARM_FRAMES + N_MOVE_FRAMES ? difference : in_move;
  }

  const double scaled = in_move * (N_NOISE_FRAMES - N_WARM_FRAMES) / N_MOVE_FRAMES;
  return isfinite(difference / power) ? fmax(difference, scaled) / power : 1e30;
}

/// Returns 0 dB for a sound that has no figure.
static double
figure_of(const Recording* recording)
{
  ZipperPower power = {0.0, 0.0};
  zipper_add_power(&power, &spectrum, recording->samples, NULL);
  return isfinite(zipper_figure(power)) ? zipper_figure(power) : 0.0;
}

static Recording still, bare, wrapped;
static GString* line; ///< It is printed whole, since plugins print too

static void
print_line(const char* symbol)
{
  printf("\n@{\"symbol\": \"%s\"%s}\n", symbol, line->str);
  fflush(stdout);
  g_string_truncate(line, 0);
}

typedef struct {
  double bare, twin;
} Loads;

static int
compare_ratios(const void* a, const void* b)
{
  const Loads* const first = a;
  const Loads* const second = b;
  return first->twin / first->bare < second->twin / second->bare ? -1 : 1;
}

/// A machine's speed comes and goes. So high loads are taken again, and the median pair counts.
static void
compare(const Plugin* original, const Plugin* twin, Performance performance, const char* key)
{
  Loads loads[N_LOAD_TAKES];
  size_t n = 0;
  do {
    play(original, performance, &bare);
    play(twin, performance, &wrapped);
    loads[n++] = (Loads){bare.load, wrapped.load};
  } while (n < N_LOAD_TAKES && loads[0].twin > fmax(4.0 * loads[0].bare, 0.08));

  qsort(loads, n, sizeof(Loads), compare_ratios);
  g_string_append_printf(line, ", \"%s_loads\": [%g, %g]", key, loads[n / 2].bare,
                         loads[n / 2].twin);
}

static void
compare_nudges(const Plugin* original, const Plugin* twin, const GPtrArray* ports, uint32_t block)
{
  const char* const key = block == ODD_BLOCK ? "odd_nudge" : "nudge";
  play(original, (Performance){ports, MOVE_NONE, block}, &still);
  compare(original, twin, (Performance){ports, MOVE_NUDGE, block}, key);
  g_string_append_printf(line, ", \"%s_changes\": [%g, %g]", key, change_of(&bare, &still),
                         change_of(&wrapped, &still));
}

static void
compare_control(const Plugin* original, const Plugin* twin, const Port* port)
{
  g_autoptr(GPtrArray) ports = g_ptr_array_new();
  g_ptr_array_add(ports, (void*)port);
  compare_nudges(original, twin, ports, ZIPPER_BLOCK);
  const bool is_heard = change_of(&bare, &still) > 0.0;

  if (bare.n_latency_changes) {
    compare(original, twin, (Performance){ports, MOVE_LEAP, 64}, "leap");
    g_string_append_printf(line, ", \"latency_changes\": [%d, %d]", bare.n_latency_changes,
                           wrapped.n_latency_changes);
  }

  if (is_heard && plugin_takes_audio(original)) {
    play(original, (Performance){ports, MOVE_HOLD, ZIPPER_BLOCK}, &still);
    compare(original, twin, (Performance){ports, MOVE_SWEEP, ZIPPER_BLOCK}, "sweep");
    g_string_append_printf(line, ", \"floor_db\": %.1f, \"figures_db\": [%.1f, %.1f]",
                           figure_of(&still), figure_of(&bare), figure_of(&wrapped));
  }
  print_line(port->symbol);
}

static void
compare_sample(const Plugin* original, const Plugin* twin)
{
  g_autoptr(GPtrArray) ports = g_ptr_array_new();
  for (uint32_t i = 0; i < original->n_ports; ++i) {
    if (port_is_smoothable(&original->ports[i])) {
      g_ptr_array_add(ports, &original->ports[i]);
    }
  }

  g_autoptr(GPtrArray) families = families_new(ports);
  const size_t count = MIN(families->len, MAX_CONTROLS);
  for (size_t i = 0; i < count; ++i) {
    const GPtrArray* const family = families->pdata[i * families->len / count];
    compare_control(original, twin, family->pdata[0]);
  }
  if (count) {
    compare_nudges(original, twin, ports, ZIPPER_BLOCK);
    compare_nudges(original, twin, ports, ODD_BLOCK);
    print_line("*");
  }
}

static Plugin*
load(LilvWorld* world, const char* prefix, const char* uri)
{
  g_autofree char* whole = g_strconcat(prefix, uri, NULL);
  const LilvPlugin* const found = host_find_plugin(world, whole);
  Plugin* const plugin = found ? plugin_new(world, found) : NULL;
  if (!plugin) {
    exit(EXIT_FAILURE);
  }
  return plugin;
}

int
main(int argc, char** argv)
{
  if (argc < 2) {
    fputs("Usage: twin-meter URI [SYMBOL]...\n", stderr);
    return 2;
  }

  LilvWorld* const world = host_load_installed();
  Plugin* const original = load(world, "", argv[1]);
  Plugin* const twin = load(world, WRAP_URI_PREFIX, argv[1]);
  line = g_string_new("");

  clean_heap();

  // This keeps the original's libraries loaded: some hang if they are loaded a second time.
  Instance* const keeper = instance_new(original, limits);
  if (keeper) {
    instance_run(keeper, ZIPPER_BLOCK);
  }

  zipper_tone(tone, G_N_ELEMENTS(tone));
  spectrum_init(&spectrum, ZIPPER_N_FRAMES - ZIPPER_N_DROPPED);

  if (argc == 2 && first_output(original, PORT_AUDIO, 0)) {
    compare_sample(original, twin);
  }
  for (int i = 2; i < argc; ++i) {
    compare_control(original, twin, plugin_port(original, argv[i]));
  }

  instance_free(keeper);
  g_string_free(line, true);
  spectrum_clear(&spectrum);
  plugin_free(twin);
  plugin_free(original);
  lilv_world_free(world);
  return EXIT_SUCCESS;
}
