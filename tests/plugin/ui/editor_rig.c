// SPDX-License-Identifier: ISC

#include "editor_rig.h"

#include "suite.h"

#include <stdio.h>
#include <string.h>

const char* const plugin_names[N_PLUGINS] = {"control", "control-cv",   "cv",
                                             "vector",  "gain",         "gain-stereo",
                                             "midi",    "control-midi", "midi-cv"};

Editor editor;
char heard[4096];

static const char*
symbol_of(uint32_t index)
{
  int i = 0;
  while (editor.form.widgets[i].index != index) {
    ++i;
  }
  return editor.form.widgets[i].symbol;
}

static void
note_write(void* controller, uint32_t index, uint32_t size, uint32_t protocol, const void* value)
{
  EXPECT(controller == heard && size == sizeof(float) && !protocol, "a write is not of a float");
  const size_t n = strlen(heard);
  snprintf(heard + n, sizeof(heard) - n, "%s=%g ", symbol_of(index), *(const float*)value);
}

static void
note_touch(void* handle, uint32_t index, bool is_grabbed)
{
  (void)handle;
  const size_t n = strlen(heard);
  snprintf(heard + n, sizeof(heard) - n, "%c%s ", is_grabbed ? '+' : '-', symbol_of(index));
}

void
open_editor(const char* plugin_name)
{
  static const LV2UI_Touch touch = {NULL, note_touch};
  char uri[64];
  snprintf(uri, sizeof(uri), "urn:dezip:%s", plugin_name);

  close_editor();
  const EditorHost host = {note_write, heard, &touch, 48000.0};
  ck_assert_pstr_eq(editor_init(&editor, host, BUILD_DIR "/lv2/dezip.lv2/", uri), NULL);
  editor_tick(&editor, 0.0);
  heard[0] = '\0';
}

void
close_editor(void)
{
  editor_cleanup(&editor);
  editor.damage = NULL;
}

Widget*
widget(const char* symbol)
{
  for (int i = 0; i < editor.form.n_widgets; ++i) {
    if (!strcmp(editor.form.widgets[i].symbol, symbol)) {
      return &editor.form.widgets[i];
    }
  }
  ck_abort_msg("%s has no widget for %s", editor.form.name, symbol);
  return NULL;
}

void
host_sets(const char* symbol, float value)
{
  editor_port_event(&editor, widget(symbol)->index, value);
}

void
wait_for(double seconds)
{
  editor_tick(&editor, editor.now + seconds);
}
