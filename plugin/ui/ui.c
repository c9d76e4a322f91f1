// SPDX-License-Identifier: ISC

// urn:dezip:window: the ui:X11UI of all the plugins.

#include "ui/editor.h"
#include "ui/x11.h"

#include <lv2/atom/atom.h>
#include <lv2/core/lv2_util.h>
#include <lv2/log/logger.h>
#include <lv2/options/options.h>
#include <lv2/parameters/parameters.h>
#include <lv2/ui/ui.h>
#include <lv2/urid/urid.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
  Editor editor;
  X11View* view;
  const LV2_URID_Map* map;    ///< May be NULL
  const LV2UI_Resize* resize; ///< May be NULL
  float scale;
} Ui;

/// Returns the option with this key if it is a positive float, or else 0.
static float
find_option(const Ui* ui, const LV2_Options_Option* options, const char* key)
{
  for (const LV2_Options_Option* option = options; ui->map && option && option->key; ++option) {
    if (option->key == ui->map->map(ui->map->handle, key) &&
        option->type == ui->map->map(ui->map->handle, LV2_ATOM__Float) && option->value) {
      const float value = *(const float*)option->value;
      return isfinite(value) && value > 0.0F ? value : 0.0F;
    }
  }
  return 0.0F;
}

/// Returns whether the options change the scale.
static bool
read_options(Ui* ui, const LV2_Options_Option* options)
{
  const float rate = find_option(ui, options, LV2_PARAMETERS__sampleRate);
  const float scale = find_option(ui, options, LV2_UI__scaleFactor);
  const float before = ui->scale;
  ui->editor.host.rate = rate > 0.0F ? rate : ui->editor.host.rate;
  ui->scale = scale > 0.0F ? fminf(fmaxf(scale, 0.5F), 8.0F) : before;
  return ui->scale != before;
}

static void
report_size(const Ui* ui)
{
  if (ui->resize) {
    ui->resize->ui_resize(ui->resize->handle, ui->editor.width, ui->editor.height);
  }
}

static void
cleanup(LV2UI_Handle handle)
{
  Ui* const ui = handle;
  x11_close(ui->view);
  editor_cleanup(&ui->editor);
  free(ui);
}

static LV2UI_Handle
instantiate(const LV2UI_Descriptor* descriptor,
            const char* plugin_uri,
            const char* bundle_path,
            LV2UI_Write_Function write,
            LV2UI_Controller controller,
            LV2UI_Widget* widget,
            const LV2_Feature* const* features)
{
  Ui* const ui = calloc(1, sizeof(Ui));
  if (!ui) {
    return NULL;
  }

  LV2_URID_Map* const map = lv2_features_data(features, LV2_URID__map);
  ui->map = map;
  ui->resize = lv2_features_data(features, LV2_UI__resize);
  ui->scale = 1.0F;

  const EditorHost host = {write, controller, lv2_features_data(features, LV2_UI__touch), 0.0};
  const char* const error = editor_init(&ui->editor, host, bundle_path, plugin_uri);
  if (!error) {
    read_options(ui, lv2_features_data(features, LV2_OPTIONS__options));
    const uintptr_t parent = (uintptr_t)lv2_features_data(features, LV2_UI__parent);
    ui->view = x11_open(&ui->editor, parent, ui->scale);
  }

  if (!ui->view) {
    LV2_Log_Logger logger;
    lv2_log_logger_init(&logger, map, lv2_features_data(features, LV2_LOG__log));
    lv2_log_error(&logger, "<%s>: <%s> %s\n", descriptor->URI, plugin_uri,
                  error ? error : "cannot be shown without an X display that has 24-bit colour");
    cleanup(ui);
    return NULL;
  }

  *widget = (LV2UI_Widget)x11_window(ui->view); // NOLINT(performance-no-int-to-ptr)
  report_size(ui);
  return ui;
}

static void
port_event(LV2UI_Handle handle, uint32_t port, uint32_t size, uint32_t protocol, const void* buffer)
{
  if (!protocol && size == sizeof(float)) {
    editor_port_event(&((Ui*)handle)->editor, port, *(const float*)buffer);
  }
}

static int
idle(LV2UI_Handle handle)
{
  Ui* const ui = handle;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  editor_tick(&ui->editor, (double)now.tv_sec + (double)now.tv_nsec * 1e-9);
  return !x11_update(ui->view);
}

static int
show(LV2UI_Handle handle)
{
  x11_set_visible(((Ui*)handle)->view, true);
  return 0;
}

static int
hide(LV2UI_Handle handle)
{
  x11_set_visible(((Ui*)handle)->view, false);
  return 0;
}

static uint32_t
get_options(LV2_Handle handle, LV2_Options_Option* options)
{
  (void)handle;
  (void)options;
  return LV2_OPTIONS_ERR_BAD_KEY;
}

static uint32_t
set_options(LV2_Handle handle, const LV2_Options_Option* options)
{
  Ui* const ui = handle;
  if (read_options(ui, options)) {
    x11_set_scale(ui->view, ui->scale);
    report_size(ui);
  }
  return LV2_OPTIONS_SUCCESS;
}

static const void*
extension_data(const char* uri)
{
  static const LV2UI_Idle_Interface idle_interface = {idle};
  static const LV2UI_Show_Interface show_interface = {show, hide};
  static const LV2_Options_Interface options_interface = {get_options, set_options};

  if (!strcmp(uri, LV2_UI__idleInterface)) {
    return &idle_interface;
  }
  if (!strcmp(uri, LV2_UI__showInterface)) {
    return &show_interface;
  }
  return strcmp(uri, LV2_OPTIONS__interface) ? NULL : &options_interface;
}

LV2_SYMBOL_EXPORT const LV2UI_Descriptor*
lv2ui_descriptor(uint32_t index)
{
  static const LV2UI_Descriptor descriptor = {
    "urn:dezip:window", instantiate, cleanup, port_event, extension_data,
  };
  return index ? NULL : &descriptor;
}
