/* Hooks: decisions that others may change or cancel beforehand.
 * A handler runs as [emit]: it may change the mutable fields, or cancel through `kh_calls.refuse`.
 */
#ifndef KITHOST_ABI_HOOKS_H
#define KITHOST_ABI_HOOKS_H

#include <kithost/abi/base.h>
#include <kithost/abi/calls.h>

#define KH_HOOKS "hooks"

typedef struct kh_hooks {
  uint64_t size;

  /* [read] Runs the handlers now: higher priority first, then by origin (kits, the game, plugins),
   * then in kit order. On KH_OK the mutable fields of `call->args` hold the decision.
   * KH_REFUSED when one cancels, and then the rest do not run. */
  KH_SLOT kh_status (*ask)(kh_context* context, kh_id hook, const kh_call* call,
                           kh_outcome* outcome);

  /* [setup] Adds a handler beyond the manifest's `handles`, on behalf of KH_ORIGIN_GAME or
   * KH_ORIGIN_PLUGIN. It gets `user` as its `self`. */
  KH_SLOT kh_status (*handle)(kh_context* context, kh_id hook, int32_t priority, uint32_t origin,
                              kh_callee handler, void* user);

  /* In a hook handler: copies `cell` into a mutable field. Plain fields may be stored directly. */
  KH_SLOT kh_status (*change)(kh_context* context, uint32_t field, const void* cell);
} kh_hooks;

#endif
