// SPDX-License-Identifier: ISC

// The picture, on a surface in memory.

#include "editor_rig.h"
#include "random.h"
#include "suite.h"
#include "ui/arrange.h"
#include "ui/draw/draw.h"
#include "ui/draw/pen.h"
#include "ui/input.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static cairo_surface_t*
whole_picture(void)
{
  cairo_surface_t* const surface =
    cairo_image_surface_create(CAIRO_FORMAT_RGB24, editor.width, editor.height);
  editor_resize(&editor, editor.width, editor.height);
  draw_editor(&editor, surface);
  return surface;
}

static uint32_t
pixel(cairo_surface_t* surface, double x, double y)
{
  const uint32_t* const pixels = (const uint32_t*)cairo_image_surface_get_data(surface);
  return pixels[(int)y * editor.width + (int)x] & 0xFFFFFFU;
}

/// Returns the largest difference in any of red, green and blue.
static int
contrast(uint32_t a, uint32_t b)
{
  int most = 0;
  for (; a | b; a >>= 8U, b >>= 8U) {
    const int difference = abs((int)(a & 0xFFU) - (int)(b & 0xFFU));
    most = difference > most ? difference : most;
  }
  return most;
}

static int
count_colour(Rect area, Colour colour)
{
  cairo_surface_t* const surface = whole_picture();
  const cairo_rectangle_int_t part = editor_pixels(&editor, rect_inset(area, 4.0, 4.0));
  int count = 0;
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x; x < part.x + part.width; ++x) {
      count += contrast(pixel(surface, x, y), colour) < 32;
    }
  }
  cairo_surface_destroy(surface);
  return count;
}

START_TEST(the_chosen_mode_and_the_fall_show_in_colour)
{
  open_editor("gain");
  ck_assert_int_eq(count_colour(option_area(widget("mode"), 8), COLOUR_TEAL), 0);
  ck_assert_int_eq(count_colour(editor.form.step_area, COLOUR_AMBER), 0);
  ck_assert_int_eq(count_colour(widget("fall_time")->area, COLOUR_AMBER), 0);

  host_sets("mode", 8.0F);
  host_sets("split", 1.0F);
  ck_assert_int_gt(count_colour(option_area(widget("mode"), 8), COLOUR_TEAL), 100);
  ck_assert_int_gt(count_colour(editor.form.step_area, COLOUR_AMBER), 100);
  ck_assert_int_gt(count_colour(widget("fall_time")->area, COLOUR_AMBER), 100);
}
END_TEST

START_TEST(nothing_is_drawn_while_nothing_changes)
{
  open_editor(plugin_names[_i]);
  Widget* const first = &editor.form.widgets[0];
  host_sets(first->symbol, 0.5F);
  input_move(&editor, first->area.x + 20.0, first->area.y + 20.0, false);
  wait_for(0.5);
  cairo_surface_destroy(whole_picture());

  for (int i = 0; i < editor.form.n_widgets; ++i) {
    host_sets(editor.form.widgets[i].symbol, editor.form.widgets[i].value);
    input_move(&editor, first->area.x + 20.0 + i, first->area.y + 20.0, false);
    wait_for(0.03);
  }
  ck_assert(cairo_region_is_empty(editor.damage));
}
END_TEST

static void
do_anything(Random* random)
{
  const Widget* const any =
    &editor.form.widgets[random_below(random, (uint32_t)editor.form.n_widgets)];
  const double x = (any->area.x + random_between(random, 0.0, any->area.width)) * editor.zoom;
  const double y = (any->area.y + random_between(random, 0.0, any->area.height)) * editor.zoom;

  switch (random_below(random, 8)) {
  case 0:
    input_press(&editor, x, y, editor.now);
    break;
  case 1:
    input_move(&editor, x, y, false);
    break;
  case 2:
    input_scroll(&editor, x, y, 1, false);
    break;
  case 3:
    input_key(&editor, (int)random_between(random, INPUT_NEXT, INPUT_DELETE + 1), false);
    break;
  case 4:
    input_key(&editor, "1-x"[random_below(random, 3)], false);
    break;
  case 5:
    host_sets(any->symbol, widget_value_at(any, random_between(random, 0.0, 1.0), false));
    break;
  default:
    input_release(&editor);
    wait_for(0.05);
  }
}

START_TEST(drawing_only_what_changed_gives_the_whole_picture)
{
  Random random = {(uint64_t)_i + 1};
  open_editor(plugin_names[_i]);
  editor_resize(&editor, 610 + 13 * _i, 480);
  cairo_surface_t* const kept = whole_picture();

  for (int round = 0; round < 4; ++round) {
    for (int i = 0; i < 8; ++i) {
      do_anything(&random);
      draw_editor(&editor, kept);
    }

    // Where a clip cuts an edge, cairo may shade it a little differently.
    cairo_surface_t* const whole = whole_picture();
    for (int y = 0; y < editor.height; ++y) {
      for (int x = 0; x < editor.width; ++x) {
        EXPECT(contrast(pixel(kept, x, y), pixel(whole, x, y)) < 8, "%d, %d is stale", x, y);
      }
    }
    cairo_surface_destroy(whole);
  }
  cairo_surface_destroy(kept);
}
END_TEST

START_TEST(values_far_outside_the_limits_still_give_a_picture)
{
  static const float values[] = {FLT_MAX, -FLT_MAX, 0.0F, FLT_MIN, 1.0F, 2.0F, 1e9F, 1e9F + 64.0F};
  Random random = {(uint64_t)_i + 1};
  open_editor(plugin_names[_i]);

  for (int round = 0; round < 6; ++round) {
    for (int i = 0; i < editor.form.n_widgets; ++i) {
      host_sets(editor.form.widgets[i].symbol, values[random_below(&random, COUNT(values))]);
      wait_for(0.01);
    }
    // After an error cairo draws no more, and the switch is drawn late.
    host_sets("enabled", 1.0F);
    ck_assert_int_gt(count_colour(widget("enabled")->area, COLOUR_TEAL), 100);
  }
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, the_chosen_mode_and_the_fall_show_in_colour);
  tcase_add_loop_test(tests, nothing_is_drawn_while_nothing_changes, 0, N_PLUGINS);
  tcase_add_loop_test(tests, drawing_only_what_changed_gives_the_whole_picture, 0, N_PLUGINS);
  tcase_add_loop_test(tests, values_far_outside_the_limits_still_give_a_picture, 0, N_PLUGINS);
}
