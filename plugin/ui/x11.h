// SPDX-License-Identifier: ISC

// An editor in an X11 window. This and x11.c are all that know of X.

#ifndef DEZIP_UI_X11_H
#define DEZIP_UI_X11_H

#include "ui/editor.h"

#include <stdint.h>

typedef struct X11View X11View;

/** Opens a window inside `parent`, or, if that is 0, a hidden one at the top level.

    Returns NULL if there is no display with 24-bit colour. The editor must outlive the view. */
X11View*
x11_open(Editor* editor, uintptr_t parent, double scale);

/// Accepts NULL.
void
x11_close(X11View* view);

uintptr_t
x11_window(const X11View* view);

/// Gives the window, and the editor, their natural size times `scale`.
void
x11_set_scale(X11View* view, double scale);

void
x11_set_visible(X11View* view, bool is_visible);

/// Handles the events that wait, and draws what has changed. Returns false once it is closed.
bool
x11_update(X11View* view);

#endif
