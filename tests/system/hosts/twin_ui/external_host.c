// SPDX-License-Identifier: ISC

/* Usage: external-ui-host URI

   Runs a plugin on silence, and shows its first GUI until the user closes that. The GUI must be of
   the external kind, which makes a window of its own. */

#include "host/host.h"
#include "host/instance.h"

#include <glib.h>
#include <lv2/instance-access/instance-access.h>
#include <lv2/ui/ui.h>

#include <dlfcn.h>
#include <string.h>
#include <time.h>

typedef struct ExternalWidget {
  void (*run)(struct ExternalWidget* widget);
  void (*show)(struct ExternalWidget* widget);
  void (*hide)(struct ExternalWidget* widget);
} ExternalWidget;

typedef struct {
  void (*closed)(LV2UI_Controller controller);
  const char* title;
} ExternalHost;

enum {
  N_FRAMES = 1024,
};

static void
closed(LV2UI_Controller controller)
{
  *(bool*)controller = false;
}

static void
ignore_write(LV2UI_Controller controller,
             uint32_t port,
             uint32_t size,
             uint32_t format,
             const void* buffer)
{
  (void)controller, (void)port, (void)size, (void)format, (void)buffer;
}

static const LV2UI_Descriptor*
load(const LilvUI* ui)
{
  g_autofree char* path = lilv_node_get_path(lilv_ui_get_binary_uri(ui), NULL);
  void* const address = dlsym(dlopen(path, RTLD_NOW), "lv2ui_descriptor");
  LV2UI_DescriptorFunction describe = NULL;
  memcpy(&describe, &address, sizeof(describe));

  uint32_t i = 0;
  while (strcmp(describe(i)->URI, lilv_node_as_uri(lilv_ui_get_uri(ui))) != 0) {
    ++i;
  }
  return describe(i);
}

static bool
show(Instance* instance, const LilvUI* ui)
{
  const Plugin* const plugin = instance->plugin;
  ExternalHost host = {closed, "External"};
  const LV2_Feature* const features[] = {
    &(LV2_Feature){"http://kxstudio.sf.net/ns/lv2ext/external-ui#Host", &host},
    &(LV2_Feature){LV2_INSTANCE_ACCESS_URI, lilv_instance_get_handle(instance->lilv)},
    &(LV2_Feature){LV2_URID__map, &urid_map},
    NULL,
  };

  const LV2UI_Descriptor* const descriptor = load(ui);
  g_autofree char* bundle = lilv_node_get_path(lilv_ui_get_bundle_uri(ui), NULL);
  bool is_open = true;
  LV2UI_Widget made = NULL;
  LV2UI_Handle handle = descriptor->instantiate(descriptor, plugin->uri, bundle, ignore_write,
                                                &is_open, &made, features);
  if (!handle) {
    return false;
  }

  ExternalWidget* const widget = made;
  for (widget->show(widget); is_open; widget->run(widget)) {
    instance_run(instance, N_FRAMES);
    for (uint32_t i = 0; i < plugin->n_ports; ++i) {
      if (plugin->ports[i].type == PORT_CONTROL) {
        descriptor->port_event(handle, i, sizeof(float), 0, &instance->controls[i]);
      }
    }
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
  }
  descriptor->cleanup(handle);
  return true;
}

int
main(int argc, char** argv)
{
  LilvWorld* const world = host_load_installed();
  const LilvPlugin* const lilv = argc == 2 ? host_find_plugin(world, argv[1]) : NULL;
  Plugin* const plugin = lilv ? plugin_new(world, lilv) : NULL;
  Instance* const instance =
    plugin ? instance_new(plugin, (RunLimits){.rate = 48000.0, .max_frames = N_FRAMES}) : NULL;
  LilvUIs* const uis = instance ? lilv_plugin_get_uis(lilv) : NULL;
  const bool ok = uis && show(instance, lilv_uis_get(uis, lilv_uis_begin(uis)));
  lilv_uis_free(uis);
  instance_free(instance);
  plugin_free(plugin);
  lilv_world_free(world);
  return !ok;
}
