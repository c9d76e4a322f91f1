// SPDX-License-Identifier: ISC

/* Usage: ui-host STEP...

   A host for the fixture, which prints what it sees. The steps:

     plugin=URI   goes on with this plugin
     start        instantiates it, and leaves earlier instances running
     path=PATH    sets LV2_PATH, which the twin reads again and the host does not
     uis          lists its GUIs, in the order in which a host would try them
     open=END     opens the GUI whose URI ends so, and tells it every control's value
     orphan=END   does the same, but gives it no parent
     idle         lets every open GUI work
     play         runs 100 ms, and prints the gain after each quarter of the first 50
     displays     prints the inline display and the note names */

#include "fixture/panel.h"
#include "model/display.h"

#include <lilv/lilv.h>
#include <lv2/data-access/data-access.h>
#include <lv2/instance-access/instance-access.h>
#include <lv2/ui/ui.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  RATE = 48000,
  N_FRAMES = RATE / 10,
  MAX_PORTS = 32,
  MAX_STEPS = 16,
};

/// What a step has made, and what the later ones work on.
typedef struct {
  LilvInstance* instance;
  void* library;
  const LV2UI_Descriptor* descriptor;
  const LV2UI_Idle_Interface* idle;
  LV2UI_Handle ui;
  LV2UI_Widget widget;
  LV2_Extension_Data_Feature data;
  LV2_Feature features[3];
  const LV2_Feature* feature_array[4];
} Made;

static const LilvPlugin* plugin;
static LilvInstance* instance;
static float controls[MAX_PORTS], input[N_FRAMES], output[N_FRAMES];

static void
start(Made* made)
{
  instance = made->instance = lilv_plugin_instantiate(plugin, RATE, NULL);
  for (uint32_t i = 0; i < lilv_plugin_get_num_ports(plugin); ++i) {
    lilv_instance_connect_port(instance, i, &controls[i]);
  }
  lilv_instance_connect_port(instance, PANEL_IN, input);
  lilv_instance_connect_port(instance, PANEL_OUT, output);
  lilv_instance_activate(instance);
  lilv_instance_run(instance, N_FRAMES);
}

static void
write_port(LV2UI_Controller controller,
           uint32_t port,
           uint32_t size,
           uint32_t format,
           const void* buffer)
{
  (void)format;
  memcpy((float*)controller + port, buffer, size);
}

static void
load_ui(Made* made, const LilvUI* ui)
{
  char* const path = lilv_node_get_path(lilv_ui_get_binary_uri(ui), NULL);
  made->library = dlopen(path, RTLD_NOW);
  lilv_free(path);

  void* const address = dlsym(made->library, "lv2ui_descriptor");
  LV2UI_DescriptorFunction describe = NULL;
  memcpy(&describe, &address, sizeof(describe));
  const char* const uri = lilv_node_as_uri(lilv_ui_get_uri(ui));
  for (uint32_t i = 0; describe(i); ++i) {
    made->descriptor = strcmp(describe(i)->URI, uri) ? made->descriptor : describe(i);
  }
}

static void
open_ui(Made* made, const LilvUI* ui, bool has_parent)
{
  load_ui(made, ui);
  made->idle = made->descriptor->extension_data(LV2_UI__idleInterface);

  const LV2_Feature** next = made->feature_array;
  if (has_parent) {
    made->features[0] = (LV2_Feature){LV2_UI__parent, "a window"};
    *next++ = &made->features[0];
  }
  if (instance) {
    made->data.data_access = lilv_instance_get_descriptor(instance)->extension_data;
    made->features[1] = (LV2_Feature){LV2_DATA_ACCESS_URI, &made->data};
    made->features[2] = (LV2_Feature){LV2_INSTANCE_ACCESS_URI, lilv_instance_get_handle(instance)};
    *next++ = &made->features[1];
    *next++ = &made->features[2];
  }

  char* const bundle = lilv_node_get_path(lilv_ui_get_bundle_uri(ui), NULL);
  made->ui =
    made->descriptor->instantiate(made->descriptor, lilv_node_as_uri(lilv_plugin_get_uri(plugin)),
                                  bundle, write_port, controls, &made->widget, made->feature_array);
  lilv_free(bundle);
  for (uint32_t i = 0; made->ui && i < lilv_plugin_get_num_ports(plugin); ++i) {
    if (i != PANEL_IN && i != PANEL_OUT && (instance || i != PANEL_METER)) {
      made->descriptor->port_event(made->ui, i, sizeof(float), 0, &controls[i]);
    }
  }
  if (!made->ui) {
    puts("no GUI");
  }
}

/// Lists the GUIs, or with `end` opens one.
static void
visit_uis(Made* made, const char* end, bool has_parent)
{
  LilvUIs* const uis = lilv_plugin_get_uis(plugin);
  LILV_FOREACH(uis, i, uis)
  {
    const LilvUI* const ui = lilv_uis_get(uis, i);
    const char* const uri = lilv_node_as_uri(lilv_ui_get_uri(ui));
    if (!end) {
      printf("%s %s\n", lilv_node_as_uri(lilv_nodes_get_first(lilv_ui_get_classes(ui))), uri);
    } else if (!strcmp(strrchr(uri, '#') + 1, end)) {
      open_ui(made, ui, has_parent);
    }
  }
  lilv_uis_free(uis);
}

static void
print_displays(void)
{
  LV2_Handle handle = lilv_instance_get_handle(instance);
  const InlineDisplayInterface* const display =
    lilv_instance_get_extension_data(instance, INLINE_DISPLAY__interface);
  const char* const image = display ? display->render(handle, 80, 60) : "not offered";
  printf("image: %s\n", image ? image : "none");

  const MidnamInterface* const names =
    lilv_instance_get_extension_data(instance, MIDNAM__interface);
  for (int i = 0; names && i < 2; ++i) {
    char* const text = (i ? names->model : names->midnam)(handle);
    printf("%s: %s\n", i ? "model" : "midnam", text ? text : "none");
    if (text) {
      names->free(text);
    }
  }
}

static void
choose_plugin(LilvWorld* world, const char* uri)
{
  LilvNode* const node = lilv_new_uri(world, uri);
  plugin = lilv_plugins_get_by_uri(lilv_world_get_all_plugins(world), node);
  lilv_node_free(node);
  lilv_plugin_get_port_ranges_float(plugin, NULL, NULL, controls);
}

static void
take_step(LilvWorld* world, Made* steps, Made* made, const char* step)
{
  const char* const value = strchr(step, '=') ? strchr(step, '=') + 1 : NULL;
  if (!strncmp(step, "plugin=", strlen("plugin="))) {
    choose_plugin(world, value);
  } else if (!strncmp(step, "path=", strlen("path="))) {
    setenv("LV2_PATH", step + strlen("path="), 1);
  } else if (!strcmp(step, "start")) {
    start(made);
  } else if (!strcmp(step, "idle")) {
    for (const Made* each = steps; each < made; ++each) {
      if (each->ui) {
        each->idle->idle(each->ui);
      }
    }
  } else if (!strcmp(step, "play")) {
    lilv_instance_run(instance, N_FRAMES);
    printf("gains %g %g %g %g\n", (double)output[7], (double)output[287], (double)output[479],
           (double)output[623]);
  } else if (!strcmp(step, "displays")) {
    print_displays();
  } else {
    visit_uis(made, value, strncmp(step, "orphan=", strlen("orphan=")) != 0);
  }
}

static void
undo(Made* made)
{
  if (made->ui) {
    made->descriptor->cleanup(made->ui);
  }
  if (made->library) {
    dlclose(made->library);
  }
  lilv_instance_free(made->instance);
}

int
main(int argc, char** argv)
{
  for (int i = 0; i < N_FRAMES; ++i) {
    input[i] = 1.0F;
  }

  static Made steps[MAX_STEPS];
  LilvWorld* const world = lilv_world_new();
  lilv_world_load_all(world);
  for (int i = 1; i < argc && i < MAX_STEPS; ++i) {
    take_step(world, steps, &steps[i], argv[i]);
  }
  for (int i = MAX_STEPS; i--;) {
    undo(&steps[i]);
  }
  lilv_world_free(world);

  // Toolkits use a GUI's code and data long after it is closed. The widget is text in its binary.
  for (int i = 0; i < MAX_STEPS; ++i) {
    if (steps[i].ui) {
      printf("still there: %s\n", (const char*)steps[i].widget);
    }
  }
  return 0;
}
