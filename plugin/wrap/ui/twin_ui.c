// SPDX-License-Identifier: ISC

#include "wrap/ui/twin_ui.h"

#include "wrap/twin.h"

#include <lv2/core/lv2_util.h>
#include <lv2/data-access/data-access.h>
#include <lv2/instance-access/instance-access.h>
#include <lv2/log/logger.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/** An open GUI, with the features that it was given, since it may keep pointers to them.

    The host gets the original GUI's own handle. That way every interface from its extension_data()
    works unchanged, even one that is unknown here, and this is found by that handle. */
typedef struct UiInstance {
  struct UiInstance* next;
  const OriginalUi* original;
  LV2UI_Handle handle;
  LV2UI_Write_Function write;
  LV2UI_Controller controller;
  LV2_Extension_Data_Feature plugin_data;
  LV2_Feature data_access;
  LV2_Feature instance_access;
  const LV2_Feature* features[];
} UiInstance;

/// Only the host's GUI thread changes the list, but a GUI may write from a thread of its own.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static UiInstance* instances;

static UiInstance*
find_instance(LV2UI_Handle handle)
{
  UiInstance* self = handle ? instances : NULL;
  while (self && self->handle != handle) {
    self = self->next;
  }
  return self;
}

static void
add_instance(UiInstance* self)
{
  pthread_mutex_lock(&lock);
  self->next = instances;
  instances = self;
  pthread_mutex_unlock(&lock);
}

static void
free_instance(UiInstance* self)
{
  pthread_mutex_lock(&lock);
  UiInstance** link = &instances;
  while (*link != self) {
    link = &(*link)->next;
  }
  *link = self->next;
  pthread_mutex_unlock(&lock);
  free(self);
}

/** Keeps a GUI from writing to an appended port, whose index is that of one of the extra ports.

    The controller stays the host's, since an external GUI also gives it to the host as it closes.
 */
static void
write_shared(LV2UI_Controller controller,
             uint32_t port,
             uint32_t size,
             uint32_t format,
             const void* buffer)
{
  pthread_mutex_lock(&lock);
  const UiInstance* self = instances;
  while (self && self->controller != controller) {
    self = self->next;
  }
  const LV2UI_Write_Function write = self && port < self->original->n_shared ? self->write : NULL;
  pthread_mutex_unlock(&lock);
  if (write) {
    write(controller, port, size, format, buffer);
  }
}

static const void*
no_extension_data(const char* uri)
{
  (void)uri;
  return NULL;
}

/// Copies the host's features, with the two that reach into the plugin pointed at the original.
static UiInstance*
instance_new(const LV2_Feature* const* features, const Twin* twin)
{
  size_t n_features = 0;
  while (features && features[n_features]) {
    ++n_features;
  }

  UiInstance* const self =
    calloc(1, sizeof(UiInstance) + (n_features + 1) * sizeof(const LV2_Feature*));
  if (!self) {
    return NULL;
  }

  if (twin) {
    const LV2_Descriptor* const plugin = twin->original.descriptor;
    self->plugin_data.data_access =
      plugin->extension_data ? plugin->extension_data : no_extension_data;
    self->data_access = (LV2_Feature){LV2_DATA_ACCESS_URI, &self->plugin_data};
    self->instance_access = (LV2_Feature){LV2_INSTANCE_ACCESS_URI, twin->original.handle};
  }

  const LV2_Feature** next = self->features;
  for (size_t i = 0; i < n_features; ++i) {
    const bool is_data = !strcmp(features[i]->URI, LV2_DATA_ACCESS_URI);
    if (!is_data && strcmp(features[i]->URI, LV2_INSTANCE_ACCESS_URI) != 0) {
      *next++ = features[i];
    } else if (twin) {
      *next++ = is_data ? &self->data_access : &self->instance_access;
    }
  }
  return self;
}

static LV2UI_Handle
fail(const TwinUi* ui, const LV2_Feature* const* features, UiFault why)
{
  LV2_Log_Logger logger = {0};
  lv2_log_logger_init(&logger, lv2_features_data(features, LV2_URID__map),
                      lv2_features_data(features, LV2_LOG__log));
  lv2_log_error(&logger,
                "dezip: no GUI for the twin of %s: the original %s %s%s. Use the host's generic "
                "controls; if the original has changed, wrap it again.\n",
                ui->plugin_uri, why.subject, why.fault, why.detail);
  return NULL;
}

LV2UI_Handle
twin_ui_instantiate(const LV2UI_Descriptor* descriptor,
                    const char* plugin_uri,
                    const char* bundle_path,
                    LV2UI_Write_Function write,
                    LV2UI_Controller controller,
                    LV2UI_Widget* widget,
                    const LV2_Feature* const* features)
{
  // These are the twin's. A GUI picks its layout by the one, and finds its pictures by the other.
  (void)plugin_uri;
  (void)bundle_path;

  TwinUi* const ui = (TwinUi*)descriptor;
  const OriginalUi* const original = &ui->original;
  const UiFault why = original_ui_load(&ui->original, ui->bundle_path, descriptor->URI);
  if (why.fault) {
    return fail(ui, features, why);
  }

  // A GUI that reaches into the plugin assumes the layout of its own version.
  const Twin* const twin = lv2_features_data(features, LV2_INSTANCE_ACCESS_URI);
  if (twin && !original_ui_belongs_to(original, twin->original.library)) {
    return fail(ui, features, (UiFault){"plugin", "has been replaced since the host started", ""});
  }

  UiInstance* const self = instance_new(features, twin);
  if (!self) {
    return fail(ui, features, (UiFault){"GUI", "cannot start for lack of memory", ""});
  }

  self->original = original;
  self->write = write;
  self->controller = controller;
  add_instance(self);
  self->handle = original->descriptor->instantiate(
    original->descriptor, ui->plugin_uri, original->bundle_path,
    original->knows_more_ports ? write_shared : write, controller, widget, self->features);
  if (!self->handle) {
    free_instance(self);
    return fail(ui, features, (UiFault){"GUI", "refuses to start in this host", ""});
  }
  return self->handle;
}

void
twin_ui_cleanup(LV2UI_Handle handle)
{
  UiInstance* const self = find_instance(handle);
  if (self) {
    self->original->descriptor->cleanup(handle);
    free_instance(self);
  }
}

void
twin_ui_port_event(LV2UI_Handle handle,
                   uint32_t port,
                   uint32_t size,
                   uint32_t format,
                   const void* buffer)
{
  // A GUI may index an array of the original's ports without a check.
  const UiInstance* const self = find_instance(handle);
  if (self && port < self->original->n_shared && self->original->descriptor->port_event) {
    self->original->descriptor->port_event(handle, port, size, format, buffer);
  }
}

const void*
twin_ui_extension_data(TwinUi* ui, const char* uri)
{
  // A host may ask before it instantiates, which is when a fault is reported.
  original_ui_load(&ui->original, ui->bundle_path, ui->descriptor.URI);
  const LV2UI_Descriptor* const original = ui->original.descriptor;
  return original && original->extension_data ? original->extension_data(uri) : NULL;
}
