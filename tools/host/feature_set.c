// SPDX-License-Identifier: ISC

#include "host/feature_set.h"

#include "support/report.h"

#include <glib.h>
#include <lv2/atom/atom.h>
#include <lv2/buf-size/buf-size.h>
#include <lv2/parameters/parameters.h>
#include <lv2/state/state.h>

#include <stdarg.h>
#include <string.h>

/// A URID is a GLib quark, so all instances share one map, which any thread may use.
static LV2_URID
map_uri(LV2_URID_Map_Handle handle, const char* uri)
{
  (void)handle;
  return g_quark_from_string(uri);
}

static const char*
unmap_uri(LV2_URID_Unmap_Handle handle, LV2_URID urid)
{
  (void)handle;
  return g_quark_to_string(urid);
}

LV2_URID_Map urid_map = {NULL, map_uri};

__attribute__((format(printf, 3, 0))) static int
log_vprintf(LV2_Log_Handle handle, LV2_URID type, const char* format, va_list args)
{
  if (type != map_uri(handle, LV2_LOG__Error) && type != map_uri(handle, LV2_LOG__Warning)) {
    return 0;
  }

  char message[2048] = "";
  const int length = vsnprintf(message, sizeof(message), format, args);

  // Some plugins repeat a complaint in every run.
  FeatureSet* const self = handle;
  const guint hash = g_str_hash(message);
  if (hash != self->last_log_hash) {
    self->last_log_hash = hash;
    // Plugins warn of much that does no harm, so only their errors fail --strict.
    const bool is_error = type == map_uri(handle, LV2_LOG__Error);
    (is_error ? report_warning : report_note)("the plugin says: %s", g_strchomp(message));
  }
  return length;
}

PRINTF_LIKE(3)
static int
log_printf(LV2_Log_Handle handle, LV2_URID type, const char* format, ...)
{
  va_list args;
  va_start(args, format);
  const int length = log_vprintf(handle, type, format, args);
  va_end(args);
  return length;
}

static void
init_options(FeatureSet* self)
{
  const struct {
    const char* key;
    const char* type;
    const void* value;
  } options[N_HOST_OPTIONS] = {
    {LV2_PARAMETERS__sampleRate, LV2_ATOM__Float, &self->rate},
    {LV2_BUF_SIZE__minBlockLength, LV2_ATOM__Int, &self->min_frames},
    {LV2_BUF_SIZE__maxBlockLength, LV2_ATOM__Int, &self->max_frames},
    {LV2_BUF_SIZE__nominalBlockLength, LV2_ATOM__Int, &self->max_frames},
    {LV2_BUF_SIZE__sequenceSize, LV2_ATOM__Int, &self->sequence_size},
  };

  for (size_t i = 0; i < N_HOST_OPTIONS; ++i) {
    self->options[i] = (LV2_Options_Option){.context = LV2_OPTIONS_INSTANCE,
                                            .key = map_uri(self, options[i].key),
                                            .size = sizeof(int32_t),
                                            .type = map_uri(self, options[i].type),
                                            .value = options[i].value};
  }
}

static void
init_list(FeatureSet* self, RunLimits limits)
{
  const bool is_power_of_two = !(limits.max_frames & (limits.max_frames - 1));
  const LV2_Feature offered[MAX_FEATURES] = {
    {LV2_URID__map, &self->map},
    {LV2_URID__unmap, &self->unmap},
    {LV2_LOG__log, &self->log},
    {LV2_OPTIONS__options, self->options},
    {LV2_WORKER__schedule, &self->worker.schedule},
    {LV2_STATE__loadDefaultState, NULL},
    {LV2_STATE__threadSafeRestore, NULL},
    {LV2_CORE__hardRTCapable, NULL},
    {LV2_CORE__inPlaceBroken, NULL},
    {LV2_CORE__isLive, NULL},
    {LV2_BUF_SIZE__boundedBlockLength, NULL},
    {limits.is_fixed ? LV2_BUF_SIZE__fixedBlockLength : NULL, NULL},
    {limits.is_fixed && is_power_of_two ? LV2_BUF_SIZE__powerOf2BlockLength : NULL, NULL},
    {limits.is_fixed ? LV2_BUF_SIZE_PREFIX "coarseBlockLength" : NULL, NULL},
  };

  for (size_t i = 0, count = 0; i < MAX_FEATURES; ++i) {
    if (offered[i].URI) {
      self->storage[count] = offered[i];
      self->list[count] = &self->storage[count];
      ++count;
    }
  }
}

void
features_init(FeatureSet* features, RunLimits limits)
{
  *features = (FeatureSet){
    .map = urid_map,
    .unmap = {NULL, unmap_uri},
    .log = {features, log_printf, log_vprintf},
    .rate = (float)limits.rate,
    .min_frames = limits.is_fixed ? (int32_t)limits.max_frames : 1,
    .max_frames = (int32_t)limits.max_frames,
    .sequence_size = SEQUENCE_SIZE,
  };
  worker_init(&features->worker);
  init_options(features);
  init_list(features, limits);
}

void
features_clear(FeatureSet* features)
{
  worker_clear(&features->worker);
}

bool
features_contain(const FeatureSet* features, const char* uri)
{
  for (const LV2_Feature* const* feature = features->list; *feature; ++feature) {
    if (!strcmp((*feature)->URI, uri)) {
      return true;
    }
  }
  return false;
}

LV2_URID
features_map(FeatureSet* features, const char* uri)
{
  return map_uri(features, uri);
}
