/* The tick, the tick rate, and how often systems run. See base.h for the conventions. */
#ifndef KITHOST_ABI_LOOP_H
#define KITHOST_ABI_LOOP_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_LOOP "loop"

enum { KH_MIN_HZ = 5, KH_MAX_HZ = 120, KH_DEFAULT_HZ = 30, KH_DEFAULT_MAX_CATCH_UP = 4 };

typedef struct kh_tick {
  uint64_t size;
  uint64_t number; /* The number of ticks that have ended. */
  uint64_t hz;     /* Ticks per second. */
  double dt;       /* The length of a tick in seconds. For a system, the length of its period. */
  /* The rate of the next tick. A system receives the value from the start of the current tick. */
  uint64_t next_hz;
} kh_tick;

/* Implements a system. It may call [write] functions. */
typedef kh_status (*kh_system)(void* self, kh_context* context, const kh_tick* tick);

/* How often a system runs: on each tick for which `number % every == offset % every`. */
typedef struct kh_period {
  uint64_t size;
  uint64_t every;
  uint64_t offset;
  /* If positive, the host chooses `every` so that the system runs as close to this many times a
   * second as the tick rate allows. */
  double hz;
  /* The place in the game that asks for this period, for diagnostics. May be null. */
  KH_SLOT const kh_node* where;
} kh_period;

typedef struct kh_loop {
  uint64_t size;

  /* [read] Gets the current tick. Set `tick->size` first. */
  KH_SLOT kh_status (*now)(kh_context* context, kh_tick* tick);

  /* [compile] Sets the game's tick rate, from KH_MIN_HZ to KH_MAX_HZ. `max_catch_up` is the most
   * ticks that one frame may run to keep up with real time, and must be at least 1. */
  KH_SLOT kh_status (*configure)(kh_context* context, uint32_t hz, uint32_t max_catch_up);

  /* [compile] Overrides the period of a system of any kit. If `system` is a kit's id, overrides the
   * period of all that kit's systems. For an unknown name, the host reports an error and returns
   * KH_ABSENT. */
  KH_SLOT kh_status (*set_period)(kh_context* context, kh_str system, const kh_period* period);

  /* [write] Changes this world's tick rate, starting with the next tick. Zero restores the game's
   * rate. */
  KH_SLOT kh_status (*set_rate)(kh_context* context, uint32_t hz);
} kh_loop;

#endif
