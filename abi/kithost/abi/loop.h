/* The tick and its rate. */
#ifndef KITHOST_ABI_LOOP_H
#define KITHOST_ABI_LOOP_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_LOOP "loop"

enum { KH_MIN_HZ = 5, KH_MAX_HZ = 120, KH_DEFAULT_HZ = 30, KH_DEFAULT_MAX_CATCH_UP = 4 };

typedef struct kh_tick {
  uint64_t size;
  uint64_t number; /* How many ticks have ended. */
  uint64_t hz;
  double dt; /* Seconds in a tick; for a system, in its whole period. */
  /* The next tick's rate. A system is given it as it stood when this one began. */
  uint64_t next_hz;
} kh_tick;

typedef kh_status (*kh_system)(void* self, kh_context* context, const kh_tick* tick);

/* A system runs on the ticks whose number, modulo `every`, equals `offset` modulo `every`. */
typedef struct kh_period {
  uint64_t size;
  uint64_t every;
  uint64_t offset;
  double hz; /* When positive, `every` follows the tick rate so as to come nearest to this. */
  KH_SLOT const kh_node* where; /* Where the game asks for it, for a diagnostic. May be null. */
} kh_period;

typedef struct kh_loop {
  uint64_t size;

  /* [read] The caller sets `tick->size`. */
  KH_SLOT kh_status (*now)(kh_context* context, kh_tick* tick);

  /* [compile] Sets the game's rate, and how many ticks real time may run in one frame. */
  KH_SLOT kh_status (*configure)(kh_context* context, uint32_t hz, uint32_t max_catch_up);

  /* [compile] Replaces the period of any kit's system, or, given a kit's id, of all its systems.
   * For an unknown name the host reports a diagnostic and gives KH_ABSENT. */
  KH_SLOT kh_status (*set_period)(kh_context* context, kh_str system, const kh_period* period);

  /* [write] Changes this world's rate from the next tick. Zero returns to the game's. */
  KH_SLOT kh_status (*set_rate)(kh_context* context, uint32_t hz);
} kh_loop;

#endif
