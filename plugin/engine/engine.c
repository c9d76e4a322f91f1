// SPDX-License-Identifier: ISC

// Sets an engine up and connects it. run.c plays it.

#include "engine/engine.h"

#include "engine/parameters/messages.h"

#include <math.h>
#include <stdlib.h>

static bool
is_audio_output(const Port* port)
{
  return port->type == PORT_AUDIO && !port->is_input;
}

static bool
allocate(Engine* self, const EngineSetup* setup)
{
  const Plan* const plan = setup->plan;
  uint32_t n_knobs = 0;
  uint32_t n_switches = 0;
  uint32_t n_outputs = 0;
  for (uint32_t i = 0; i < plan->n_controls; ++i) {
    n_knobs += plan_has_knob(&plan->controls[i]);
    n_switches += plan->controls[i].handling == HANDLING_DECLICKED;
    n_outputs += is_audio_output(&setup->ports[i]);
  }

  self->outputs = calloc(n_outputs + 1U, sizeof(Route*));
  return self->outputs && knobs_init(&self->knobs, n_knobs, setup->rate) &&
         switches_init(&self->switches, n_switches, n_outputs, setup->rate) &&
         properties_init(&self->properties, plan->n_controls - setup->n_ports);
}

static void
add_parameters(Engine* self, const EngineSetup* setup)
{
  const LV2_URID_Map* const map = setup->map;
  Properties* const properties = &self->properties;
  properties->urids = &self->urids;
  properties->knobs = &self->knobs;
  properties->switches = &self->switches;
  properties->subject = map->map(map->handle, setup->descriptor->URI);
  properties->alias = setup->alias ? map->map(map->handle, setup->alias) : 0;
  properties->transport = transport_new(setup->rate);
  properties->ignores_times = setup->plan->ignores_times;

  for (uint32_t i = setup->n_ports; i < setup->plan->n_controls; ++i) {
    const ControlPlan* const plan = &setup->plan->controls[i];
    Knob* const knob = plan_has_knob(plan) ? knobs_add(&self->knobs, &setup->ports[i], plan) : NULL;
    properties_add(properties, &setup->ports[i], plan, knob, map);
  }
  properties_sort(properties);
}

static void
add_ports(Engine* self, const EngineSetup* setup)
{
  Route** next_output = self->outputs;
  for (const Port* port = setup->ports; port < setup->ports + setup->n_ports; ++port) {
    const ControlPlan* const plan = &setup->plan->controls[port->index];
    Route* const route = &self->routes.ports[port->index];
    if (route->role == ROLE_SETTING && plan_has_knob(plan)) {
      route->role = ROLE_KNOB;
      route->knob = knobs_add(&self->knobs, port, plan);
      route->watcher = route->knob->goal;
    } else if (route->role == ROLE_SETTING && plan->handling == HANDLING_DECLICKED) {
      route->watcher = switches_add_port(&self->switches, plan);
    } else if (route->role == ROLE_METER && port->flags & PORT_LATENCY) {
      route->watcher = &self->switches.latency;
    } else if (is_audio_output(port)) {
      *next_output++ = route;
    }
  }
}

static Route*
find_route(const Engine* self, const EngineSetup* setup, unsigned flags)
{
  const Port* const port = ports_find_events(setup->ports, setup->n_ports, flags);
  return port && setup->map ? &self->routes.ports[port->index] : NULL;
}

bool
engine_init(Engine* engine, const EngineSetup* setup)
{
  const LV2_Descriptor* const descriptor = setup->descriptor;
  const LV2_Worker_Interface* const worker =
    descriptor->extension_data ? descriptor->extension_data(LV2_WORKER__interface) : NULL;
  engine->has_worker = worker;
  engine->end_run = worker ? worker->end_run : NULL;
  engine->grid.rule = plan_rule(setup->plan);
  engine->urids = urids_map(setup->map);
  engine->routes = (Routes){.descriptor = descriptor, .handle = setup->handle};
  if (!allocate(engine, setup)) {
    return false;
  }

  if (setup->map) {
    add_parameters(engine, setup);
  }
  const bool has_parameters = engine->properties.count;
  const SequenceSizes sizes = {setup->sequence_size,
                               has_parameters ? messages_reserve(&engine->properties) : 0};
  if (!routes_init(&engine->routes, setup->ports, setup->n_ports, sizes)) {
    return false;
  }

  add_ports(engine, setup);
  engine->notes = find_route(engine, setup, PORT_MIDI);
  engine->messages =
    has_parameters ? find_route(engine, setup, PORT_PATCH | PORT_MAIN_CONTROL) : NULL;
  return true;
}

void
engine_clear(Engine* engine)
{
  routes_clear(&engine->routes);
  properties_clear(&engine->properties);
  switches_clear(&engine->switches);
  knobs_clear(&engine->knobs);
  free(engine->outputs);
}

Knob*
engine_knob(const Engine* engine, uint32_t control)
{
  const Routes* const routes = &engine->routes;
  if (control >= routes->n_ports) {
    return engine->properties.by_index[control - routes->n_ports]->knob;
  }
  return routes->ports[control].role == ROLE_KNOB ? routes->ports[control].knob : NULL;
}

void
engine_configure(Engine* engine, DezipSettings settings)
{
  Knobs* const knobs = &engine->knobs;
  for (Knob* knob = knobs->knobs; knob < knobs->knobs + knobs->n_knobs; ++knob) {
    // Only an angle has limits, since the plugin must get even a goal that is outside its own.
    const bool is_angle = knob->scale == DEZIP_SCALE_CIRCULAR;
    knobs_configure(knobs, knob,
                    (DezipSettings){
                      .mode = settings.mode,
                      .scale = knob->scale,
                      .time = settings.time,
                      .range = knob->span * (settings.range > 0.0 ? settings.range : 1.0),
                      .minimum = is_angle ? (double)knob->range.minimum : 0.0,
                      .maximum = is_angle ? (double)knob->range.maximum : 0.0,
                    });
  }
}

// The margin is for a slice that is open across the edge of a block, and delays a goal.
double
engine_trace_time(double time, uint32_t block_length, double rate)
{
  return time > 0.0 ? fmax(time, 1.25 * block_length / rate) : time;
}

void
engine_enable(Engine* engine, bool is_enabled)
{
  knobs_enable(&engine->knobs, is_enabled);
  engine->switches.is_enabled = is_enabled;
}

/* Until the first run the plugin reads the host's own floats, since some plugins look at their
   controls when they are activated, and the engine may not. */
static void
connect_route(const Engine* self, const Route* route)
{
  const bool is_smoothed = route->role == ROLE_KNOB && route->data && self->has_run;
  routes_connect(&self->routes, route, is_smoothed ? &route->knob->value : route->data);
}

/* Not only the knobs are connected again, but all ports, in the order that hosts use. Where a
   plugin's connect_port() falls through from one case to the next, a knob alone would take the
   next port's place. */
static void
connect_all(const Engine* self)
{
  for (uint32_t i = 0; i < self->routes.n_ports; ++i) {
    if (self->routes.ports[i].data) {
      connect_route(self, &self->routes.ports[i]);
    }
  }
}

void
engine_connect(Engine* engine, uint32_t port, void* data)
{
  Route* const route = &engine->routes.ports[port];
  route->data = data;
  if (route->watcher) {
    control_port_connect(route->watcher, data);
  }
  connect_route(engine, route);
}

void
engine_release(Engine* engine)
{
  if (engine->has_run) {
    engine->has_run = false;
    connect_all(engine);
  }
}

void
engine_activate(Engine* engine)
{
  engine->grid = (SliceGrid){.rule = engine->grid.rule};
  engine->knobs.frame = 0;
  engine->slice_start = 0;
  engine->was_routed = false;
  engine_release(engine);
  if (engine->routes.descriptor->activate) {
    engine->routes.descriptor->activate(engine->routes.handle);
  }
}

void
engine_start(Engine* engine)
{
  engine->has_run = true;
  knobs_jump(&engine->knobs);
  switches_reset(&engine->switches, engine->grid.frame);
  connect_all(engine);
}

void
engine_resume(Engine* engine)
{
  if (engine->was_routed) {
    routes_resume(&engine->routes);
  }
}

void
engine_suspend(Engine* engine)
{
  if (engine->was_routed) {
    routes_suspend(&engine->routes);
  }
}
