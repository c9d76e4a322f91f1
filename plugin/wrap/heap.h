// SPDX-License-Identifier: ISC

/* Reading descriptions leaves text in freed memory. Some plugins read memory from malloc() before
   they write it, and get away with that only because they find little but zeros there; text, as a
   float, is about 1e30. Without this, the twin of swh's valve plays at that level in lv2apply. */

#ifndef DEZIP_WRAP_HEAP_H
#define DEZIP_WRAP_HEAP_H

/// Zeroes the small blocks that this thread is likely to be given next. Not real-time safe.
void
heap_zero_freed_blocks(void);

#endif
