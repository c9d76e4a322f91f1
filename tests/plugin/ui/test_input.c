// SPDX-License-Identifier: ISC

// What the pointer and the keys tell the host. A dial's travel is a drag of 240 points.

#include "editor_rig.h"
#include "suite.h"
#include "ui/arrange.h"
#include "ui/input.h"

#include <math.h>
#include <string.h>

static double x;
static double y;

static void
point_at(Rect area)
{
  x = (area.x + area.width / 2.0) * editor.zoom;
  y = (area.y + area.height / 2.0) * editor.zoom;
  input_move(&editor, x, y, false);
}

static void
press(Rect area)
{
  point_at(area);
  input_press(&editor, x, y, editor.now);
}

static void
click(Rect area)
{
  press(area);
  input_release(&editor);
}

static void
type(const char* text)
{
  for (; *text; ++text) {
    ck_assert(input_key(&editor, *text == '\n' ? INPUT_ENTER : *text, false));
  }
}

/// Lets any touch run out, and checks all that the host has heard since the last call.
#define EXPECT_HEARD(text)                                                                         \
  do {                                                                                             \
    wait_for(1.0);                                                                                 \
    ck_assert_str_eq(heard, text);                                                                 \
    heard[0] = '\0';                                                                               \
  } while (0)

START_TEST(a_drag_is_one_touch_and_is_the_same_at_any_zoom)
{
  const int zoom = _i;
  open_editor("gain");
  editor_resize(&editor, editor.width * zoom, editor.height * zoom);

  press(widget("gain")->area);
  input_move(&editor, x, y + 24 * zoom, false); // A tenth of 114 dB
  wait_for(5.0);
  input_move(&editor, x, y + 48 * zoom, true);
  input_move(&editor, x + 48 * zoom, y + 48 * zoom, false);
  input_release(&editor);
  ck_assert_str_eq(heard, "+gain gain=-11.4 gain=-12.54 gain=10.3 -gain ");
}
END_TEST

START_TEST(a_drag_past_the_end_turns_back_at_once)
{
  open_editor("control");
  press(widget("in")->area);
  input_move(&editor, x, y - 1000.0, false);
  input_leave(&editor);
  input_move(&editor, x, y - 976.0, false);
  input_release(&editor);
  EXPECT_HEARD("+in in=1 in=0.9 -in ");
}
END_TEST

START_TEST(a_double_click_resets_and_two_slow_clicks_do_not)
{
  open_editor("gain");
  host_sets("time", 333.3F);
  const Rect area = _i ? field_area(widget("time")) : widget("time")->area;

  press(area);
  input_move(&editor, x + 1.0, y + 1.0, false);
  input_release(&editor);
  EXPECT_HEARD("+time -time ");
  click(area);
  click(area);
  EXPECT_HEARD("+time time=50 -time ");
  ck_assert(!editor.is_typing);
}
END_TEST

START_TEST(notches_of_the_wheel_make_one_touch)
{
  open_editor("gain");
  point_at(widget("gain")->area);
  for (int i = 0; i < 3; ++i) {
    input_scroll(&editor, x, y, -1, i == 2);
    wait_for(0.2);
  }
  point_at(widget("mode")->area);
  input_scroll(&editor, x, y, -1, false);
  EXPECT_HEARD("+gain gain=-1 gain=-2 gain=-2.1 -gain +mode mode=9 -mode ");
}
END_TEST

START_TEST(clicks_pick_switch_and_trigger)
{
  open_editor("control");
  click(option_area(widget("mode"), 8));
  EXPECT_HEARD("+mode mode=8 -mode ");
  click(option_area(widget("scale"), 2));
  EXPECT_HEARD("+scale scale=2 -scale ");
  click(widget("enabled")->area);
  click(widget("enabled")->area);
  EXPECT_HEARD("+enabled enabled=0 enabled=1 -enabled ");
  click(widget("out")->area);
  EXPECT_HEARD("");

  click(widget("reset")->area);
  ck_assert_str_eq(heard, "+reset reset=1 ");
  EXPECT_HEARD("+reset reset=1 reset=0 -reset ");
}
END_TEST

START_TEST(a_click_on_a_value_lets_it_be_typed)
{
  open_editor("gain");
  click(field_area(widget("time")));
  type("1.5 s\n");
  EXPECT_HEARD("+time time=1500 -time ");

  type("7");
  ck_assert(input_key(&editor, INPUT_ESCAPE, false));
  type("\n\n");
  EXPECT_HEARD("");

  type("20");
  click(editor.form.step_area);
  EXPECT_HEARD("+time time=20 -time ");
}
END_TEST

START_TEST(a_bad_entry_is_explained_and_can_be_put_right)
{
  open_editor("gain");
  input_key(&editor, INPUT_NEXT, false);
  type("-6x\n");
  ck_assert_str_eq(editor.notice, "“-6x” has a unit that this control does not take.");
  EXPECT_HEARD("");

  input_key(&editor, INPUT_BACKSPACE, false);
  type("\n");
  ck_assert_str_eq(editor.notice, "");
  EXPECT_HEARD("+gain gain=-6 -gain ");

  type("99999999999999999999999999999999999999999999\n");
  ck_assert_str_eq(editor.notice, "Gain goes from Silence to +24.0 dB.");
  EXPECT_HEARD("+gain gain=24 -gain ");
}
END_TEST

START_TEST(the_keys_alone_reach_and_set_every_input)
{
  open_editor(plugin_names[_i]);
  for (int i = 0; i < editor.form.n_widgets; ++i) {
    const Widget* const next = &editor.form.widgets[i];
    if (widget_is_input(next)) {
      input_key(&editor, INPUT_NEXT, false);
      ck_assert_ptr_eq(editor.focused, next);
      input_key(&editor, INPUT_END, false);
      ck_assert_float_eq(next->value, next->maximum);
      input_key(&editor, INPUT_LEFT, false);
      ck_assert_float_lt(next->value, next->maximum);
      input_key(&editor, INPUT_DELETE, false);
      ck_assert_float_eq(next->value, next->initial);
    }
  }

  input_key(&editor, INPUT_NEXT, false);
  ck_assert_ptr_eq(editor.focused, &editor.form.widgets[0]);
  input_key(&editor, INPUT_PREVIOUS, false);
  ck_assert_ptr_eq(editor.focused, widget("enabled"));
}
END_TEST

START_TEST(other_keys_are_left_to_the_host)
{
  open_editor("gain");
  ck_assert(!input_key(&editor, INPUT_UP, false));
  click(widget("mute")->area);
  ck_assert(!input_key(&editor, ' ', false) && !input_key(&editor, 'r', false));
  EXPECT_HEARD("+mute mute=1 -mute ");

  input_key(&editor, INPUT_NEXT, false);
  type(" ");
  EXPECT_HEARD("+decibels decibels=1 -decibels ");
}
END_TEST

START_TEST(the_hosts_values_show_and_are_not_sent_back)
{
  open_editor("gain");
  host_sets("gain", -12.0F);
  host_sets("gain", NAN);
  host_sets("gain", INFINITY);
  editor_port_event(&editor, 9, 1.0F);
  editor_port_event(&editor, UINT32_MAX, 1.0F);
  ck_assert_float_eq(widget("gain")->value, -12.0F);
  EXPECT_HEARD("");
}
END_TEST

START_TEST(closing_in_a_drag_ends_the_touch)
{
  open_editor("gain");
  press(widget("gain")->area);
  close_editor();
  ck_assert_str_eq(heard, "+gain -gain ");
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, a_drag_is_one_touch_and_is_the_same_at_any_zoom, 1, 3);
  tcase_add_test(tests, a_drag_past_the_end_turns_back_at_once);
  tcase_add_loop_test(tests, a_double_click_resets_and_two_slow_clicks_do_not, 0, 2);
  tcase_add_test(tests, notches_of_the_wheel_make_one_touch);
  tcase_add_test(tests, clicks_pick_switch_and_trigger);
  tcase_add_test(tests, a_click_on_a_value_lets_it_be_typed);
  tcase_add_test(tests, a_bad_entry_is_explained_and_can_be_put_right);
  tcase_add_loop_test(tests, the_keys_alone_reach_and_set_every_input, 0, N_PLUGINS);
  tcase_add_test(tests, other_keys_are_left_to_the_host);
  tcase_add_test(tests, the_hosts_values_show_and_are_not_sent_back);
  tcase_add_test(tests, closing_in_a_drag_ends_the_touch);
}
