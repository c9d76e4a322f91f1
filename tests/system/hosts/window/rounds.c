// SPDX-License-Identifier: ISC

// A small host for the window's binary, with the sanitizers. test_window.py gives it a display.

#include "suite.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <lv2/atom/atom.h>
#include <lv2/options/options.h>
#include <lv2/ui/ui.h>
#include <lv2/urid/urid.h>

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  URID_FLOAT = 1,
  URID_SCALE,
  URID_OTHER,
  DIAL_X = 105, ///< The main dial's centre
  DIAL_Y = 125,
};

typedef struct {
  void* binary;
  const LV2UI_Descriptor* descriptor;
  LV2UI_Handle handle;
  Window parent, window;
  int n_writes;
  int width; ///< As reported
} Guest;

static Display* display;

static LV2_URID
map(LV2_URID_Map_Handle handle, const char* uri)
{
  (void)handle;
  if (!strcmp(uri, LV2_ATOM__Float)) {
    return URID_FLOAT;
  }
  return strcmp(uri, LV2_UI__scaleFactor) ? URID_OTHER : URID_SCALE;
}

static void
note_write(void* guest, uint32_t port, uint32_t size, uint32_t protocol, const void* value)
{
  (void)port;
  ((Guest*)guest)->n_writes += size == sizeof(float) && !protocol && value;
}

static int
note_size(void* guest, int width, int height)
{
  ((Guest*)guest)->width = width;
  return height <= 0;
}

/// With a scale of 0, the host gives no feature at all.
static void
open_guest(Guest* guest, const char* name, float scale)
{
  static LV2_URID_Map urid_map = {NULL, map};
  static LV2UI_Resize resize;
  display = display ? display : XOpenDisplay(NULL);
  *guest = (Guest){.binary = dlopen(BUILD_DIR "/tests/sanitized-window.so", RTLD_NOW)};
  ck_assert(display && guest->binary);

  LV2UI_DescriptorFunction entry = NULL;
  *(void**)&entry = dlsym(guest->binary, "lv2ui_descriptor");
  guest->descriptor = entry(0);
  guest->parent = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 900, 700, 0, 0, 0);
  XChangeWindowAttributes(display, guest->parent, CWOverrideRedirect,
                          &(XSetWindowAttributes){.override_redirect = True});
  XMapWindow(display, guest->parent);
  XSync(display, False);

  resize = (LV2UI_Resize){guest, note_size};
  LV2_Options_Option options[2] = {{.key = URID_SCALE, sizeof(float), URID_FLOAT, &scale}};
  const LV2_Feature* const features[] = {
    &(LV2_Feature){LV2_URID__map, &urid_map},
    &(LV2_Feature){LV2_OPTIONS__options, options},
    &(LV2_Feature){LV2_UI__resize, &resize},
    &(LV2_Feature){LV2_UI__parent, (void*)guest->parent}, // NOLINT(performance-no-int-to-ptr)
    NULL,
  };

  char uri[64];
  snprintf(uri, sizeof(uri), "urn:dezip:%s", name);
  LV2UI_Widget widget = NULL;
  guest->handle =
    guest->descriptor->instantiate(guest->descriptor, uri, BUILD_DIR "/lv2/dezip.lv2/", note_write,
                                   guest, &widget, scale > 0.0F ? features : &features[4]);
  guest->window = (Window)widget;
}

static void
close_guest(Guest* guest)
{
  if (guest->handle) {
    guest->descriptor->cleanup(guest->handle);
  }
  if (guest->parent) {
    XDestroyWindow(display, guest->parent);
  }
  dlclose(guest->binary);
}

static int
idle(const Guest* guest)
{
  XSync(display, False);
  const LV2UI_Idle_Interface* const interface =
    guest->descriptor->extension_data(LV2_UI__idleInterface);
  return interface->idle(guest->handle);
}

static void
scroll(Guest* guest)
{
  XEvent event = {
    .xbutton = {ButtonPress, .window = guest->window, .x = DIAL_X, .y = DIAL_Y, .button = Button4}};
  XSendEvent(display, guest->window, False, ButtonPressMask, &event);
  for (const int n_before = guest->n_writes; guest->n_writes == n_before;) {
    ck_assert_int_eq(idle(guest), 0);
  }
}

static XWindowAttributes
attributes_of(const Guest* guest)
{
  XWindowAttributes attributes;
  XGetWindowAttributes(display, guest->window, &attributes);
  return attributes;
}

START_TEST(a_hundred_rounds_of_opening_and_closing_beside_another_window)
{
  static const char* const names[] = {"control",     "control-cv", "cv",           "vector", "gain",
                                      "gain-stereo", "midi",       "control-midi", "midi-cv"};
  Guest resident;
  open_guest(&resident, "gain", 1.0F);

  for (int round = 0; round < 100; ++round) {
    Guest guest;
    open_guest(&guest, names[round % COUNT(names)], 1.0F);
    ck_assert_ptr_nonnull(guest.handle);
    if (round % 5) {
      scroll(&guest);
    }
    close_guest(&guest);
    ck_assert_int_eq(idle(&resident), 0);
  }

  ck_assert_int_eq(resident.n_writes, 0);
  scroll(&resident);
  close_guest(&resident);
}
END_TEST

START_TEST(the_host_may_destroy_the_parent_first)
{
  Guest guest;
  open_guest(&guest, "gain", 1.0F);
  scroll(&guest);
  XDestroyWindow(display, guest.parent);
  XSync(display, False);
  guest.parent = 0;

  // This is a request about a window that is gone, for which Xlib would end the process.
  const LV2UI_Show_Interface* const show = guest.descriptor->extension_data(LV2_UI__showInterface);
  show->hide(guest.handle);
  ck_assert_int_ne(idle(&guest), 0);
  close_guest(&guest);
}
END_TEST

START_TEST(the_size_follows_the_scale_factor)
{
  Guest guest;
  open_guest(&guest, "gain", 2.0F);
  ck_assert_int_eq(guest.width, 1720);
  ck_assert_int_eq(attributes_of(&guest).width, 1720);

  const float scale = 1.25F;
  const LV2_Options_Option options[2] = {{.key = URID_SCALE, sizeof(float), URID_FLOAT, &scale}};
  const LV2_Options_Interface* const interface =
    guest.descriptor->extension_data(LV2_OPTIONS__interface);
  interface->set(guest.handle, options);
  ck_assert_int_eq(guest.width, 1075);
  ck_assert_int_eq(attributes_of(&guest).width, 1075);
  close_guest(&guest);
}
END_TEST

START_TEST(with_no_features_it_is_shown_by_itself_until_the_user_closes_it)
{
  Guest guest;
  open_guest(&guest, "gain", 0.0F);
  ck_assert_int_eq(attributes_of(&guest).map_state, IsUnmapped);
  const LV2UI_Show_Interface* const show = guest.descriptor->extension_data(LV2_UI__showInterface);
  show->show(guest.handle);
  while (attributes_of(&guest).map_state != IsViewable) {
    ck_assert_int_eq(idle(&guest), 0);
  }

  XEvent event = {.xclient = {ClientMessage, .window = guest.window, .format = 32,
                              .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                              .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
  XSendEvent(display, guest.window, False, NoEventMask, &event);
  while (!idle(&guest)) {
  }
  close_guest(&guest);
}
END_TEST

START_TEST(a_key_that_is_not_used_goes_on_to_the_parent_with_its_release)
{
  Guest guest;
  open_guest(&guest, "gain", 1.0F);
  XSelectInput(display, guest.parent, KeyPressMask | KeyReleaseMask);
  XSetInputFocus(display, guest.window, RevertToParent, CurrentTime);
  XSync(display, False);
  ck_assert_int_eq(system("xdotool key Tab space"), 0); // NOLINT(cert-env33-c)

  // Tab's press is used, for the focus.
  const int types[] = {KeyRelease, KeyPress, KeyRelease};
  for (int i = 0; i < COUNT(types); ++i) {
    XEvent event;
    while (!XCheckWindowEvent(display, guest.parent, KeyPressMask | KeyReleaseMask, &event)) {
      idle(&guest);
    }
    ck_assert_int_eq(event.type, types[i]);
    ck_assert_uint_eq(XLookupKeysym(&event.xkey, 0), i ? XK_space : XK_Tab);
  }
  close_guest(&guest);
}
END_TEST

START_TEST(a_strange_plugin_is_refused)
{
  Guest guest;
  open_guest(&guest, "nothing", 1.0F);
  ck_assert_ptr_null(guest.handle);
  close_guest(&guest);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, a_hundred_rounds_of_opening_and_closing_beside_another_window);
  tcase_add_test(tests, the_host_may_destroy_the_parent_first);
  tcase_add_test(tests, the_size_follows_the_scale_factor);
  tcase_add_test(tests, with_no_features_it_is_shown_by_itself_until_the_user_closes_it);
  tcase_add_test(tests, a_key_that_is_not_used_goes_on_to_the_parent_with_its_release);
  tcase_add_test(tests, a_strange_plugin_is_refused);
}
