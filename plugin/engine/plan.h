// SPDX-License-Identifier: ISC

// How the engine is to play a plugin: what each control needs, and which runs the plugin tolerates.

#ifndef DEZIP_ENGINE_PLAN_H
#define DEZIP_ENGINE_PLAN_H

#include "engine/port.h"
#include "engine/slice.h"

#include <stdbool.h>
#include <stdint.h>

/// What is done with a control. Those after HANDLING_NO_GAIN, like the first, pass through.
typedef enum {
  HANDLING_NONE,         ///< It cannot glide, and is no switch that clicks
  HANDLING_SMOOTHED,     ///< It glides
  HANDLING_DECLICKED,    ///< A switch: the output fades over its click
  HANDLING_NO_GAIN,      ///< Tracing gains nothing, so it glides only in the other modes
  HANDLING_EXCLUDED,     ///< At the user's wish
  HANDLING_WORSE,        ///< Smoothing was measured to do harm
  HANDLING_SETS_LATENCY, ///< Each value on the way would be another latency for the host
} Handling;

enum {
  N_HANDLINGS = HANDLING_SETS_LATENCY + 1,
};

typedef enum {
  PLAN_FORCED = 1 << 0,  ///< The user named it, so it is smoothed whatever is measured
  PLAN_GUESSED = 1 << 1, ///< It was not heard, so any later finding takes this one's place
  PLAN_ANGLE = 1 << 2,   ///< Its ends meet, so it takes the short way round

  /* A plugin may ramp a control over one run. When another control makes the runs short, that ramp
     becomes a step. So such a control has one of these two. */
  PLAN_FOLLOWS_RUNS = 1 << 3, ///< It takes a new value in every run
  PLAN_LIMITS_RUNS = 1 << 4,  ///< While it moves, no slice is shorter than its own

  PLAN_BEFORE_LATENCY = 1 << 5, ///< A switch that is heard at once, not after the plugin's latency
} PlanFlag;

/// All zeros passes a control through. A slice is frames, or SLICE_NONE for the host's block.
typedef struct {
  Handling handling;
  unsigned flags;       ///< Of PlanFlag
  uint32_t slice;       ///< The longest that is about as quiet as any. No clock has a part in it
  uint32_t least_slice; ///< Frames: shorter ones do harm. 0 if none was seen to
  uint32_t live_slice;  ///< Frames: shorter ones cost too much in real time. 0 if none does
  uint32_t cost;        ///< Percent of the live budget that its slices take
  uint32_t hold_ms;     ///< How long after a switch its click may come
} ControlPlan;

typedef struct {
  RunRule rule;
  bool is_measured;
  bool was_silent;      ///< No state has shown which runs it tolerates, so its blocks stay whole
  bool has_more_states; ///< It holds findings from other states than the plugin's default
  bool ignores_times;   ///< The plugin takes a patch:Set at the start of its run, whatever its time
  ControlPlan* controls; ///< By index, for ports and parameters
  uint32_t n_controls;
} Plan;

/// Whether the engine reads the control and passes it on, as it must to glide it.
static inline bool
plan_has_knob(const ControlPlan* plan)
{
  return plan->handling == HANDLING_SMOOTHED || plan->handling == HANDLING_NO_GAIN ||
         plan->flags & PLAN_LIMITS_RUNS;
}

/// Returns the runs that the plugin is to get.
static inline RunRule
plan_rule(const Plan* plan)
{
  return run_rule_merge(plan->rule, (RunRule){.is_whole = plan->was_silent});
}

#endif
