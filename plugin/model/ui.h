// SPDX-License-Identifier: ISC

// How the GUIs of a twin relate to those of its original.

#ifndef DEZIP_MODEL_UI_H
#define DEZIP_MODEL_UI_H

#include "model/pair.h"

#include <lilv/lilv.h>

#include <stdbool.h>

/** The URI of a twin's GUI is this, the hash of the original plugin's URI, a colon, and the URI of
    the original's GUI.

    Hosts try GUIs in the order of their URIs, which a common prefix keeps. */
#define UI_URI_PREFIX "urn:dezip:wrap-ui:"

/// Returns the end of `uri` that is the URI of the original's GUI, or NULL if it is no twin's.
const char*
ui_original_uri(const char* uri);

/// Whether a GUI's binary is there to be read.
bool
ui_is_installed(const LilvUI* ui);

/** Finds the GUI among `originals` for which the twin's GUI `uri` stands.

    Returns NULL and sets `found` if a host that goes by the twin's description can show it, or else
    what is wrong with it, in words. */
const char*
ui_find_original(const TwinPair* pair,
                 const LilvUIs* originals,
                 const char* uri,
                 const LilvUI** found);

/// Returns NULL if the twin can show all of its original's GUIs, or else what is wrong with one.
const char*
ui_check_all(const TwinPair* pair);

#endif
