// SPDX-License-Identifier: ISC

// Compiled programs hold these numbers. Changing one needs a new major version of the library.

#include "suite.h"

#include <dezip.h>

#include <stddef.h>

// 8, except on 32-bit x86
#define ALIGN _Alignof(double)

#define NAMED(expression) #expression, (size_t)(expression)

static const struct {
  const char* name;
  size_t value;
  size_t promised;
} facts[] = {
  {NAMED(sizeof(DezipSmoother)), 1024},
  {NAMED(_Alignof(DezipSmoother)), ALIGN},
  {NAMED(sizeof(DezipVectorSmoother)), 1024},
  {NAMED(_Alignof(DezipVectorSmoother)), ALIGN},

  {NAMED(sizeof(DezipSettings)), 48 + ALIGN},
  {NAMED(offsetof(DezipSettings, mode)), 0},
  {NAMED(offsetof(DezipSettings, scale)), 4},
  {NAMED(offsetof(DezipSettings, time)), 8},
  {NAMED(offsetof(DezipSettings, range)), 16},
  {NAMED(offsetof(DezipSettings, minimum)), 24},
  {NAMED(offsetof(DezipSettings, maximum)), 32},
  {NAMED(offsetof(DezipSettings, fall_time)), 40},
  {NAMED(offsetof(DezipSettings, split)), 48},

  {NAMED(sizeof(DezipVec3)), 24},
  {NAMED(offsetof(DezipVec3, x)), 0},
  {NAMED(offsetof(DezipVec3, y)), 8},
  {NAMED(offsetof(DezipVec3, z)), 16},

  {NAMED(sizeof(DezipVec3f)), 12},
  {NAMED(offsetof(DezipVec3f, x)), 0},
  {NAMED(offsetof(DezipVec3f, y)), 4},
  {NAMED(offsetof(DezipVec3f, z)), 8},

  {NAMED(sizeof(DezipKey)), ALIGN + 40},
  {NAMED(offsetof(DezipKey, ease)), 0},
  {NAMED(offsetof(DezipKey, x_start)), ALIGN},
  {NAMED(offsetof(DezipKey, x_end)), ALIGN + 8},
  {NAMED(offsetof(DezipKey, y_start)), ALIGN + 16},
  {NAMED(offsetof(DezipKey, y_end)), ALIGN + 24},
  {NAMED(offsetof(DezipKey, n)), ALIGN + 32},

  {NAMED(sizeof(DezipMode)), 4},
  {NAMED(DEZIP_SMOOTHSTEP), 0},
  {NAMED(DEZIP_EXPONENTIAL), 1},
  {NAMED(DEZIP_LINEAR), 2},
  {NAMED(DEZIP_SLEW), 3},
  {NAMED(DEZIP_ACCELERATE), 4},
  {NAMED(DEZIP_DECELERATE), 5},
  {NAMED(DEZIP_GRAVITY), 6},
  {NAMED(DEZIP_BOW), 7},
  {NAMED(DEZIP_ELASTIC), 8},
  {NAMED(DEZIP_BOUNCE), 9},

  {NAMED(sizeof(DezipScale)), 4},
  {NAMED(DEZIP_SCALE_LINEAR), 0},
  {NAMED(DEZIP_SCALE_LOGARITHMIC), 1},
  {NAMED(DEZIP_SCALE_CIRCULAR), 2},

  {NAMED(sizeof(DezipStatus)), 4},
  {NAMED(DEZIP_SUCCESS), 0},
  {NAMED(DEZIP_BAD_MODE), 1},
  {NAMED(DEZIP_BAD_SCALE), 2},
  {NAMED(DEZIP_BAD_TIME), 3},
  {NAMED(DEZIP_BAD_RANGE), 4},
  {NAMED(DEZIP_BAD_LIMIT), 5},
  {NAMED(DEZIP_BAD_GOAL), 6},
  {NAMED(DEZIP_BAD_SIZE), 7},
  {NAMED(DEZIP_BAD_INDEX), 8},

  {NAMED(sizeof(DezipEase)), 4},
  {NAMED(DEZIP_EASE_LINEAR), 0},
  {NAMED(DEZIP_EASE_SMOOTHSTEP), 1},
  {NAMED(DEZIP_EASE_ACCELERATE_SINE), 2},
  {NAMED(DEZIP_EASE_DECELERATE_SINE), 3},
  {NAMED(DEZIP_EASE_ACCELERATE_EXPONENTIAL), 4},
  {NAMED(DEZIP_EASE_BOW_STRING), 5},
  {NAMED(DEZIP_EASE_ELASTIC), 6},
  {NAMED(DEZIP_EASE_BOUNCE), 7},
};

START_TEST(layout_and_values_are_as_promised)
{
  ck_assert_msg(facts[_i].value == facts[_i].promised, "%s is %zu, not %zu", facts[_i].name,
                facts[_i].value, facts[_i].promised);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, layout_and_values_are_as_promised, 0, COUNT(facts));
}
