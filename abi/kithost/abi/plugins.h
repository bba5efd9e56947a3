/* For a kit that acts on what documents say, as a rule language does. A plugin may have written any
 * part of any document, and may change only what kits list under `moddable`. */
#ifndef KITHOST_ABI_PLUGINS_H
#define KITHOST_ABI_PLUGINS_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_PLUGINS "plugins"

/* A cascade is a command or one phase of a tick, with all the events that follow from it. Each of
 * these numbers is the same in a replay, except `serial`, which may only be compared. */
typedef struct kh_cascade {
  uint64_t size;           /* Set by the caller. */
  uint64_t serial;         /* Differs from that of the cascade before. Never zero. */
  uint64_t round;          /* How many events in a row have led to those being delivered. */
  uint64_t delivering;     /* The bytes of this round's events. */
  uint64_t emitted;        /* The bytes of the next round's events, so far. */
  uint64_t cause;          /* See `set_cause`. */
  uint64_t scene_step;     /* How many requests to `kh_scenes` in a row have led to this cascade. */
  uint64_t scene_requests; /* How many such requests are waiting. */
} kh_cascade;

typedef struct kh_plugins {
  uint64_t size;

  /* [compile] The plugin that wrote `node` or anything in it. KH_ABSENT when none did. A call made
   * for it should have KH_ORIGIN_PLUGIN, and this as its sender. */
  KH_SLOT kh_status (*author)(kh_context* context, const kh_node* node, kh_name* plugin);

  /* [compile] Whether the author of `node` may call the verb, emit the event, handle the hook or
   * change the component `name`. For KH_KIND_STATE `name` is a path to write, and for
   * KH_KIND_CONTENT it is "KIND/ID" or "config/KIT/KEY". If not, the host reports that and gives
   * KH_REFUSED. A name that means nothing is left for the caller to report. */
  KH_SLOT kh_status (*permit)(kh_context* context, const kh_node* node, kh_kind kind, kh_str name);

  /* [compile] The version of a loaded plugin, or KH_ABSENT. Since ABI 1.1, as are the rest. */
  KH_SLOT kh_status (*version)(kh_context* context, kh_name plugin, kh_str* version);

  /* [read] Lets a kit end a plugin's loop before the host has to stop the world. If `event` is a
   * record in the batch being delivered, `cause` is that event's. Otherwise, as when it is null,
   * `cause` is what an event would get if it were emitted now. */
  KH_SLOT kh_status (*describe_cascade)(kh_context* context, const void* event,
                                        kh_cascade* cascade);

  /* [emit] Marks the events that any kit emits from now on with a number of the caller's choice.
   * Zero is no mark. Each listener begins with the greatest mark in its batch, so a mark passes on
   * to all that an event leads to. Marks end with the cascade, and are not state. */
  KH_SLOT kh_status (*set_cause)(kh_context* context, uint64_t cause);
} kh_plugins;

#endif
