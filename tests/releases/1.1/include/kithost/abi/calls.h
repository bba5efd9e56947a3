/* Calling and implementing verbs and service functions. Every call goes through the host, so that
 * no kit holds a pointer into another kit. See base.h for the conventions. */
#ifndef KITHOST_ABI_CALLS_H
#define KITHOST_ABI_CALLS_H

#include <kithost/abi/base.h>

#define KH_CALLS "calls"

/* Who a call is made for. */
enum { KH_ORIGIN_GAME = 0, KH_ORIGIN_PLAYER = 1, KH_ORIGIN_TOOL = 2, KH_ORIGIN_PLUGIN = 3 };

/* One call of a verb, a service function or a hook. */
typedef struct kh_call {
  uint64_t size;
  /* The record of arguments. It is only written to for a hook's mutable fields. */
  KH_SLOT void* args;
  uint64_t args_size;
  /* Bit `f` is set if the caller omitted field `f`, which then holds its default. */
  uint64_t omitted;
  /* The entity that `self` refers to. Zero inherits it from the call that is being handled. */
  kh_entity self;
  /* The entity that acts. Zero inherits it from the call that is being handled. If there is no such
   * call, the actor is the entity named "player". */
  kh_entity actor;
  uint64_t origin; /* A KH_ORIGIN constant. */
  kh_name sender;  /* The player or plugin that makes the call. */
} kh_call;

/* Receives the result of a call. The caller sets `size`, `result` and `result_size`. Text and lists
 * in the result, and `message`, are valid until the caller's own callback returns. */
typedef struct kh_outcome {
  uint64_t size;        /* The sizeof of this struct. */
  KH_SLOT void* result; /* The result record, filled on KH_OK. May be null. */
  uint64_t result_size;
  kh_name code;   /* The refusal's code, set on KH_REFUSED. */
  kh_str message; /* The refusal's message, set on KH_REFUSED. */
} kh_outcome;

/* Implements a verb, a service function or a hook handler. `call->args` is always a complete record
 * in the current layout, even if the caller was built with an older one. */
typedef kh_status (*kh_callee)(void* self, kh_context* context, const kh_call* call);

typedef struct kh_calls {
  uint64_t size;

  /* Calls a verb or a service function. An action needs [write]. A condition, a query or a service
   * function needs [read], except that a service function marked `compile` needs [compile].
   *
   * Returns KH_REFUSED if the callee refuses. If an argument does not match a verb's schema, the
   * host refuses the call with the code "invalid-argument". Returns KH_ABSENT if the callee belongs
   * to an optional kit that is not in the game.
   *
   * A refusal undoes the callee's random draws. A query's draws are always undone. */
  KH_SLOT kh_status (*call)(kh_context* context, kh_id callee, const kh_call* call,
                            kh_outcome* outcome);

  /* Sets the result of the verb or service function that you are handling. The host copies the
   * record. If you do not call this, the result has its default values. */
  KH_SLOT kh_status (*reply)(kh_context* context, const void* result, uint64_t size);

  /* Refuses the verb or service call that you are handling, or cancels the hook. Call it before you
   * change anything. It returns KH_REFUSED, which your handler must then return.
   *
   * `code` is a stable identifier for programs, and must come from the manifest's `refusals` or
   * from `kh_names.intern`. `message` is for people to read. */
  KH_SLOT kh_status (*refuse)(kh_context* context, kh_name code, kh_str message);
} kh_calls;

#endif
