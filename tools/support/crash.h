// SPDX-License-Identifier: ISC

// Gives a message and an exit status when code that is not ours brings the process down.

#ifndef DEZIP_SUPPORT_CRASH_H
#define DEZIP_SUPPORT_CRASH_H

/** From here on, a crash or a call of exit() names `plugin_uri`, removes the unfinished output, and
    ends the process with EXIT_FAILURE. */
void
crash_blame(const char* plugin_uri);

/// Says that the work is done: from here on a crash is only a warning, and the status is success.
void
crash_forgive(void);

/// Lets the process exit as usual.
void
crash_end(void);

#endif
