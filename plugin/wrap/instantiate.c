// SPDX-License-Identifier: ISC

// Makes and frees a twin, and tells the user what stands in the way.

#include "model/pair.h"
#include "model/record.h"
#include "wrap/heap.h"
#include "wrap/twin.h"
#include "wrap/ui/displays.h"

#include <lv2/core/lv2_util.h>
#include <lv2/log/logger.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
  const LV2_Feature* const* features;
  const char* uri; ///< The original's
  const char* bundle_path;
  double rate;
} Instantiation;

static LV2_Log_Logger
logger_for(const Instantiation* request)
{
  LV2_Log_Logger logger = {0};
  lv2_log_logger_init(&logger, lv2_features_data(request->features, LV2_URID__map),
                      lv2_features_data(request->features, LV2_LOG__log));
  return logger;
}

static bool
fail(const Instantiation* request, const char* cause)
{
  LV2_Log_Logger logger = logger_for(request);
  lv2_log_error(&logger, "dezip: cannot start %s%s: %s\n", WRAP_URI_PREFIX, request->uri, cause);
  return false;
}

/// Returns the length of the start of a bundle's path that names its parent folder.
static int
parent_length(const char* path)
{
  size_t length = strlen(path);
  while (length && path[length - 1] == '/') {
    --length;
  }
  while (length && path[length - 1] != '/') {
    --length;
  }
  return (int)length;
}

static bool
fail_as_stale(const Instantiation* request, const char* fault, const char* detail)
{
  const char* const path = request->bundle_path;
  LV2_Log_Logger logger = logger_for(request);
  lv2_log_error(&logger,
                "dezip: the original plugin %s %s%s. Once it is installed, wrap it again: "
                "dezip wrap '%s' -o '%.*s'\n",
                request->uri, fault, detail, request->uri, parent_length(path), path);
  return false;
}

static bool
find_original(const Instantiation* request, TwinPair* pair)
{
  const bool is_open = pair_open(pair, request->bundle_path);
  const int format = is_open ? record_format(pair->world, pair->twin) : 0;
  if (!format) {
    return fail(request, "its bundle is damaged; remove that and wrap it again");
  }
  if (format > RECORD_NEWEST_FORMAT) {
    return fail(request, "its bundle is in a newer format than its binary; wrap it again");
  }

  const char* const fault = pair_find_original(pair);
  return !fault || fail_as_stale(request, fault, "");
}

static void
init_extra_ports(Twin* self, const Plugin* original)
{
  const float zero = 0.0F;
  control_ports_init(&self->slice, 1, &zero);
  control_ports_init(&self->freewheel, 1, &zero);
  control_ports_init(&self->original_freewheel, 1, &zero);
  while (self->freewheel_index < original->n_ports &&
         !(original->ports[self->freewheel_index].flags & PORT_FREE_WHEELING)) {
    ++self->freewheel_index;
  }
}

static bool
prepare(Twin* self, const Instantiation* request, const TwinPair* pair)
{
  Plugin* const original = plugin_new(pair->original_world, pair->original);
  TwinRecord record = {0};
  const bool ok =
    original && record_read(&record, pair, original) &&
    host_features_init(&self->features, request->features, record.rule) &&
    knobs_init(&self->knobs, original, &record, request->rate) &&
    routes_init(&self->routes, &self->original, original, &record, self->features.sequence_size);
  if (ok) {
    self->n_shared = pair->n_shared;
    self->grid.rule = record.rule;
    init_extra_ports(self, original);
  }
  record_clear(&record);
  plugin_free(original);
  return ok || fail(request, "out of memory");
}

static bool
start_original(Twin* self, const Instantiation* request, const TwinPair* pair)
{
  const char* const error = original_load(&self->original, pair->original, self->features.array);
  if (error) {
    return fail_as_stale(request, "does not load: ", error);
  }

  self->self = self;
  displays_note_original(self->original.descriptor);
  heap_zero_freed_blocks();
  if (!original_instantiate(&self->original, request->rate, self->features.array)) {
    return fail(request, "the original plugin refuses to start in this host");
  }

  // An upgrade may have appended optional ports, which no host will connect.
  for (uint32_t i = self->n_shared; i < self->routes.n_ports; ++i) {
    original_connect(&self->original, i, NULL);
  }
  return true;
}

static bool
start(Twin* self, const Instantiation* request)
{
  // The pair stays open meanwhile, so that the original is not given its memory.
  TwinPair pair = {0};
  const bool ok = find_original(request, &pair) && prepare(self, request, &pair) &&
                  start_original(self, request, &pair);
  pair_close(&pair);
  return ok;
}

LV2_Handle
twin_instantiate(const LV2_Descriptor* descriptor,
                 double rate,
                 const char* bundle_path,
                 const LV2_Feature* const* features)
{
  const Instantiation request = {
    .features = features,
    .uri = record_original_uri(descriptor->URI),
    .bundle_path = bundle_path,
    .rate = rate,
  };

  if (!controls_accept_rate(rate)) {
    fail(&request, "the sample rate is not valid");
    return NULL;
  }

  Twin* const self = calloc(1, sizeof(Twin));
  const bool ok = self ? start(self, &request) : fail(&request, "out of memory");
  if (self && !ok) {
    twin_cleanup(self);
  }
  return ok ? self : NULL;
}

void
twin_cleanup(LV2_Handle instance)
{
  Twin* const self = instance;

  original_clear(&self->original);
  routes_clear(&self->routes);
  knobs_clear(&self->knobs);
  host_features_clear(&self->features);
  free(self);
}
