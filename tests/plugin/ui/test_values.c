// SPDX-License-Identifier: ISC

// Values as text, and on the travel of a dial.

#include "editor_rig.h"
#include "suite.h"
#include "ui/value_text.h"

#include <float.h>
#include <math.h>
#include <string.h>

START_TEST(values_show_their_units)
{
  static const struct {
    const char *plugin, *symbol;
    float value;
    const char* text;
  } cases[] = {
    {"gain", "gain", 0.0F, "0.0 dB"},      {"gain", "gain", -6.0F, "−6.0 dB"},
    {"gain", "gain", 3.25F, "+3.25 dB"},   {"gain", "gain", -90.0F, "Silence"},
    {"gain", "gain", -200.0F, "Silence"},  {"gain", "gain", -1e-9F, "0.0 dB"},
    {"gain", "time", 50.0F, "50.0 ms"},    {"gain", "time", 0.1F, "0.10 ms"},
    {"gain", "time", 250.0F, "250 ms"},    {"gain", "time", 1500.0F, "1.50 s"},
    {"gain", "range", 0.0F, "Auto"},       {"gain", "latency", 1200.0F, "1200 frames"},
    {"control", "in", 0.25F, "0.250"},     {"control", "in", -FLT_MAX, "−3.4e+38"},
    {"control", "maximum", 2e4F, "20000"}, {"midi", "channel", 0.0F, "All"},
    {"midi", "channel", 10.0F, "10"},
  };
  for (int i = 0; i < COUNT(cases); ++i) {
    open_editor(cases[i].plugin);
    const ValueText shown = value_text(widget(cases[i].symbol), cases[i].value);
    ck_assert_str_eq(shown.text, cases[i].text);
  }
}
END_TEST

START_TEST(the_unit_of_range_follows_the_scale)
{
  open_editor(_i ? "gain" : "control");
  ck_assert_int_eq(widget("range")->unit, WIDGET_UNIT_NONE);
  host_sets(_i ? "decibels" : "scale", 1.0F);
  const ValueText shown = value_text(widget("range"), 6.0F);
  ck_assert_str_eq(shown.text, _i ? "6.00 dB" : "6.00 oct");
}
END_TEST

START_TEST(typed_values_are_read_as_people_write_them)
{
  static const struct {
    const char *symbol, *text;
    double value;
  } cases[] = {
    {"time", "20", 20.0},       {"time", " 20 ms ", 20.0},   {"time", "1.5s", 1500.0},
    {"time", "1,5 S", 1500.0},  {"time", "0,125 s", 125.0},  {"time", ".5", 0.5},
    {"time", "1e3", 1000.0},    {"gain", "+3dB", 3.0},       {"gain", "-6,25 db", -6.25},
    {"gain", "silence", -90.0}, {"gain", "-inf", -INFINITY}, {"range", "Auto", 0.0},
  };
  open_editor("gain");
  for (int i = 0; i < COUNT(cases); ++i) {
    double value = NAN;
    ck_assert_pstr_eq(value_from_text(widget(cases[i].symbol), cases[i].text, &value), NULL);
    ck_assert_double_eq(value, cases[i].value);
  }
}
END_TEST

START_TEST(bad_text_is_refused_with_its_cause)
{
  static const char* const cases[][3] = {
    {"time", "fast", "not a number"},  {"time", "nan", "not a number"},
    {"time", " ", "not a number"},     {"time", "1.2.3", "not a number"},
    {"time", "1 000", "not a number"}, {"time", "1,500", "ambiguous"},
    {"time", "6 dB", "unit"},          {"range", "2 s", "unit"},
    {"channel", "1.5", "whole"},
  };
  open_editor("midi");
  for (int i = 0; i < COUNT(cases); ++i) {
    double value = NAN;
    const char* const fault = value_from_text(widget(cases[i][0]), cases[i][1], &value);
    ck_assert_msg(fault && strstr(fault, cases[i][2]), "%s: %s", cases[i][1], fault);
  }
}
END_TEST

START_TEST(a_logarithmic_dial_has_the_geometric_mean_half_way)
{
  open_editor("control");
  ck_assert_double_eq_tol(widget_travel(widget("time"), sqrt(0.1 * 60000.0)), 0.5, 1e-6);
  ck_assert_float_eq(widget_value_at(widget("time"), 0.5, false), 77.5F);
  ck_assert_float_eq(widget_value_at(widget("time"), 0.5, true), 77.46F);
  ck_assert_float_eq(widget_value_at(widget("minimum"), 0.5, false), 0.0F);
}
END_TEST

START_TEST(notches_lead_from_one_limit_to_the_other_and_never_stick)
{
  open_editor(plugin_names[_i]);
  for (int i = 0; i < 4 * editor.form.n_widgets; ++i) {
    Widget dial = editor.form.widgets[i / 4];
    const int direction = i & 1 ? 1 : -1;
    const float end = direction > 0 ? dial.maximum : dial.minimum;
    dial.value = direction > 0 ? dial.minimum : dial.maximum;

    while (widget_is_input(&dial) && dial.value != end) {
      const float next = widget_stepped(&dial, direction, i & 2);
      EXPECT((next - dial.value) * (float)direction > 0.0F, "%s sticks at %g", dial.symbol, next);
      EXPECT(next >= dial.minimum && next <= dial.maximum, "%s leaves its limits", dial.symbol);
      dial.value = next;
    }
  }
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, values_show_their_units);
  tcase_add_loop_test(tests, the_unit_of_range_follows_the_scale, 0, 2);
  tcase_add_test(tests, typed_values_are_read_as_people_write_them);
  tcase_add_test(tests, bad_text_is_refused_with_its_cause);
  tcase_add_test(tests, a_logarithmic_dial_has_the_geometric_mean_half_way);
  tcase_add_loop_test(tests, notches_lead_from_one_limit_to_the_other_and_never_stick, 0,
                      N_PLUGINS);
}
