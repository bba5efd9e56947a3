/* Timers, which emit an event after a number of ticks. A timer is part of the world's state, and
 * belongs to the kit that set it. See base.h for the conventions. */
#ifndef KITHOST_ABI_TIMERS_H
#define KITHOST_ABI_TIMERS_H

#include <kithost/abi/base.h>

#define KH_TIMERS "timers"

typedef struct kh_timer {
  uint64_t size;
  uint64_t event;             /* A kh_id. */
  KH_SLOT const void* record; /* The event's record, or null for its defaults. */
  uint64_t record_size;
  /* Must be at least 1. The event is emitted at the start of a tick: 1 means the next tick to
   * begin, 2 the tick after that, and so on. Timers that are due together fire in kit order, and
   * then in the order in which they were set. */
  uint64_t delay;
  uint64_t period; /* If not zero, the timer repeats at this interval, in ticks. */
  /* If not zero, the timer is cancelled when this entity dies, and is paused while the entity's
   * scene is not running. */
  kh_entity owner;
} kh_timer;

typedef struct kh_timers {
  uint64_t size;

  /* [write] Starts a timer. The handle is positive, may be stored in state, and is never issued to
   * this kit again. */
  KH_SLOT kh_status (*set)(kh_context* context, const kh_timer* timer, int64_t* handle);

  /* [write] Cancels a timer. Returns KH_ABSENT if the timer has finished or was already
   * cancelled. */
  KH_SLOT kh_status (*cancel)(kh_context* context, int64_t handle);

  /* [read] Gets the ticks until a timer next fires, counted in the same way as `delay`. Returns
   * KH_ABSENT if the timer has finished or was cancelled. */
  KH_SLOT kh_status (*remaining)(kh_context* context, int64_t handle, uint64_t* ticks);

  /* [read] Iterates over your kit's timers. Gets the first timer whose handle is greater than
   * `after`, or returns KH_ABSENT. If that timer emits `event`, `*record` is the event's record,
   * which is valid until the next change to any timer. Otherwise `*record` is null.
   * Since ABI 1.1. */
  KH_SLOT kh_status (*next)(kh_context* context, int64_t after, kh_id event, int64_t* handle,
                            const void** record);
} kh_timers;

#endif
