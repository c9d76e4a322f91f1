// SPDX-License-Identifier: ISC

/* Law 4: no jumps. Each frame's change must stay under the greatest speed that the maths allows.

   In modes 4 to 9 the position is a sum of curves, Σ (gᵢ − gᵢ₋₁) f(uᵢ), where the g are the goals
   in turn, after the value from which the first curve set off. Summed by parts, its speed is
   Σ gᵢ (f′(uᵢ) − f′(uᵢ₊₁)) / T, with f′ = 0 before a curve and after it. Those weights add up to 0,
   and their sizes add up to at most V, the total variation of f′. So if the g span S,

       speed ≤ S V / 2T.

   In modes 0 to 2, V / 2 is the top speed of a step, and the same holds; so it does in trace,
   where T is 12 ms. Slew's speed is R / T.
   Smoothstep also takes over the velocity v that it finds, as v (1 − u)(1 − 3u), which adds |v|.
   All this is on the scale: the logarithmic one moves a value x by x ln 2 for each octave. */

#include "closed_form.h"
#include "laws.h"

static float out[MAX_BLOCK];

/// Returns V / 2, from slopes over short stretches. Those miss under 1% of it, at the corners.
static double
half_variation(DezipMode mode)
{
  const int n = 4096;
  double variation = 0.0;
  double last_slope = 0.0;
  for (int i = 0; i < 5 * n; ++i) {
    const double slope = n * (closed_form(mode, (i + 1.0) / n) - closed_form(mode, (double)i / n));
    variation += fabs(slope - last_slope);
    last_slope = slope;
  }
  return 1.01 * variation / 2.0;
}

typedef struct {
  Trial trial;
  Subject* subject;
  DezipSettings settings;
  float goal;
  float value;
  double low, high; ///< The span of the g
  double pace;      ///< V / 2 in the present mode
  double carried;   ///< The most that smoothstep took over, for each adjust time
  double last_move; ///< The most that the last frame moved, its errors included
} Walk;

static void
widen(Walk* walk, float value)
{
  walk->low = fmin(walk->low, (double)value);
  walk->high = fmax(walk->high, (double)value);
}

static double
longer_time(const DezipSettings* settings)
{
  return fmax(settings->time, settings->split ? settings->fall_time : 0.0);
}

/// The most that one frame may move on the scale.
static double
greatest_move(const Walk* walk)
{
  const DezipSettings* const settings = &walk->settings;
  const double span = settings->scale == DEZIP_SCALE_LOGARITHMIC
                        ? (asinh(walk->high / 1e-6) - asinh(walk->low / 1e-6)) / log(2.0)
                        : walk->high - walk->low + 2.0 * walk->trial.is.rounding;
  const double slew = settings->range > 0.0 ? settings->range : 1.0;
  const double time = fmin(settings->time, settings->split ? settings->fall_time : HUGE_VAL);
  return (settings->mode == DEZIP_SLEW ? slew : span * walk->pace + walk->carried) /
         step_time(settings->mode, time) / RATE;
}

/// How far a value of this size moves for each unit on the scale.
static double
slope_at(const Walk* walk, double size)
{
  return walk->settings.scale == DEZIP_SCALE_LOGARITHMIC ? log(2.0) * (fabs(size) + 1e-6) : 1.0;
}

static void
change_something(Walk* walk)
{
  const Trial* const trial = &walk->trial;
  Random* const random = &walk->trial.random;
  DezipSettings* const settings = &walk->settings;
  const DezipSettings old = *settings;
  const double allowed = greatest_move(walk) * slope_at(walk, (double)walk->value);

  // Smoothstep has no corners, so its last frame shows its speed. Of the others, take the bound.
  const double speed = old.mode == DEZIP_SMOOTHSTEP ? fmin(walk->last_move, allowed) : allowed;

  const double time = random_time(random, 1.0, 4.0);
  switch (random_below(random, 10)) {
  case 0:
    settings->mode = random_below(random, 2) ? trial->mode : random_below(random, N_TRIAL_MODES);
    break;
  case 1:
    settings->time = time;
    break;
  case 2:
    settings->fall_time = time;
    settings->split = !settings->split;
    break;
  case 3:
    settings->range = random_below(random, 4) * 0.25;
    break;
  case 4:
    settings->scale = has_scales(trial) ? random_below(random, 3) : DEZIP_SCALE_LINEAR;
    break;
  default:
    walk->goal = (float)(trial->is.is_fader ? random_between(random, 0.5, 0.8)
                                            : random_between(random, 1.0, 2.0));
  }
  subject_configure(walk->subject, *settings);

  // A new mode or scale sets off afresh from the present value.
  if (settings->mode != old.mode || settings->scale != old.scale) {
    walk->low = walk->high = (double)walk->value;
    walk->pace = half_variation(settings->mode);
  }

  // A time that is cut short speeds the phase up, and with it the velocity that was taken over.
  const double n_frames = RATE * fmax(longer_time(&old), longer_time(settings));
  walk->carried = settings->mode == DEZIP_SMOOTHSTEP
                    ? n_frames * speed / slope_at(walk, (double)walk->value)
                    : 0.0;
  widen(walk, walk->value);
  widen(walk, subject_rest(trial->kind, walk->goal));
}

static void
check_frames(Walk* walk, uint32_t n_frames)
{
  const Trial* const trial = &walk->trial;
  const double move = greatest_move(walk);
  trace(trial, walk->subject, walk->goal, out, n_frames);

  for (uint32_t i = 0; i < n_frames; ++i) {
    const double size = fmax(fabs((double)out[i]), fabs((double)walk->value));

    // Each of the two samples may be off its curve by law 2's millionth, and by its rounding.
    const double error = 1e-6 * (walk->high - walk->low) + trial->is.rounding + 0x1p-24 * size;
    const double allowed = move * slope_at(walk, size) + 2.0 * error;
    const double change = (double)out[i] - (double)walk->value;
    const double distance =
      fabs(walk->settings.scale == DEZIP_SCALE_CIRCULAR ? remainder(change, 360.0) : change);
    walk->last_move = distance + 2.0 * error;
    EXPECT(distance <= allowed, "%s, mode %d, scale %d, frame %u: %.9g to %.9g is more than %g",
           trial->is.name, walk->settings.mode, walk->settings.scale, i, (double)walk->value,
           (double)out[i], allowed);
    walk->value = out[i];
  }
}

static Walk
start_walk(int index)
{
  Walk walk = {.trial = trial_of(index), .goal = 0.5F};
  walk.settings = (DezipSettings){.mode = walk.trial.mode, .time = 1.0, .fall_time = 1.0};
  walk.subject = start_at(&walk.trial, RATE, walk.settings, walk.goal);
  walk.value = subject_rest(walk.trial.kind, walk.goal);
  walk.low = walk.high = (double)walk.value;
  walk.pace = half_variation(walk.trial.mode);
  return walk;
}

START_TEST(law_4_no_change_breaks_the_value)
{
  Walk walk = start_walk(_i);

  // Each frame is checked for a while after a change, and then some time passes.
  for (int round = 0; round < (walk.trial.is.is_stepped ? 50 : 400); ++round) {
    change_something(&walk);
    const uint32_t n_frames = (uint32_t)random_magnitude(&walk.trial.random, 1.0, 20000.0);
    const uint32_t most = walk.trial.is.is_signal ? 4000 : 4;
    check_frames(&walk, n_frames < most ? n_frames : most);
    if (n_frames > most) {
      walk.value = hold(walk.subject, walk.goal, n_frames - most);
      check_frames(&walk, 1);
    }
  }
  subject_free(walk.subject);
}
END_TEST

START_TEST(law_4_bypass_breaks_no_value)
{
  Walk walk = start_walk(_i);
  Random* const random = &walk.trial.random;
  bool enabled = true;

  for (int round = 0; round < 100; ++round) {
    const float goal = walk.goal;
    enabled = random_below(random, 4) ? enabled : !enabled;
    subject_enable(walk.subject, enabled);
    change_something(&walk);
    walk.goal = enabled ? walk.goal : goal; // A bypassed plugin passes a new goal on at once

    // Bypass is a smoothstep over 240 frames, which may cover the whole travel.
    const uint32_t n_frames = (uint32_t)random_magnitude(random, 1.0, 4000.0);
    subject_run(walk.subject, walk.goal, out, n_frames);
    for (uint32_t i = 0; i < n_frames; ++i) {
      EXPECT((double)fabsf(out[i] - walk.value) <= 1.5 / 240.0 + 2.0 * walk.trial.is.rounding,
             "%s jumps from %g to %g", walk.trial.is.name, (double)walk.value, (double)out[i]);
      walk.value = out[i];
    }
  }
  subject_free(walk.subject);
}
END_TEST

/** In ranges per adjust time squared.

    A vector's shortest leg accelerates at 24, and its brake at up to 8/3 of that. */
static double
max_acceleration(const Trial* trial)
{
  return trial->is.is_vector ? 88.0 : 12.0;
}

START_TEST(law_4_smoothstep_keeps_its_velocity)
{
  Trial trial = trial_of(_i);
  const double n_frames = 480.0;
  const DezipSettings settings = {.time = n_frames / RATE, .range = 1.0};
  Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

  // Stopping dead from the top speed would be 720.
  double value = (double)subject_rest(trial.kind, 0.0F);
  double velocity = 0.0;
  for (int round = 0; round < 3000; ++round) {
    const uint32_t n = (uint32_t)random_magnitude(&trial.random, 1.0, 600.0);
    trace(&trial, subject, (float)random_between(&trial.random, 0.0, 1.0), out, n);
    for (uint32_t i = 0; i < n; ++i) {
      const double acceleration = ((double)out[i] - value - velocity) * n_frames * n_frames;
      EXPECT(fabs(acceleration) < max_acceleration(&trial), "%s: %g in round %d", trial.is.name,
             acceleration, round);
      velocity = (double)out[i] - value;
      value = (double)out[i];
    }
  }
  subject_free(subject);
}
END_TEST

START_TEST(law_4_smoothstep_turns_round_gently)
{
  const Trial trial = trial_of(_i);
  Subject* const subject =
    start_at(&trial, RATE, (DezipSettings){.time = 0.05, .range = 1.0}, 0.0F);
  const double early = (double)hold(subject, 1.0F, 1152);
  const double turn = (double)hold(subject, 1.0F, 48);
  const double late = (double)hold(subject, 0.0F, 48);

  // It rises by 0.03 in each 48 frames; an acceleration of 11 takes 0.0044 off that.
  const double allowed = (max_acceleration(&trial) - 1.0) * 0.02 * 0.02;
  ck_assert_double_eq_tol(late - turn, turn - early, allowed + 4.0 * trial.is.rounding);
  subject_free(subject);
}
END_TEST

static bool
shows_its_acceleration(const Trial* trial)
{
  return in_smoothstep(trial) && !trial->is.is_stepped;
}

static bool
is_fader(const Trial* trial)
{
  return trial->is.is_fader;
}

void
add_jump_laws(TCase* tests)
{
  add_law(tests, law_4_no_change_breaks_the_value, NULL);
  add_law(tests, law_4_bypass_breaks_no_value, is_fader);
  add_law(tests, law_4_smoothstep_keeps_its_velocity, shows_its_acceleration);
  add_law(tests, law_4_smoothstep_turns_round_gently, in_smoothstep);
}
