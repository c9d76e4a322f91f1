// SPDX-License-Identifier: ISC

// What the vector smoother does off its axes. The laws hold it to the rest.

#include "closed_form.h"
#include "dezip.h"
#include "random.h"
#include "suite.h"
#include "vec3.h"

enum {
  N_MODES = DEZIP_TRACE + 1,
};

static DezipVectorSmoother
resting_at(DezipVec3 point, int mode, double range)
{
  DezipVectorSmoother smoother;
  dezip_vector_init(&smoother,
                    (DezipSettings){.mode = (DezipMode)mode, .time = 1.0, .range = range});
  dezip_vector_set_goal(&smoother, point);
  return smoother;
}

static DezipVec3
random_point(Random* random)
{
  const double x = random_between(random, -1.0, 1.0);
  const double y = random_between(random, -1.0, 1.0);
  return (DezipVec3){x, y, random_between(random, -1.0, 1.0)};
}

static double
distance(DezipVec3 a, DezipVec3 b)
{
  return vec3_length(vec3_minus(a, b));
}

/// Turns by 60 degrees about the diagonal.
static DezipVec3
turn(DezipVec3 p)
{
  return (DezipVec3){(2.0 * p.x - p.y + 2.0 * p.z) / 3.0, (2.0 * p.x + 2.0 * p.y - p.z) / 3.0,
                     (2.0 * p.y + 2.0 * p.z - p.x) / 3.0};
}

START_TEST(a_step_is_a_straight_line_timed_by_its_length)
{
  const DezipVec3 from = {1.0, -2.0, 3.0};
  const DezipVec3 way = {2.0, 3.0, -6.0}; // 7 long
  const double n_ranges = _i == DEZIP_EXPONENTIAL || _i == DEZIP_TRACE ? 1.0 : 2.0;
  DezipVectorSmoother smoother = resting_at(from, _i, 7.0 / n_ranges);

  dezip_vector_set_goal(&smoother, vec3_plus_times(from, way, 1.0));
  for (int frame = 1; frame < 390; ++frame) {
    const DezipVec3 ideal =
      vec3_plus_times(from, way, closed_form((DezipMode)_i, frame * 0.01 / n_ranges));
    ck_assert_double_lt(
      distance(dezip_vector_advance(&smoother, step_time(_i, 1.0) / 100.0), ideal), 1e-9);
  }
}
END_TEST

START_TEST(turning_the_input_turns_the_output)
{
  Random random = {(uint64_t)_i};
  DezipVectorSmoother plain = resting_at((DezipVec3){0.0, 0.0, 0.0}, _i, 0.8);
  DezipVectorSmoother turned = plain;

  for (int round = 0; round < 500; ++round) {
    const DezipVec3 goal = random_point(&random);
    const double seconds = random_magnitude(&random, 0.001, 2.0);
    dezip_vector_set_goal(&plain, goal);
    dezip_vector_set_goal(&turned, turn(goal));
    ck_assert_double_lt(
      distance(turn(dezip_vector_advance(&plain, seconds)), dezip_vector_advance(&turned, seconds)),
      1e-9);
  }
}
END_TEST

START_TEST(it_stays_in_the_hull_and_under_the_top_speed)
{
  Random random = {(uint64_t)_i};
  const DezipVec3 corners[] = {{0.0, 0.0, 0.0}, {1.0, 0.0, 0.0}, {0.0, 1.0, 0.0}, {0.0, 0.0, 1.0}};
  const double top =
    _i <= DEZIP_SLEW ? closed_form_top_speed((DezipMode)_i) * 0.7 : (double)INFINITY;
  DezipVectorSmoother smoother = resting_at(corners[0], _i, 0.7);
  DezipVec3 last = corners[0];

  for (int round = 0; round < 3000; ++round) {
    const DezipVec3 velocity = dezip_vector_velocity(&smoother);
    dezip_vector_set_goal(&smoother, corners[random_below(&random, round < 1500 ? 3 : 4)]);
    EXPECT(_i != DEZIP_SMOOTHSTEP || distance(dezip_vector_velocity(&smoother), velocity) < 1e-9,
           "the velocity breaks in round %d", round);

    for (int n = (int)random_magnitude(&random, 1.0, 300.0); n; --n) {
      const DezipVec3 p = dezip_vector_advance(&smoother, 0.01);
      const double inside = fmin(fmin(p.x, p.y), fmin(p.z, 1.0 - p.x - p.y - p.z));
      EXPECT(inside > -1e-12 && (round >= 1500 || p.z == 0.0), "%g outside in round %d", -inside,
             round);
      EXPECT(distance(p, last) <= top * 0.01 + 1e-8, "too fast in round %d", round);
      last = p;
    }
  }
}
END_TEST

START_TEST(it_follows_an_orbit_without_stopping)
{
  DezipVectorSmoother smoother = resting_at((DezipVec3){10.0, 0.0, 0.0}, _i, 1.25);

  // The goal moves one unit per adjust time.
  DezipVec3 last = {0.0, 0.0, 0.0};
  for (int frame = 1; frame < 6000; ++frame) {
    const DezipVec3 goal = {10.0 * cos(frame * 0.001), 10.0 * sin(frame * 0.001), 0.0};
    dezip_vector_set_goal(&smoother, goal);
    const DezipVec3 point = dezip_vector_advance(&smoother, 0.01);
    EXPECT(distance(point, goal) <= 2.0, "%g behind", distance(point, goal));
    EXPECT(_i > DEZIP_EXPONENTIAL || frame < 500 || fabs(distance(point, last) - 0.01) < 2e-4,
           "speed %g at frame %d", distance(point, last) * 100.0, frame);
    last = point;
  }
}
END_TEST

START_TEST(a_millimetre_resolves_far_from_the_origin)
{
  const DezipVec3 far = {1e9, -1e9, 1e9};
  const DezipVec3 goal = {1e9 + 0.001, -1e9, 1e9};
  DezipVectorSmoother smoother = resting_at(far, _i, goal.x - far.x);

  dezip_vector_set_goal(&smoother, goal);
  for (int frame = 1; frame <= 40; ++frame) {
    const DezipVec3 point = dezip_vector_advance(&smoother, step_time(_i, 1.0) / 10.0);
    ck_assert_double_eq_tol(point.x - 1e9, 0.001 * closed_form((DezipMode)_i, frame * 0.1), 2.5e-7);
    ck_assert(point.y == far.y && point.z == far.z);
  }
  ck_assert(!dezip_vector_is_moving(&smoother));
}
END_TEST

START_TEST(the_velocity_is_the_slope_of_the_value)
{
  DezipVectorSmoother smoother = resting_at((DezipVec3){0.0, 0.0, 0.0}, _i, 0.0);
  dezip_vector_set_goal(&smoother, (DezipVec3){1.0, 2.0, 0.0});
  dezip_vector_advance(&smoother, 0.31);
  dezip_vector_set_goal(&smoother, (DezipVec3){1.0, -2.0, 3.0});

  const DezipVec3 before = dezip_vector_advance(&smoother, 0.23);
  dezip_vector_advance(&smoother, 1e-5);
  const DezipVec3 velocity = dezip_vector_velocity(&smoother);
  const DezipVec3 change = vec3_minus(dezip_vector_advance(&smoother, 1e-5), before);
  ck_assert_double_lt(distance(velocity, vec3_times(change, 1.0 / 2e-5)), 1e-5);
}
END_TEST

START_TEST(reset_jumps_and_a_bad_goal_is_ignored_whole)
{
  DezipVectorSmoother smoother = resting_at((DezipVec3){0.0, 0.0, 0.0}, _i, 0.0);
  ck_assert_int_eq(dezip_vector_set_goalf(&smoother, (DezipVec3f){1.0F, 2.0F, 3.0F}),
                   DEZIP_SUCCESS);
  ck_assert_int_eq(dezip_vector_set_goal(&smoother, (DezipVec3){9.0, NAN, 9.0}), DEZIP_BAD_GOAL);
  ck_assert(dezip_vector_is_moving(&smoother));

  ck_assert_int_eq(dezip_vector_reset(&smoother, (DezipVec3){INFINITY, 0.0, 0.0}), DEZIP_BAD_GOAL);
  ck_assert_double_eq(distance(dezip_vector_advance(&smoother, 0.0), (DezipVec3){1.0, 2.0, 3.0}),
                      0.0);

  dezip_vector_resetf(&smoother, (DezipVec3f){4.0F, 5.0F, 6.0F});
  const DezipVec3f point = dezip_vector_advancef(&smoother, 0.1);
  ck_assert(point.x == 4.0F && point.y == 5.0F && point.z == 6.0F &&
            !dezip_vector_is_moving(&smoother));
}
END_TEST

/* On a ramp of speed v, at a distance d, a plan over t starts with no acceleration. For a scalar
   that is 6d/t² = 4v/t with t = T. A vector brakes over t/2, so 6(d − vt/6)/t² = 4v/t, with
   t = T/2. */
START_TEST(smoothstep_lags_a_ramp_as_the_manual_says)
{
  DezipSmoother scalar;
  DezipVectorSmoother vector;
  dezip_init(&scalar, (DezipSettings){.time = 1.0});
  dezip_vector_init(&vector, (DezipSettings){.time = 1.0});

  for (int step = 0; step <= 20000; ++step) {
    dezip_advance(&scalar, 0.001);
    dezip_vector_advance(&vector, 0.001);
    dezip_set_goal(&scalar, step * 0.001);
    dezip_vector_set_goal(&vector, (DezipVec3){.y = step * 0.001});
  }
  ck_assert_double_eq_tol(20.0 - dezip_value(&scalar), 2.0 / 3.0, 0.001);
  ck_assert_double_eq_tol(20.0 - dezip_vector_advance(&vector, 0.0).y, 5.0 / 12.0, 0.001);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, smoothstep_lags_a_ramp_as_the_manual_says);
  tcase_add_loop_test(tests, a_step_is_a_straight_line_timed_by_its_length, 0, N_MODES);
  tcase_add_loop_test(tests, turning_the_input_turns_the_output, 0, N_MODES);
  tcase_add_loop_test(tests, it_stays_in_the_hull_and_under_the_top_speed, 0, DEZIP_BOW);
  tcase_add_loop_test(tests, it_follows_an_orbit_without_stopping, 0, N_MODES);
  tcase_add_loop_test(tests, a_millimetre_resolves_far_from_the_origin, 0, N_MODES);
  tcase_add_loop_test(tests, the_velocity_is_the_slope_of_the_value, 0, N_MODES);
  tcase_add_loop_test(tests, reset_jumps_and_a_bad_goal_is_ignored_whole, 0, N_MODES);
}
