// SPDX-License-Identifier: ISC

// The one handler of fatal signals and of exit(): it cleans up, and names a plugin that crashed.

#ifndef DEZIP_SUPPORT_CRASH_H
#define DEZIP_SUPPORT_CRASH_H

/// Has `clean_up`, which must be safe in a signal handler, called however the process ends.
void
crash_guard(void (*clean_up)(void));

/// Makes Ctrl-C and other requests to end wait for the matching crash_release(). Calls may nest.
void
crash_hold(void);

void
crash_release(void);

/// From here on, a crash or a call of exit() names `plugin_uri`, and the status is EXIT_FAILURE.
void
crash_blame(const char* plugin_uri);

/// Says that the work is done: from here on a crash is only a warning, and the status is success.
void
crash_forgive(void);

/// Takes the blame off the plugin, so that the process can exit as usual.
void
crash_end(void);

#endif
