// SPDX-License-Identifier: ISC

#include "trial.h"

#include "host/instance.h"
#include "measure/zipper.h"

#include <math.h>
#include <stdio.h>

static void
print_peaks(const float* samples)
{
  double least = INFINITY;
  double greatest = 0.0;
  for (size_t cycle = ZIPPER_RATE / 2; cycle < ZIPPER_N_FRAMES; cycle += ZIPPER_RATE / 1000) {
    double peak = 0.0;
    for (size_t i = 0; i < ZIPPER_RATE / 1000; ++i) {
      peak = fmax(peak, fabs((double)samples[cycle + i]));
    }
    least = fmin(least, peak);
    greatest = fmax(greatest, peak);
  }
  printf(" %g %g\n", least, greatest);
}

static uint32_t
first_audio_port(const Plugin* plugin, bool is_input)
{
  const Port* port = plugin->ports;
  while (port->type != PORT_AUDIO || port->is_input != is_input) {
    ++port;
  }
  return port->index;
}

bool
trial_zipper(const Plugin* plugin, const char* symbol, double low, double high)
{
  static float in[ZIPPER_N_FRAMES + ZIPPER_BLOCK];
  static float out[ZIPPER_N_FRAMES + ZIPPER_BLOCK];

  Instance* const instance =
    instance_new(plugin, (RunLimits){.rate = ZIPPER_RATE, .max_frames = ZIPPER_BLOCK});
  float* const control = instance ? instance_control(instance, symbol) : NULL;
  if (control) {
    zipper_tone(in, ZIPPER_N_FRAMES);
    for (size_t frame = 0; frame < ZIPPER_N_FRAMES; frame += ZIPPER_BLOCK) {
      lilv_instance_connect_port(instance->lilv, first_audio_port(plugin, true), in + frame);
      lilv_instance_connect_port(instance->lilv, first_audio_port(plugin, false), out + frame);
      *control = (float)zipper_sweep(frame, low, high);
      instance_run(instance, ZIPPER_BLOCK);
    }
    printf("%.1f", zipper_measure(out, ZIPPER_N_FRAMES));
    print_peaks(out);
  }

  const bool ok = control;
  instance_free(instance);
  return ok;
}
