/* Events: facts, queued and then delivered after each command and each phase. */
#ifndef KITHOST_ABI_EVENTS_H
#define KITHOST_ABI_EVENTS_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_EVENTS "events"

/* Gets a run of events of one type, in emission order. The stride is today's size of the record,
 * which may be more than the kit knows. The batch lives until the listener returns. */
typedef kh_status (*kh_listener)(void* self, kh_context* context, const kh_list* batch);

typedef struct kh_events {
  uint64_t size;

  /* [emit] Queues a copy of the record, with its text and lists. A record that is shorter than
   * today's gets the missing fields' defaults. What a query emits is dropped.
   * Misuse for the host's own events. */
  KH_SLOT kh_status (*emit)(kh_context* context, kh_id event, const void* record, uint64_t size);

  /* [setup] Subscribes on behalf of content, and so after every kit's `listens`. The listener gets
   * `user` as its `self`. */
  KH_SLOT kh_status (*listen)(kh_context* context, kh_id event, kh_listener listener, void* user);

  /* [compile] Adds an event on behalf of content, for reflection to bind. `name` is a text, and
   * `entry` is as under a manifest's `events`. After a fault, which the host reports, KH_REFUSED.
   */
  KH_SLOT kh_status (*declare)(kh_context* context, const kh_value* name, const kh_value* entry);
} kh_events;

#endif
