// SPDX-License-Identifier: ISC

// The worker feature for offline use: work is done between runs, so every render is the same.

#ifndef DEZIP_HOST_WORKER_H
#define DEZIP_HOST_WORKER_H

#include <glib.h>
#include <lilv/lilv.h>
#include <lv2/worker/worker.h>

#include <stdbool.h>

typedef struct {
  LV2_Worker_Schedule schedule;
  const LV2_Worker_Interface* interface; ///< NULL if the plugin has none
  LV2_Handle handle;
  GQueue requests; ///< Of GBytes, as are the responses
  GQueue responses;
  bool has_failed; ///< That has been reported
} Worker;

/// Prepares `schedule`. `worker` must not move afterwards.
void
worker_init(Worker* worker);

void
worker_attach(Worker* worker, const LilvInstance* instance);

/// Does the work that was scheduled, and delivers the responses.
void
worker_flush(Worker* worker);

/// Flushes, and tells the plugin that its run is over.
void
worker_end_run(Worker* worker);

/// Drops what is still queued.
void
worker_clear(Worker* worker);

#endif
