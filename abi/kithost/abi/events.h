/* Events: facts, queued and then delivered after each command and each phase. */
#ifndef KITHOST_ABI_EVENTS_H
#define KITHOST_ABI_EVENTS_H

#include <kithost/abi/base.h>

#define KH_EVENTS "events"

/* Gets a run of events of one type, in emission order. The stride is today's size of the record,
 * which may be more than the kit knows. The batch lives until the listener returns. */
typedef kh_status (*kh_listener)(void* self, kh_context* context, const kh_list* batch);

typedef struct kh_events {
  uint64_t size;

  /* [emit] Queues a copy of the record, with its text and lists. A record that is shorter than
   * today's gets the missing fields' defaults. What a query emits is dropped.
   * Misuse for the host's lifecycle events. */
  kh_status (*emit)(kh_context* context, kh_id event, const void* record, uint64_t size);

  /* [setup] Subscribes beyond the manifest's `listens`. The listener gets `user` as its `self`. */
  kh_status (*listen)(kh_context* context, kh_id event, kh_listener listener, void* user);
} kh_events;

#endif
