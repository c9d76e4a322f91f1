// SPDX-License-Identifier: ISC

#include "ui/x11.h"

#include "ui/arrange.h"
#include "ui/draw/draw.h"
#include "ui/input.h"

#include <X11/Xlib.h>
#include <X11/Xlibint.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
  DEPTH = 24,
};

/// The least size, as a share of the natural one
static const double least_zoom = 0.7;

struct X11View {
  Editor* editor;
  Display* display; ///< A connection of its own, so that no other window's events come this way
  Window window;
  Window parent; ///< Or 0
  Atom delete_window;
  GC context;
  cairo_surface_t* picture; ///< What the window shows; drawing there first avoids flicker
  XImage image; ///< The same pixels. cairo-xlib would leak, and borrow the host's error handler
  cairo_region_t* exposed; ///< Where the screen has lost it
  bool is_mapped;
  bool is_closed;
};

/** A host may destroy or hide the parent at any time, and a request that is on its way then fails.
    Xlib would end the host for that. Unlike XSetErrorHandler(), this holds for one connection. */
static Bool
drop_error(Display* display, XErrorEvent* event, xError* wire)
{
  (void)display;
  (void)event;
  (void)wire;
  return False;
}

static void
resize(X11View* view, int width, int height)
{
  editor_resize(view->editor, width, height);
  cairo_surface_destroy(view->picture);
  view->picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);

  // Without the memory for it, the picture has a size of 0.
  view->image = (XImage){
    .width = cairo_image_surface_get_width(view->picture),
    .height = cairo_image_surface_get_height(view->picture),
    .format = ZPixmap,
    .data = (char*)cairo_image_surface_get_data(view->picture),
    .byte_order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? LSBFirst : MSBFirst,
    .bitmap_unit = 32,
    .bitmap_pad = 32,
    .depth = DEPTH,
    .bytes_per_line = cairo_image_surface_get_stride(view->picture),
    .bits_per_pixel = 32,
  };
  XInitImage(&view->image);
}

void
x11_set_scale(X11View* view, double scale)
{
  const int width = (int)ceil(NATURAL_WIDTH * scale);
  const int height = (int)ceil(natural_height(&view->editor->form) * scale);

  // Hosts open the window at the base size.
  XSizeHints hints = {
    .flags = PSize | PBaseSize | PMinSize,
    .width = width,
    .height = height,
    .base_width = width,
    .base_height = height,
    .min_width = (int)(width * least_zoom),
    .min_height = (int)(height * least_zoom),
  };
  XSetWMNormalHints(view->display, view->window, &hints);
  XResizeWindow(view->display, view->window, (unsigned)width, (unsigned)height);
  XSync(view->display, False); // The host asks about the window on its own connection
  resize(view, width, height);
}

X11View*
x11_open(Editor* editor, uintptr_t parent, double scale)
{
  Display* const display = XOpenDisplay(NULL);
  if (!display) {
    return NULL;
  }
  XVisualInfo visual;
  const bool has_visual =
    XMatchVisualInfo(display, DefaultScreen(display), DEPTH, TrueColor, &visual);
  X11View* const view = has_visual ? malloc(sizeof(X11View)) : NULL;
  if (!view) {
    XCloseDisplay(display);
    return NULL;
  }
  for (int code = 1; code <= UCHAR_MAX; ++code) {
    XESetWireToError(display, code, drop_error);
  }

  // The parent may have a visual of another depth, so nothing is left to be inherited.
  const Window root = DefaultRootWindow(display);
  XSetWindowAttributes attributes = {
    .colormap = XCreateColormap(display, root, visual.visual, AllocNone),
    .bit_gravity = NorthWestGravity,
    .event_mask = ExposureMask | StructureNotifyMask | ButtonPressMask | ButtonReleaseMask |
                  PointerMotionMask | LeaveWindowMask | KeyPressMask | KeyReleaseMask |
                  FocusChangeMask,
  };
  const Window window =
    XCreateWindow(display, parent ? parent : root, 0, 0, 1, 1, 0, DEPTH, InputOutput, visual.visual,
                  CWColormap | CWBorderPixel | CWBitGravity | CWEventMask, &attributes);

  *view = (X11View){
    .editor = editor,
    .display = display,
    .window = window,
    .parent = parent,
    .delete_window = XInternAtom(display, "WM_DELETE_WINDOW", False),
    .context = XCreateGC(display, window, 0, NULL),
    .exposed = cairo_region_create(),
  };
  XStoreName(display, window, editor->form.name);
  XSetWMProtocols(display, window, &view->delete_window, 1);
  x11_set_scale(view, scale);
  x11_set_visible(view, parent);
  return view;
}

void
x11_close(X11View* view)
{
  if (view) {
    cairo_region_destroy(view->exposed);
    cairo_surface_destroy(view->picture);
    XFreeGC(view->display, view->context);
    XCloseDisplay(view->display); // This destroys the window, if the host has not
    free(view);
  }
}

uintptr_t
x11_window(const X11View* view)
{
  return view->window;
}

void
x11_set_visible(X11View* view, bool is_visible)
{
  (is_visible ? XMapRaised : XUnmapWindow)(view->display, view->window);
  XSync(view->display, False);
  view->is_closed = false;
}

/// Returns an InputKey, a character, or 0.
static int
key_of(XKeyEvent* event)
{
  static const struct {
    KeySym symbol, on_keypad;
    InputKey key;
  } keys[] = {
    {XK_Tab, XK_KP_Tab, INPUT_NEXT},
    {XK_ISO_Left_Tab, XK_ISO_Left_Tab, INPUT_PREVIOUS},
    {XK_Up, XK_KP_Up, INPUT_UP},
    {XK_Down, XK_KP_Down, INPUT_DOWN},
    {XK_Left, XK_KP_Left, INPUT_LEFT},
    {XK_Right, XK_KP_Right, INPUT_RIGHT},
    {XK_Page_Up, XK_KP_Page_Up, INPUT_PAGE_UP},
    {XK_Page_Down, XK_KP_Page_Down, INPUT_PAGE_DOWN},
    {XK_Home, XK_KP_Home, INPUT_HOME},
    {XK_End, XK_KP_End, INPUT_END},
    {XK_Return, XK_KP_Enter, INPUT_ENTER},
    {XK_Escape, XK_Escape, INPUT_ESCAPE},
    {XK_BackSpace, XK_BackSpace, INPUT_BACKSPACE},
    {XK_Delete, XK_KP_Delete, INPUT_DELETE},
  };

  char text[8] = "";
  KeySym symbol = NoSymbol;
  XLookupString(event, text, sizeof(text) - 1, &symbol, NULL);
  for (size_t i = 0; i < sizeof(keys) / sizeof(keys[0]); ++i) {
    if (symbol == keys[i].symbol || symbol == keys[i].on_keypad) {
      return (int)keys[i].key;
    }
  }
  return text[0] >= ' ' && text[0] <= '~' ? text[0] : 0;
}

/// Keys that mean nothing here go to the host, unless they came from it. So does every release, or
/// Ardour would take the next press for a repeat.
static void
handle_key(X11View* view, XEvent* event)
{
  const unsigned state = event->xkey.state;
  const int key = state & (ControlMask | Mod1Mask) ? 0 : key_of(&event->xkey);
  const bool is_used =
    event->type == KeyPress && key && input_key(view->editor, key, state & ShiftMask);
  if (!is_used && view->parent && !event->xkey.send_event) {
    event->xkey.window = view->parent;
    XSendEvent(view->display, view->parent, True, KeyPressMask | KeyReleaseMask, event);
  }
}

static void
handle_press(X11View* view, const XButtonEvent* event)
{
  if (event->button == Button1) {
    input_press(view->editor, event->x, event->y, (double)event->time / 1000.0);
    XSetInputFocus(view->display, view->window, RevertToParent, event->time);
  } else if (event->button == Button4 || event->button == Button5) {
    input_scroll(view->editor, event->x, event->y, event->button == Button4 ? 1 : -1,
                 event->state & ShiftMask);
  }
}

static void
handle_event(X11View* view, XEvent* event)
{
  Editor* const editor = view->editor;

  switch (event->type) {
  case Expose: {
    const XExposeEvent* const e = &event->xexpose;
    cairo_region_union_rectangle(view->exposed,
                                 &(cairo_rectangle_int_t){e->x, e->y, e->width, e->height});
    break;
  }
  case ConfigureNotify:
    if (event->xconfigure.width != editor->width || event->xconfigure.height != editor->height) {
      resize(view, event->xconfigure.width, event->xconfigure.height);
    }
    break;
  case MapNotify:
  case UnmapNotify:
    view->is_mapped = event->type == MapNotify;
    break;
  case DestroyNotify:
    view->is_closed = true;
    break;
  case ClientMessage:
    view->is_closed |= (Atom)event->xclient.data.l[0] == view->delete_window;
    break;
  case MotionNotify:
    if (!(event->xmotion.state & Button1Mask)) {
      input_release(editor); // A grab by another window can swallow the release
    }
    input_move(editor, event->xmotion.x, event->xmotion.y, event->xmotion.state & ShiftMask);
    break;
  case ButtonPress:
    handle_press(view, &event->xbutton);
    break;
  case ButtonRelease:
    if (event->xbutton.button == Button1) {
      input_release(editor);
    }
    break;
  case LeaveNotify:
    input_leave(editor);
    break;
  case KeyPress:
  case KeyRelease:
    handle_key(view, event);
    break;
  case FocusOut:
    if (event->xfocus.mode == NotifyNormal && event->xfocus.detail != NotifyPointer) {
      input_blur(editor);
    }
    break;
  default:
    break;
  }
}

static void
present(X11View* view)
{
  if (!cairo_region_is_empty(view->editor->damage)) {
    cairo_region_union(view->exposed, view->editor->damage);
    draw_editor(view->editor, view->picture);
  }

  for (int i = 0; i < cairo_region_num_rectangles(view->exposed); ++i) {
    cairo_rectangle_int_t part;
    cairo_region_get_rectangle(view->exposed, i, &part);
    XPutImage(view->display, view->window, view->context, &view->image, part.x, part.y, part.x,
              part.y, (unsigned)part.width, (unsigned)part.height);
  }
  cairo_region_intersect_rectangle(view->exposed, &(cairo_rectangle_int_t){0});
}

bool
x11_update(X11View* view)
{
  while (XPending(view->display)) {
    XEvent event;
    XNextEvent(view->display, &event);
    handle_event(view, &event);
  }

  if (view->is_mapped && !view->is_closed) {
    present(view);
  }
  XFlush(view->display);
  return !view->is_closed;
}
