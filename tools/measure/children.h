// SPDX-License-Identifier: ISC

/* Child processes for work that may crash, hang, print or change the floating-point mode.

   A child is a fork, so it reads all that its parent holds, and answers in shared memory. */

#ifndef DEZIP_MEASURE_CHILDREN_H
#define DEZIP_MEASURE_CHILDREN_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Child Child;

typedef struct {
  Child* list;
  size_t capacity;
  size_t n_running;
  double timeout; ///< Seconds that a child may go without a call of child_beat()
} Children;

/// How a child ended.
typedef struct {
  void* job;
  char fault[64]; ///< Words such as "crashed (Aborted)", or "" if the work was finished
  char* printed;  ///< The end of what it printed, to be freed
} ChildEnd;

/// Returns zeroed memory that later children share with their parent.
void*
shared_new(size_t size);

/// Accepts NULL.
void
shared_free(void* memory, size_t size);

void
children_init(Children* children, size_t capacity, double timeout);

/// None may be running.
void
children_clear(Children* children);

/// Calls `work` in a new child, whose output is kept from the user. There must be room for it.
void
children_start(Children* children, void (*work)(void* job), void* job);

/// Waits until a child has ended or been killed. One must be running.
ChildEnd
children_wait(Children* children);

/// Tells the parent that this child does not hang. It does nothing in any other process.
void
child_beat(void);

#endif
