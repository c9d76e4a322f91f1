// SPDX-License-Identifier: ISC

/* Saves and restores the original's state, with the goal of each parameter that is gliding.

   The original holds a half-way value then, and may store it in a form that cannot be read here.
   So the goal is stored beside it, and sent to the original after a restore. Either call may come
   while another thread runs the plugin. */

#include "wrap/twin.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const Twin* twin;
  LV2_State_Store_Function store;
  LV2_State_Handle handle;
  double* goals; ///< By index; NaN for a parameter that is at its goal
} Saving;

static void
read_goals(const Saving* self)
{
  const Properties* const properties = &self->twin->engine.properties;
  for (uint32_t i = 0; i < properties->count; ++i) {
    const double goal = atomic_load(&properties->by_index[i]->unsent);
    self->goals[i] = isnan(goal) ? self->goals[i] : goal;
  }
}

/// Puts the goal in place of a number that the original stores under its parameter's own URI.
static LV2_State_Status
store_goal(LV2_State_Handle handle,
           uint32_t key,
           const void* value,
           size_t size,
           uint32_t type,
           uint32_t flags)
{
  const Saving* const self = handle;
  const Engine* const engine = &self->twin->engine;
  const Property* const property = properties_find(&engine->properties, key);
  LV2_Atom_Double number = {{atom_number_size(&engine->urids, type), type}, 0.0};
  if (property && size && size == number.atom.size && !isnan(self->goals[property->index])) {
    atom_set_number(&engine->urids, &number.atom, self->goals[property->index]);
    value = &number.body;
  }
  return self->store(self->handle, key, value, size, type, flags);
}

static LV2_State_Status
save(LV2_Handle instance,
     LV2_State_Store_Function store,
     LV2_State_Handle handle,
     uint32_t flags,
     const LV2_Feature* const* features)
{
  const Twin* const self = instance;
  const uint32_t count = self->engine.properties.count;
  if (!self->original.state.save) {
    return LV2_STATE_SUCCESS;
  }

  Saving saving = {self, store, handle, malloc((count + 1U) * sizeof(double))};
  if (!saving.goals) {
    return LV2_STATE_ERR_UNKNOWN;
  }
  for (uint32_t i = 0; i < count; ++i) {
    saving.goals[i] = (double)NAN;
  }

  // A glide may end or begin while the original saves.
  read_goals(&saving);
  LV2_State_Status status =
    self->original.state.save(self->original.handle, store_goal, &saving, flags, features);
  read_goals(&saving);

  for (uint32_t i = 0; !status && i < count; ++i) {
    if (!isnan(saving.goals[i])) {
      status = store(handle, self->goal_keys[i], &saving.goals[i], sizeof(double),
                     self->engine.urids.atom_Double, LV2_STATE_IS_POD | LV2_STATE_IS_PORTABLE);
    }
  }
  free(saving.goals);
  return status;
}

static double
retrieve_goal(const Twin* self,
              LV2_State_Retrieve_Function retrieve,
              LV2_State_Handle handle,
              uint32_t index)
{
  size_t size = 0;
  uint32_t type = 0;
  uint32_t flags = 0;
  const void* const value = retrieve(handle, self->goal_keys[index], &size, &type, &flags);
  LV2_Atom_Double number = {{0, type}, 0.0};
  if (value && size <= sizeof(number.body)) {
    number.atom.size = (uint32_t)size;
    memcpy(&number.body, value, size);
  }

  const double goal = atom_number(&self->engine.urids, &number.atom);
  return isfinite(goal) ? goal : (double)NAN;
}

static LV2_State_Status
restore(LV2_Handle instance,
        LV2_State_Retrieve_Function retrieve,
        LV2_State_Handle handle,
        uint32_t flags,
        const LV2_Feature* const* features)
{
  Twin* const self = instance;
  Properties* const properties = &self->engine.properties;
  if (!self->original.state.restore) {
    return LV2_STATE_SUCCESS;
  }

  double* const goals = malloc((properties->count + 1U) * sizeof(double));
  if (!goals) {
    return LV2_STATE_ERR_UNKNOWN;
  }

  // Glides are ended first too, or one could write over a restored value.
  properties_forget(properties, NULL);
  const LV2_State_Status status =
    self->original.state.restore(self->original.handle, retrieve, handle, flags, features);
  for (uint32_t i = 0; i < properties->count; ++i) {
    goals[i] = retrieve_goal(self, retrieve, handle, i);
  }
  properties_forget(properties, goals);
  free(goals);
  return status;
}

const LV2_State_Interface twin_state_interface = {save, restore};
