// SPDX-License-Identifier: ISC

// Where a twin fades over a switch. tests/plugin/declick has the fade itself.

#include "fader_host.h"
#include "suite.h"

#include <math.h>
#include <string.h>

#define DECLICKED "dezip:declicked 'mute' , " INVERT_KEY " ; "

enum {
  BLOCK = 240,
  FADE = 25 * RATE / 1000,
  FLIP = 12 * BLOCK,
  N_FRAMES = 32 * BLOCK,
};

typedef struct {
  const char* name;
  const char* uri;
  const char* record;
  int stamp;  ///< Of a patch:Set that inverts, in the block that starts at FLIP, or −1 to mute
  int delay;  ///< The fader's latency
  int heard;  ///< Frames from FLIP to the click
  int second; ///< Frames from FLIP to a flip back, or 0
  bool in_place, glides, is_off, has_nan;
} Case;

typedef struct {
  float channels[2][N_FRAMES];
} Take;

static void
play(Take* take, const Case* test, const char* record)
{
  Fader fader = fader_new(test->uri, record);
  fader.controls[FADER_DELAY] = (float)test->delay;
  if (record) {
    fader.controls[FADER_ENABLED] = test->is_off ? 0.0F : 1.0F;
  }
  if (test->in_place) {
    instance_connect(fader.instance, FADER_IN, fader.in = fader.left);
  }

  for (int start = 0; start < N_FRAMES; start += BLOCK) {
    // The tone is at its crest on every multiple of 24 frames.
    for (int i = 0; i < BLOCK; ++i) {
      fader.in[i] = 0.5F * (float)cos((start + i) * acos(-1.0) / 24.0);
    }
    fader.in[7] = test->has_nan && start == FLIP - BLOCK ? NAN : fader.in[7];
    if (test->glides) {
      fader_set(&fader, 0, FADER_COARSE, (float)start / N_FRAMES);
    }
    if (test->stamp < 0) {
      fader.controls[FADER_MUTE] =
        (float)(start >= FLIP && (!test->second || start < FLIP + test->second));
    } else if (start == FLIP || start == FLIP + test->second) {
      fader_set(&fader, test->stamp, FADER_INVERT, (float)(start == FLIP));
    }
    fader_run(&fader, BLOCK);
    memcpy(take->channels[0] + start, fader.left, BLOCK * sizeof(float));
    memcpy(take->channels[1] + start, fader.right, BLOCK * sizeof(float));
  }
  fader_close(&fader);
}

/// A 1 kHz tone keeps to x[n+1] + x[n−1] = 2 cos(ω) x[n]. Returns the worst miss after FLIP.
static double
click_of(const float* x)
{
  double worst = 0.0;
  for (int n = FLIP - 1; n + 1 < N_FRAMES; ++n) {
    const double miss =
      fabs((double)x[n + 1] + (double)x[n - 1] - 2.0 * cos(acos(-1.0) / 24.0) * (double)x[n]);
    worst = miss <= worst ? worst : isnan(miss) ? (double)INFINITY : miss;
  }
  return worst;
}

static const Case faded[] = {
  {"a port", JUCE_LIKE_URI, DECLICKED, .stamp = -1},
  {"in place", JUCE_LIKE_URI, DECLICKED, -1, .in_place = true},
  {"in slices", JUCE_LIKE_URI, DECLICKED, -1, .in_place = true, .glides = true},
  {"after latency", JUCE_LIKE_URI, DECLICKED, -1, .delay = 600, .heard = 600},
  {"during a fade", JUCE_LIKE_URI, DECLICKED, -1, .second = 2 * BLOCK},
  {"twice within the latency", JUCE_LIKE_URI, DECLICKED, -1, 960, 960, .second = 3 * BLOCK},
  {"after NaN", JUCE_LIKE_URI, DECLICKED, -1, .has_nan = true},
  {"a parameter", JUCE_LIKE_URI, DECLICKED IGNORES_TIMES, .stamp = 0},
  {"whose time is ignored", JUCE_LIKE_URI, DECLICKED IGNORES_TIMES, .stamp = 96},
  {"as Ardour stamps it", JUCE_LIKE_URI, DECLICKED IGNORES_TIMES, BLOCK - 1, .glides = true},
  {"whose time is heeded", TIMELY_URI, DECLICKED, 96, .heard = 96, .glides = true},
  {"with latency", TIMELY_URI, DECLICKED, 96, .delay = 48, .heard = 144},
  {"that is echoed", ECHOING_URI, DECLICKED IGNORES_TIMES, 0, .second = 2 * BLOCK},
};

START_TEST(a_click_is_faded_from_its_frame_and_for_no_more_than_25_ms)
{
  static Take bare;
  static Take twin;

  const Case* const test = &faded[_i];
  const int start = FLIP + test->heard;
  const int end = start + test->second + FADE;
  play(&bare, test, NULL);
  play(&twin, test, test->record);
  for (int channel = 0; channel < 2; ++channel) {
    const float* const before = bare.channels[channel];
    const float* const after = twin.channels[channel];
    ck_assert_mem_eq(after, before, (size_t)start * sizeof(float));
    ck_assert_mem_eq(after + end, before + end, (size_t)(N_FRAMES - end) * sizeof(float));
    ck_assert_double_gt(click_of(before), 0.2);
    ck_assert_msg(click_of(after) < click_of(before) / 31.6, "%s: %g", test->name, click_of(after));
  }
}
END_TEST

static const Case untouched[] = {
  {"not measured to click", JUCE_LIKE_URI, "dezip:declicked " INVERT_KEY " ;", .stamp = -1},
  {"a parameter that is not", JUCE_LIKE_URI, "dezip:declicked 'mute' ;", .stamp = 0},
  {"left out", JUCE_LIKE_URI, DECLICKED "dezip:excluded 'mute' ;", .stamp = -1},
  {"off", JUCE_LIKE_URI, DECLICKED, -1, .is_off = true},
  {"a parameter, off", JUCE_LIKE_URI, DECLICKED IGNORES_TIMES, BLOCK - 1, .is_off = true},
};

START_TEST(other_switches_stay_exactly_as_they_are)
{
  static Take bare;
  static Take twin;

  play(&bare, &untouched[_i], NULL);
  play(&twin, &untouched[_i], untouched[_i].record);
  ck_assert_mem_eq(&twin, &bare, sizeof(Take));
}
END_TEST

START_TEST(the_value_that_a_switch_starts_with_is_no_flip)
{
  Fader fader = fader_new(JUCE_LIKE_URI, DECLICKED IGNORES_TIMES);
  fader_set(&fader, _i ? BLOCK - 1 : 0, FADER_INVERT, 1.0F);
  fader_run(&fader, BLOCK);
  ck_assert_float_eq(fader.left[0], -1.0F);
  fader_close(&fader);
}
END_TEST

START_TEST(a_flip_in_the_gui_is_faded_too)
{
  Fader fader = fader_open(JUCE_LIKE_URI, DECLICKED);
  fader.view->values[FADER_INVERT] = 1.0;
  fader.view->is_edited[FADER_INVERT] = true;
  fader_run(&fader, MAX_BLOCK);
  ck_assert_float_eq_tol(fader.left[0], 1.0F, 0.01F);
  ck_assert_float_eq(fader.left[FADE], -1.0F);
  fader_close(&fader);
}
END_TEST

START_TEST(a_switch_that_is_heard_before_the_latency_is_faded_at_once)
{
  Fader fader = fader_new(JUCE_LIKE_URI, DECLICKED "dezip:beforeLatency 'mute' ;");
  fader.controls[FADER_DELAY] = 1000.0F;
  fader_run(&fader, MAX_BLOCK);
  fader.controls[FADER_MUTE] = 1.0F;
  fader_run(&fader, MAX_BLOCK);
  ck_assert_float_eq(fader.left[FADE], 0.0F);
  fader_close(&fader);
}
END_TEST

START_TEST(nan_and_minus_zero_are_no_flips)
{
  Fader fader = fader_open(JUCE_LIKE_URI, DECLICKED);
  for (int block = 0; block < 2; ++block) {
    fader.in[0] = 0.25F;
    fader.controls[FADER_MUTE] = block ? -0.0F : NAN;
    fader_run(&fader, BLOCK);
    ck_assert_float_eq(fader.left[0], 0.25F);
  }
  fader_close(&fader);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, a_click_is_faded_from_its_frame_and_for_no_more_than_25_ms, 0,
                      COUNT(faded));
  tcase_add_loop_test(tests, other_switches_stay_exactly_as_they_are, 0, COUNT(untouched));
  tcase_add_loop_test(tests, the_value_that_a_switch_starts_with_is_no_flip, 0, 2);
  tcase_add_test(tests, a_flip_in_the_gui_is_faded_too);
  tcase_add_test(tests, a_switch_that_is_heard_before_the_latency_is_faded_at_once);
  tcase_add_test(tests, nan_and_minus_zero_are_no_flips);
}
