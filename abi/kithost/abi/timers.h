/* Timers: events that are emitted later. They are state, and belong to the kit that set them. */
#ifndef KITHOST_ABI_TIMERS_H
#define KITHOST_ABI_TIMERS_H

#include <kithost/abi/base.h>

#define KH_TIMERS "timers"

typedef struct kh_timer {
  uint64_t size;
  uint64_t event;             /* A kh_id. */
  KH_SLOT const void* record; /* The event's record, or null for its defaults. */
  uint64_t record_size;
  /* At least 1. The event comes at the start of the `delay`th tick to begin after now; timers that
   * are due together fire in kit order, then in the order set. */
  uint64_t delay;
  uint64_t period; /* When not zero, it repeats this many ticks apart. */
  /* When not zero, the timer dies with this entity, and waits while its scene is not running. */
  kh_entity owner;
} kh_timer;

typedef struct kh_timers {
  uint64_t size;

  /* [write] The handle is positive, may be kept in state, and is never issued to the kit again. */
  KH_SLOT kh_status (*set)(kh_context* context, const kh_timer* timer, int64_t* handle);

  /* [write] KH_ABSENT when it has fired or was cancelled. */
  KH_SLOT kh_status (*cancel)(kh_context* context, int64_t handle);

  /* [read] What `delay` would give a new timer the same next firing, or KH_ABSENT. */
  KH_SLOT kh_status (*remaining)(kh_context* context, int64_t handle, uint64_t* ticks);

  /* [read] This kit's first timer whose handle is above `after`, or KH_ABSENT. `record` is its
   * event's record, which lives until the next change to a timer. It is null unless the timer is
   * for `event`. Since ABI 1.1. */
  KH_SLOT kh_status (*next)(kh_context* context, int64_t after, kh_id event, int64_t* handle,
                            const void** record);
} kh_timers;

#endif
