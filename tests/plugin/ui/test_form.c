// SPDX-License-Identifier: ISC

// What the window makes of the plugins' descriptions, and where it puts it.

#include "editor_rig.h"
#include "suite.h"
#include "ui/arrange.h"

#include <lilv/lilv.h>

#include <string.h>

START_TEST(each_plugin_names_the_window_and_each_control_has_a_widget)
{
  LilvWorld* const world = lilv_world_new();
  LilvNode* const bundle = lilv_new_file_uri(world, NULL, BUILD_DIR "/lv2/dezip.lv2/");
  LilvNode* const control = lilv_new_uri(world, LV2_CORE__ControlPort);
  LilvNode* const x11 = lilv_new_uri(world, LV2_UI__X11UI);
  lilv_world_load_bundle(world, bundle);

  const LilvPlugins* const plugins = lilv_world_get_all_plugins(world);
  ck_assert_uint_eq(lilv_plugins_size(plugins), N_PLUGINS);
  LILV_FOREACH(plugins, i, plugins)
  {
    const LilvPlugin* const plugin = lilv_plugins_get(plugins, i);
    LilvUIs* const uis = lilv_plugin_get_uis(plugin);
    ck_assert_uint_eq(lilv_uis_size(uis), 1);
    ck_assert(lilv_ui_is_a(lilv_uis_get(uis, lilv_uis_begin(uis)), x11));
    lilv_uis_free(uis);

    open_editor(lilv_node_as_uri(lilv_plugin_get_uri(plugin)) + strlen("urn:dezip:"));
    ck_assert_uint_eq((unsigned)editor.form.n_widgets,
                      lilv_plugin_get_num_ports_of_class(plugin, control, NULL));
  }

  lilv_node_free(x11);
  lilv_node_free(control);
  lilv_node_free(bundle);
  lilv_world_free(world);
}
END_TEST

START_TEST(the_main_control_is_first_and_largest)
{
  static const char* const symbols[N_PLUGINS] = {"in",   "in",   "time", "in_x", "gain",
                                                 "gain", "time", "in",   "time"};
  open_editor(plugin_names[_i]);
  const Widget* const first = &editor.form.widgets[0];
  ck_assert_str_eq(first->symbol, symbols[_i]);
  ck_assert_int_eq(editor.form.n_goals, _i == 3 ? 3 : strcmp(symbols[_i], "time") != 0);
  ck_assert_double_gt(first->area.height, widget("range")->area.height);
  ck_assert_int_eq(widget("mode")->n_labels, 11);
}
END_TEST

static bool
overlap(Rect a, Rect b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static bool
holds(Rect outer, Rect inner)
{
  return rect_contains(outer, inner.x, inner.y) &&
         rect_contains(outer, inner.x + inner.width - 0.5, inner.y + inner.height - 0.5);
}

START_TEST(nothing_overlaps_or_leaves_the_window_at_any_size)
{
  static const int sizes[][2] = {{860, 566}, {1720, 1132}, {601, 397}, {2400, 500}, {300, 1500}};
  open_editor(plugin_names[_i]);
  const Form* const form = &editor.form;

  for (int s = 0; s < COUNT(sizes); ++s) {
    editor_resize(&editor, sizes[s][0], sizes[s][1]);
    const Rect window = {0.0, 0.0, sizes[s][0] / editor.zoom, sizes[s][1] / editor.zoom};
    EXPECT(holds(window, form->step_area) && holds(window, form->help_area), "outside");
    EXPECT(!overlap(form->step_area, form->history_area), "the plots overlap");

    for (int i = 0; i < form->n_widgets; ++i) {
      const Widget* const a = &form->widgets[i];
      const Rect panel = form->panels[a->panel].area;
      EXPECT(a->area.width >= 72.0 && a->area.height >= 20.0, "%s is too small", a->symbol);
      EXPECT(holds(window, panel) && holds(panel, a->area), "%s is outside", a->symbol);
      EXPECT(!overlap(panel, form->step_area) && !overlap(panel, form->help_area), "%s", a->symbol);
      for (int j = 0; j < i; ++j) {
        EXPECT(!overlap(a->area, form->widgets[j].area), "%s overlaps", a->symbol);
      }
    }
  }
}
END_TEST

START_TEST(what_has_no_effect_is_dimmed)
{
  static const struct {
    const char *plugin, *symbol, *other;
    float dims, lights;
  } cases[] = {
    {"control", "fall_time", "split", 0.0F, 1.0F},
    {"control", "minimum", "maximum", 0.0F, 1.0F},
    {"gain", "gain", "mute", 1.0F, 0.0F},
    {"gain", "latency", "lookahead", 0.0F, 1.0F},
    {"midi", "controller", "controllers", 0.0F, 1.0F},
    {"control-midi", "controller", "message", 2.0F, 1.0F},
  };
  for (int i = 0; i < COUNT(cases); ++i) {
    open_editor(cases[i].plugin);
    host_sets(cases[i].other, cases[i].dims);
    ck_assert(widget(cases[i].symbol)->is_dimmed && !widget("time")->is_dimmed);
    host_sets(cases[i].other, cases[i].lights);
    ck_assert(!widget(cases[i].symbol)->is_dimmed);
  }
}
END_TEST

START_TEST(a_bundle_needs_no_final_slash_and_a_stranger_is_refused)
{
  static Form form;
  ck_assert_pstr_eq(form_load(&form, BUILD_DIR "/lv2/dezip.lv2", "urn:dezip:gain"), NULL);
  ck_assert_str_eq(form.name, "dezip Gain");
  ck_assert_pstr_eq(form_load(&form, BUILD_DIR "/lv2/dezip.lv2/", "urn:other:gain"),
                    "is not in the bundle");
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, each_plugin_names_the_window_and_each_control_has_a_widget);
  tcase_add_loop_test(tests, the_main_control_is_first_and_largest, 0, N_PLUGINS);
  tcase_add_loop_test(tests, nothing_overlaps_or_leaves_the_window_at_any_size, 0, N_PLUGINS);
  tcase_add_test(tests, what_has_no_effect_is_dimmed);
  tcase_add_test(tests, a_bundle_needs_no_final_slash_and_a_stranger_is_refused);
}
