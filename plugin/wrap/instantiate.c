// SPDX-License-Identifier: ISC

// Makes and frees a twin, and tells the user what stands in the way.

#include "model/pair.h"
#include "model/record.h"
#include "wrap/twin.h"

#include <lv2/core/lv2_util.h>
#include <lv2/log/logger.h>
#include <lv2/patch/patch.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const LV2_Feature* const* features;
  const char* uri; ///< The original's
  const char* twin_uri;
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

/// Whether the original has a parameter that LV2 itself describes, such as param:gain.
static bool
has_standard_parameter(const TwinPair* pair)
{
  LilvNode* const writable = lilv_new_uri(pair->original_world, LV2_PATCH__writable);
  LilvNodes* const parameters = lilv_plugin_get_value(pair->original, writable);
  bool has = false;
  LILV_FOREACH(nodes, i, parameters)
  {
    has |= !strncmp(lilv_node_as_string(lilv_nodes_get(parameters, i)), LV2_PARAMETERS_PREFIX,
                    strlen(LV2_PARAMETERS_PREFIX));
  }
  lilv_nodes_free(parameters);
  lilv_node_free(writable);
  return has;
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

  // The quick search reads no bundle but the original's, and so would not know such a parameter.
  const char* fault = pair_find_original(pair);
  if (!fault && has_standard_parameter(pair) && pair_find_installed(pair)) {
    fault = pair_find_original(pair);
  }
  return !fault || fail_as_stale(request, fault, "");
}

static void
init_extra_ports(Twin* self, const Plugin* original, double rate)
{
  controls_init(&self->controls, rate);
  controls_set_default(&self->controls, CONTROL_MODE, DEZIP_TRACE);
  self->block_length = UINT32_MAX;
  control_ports_init(self->slicing, N_SLICING_PORTS, (const float[N_SLICING_PORTS]){0});
  while (self->freewheel_index < original->n_ports &&
         !(original->ports[self->freewheel_index].flags & PORT_FREE_WHEELING)) {
    ++self->freewheel_index;
  }
}

static bool
start_original(Twin* self, const Instantiation* request, const TwinPair* pair)
{
  const char* const error = original_load(&self->original, pair->original, self->features.array);
  if (error) {
    return fail_as_stale(request, "does not load: ", error);
  }
  if (!original_instantiate(&self->original, request->rate, self->features.array)) {
    return fail(request, "the original plugin refuses to start in this host");
  }

  twin_note_extensions(self->original.descriptor);
  return true;
}

static bool
map_goal_keys(Twin* self, const Plugin* original, const LV2_URID_Map* map)
{
  const uint32_t count = self->engine.properties.count;
  self->goal_keys = calloc(count + 1U, sizeof(LV2_URID));
  for (uint32_t i = 0; self->goal_keys && i < count; ++i) {
    const char* const property = original->ports[original->n_ports + i].property;
    const size_t size = sizeof(GOAL_KEY_PREFIX) + strlen(property);
    char* const key = malloc(size);
    if (!key) {
      return false;
    }
    snprintf(key, size, GOAL_KEY_PREFIX "%s", property);
    self->goal_keys[i] = map->map(map->handle, key);
    free(key);
  }
  return self->goal_keys;
}

static bool
start_engine(Twin* self, const Instantiation* request, const Plugin* original, const Plan* plan)
{
  const EngineSetup setup = {
    .descriptor = self->original.descriptor,
    .handle = self->original.handle,
    .ports = original->ports,
    .n_ports = original->n_ports,
    .plan = plan,
    .rate = request->rate,
    .map = lv2_features_data(request->features, LV2_URID__map),
    .alias = request->twin_uri,
    .sequence_size = self->features.sequence_size,
  };
  if (!engine_init(&self->engine, &setup) || !map_goal_keys(self, original, setup.map)) {
    return fail(request, "out of memory");
  }

  // An upgrade may have appended optional ports, which no host will connect.
  for (uint32_t i = self->n_shared; i < original->n_ports; ++i) {
    engine_connect(&self->engine, i, NULL);
  }
  init_extra_ports(self, original, request->rate);
  return true;
}

static bool
start_pair(Twin* self, const Instantiation* request, const TwinPair* pair)
{
  self->self = self;
  self->n_shared = pair->n_shared;

  Plugin* const original = plugin_new(pair->original_world, pair->original);
  Plan plan = {0};
  const bool is_read = original && record_read(&plan, pair, original) &&
                       host_features_init(&self->features, request->features, plan_rule(&plan));
  const bool ok =
    is_read ? start_original(self, request, pair) && start_engine(self, request, original, &plan)
            : fail(request, "out of memory");
  plan_clear(&plan);
  plugin_free(original);
  return ok;
}

static bool
start(Twin* self, const Instantiation* request)
{
  TwinPair pair = {0};
  const bool ok = find_original(request, &pair) && start_pair(self, request, &pair);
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
    .twin_uri = descriptor->URI,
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
  engine_clear(&self->engine);
  free(self->goal_keys);
  host_features_clear(&self->features);
  free(self);
}
