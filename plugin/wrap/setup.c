// SPDX-License-Identifier: ISC

// Makes and frees a wrapper, and tells the user what stands in the way.

#include "model/catalog.h"
#include "model/record.h"
#include "wrap/layout.h"
#include "wrap/litter.h"
#include "wrap/wrapper.h"

#include <lv2/core/lv2_util.h>
#include <lv2/log/logger.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
  const LV2_Feature* const* features;
  const char* uri; ///< The original's
  const char* bundle_path;
  double rate;
} Request;

static LV2_Log_Logger
logger_for(const Request* request)
{
  LV2_Log_Logger logger = {0};
  lv2_log_logger_init(&logger, lv2_features_data(request->features, LV2_URID__map),
                      lv2_features_data(request->features, LV2_LOG__log));
  return logger;
}

static bool
fail(const Request* request, const char* cause)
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
fail_as_stale(const Request* request, const char* fault, const char* detail)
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
find_original(const Request* request, Catalog* catalog)
{
  const bool is_open = catalog_open(catalog, request->bundle_path);
  const int format = is_open ? record_format(catalog->world, catalog->wrapped) : 0;
  if (!format) {
    return fail(request, "its bundle is damaged; remove that and wrap it again");
  }
  if (format > RECORD_NEWEST_FORMAT) {
    return fail(request, "its bundle is in a newer format than its binary; wrap it again");
  }

  const char* const fault = catalog_find_original(catalog);
  return !fault || fail_as_stale(request, fault, "");
}

static bool
prepare(Wrapper* self, const Request* request, const Catalog* catalog)
{
  const char* const error = original_load(&self->original, catalog->original, self->offer.features);
  if (error) {
    return fail_as_stale(request, "does not load: ", error);
  }

  Layout layout = {0};
  const bool ok = layout_read(&layout, catalog, request->rate) &&
                  knobs_init(&self->knobs, &layout, request->rate) &&
                  routes_init(&self->routes, &self->original, &layout, self->offer.sequence_size);
  free(layout.ports);
  return ok || fail(request, "out of memory");
}

static bool
start_original(Wrapper* self, const Request* request)
{
  litter_wipe();
  return original_instantiate(&self->original, request->rate, self->offer.features) ||
         fail(request, "the original plugin refuses to start in this host");
}

static bool
start(Wrapper* self, const Request* request)
{
  // The catalog stays open meanwhile, so that the original is not given its memory.
  Catalog catalog = {0};
  const bool ok = find_original(request, &catalog) && prepare(self, request, &catalog) &&
                  start_original(self, request);
  catalog_close(&catalog);
  return ok;
}

LV2_Handle
wrapper_instantiate(const LV2_Descriptor* descriptor,
                    double rate,
                    const char* bundle_path,
                    const LV2_Feature* const* features)
{
  const Request request = {
    .features = features,
    .uri = record_original_uri(descriptor->URI),
    .bundle_path = bundle_path,
    .rate = rate,
  };

  if (!controls_accept_rate(rate)) {
    fail(&request, "the sample rate is not valid");
    return NULL;
  }

  Wrapper* const self = calloc(1, sizeof(Wrapper));
  const bool ok = self && offer_init(&self->offer, features) ? start(self, &request)
                                                             : fail(&request, "out of memory");
  if (self && !ok) {
    wrapper_cleanup(self);
  }
  return ok ? self : NULL;
}

void
wrapper_cleanup(LV2_Handle instance)
{
  Wrapper* const self = instance;

  original_clear(&self->original);
  routes_clear(&self->routes);
  knobs_clear(&self->knobs);
  offer_clear(&self->offer);
  free(self);
}
