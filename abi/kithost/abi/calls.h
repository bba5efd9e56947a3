/* Verbs and services. Both go through the host, so that no kit keeps a pointer into another. */
#ifndef KITHOST_ABI_CALLS_H
#define KITHOST_ABI_CALLS_H

#include <kithost/abi/base.h>

#define KH_CALLS "calls"

enum { KH_ORIGIN_GAME = 0, KH_ORIGIN_PLAYER = 1, KH_ORIGIN_TOOL = 2, KH_ORIGIN_PLUGIN = 3 };

typedef struct kh_call {
  uint64_t size;
  KH_SLOT void* args; /* The record. Only a hook's mutable fields are ever written. */
  uint64_t args_size;
  uint64_t omitted; /* Bit `f` is set when field `f` was left out, and so holds its default. */
  kh_entity self;   /* Zero: as in the call being handled. */
  kh_entity actor;  /* Zero: as in the call being handled, else the entity named "player". */
  uint64_t origin;
  kh_name sender; /* Which player or plugin. */
} kh_call;

/* What it points at lives until the caller's own callback returns. */
typedef struct kh_outcome {
  uint64_t size;        /* Set by the caller, as are the next two. */
  KH_SLOT void* result; /* Filled on KH_OK. May be null. */
  uint64_t result_size;
  kh_name code; /* Filled on KH_REFUSED, as is the message. */
  kh_str message;
} kh_outcome;

/* Handles a verb, a service function or a hook. It gets a whole record of today's layout. */
typedef kh_status (*kh_callee)(void* self, kh_context* context, const kh_call* call);

typedef struct kh_calls {
  uint64_t size;

  /* Calls a verb or a service function. Actions need [write]; conditions, queries and services need
   * [read], except a service function marked `compile`, which needs [compile].
   * An argument that breaks a verb's schema is refused with the code "invalid-argument".
   * A refusal undoes the callee's random draws, and a query's are always undone.
   * KH_ABSENT when the optional kit is absent. */
  KH_SLOT kh_status (*call)(kh_context* context, kh_id callee, const kh_call* call,
                            kh_outcome* outcome);

  /* In a verb or service function: copies its result. Without this, the result is its defaults. */
  KH_SLOT kh_status (*reply)(kh_context* context, const void* result, uint64_t size);

  /* In a verb, service function or hook handler, before any write: refuses or cancels. Gives
   * KH_REFUSED, which the handler must return. The code is stable, and the message is for people.
   */
  KH_SLOT kh_status (*refuse)(kh_context* context, kh_name code, kh_str message);
} kh_calls;

#endif
