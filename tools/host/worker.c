// SPDX-License-Identifier: ISC

#include "host/worker.h"

#include "support/report.h"

#include <stdint.h>

enum {
  MAX_ROUNDS = 16, ///< A response may schedule more work, but must not hold up the audio for ever
};

static LV2_Worker_Status
push(void* queue, uint32_t size, const void* data)
{
  g_queue_push_tail(queue, g_bytes_new(data, data ? size : 0));
  return LV2_WORKER_SUCCESS;
}

void
worker_init(Worker* worker)
{
  *worker = (Worker){.schedule = {&worker->requests, push}};
}

void
worker_attach(Worker* worker, const LilvInstance* instance)
{
  worker->interface = lilv_instance_get_extension_data(instance, LV2_WORKER__interface);
  worker->handle = lilv_instance_get_handle(instance);
}

void
worker_flush(Worker* worker)
{
  const LV2_Worker_Interface* const interface = worker->interface;
  for (int round = 0; worker->requests.length && round < MAX_ROUNDS; ++round) {
    for (guint n_left = worker->requests.length; n_left; --n_left) {
      g_autoptr(GBytes) request = g_queue_pop_head(&worker->requests);
      if (interface && interface->work &&
          interface->work(worker->handle, push, &worker->responses,
                          (uint32_t)g_bytes_get_size(request), g_bytes_get_data(request, NULL)) &&
          !worker->has_failed) {
        worker->has_failed = true;
        report_warning("the plugin failed at work in the background, such as loading a file");
      }
    }
    while (worker->responses.length) {
      g_autoptr(GBytes) response = g_queue_pop_head(&worker->responses);
      if (interface && interface->work_response) {
        interface->work_response(worker->handle, (uint32_t)g_bytes_get_size(response),
                                 g_bytes_get_data(response, NULL));
      }
    }
  }
}

void
worker_end_run(Worker* worker)
{
  worker_flush(worker);
  if (worker->interface && worker->interface->end_run) {
    worker->interface->end_run(worker->handle);
  }
}

void
worker_clear(Worker* worker)
{
  g_queue_clear_full(&worker->requests, (GDestroyNotify)g_bytes_unref);
}
