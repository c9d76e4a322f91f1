// SPDX-License-Identifier: ISC

#include "host/worker.h"

#include <glib.h>

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
  MAX_ROUNDS = 16, ///< A response may schedule more work, but must not hold up the audio for ever
};

struct Message {
  Message* next;
  uint32_t size;
  uint64_t body[];
};

static LV2_Worker_Status
push(void* handle, uint32_t size, const void* data)
{
  Queue* const queue = handle;
  Message* const message = g_malloc0(sizeof(Message) + size);
  message->size = size;
  if (data) {
    memcpy(message->body, data, size);
  }

  *(queue->last ? &queue->last->next : &queue->first) = message;
  queue->last = message;
  return LV2_WORKER_SUCCESS;
}

/// Empties a queue, and returns what was its first message.
static Message*
take(Queue* queue)
{
  Message* const first = queue->first;
  *queue = (Queue){NULL, NULL};
  return first;
}

/// Frees a message and returns the next.
static Message*
drop(Message* message)
{
  Message* const next = message->next;
  free(message);
  return next;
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
  for (int round = 0; worker->requests.first && round < MAX_ROUNDS; ++round) {
    for (Message* m = take(&worker->requests); m; m = drop(m)) {
      if (interface && interface->work) {
        interface->work(worker->handle, push, &worker->responses, m->size, m->body);
      }
    }
    for (Message* m = take(&worker->responses); m; m = drop(m)) {
      if (interface && interface->work_response) {
        interface->work_response(worker->handle, m->size, m->body);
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
  for (Message* m = take(&worker->requests); m;) {
    m = drop(m);
  }
}
