// SPDX-License-Identifier: ISC

/* dezip: smoothers and easing curves that depend on elapsed time alone.

   Every function is real-time safe: none allocates, locks, or makes a system call. Any thread may
   call any of them, but only one thread at a time may use a given smoother. Pointers must be
   valid. Times are in seconds and rates in Hz; values are in whatever unit the caller likes. */

#ifndef DEZIP_H
#define DEZIP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Building the shared library defines this to export the API.
#ifndef DEZIP_API
#  define DEZIP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// The longest adjust time, in seconds: a day. A longer one counts as this.
#define DEZIP_MAX_TIME 86400.0

/// The largest magnitude of a goal, a limit or a range. A larger one counts as this.
#define DEZIP_MAX_VALUE 1e100

// Settings

/// The shape of a move. The comments give the share of a step covered at `u = elapsed / time`.
typedef enum {
  DEZIP_SMOOTHSTEP = 0,  ///< 3u² − 2u³
  DEZIP_EXPONENTIAL = 1, ///< 1 − 100^−u: 99% at `time`, exactly there at 4 × `time`
  DEZIP_LINEAR = 2,      ///< u
  DEZIP_SLEW = 3,        ///< One `range` per `time`, or one unit if there is no range
  DEZIP_ACCELERATE = 4,  ///< 1 − cos(πu/2)
  DEZIP_DECELERATE = 5,  ///< sin(πu/2)
  DEZIP_GRAVITY = 6,     ///< (2^(10u) − 1) / 1023
  DEZIP_BOW = 7,         ///< Pulls back, then flies to the goal
  DEZIP_ELASTIC = 8,     ///< Reaches the goal, then swings about it
  DEZIP_BOUNCE = 9,      ///< Falls to the goal, then rebounds from it

  /** Joins goals back into the curve that they are samples of, such as a host's automation.

      `time` is the longest gap between two goals that counts as one move. The gap is the time that
      the caller has let pass, so keep doing that at rest. A step is half done after 6 ms and done
      by 12 ms, whatever `time` is, unless that is 0. */
  DEZIP_TRACE = 10,
} DezipMode;

/// How distance is measured.
typedef enum {
  DEZIP_SCALE_LINEAR = 0,      ///< By difference
  DEZIP_SCALE_LOGARITHMIC = 1, ///< In octaves, as is `range`; linear within about 1e-6 of zero
  DEZIP_SCALE_CIRCULAR = 2,    ///< The short way round, wrapping at two limits, or at ±180
} DezipScale;

/// How a smoother moves. Zero is a sensible value for every field, so name only what you need.
typedef struct {
  DezipMode mode;
  DezipScale scale;
  double time;      ///< Seconds that a step takes; under a nanosecond is immediate
  double range;     ///< Larger steps take longer; 0 or less: the span of two limits, or no clamp
  double minimum;   ///< Lower limit of goal and value, or −INFINITY for none on this side
  double maximum;   ///< Upper limit, or INFINITY; there are no limits unless `minimum < maximum`
  double fall_time; ///< Takes the place of `time` in downward moves, if `split` is set
  bool split;
} DezipSettings;

/// Which argument a call ignored. Ignoring is harmless: the last good value stands.
typedef enum {
  DEZIP_SUCCESS = 0,
  DEZIP_BAD_MODE = 1,  ///< Not a DezipMode
  DEZIP_BAD_SCALE = 2, ///< Not a DezipScale
  DEZIP_BAD_TIME = 3,  ///< `time` or `fall_time` is NaN or infinite
  DEZIP_BAD_RANGE = 4, ///< `range` is NaN or infinite
  DEZIP_BAD_LIMIT = 5, ///< A limit is NaN, `minimum` is +INFINITY or `maximum` is −INFINITY
  DEZIP_BAD_GOAL = 6,  ///< The goal is NaN or infinite
  DEZIP_BAD_SIZE = 7,  ///< A bank's memory is too small for its values in this mode
  DEZIP_BAD_INDEX = 8, ///< Some of the values named are past the end of the bank
} DezipStatus;

/// Returns a static English description of any status, known or not.
DEZIP_API const char*
dezip_strerror(DezipStatus status);

// Scales

/** Returns where `value` lies on a scale, in the unit of `range`. Smoothers move evenly in this.

    On the logarithmic scale that is asinh(value / 1e-6) / ln 2: it rises by 1 for each octave, and
    passes through 0 in a straight line. On any other it is the value itself. NaN gives NaN. */
DEZIP_API double
dezip_position_from_value(DezipScale scale, double value);

/// The inverse of dezip_position_from_value(), up to rounding. It neither clamps nor wraps.
DEZIP_API double
dezip_value_from_position(DezipScale scale, double position);

// Smoothing one value

/** A value that chases a goal. Keep it wherever you like; it may be copied and needs no clean-up.

    Its value is always finite. A magnitude under FLT_MIN, in a goal or a value, counts as 0. */
typedef union {
  unsigned char opaque[1024];
  double alignment;
} DezipSmoother;

/** Prepares a smoother. It reads 0 until its first goal, and then starts at that goal.

    A bad setting counts as 0, and the status names it. */
DEZIP_API DezipStatus
dezip_init(DezipSmoother* smoother, DezipSettings settings);

/** Changes the settings without a jump, unless new limits exclude the value.

    A move keeps its progress when its time changes. Unchanged settings change nothing. A bad
    setting is ignored and named by the status; the others still apply. */
DEZIP_API DezipStatus
dezip_configure(DezipSmoother* smoother, DezipSettings settings);

/// Sets where to go. The same goal again changes nothing; a NaN or infinite one is ignored.
DEZIP_API DezipStatus
dezip_set_goal(DezipSmoother* smoother, double goal);

/// Makes `value` the goal and jumps there. If it is NaN or infinite, jumps to the current goal.
DEZIP_API DezipStatus
dezip_reset(DezipSmoother* smoother, double value);

/** Lets `seconds` pass, in constant time, and returns the value then.

    A negative, NaN or infinite `seconds` counts as 0. */
DEZIP_API double
dezip_advance(DezipSmoother* smoother, double seconds);

/** Lets `n_frames` pass at `rate`, in constant time, and returns the value then.

    Frames are counted, so the result is bit-identical however they are divided among calls. In
    this call and the next two, no time passes unless `rate` is finite and positive. */
DEZIP_API double
dezip_skip(DezipSmoother* smoother, double rate, uint32_t n_frames);

/** Lets `n_frames` pass at `rate`, and writes the value `(i + 1) / rate` from now to `out[i]`.

    Samples are bit-identical however frames are divided among calls, and stop at ±FLT_MAX. */
DEZIP_API void
dezip_render(DezipSmoother* smoother, double rate, float* out, uint32_t n_frames);

/// Like dezip_render(), with `goals[i]` set as the goal before frame `i`. `out` may be `goals`.
DEZIP_API void
dezip_follow(DezipSmoother* smoother,
             double rate,
             const float* goals,
             float* out,
             uint32_t n_frames);

/// Returns the value now.
DEZIP_API double
dezip_value(const DezipSmoother* smoother);

/// Returns the value at which the smoother will rest: the last good goal, within the limits.
DEZIP_API double
dezip_goal(const DezipSmoother* smoother);

/// Returns the rate of change now, in the value's units per second on every scale.
DEZIP_API double
dezip_velocity(const DezipSmoother* smoother);

/// Returns true until the value rests at the goal.
DEZIP_API bool
dezip_is_moving(const DezipSmoother* smoother);

// Smoothing many values

/** Values that share their settings, in one piece of the caller's memory.

    Each moves as a DezipSmoother would, and each function treats units and bad input as its
    namesake above does. Goals and values are floats, and the work is done in double.

    A function that takes `first` and `n` works on the `n` values from index `first` on, and its
    array has `n` elements. Values past the end of the bank are left out. Each value keeps its own
    time, so they need not all be advanced together, but that is fastest.

    The memory may be copied or moved, and needs no clean-up. */
typedef struct DezipBank DezipBank;

/** Returns the bytes that a bank needs, or 0 if a size_t cannot hold that.

    Modes 4 to 10 need more than modes 0 to 3. A bank with room for one of them can take any mode.
 */
DEZIP_API size_t
dezip_bank_size(size_t n_values, DezipMode mode);

/** Prepares a bank in `size` bytes that are aligned for a double, as malloc()'s are.

    After DEZIP_BAD_SIZE, the memory is untouched and is no bank. */
DEZIP_API DezipStatus
dezip_bank_init(DezipBank* bank, size_t size, size_t n_values, DezipSettings settings);

/// Changes the settings of every value. A mode that the bank has no room for is ignored.
DEZIP_API DezipStatus
dezip_bank_configure(DezipBank* bank, DezipSettings settings);

/// A NaN or infinite goal is ignored and named by the status; the others still apply.
DEZIP_API DezipStatus
dezip_bank_set_goals(DezipBank* bank, size_t first, size_t n, const float* goals);

DEZIP_API DezipStatus
dezip_bank_reset(DezipBank* bank, size_t first, size_t n, const float* values);

/** Lets `seconds` pass, writes the values then to `out`, and returns how many are still moving.

    Pass 0 seconds to read the values. They stop at ±FLT_MAX. */
DEZIP_API size_t
dezip_bank_advance(DezipBank* bank, size_t first, size_t n, double seconds, float* out);

/// Like dezip_bank_advance(), with bit-identical results however frames are divided among calls.
DEZIP_API size_t
dezip_bank_skip(DezipBank* bank,
                size_t first,
                size_t n,
                double rate,
                uint32_t n_frames,
                float* out);

/// Returns 0 for an index past the end.
DEZIP_API double
dezip_bank_velocity(const DezipBank* bank, size_t index);

/// Returns false for an index past the end.
DEZIP_API bool
dezip_bank_is_moving(const DezipBank* bank, size_t index);

// Smoothing a point in space

typedef struct {
  double x, y, z;
} DezipVec3;

typedef struct {
  float x, y, z;
} DezipVec3f;

/** A point that chases a goal. Speed and `range` apply to lengths, so no axis is special.

    It uses the settings `mode`, `time` and `range`, and works in double for float callers too.
    Each function treats units and bad input as its namesake above does. A goal with a bad
    coordinate is ignored whole. */
typedef union {
  unsigned char opaque[1024];
  double alignment;
} DezipVectorSmoother;

DEZIP_API DezipStatus
dezip_vector_init(DezipVectorSmoother* smoother, DezipSettings settings);

DEZIP_API DezipStatus
dezip_vector_configure(DezipVectorSmoother* smoother, DezipSettings settings);

DEZIP_API DezipStatus
dezip_vector_set_goal(DezipVectorSmoother* smoother, DezipVec3 goal);

DEZIP_API DezipStatus
dezip_vector_reset(DezipVectorSmoother* smoother, DezipVec3 value);

/// Pass 0 seconds to read the value.
DEZIP_API DezipVec3
dezip_vector_advance(DezipVectorSmoother* smoother, double seconds);

DEZIP_API DezipVec3
dezip_vector_velocity(const DezipVectorSmoother* smoother);

DEZIP_API bool
dezip_vector_is_moving(const DezipVectorSmoother* smoother);

/// dezip_vector_set_goal() for floats.
DEZIP_API DezipStatus
dezip_vector_set_goalf(DezipVectorSmoother* smoother, DezipVec3f goal);

/// dezip_vector_reset() for floats.
DEZIP_API DezipStatus
dezip_vector_resetf(DezipVectorSmoother* smoother, DezipVec3f value);

/// dezip_vector_advance() for floats. Coordinates stop at ±FLT_MAX.
DEZIP_API DezipVec3f
dezip_vector_advancef(DezipVectorSmoother* smoother, double seconds);

/* Easing curves

   Each is a pure function of `u = (x − x_start) / (x_end − x_start)`, and returns
   `y_start + (y_end − y_start) · f(u)`, exactly `y_start` where f is 0 and `y_end` where it is 1.
   The x arguments share any unit, as do the y arguments, and a span may run backwards.

   Outside the span a curve holds the value of the nearer end. An empty span is a step: the start
   value before it and the end value from it on. A NaN among the x arguments gives the start
   value. The y arguments are not checked: a NaN or infinity there reaches the result. */

/// f = u
DEZIP_API double
dezip_ease_linear(double x, double x_start, double x_end, double y_start, double y_end);

/// f = 3u² − 2u³
DEZIP_API double
dezip_ease_smoothstep(double x, double x_start, double x_end, double y_start, double y_end);

/// f = 1 − cos(πu/2)
DEZIP_API double
dezip_ease_accelerate_sine(double x, double x_start, double x_end, double y_start, double y_end);

/// f = sin(πu/2)
DEZIP_API double
dezip_ease_decelerate_sine(double x, double x_start, double x_end, double y_start, double y_end);

/// f = (2^(10u) − 1) / 1023
DEZIP_API double
dezip_ease_accelerate_exponential(double x,
                                  double x_start,
                                  double x_end,
                                  double y_start,
                                  double y_end);

/// f = −sin(2πu) / 2π up to u = ½, then u(2u − 1): pulls back by 16%, then flies.
DEZIP_API double
dezip_ease_bow_string(double x, double x_start, double x_end, double y_start, double y_end);

/** f = (1 − u) sin(nπu): `n` swings about `y_start`, the first toward `y_end`.

    It starts and ends at `y_start`. `n` need not be whole; a NaN or infinite one counts as 0. */
DEZIP_API double
dezip_ease_elastic(double x, double x_start, double x_end, double y_start, double y_end, double n);

/// f = (1 − u) |sin(nπu)|: `n` hops from `y_start` toward `y_end`; otherwise as elastic.
DEZIP_API double
dezip_ease_bounce(double x, double x_start, double x_end, double y_start, double y_end, double n);

/// Names an easing curve in a DezipKey.
typedef enum {
  DEZIP_EASE_LINEAR = 0,
  DEZIP_EASE_SMOOTHSTEP = 1,
  DEZIP_EASE_ACCELERATE_SINE = 2,
  DEZIP_EASE_DECELERATE_SINE = 3,
  DEZIP_EASE_ACCELERATE_EXPONENTIAL = 4,
  DEZIP_EASE_BOW_STRING = 5,
  DEZIP_EASE_ELASTIC = 6,
  DEZIP_EASE_BOUNCE = 7,
} DezipEase;

/// One curve between two key frames: its name and its arguments.
typedef struct {
  DezipEase ease; ///< An unknown one counts as linear
  double x_start, x_end;
  double y_start, y_end;
  double n; ///< For elastic and bounce
} DezipKey;

/** Plays a sequence of curves, sorted by `x_start`, and returns its value at `x`.

    The last curve that has started decides, so its end value holds through a gap. Before the
    first, or for a NaN `x`, the result is the first `y_start`. With no keys it is 0. */
DEZIP_API double
dezip_play(const DezipKey* keys, size_t n_keys, double x);

/* Exponential helpers

   The first four return the `time` at which DEZIP_EXPONENTIAL matches another description of the
   same decay, from 0 to DEZIP_MAX_TIME. A NaN or negative argument gives NaN, which
   dezip_configure() ignores. */

/// For `v = goal + (v − goal) · exp(−beta · dt)`, with `beta` per second.
DEZIP_API double
dezip_time_from_beta(double beta);

/// For a decay that covers 1 − 1/e, about 63%, in `seconds`.
DEZIP_API double
dezip_time_from_time_constant(double seconds);

/// For a decay that covers half in `seconds`.
DEZIP_API double
dezip_time_from_half_life(double seconds);

/// For `v = (v · weight + goal) / (weight + 1)`, once every `frame_seconds`.
DEZIP_API double
dezip_time_from_weight(double weight, double frame_seconds);

/** Returns the share of the distance to the goal that is left after `seconds`: exp(−beta · dt).

    It is 1 if `seconds` is not positive or either argument is NaN or infinite, and otherwise 0 if
    `time` is not positive. */
DEZIP_API double
dezip_decay(double time, double seconds);

/** Like dezip_decay(), by the shortcut 1 − beta · dt, which stops at 0 and so never overshoots.

    It is too small by at most (beta · dt)² / 2, where beta = ln(100) / `time`. */
DEZIP_API double
dezip_decay_linear(double time, double seconds);

/** Moves `n` values toward their goals, leaving the share `decay` of each distance.

    `decay` is clamped to 0 to 1, and NaN counts as 1. A NaN or infinite goal leaves its value
    alone. No value passes its goal or becomes subnormal. The arrays must not overlap.

    Every value arrives: where its step would be lost in rounding, it moves on by one float. */
DEZIP_API void
dezip_approach(float* values, const float* goals, size_t n, double decay);

#ifdef __cplusplus
}
#endif

#endif
