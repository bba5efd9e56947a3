/* Emitting and listening to events. An event reports something that has already happened. The host
 * queues events, and delivers them after each command and after each phase of a tick. See base.h
 * for the conventions. */
#ifndef KITHOST_ABI_EVENTS_H
#define KITHOST_ABI_EVENTS_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_EVENTS "events"

/* Receives a batch of events of one type, in the order in which they were emitted. The batch's
 * stride is the current size of the record, which may be larger than the size that your kit was
 * built with. The batch is valid until the listener returns. */
typedef kh_status (*kh_listener)(void* self, kh_context* context, const kh_list* batch);

typedef struct kh_events {
  uint64_t size;

  /* [emit] Queues a copy of the record, including its text and lists. If the record has an older,
   * shorter layout, the missing fields get their defaults. Events that a query verb emits are
   * discarded. Returns KH_MISUSE for the host's own events. */
  KH_SLOT kh_status (*emit)(kh_context* context, kh_id event, const void* record, uint64_t size);

  /* [setup] Adds a listener on behalf of the game's content. It runs after the listeners that kits
   * declare under `listens`, and receives `user` as its `self`. */
  KH_SLOT kh_status (*listen)(kh_context* context, kh_id event, kh_listener listener, void* user);

  /* [compile] Declares an event on behalf of the game's content. Get its id with
   * `kh_reflection.bind`. `name` is a text, and `entry` has the form of an entry under `events` in
   * a manifest. If either is invalid, the host reports the error and returns KH_REFUSED. */
  KH_SLOT kh_status (*declare)(kh_context* context, const kh_value* name, const kh_value* entry);
} kh_events;

#endif
