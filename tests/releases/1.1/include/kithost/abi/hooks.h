/* Hooks, which let other kits change or cancel something before it happens. See base.h for the
 * conventions.
 *
 * A hook handler cannot change the world: at most, it may call [emit] functions. It may change the
 * hook's mutable fields, or cancel the hook with `kh_calls.refuse`. */
#ifndef KITHOST_ABI_HOOKS_H
#define KITHOST_ABI_HOOKS_H

#include <kithost/abi/base.h>
#include <kithost/abi/calls.h>

#define KH_HOOKS "hooks"

typedef struct kh_hooks {
  uint64_t size;

  /* [read] Runs a hook's handlers immediately. Handlers with a higher priority run first. Ties are
   * ordered by origin (kits, then the game, then plugins), and then by kit order.
   *
   * On KH_OK, the mutable fields of `call->args` hold the final values. If a handler cancels, the
   * remaining handlers do not run and the result is KH_REFUSED. */
  KH_SLOT kh_status (*ask)(kh_context* context, kh_id hook, const kh_call* call,
                           kh_outcome* outcome);

  /* [setup] Adds a handler in addition to those under `handles` in the manifest. `origin` says who
   * it acts for, and must be KH_ORIGIN_GAME or KH_ORIGIN_PLUGIN. The handler receives `user` as its
   * `self`. */
  KH_SLOT kh_status (*handle)(kh_context* context, kh_id hook, int32_t priority, uint32_t origin,
                              kh_callee handler, void* user);

  /* Copies `*cell` into a mutable field of the hook that you are handling. Use it for `text`,
   * `list` and `value` fields. You may write other fields directly. */
  KH_SLOT kh_status (*change)(kh_context* context, uint32_t field, const void* cell);
} kh_hooks;

#endif
