/* Enforcing the limits on plugins. This is for a kit that carries out instructions from documents,
 * such as a rule language. A plugin may have written any part of any document, but may change only
 * what kits list under `moddable`. See base.h for the conventions. */
#ifndef KITHOST_ABI_PLUGINS_H
#define KITHOST_ABI_PLUGINS_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_PLUGINS "plugins"

/* Describes the current cascade: a command or one phase of a tick, together with all the events
 * that result from it. Every number except `serial` is the same in a replay. Since ABI 1.1. */
typedef struct kh_cascade {
  uint64_t size; /* Set by the caller. */
  /* Differs from the previous cascade's serial, and is never zero. Use it only for comparison. */
  uint64_t serial;
  uint64_t round;          /* The length of the chain of events that led to the current ones. */
  uint64_t delivering;     /* The size of this round's events, in bytes. */
  uint64_t emitted;        /* The size of the next round's events so far, in bytes. */
  uint64_t cause;          /* See `set_cause`. */
  uint64_t scene_step;     /* The length of the chain of `kh_scenes` requests that led here. */
  uint64_t scene_requests; /* The number of `kh_scenes` requests that are waiting. */
} kh_cascade;

typedef struct kh_plugins {
  uint64_t size;

  /* [compile] Gets the plugin that wrote `node` or anything inside it. Returns KH_ABSENT if no
   * plugin did. When you make a call on behalf of that node, use KH_ORIGIN_PLUGIN as the origin and
   * this plugin as the sender. */
  KH_SLOT kh_status (*author)(kh_context* context, const kh_node* node, kh_name* plugin);

  /* [compile] Checks whether the author of `node` may call the verb, emit the event, handle the
   * hook or change the component called `name`. For KH_KIND_STATE, `name` is a path to write. For
   * KH_KIND_CONTENT, it is "KIND/ID" or "config/KIT/KEY".
   *
   * If the use is not allowed, the host reports an error and returns KH_REFUSED. An unknown name
   * returns KH_OK, and you must report it yourself. */
  KH_SLOT kh_status (*permit)(kh_context* context, const kh_node* node, kh_kind kind, kh_str name);

  /* [compile] Gets a plugin's version, or returns KH_ABSENT if the plugin is not loaded.
   * Since ABI 1.1. */
  KH_SLOT kh_status (*version)(kh_context* context, kh_name plugin, kh_str* version);

  /* [read] Describes the current cascade, so that a kit can end a plugin's endless loop before the
   * host has to stop the world. If `event` points to a record in the batch that is being delivered,
   * `cause` is that event's cause. If `event` is null or anything else, `cause` is the cause that
   * an event emitted now would have. Since ABI 1.1. */
  KH_SLOT kh_status (*describe_cascade)(kh_context* context, const void* event,
                                        kh_cascade* cascade);

  /* [emit] Tags the events that any kit emits from now on with a number that you choose. Zero means
   * no tag. Each listener starts with the highest tag in its batch, so a tag passes to every event
   * that results from a tagged one. Tags end with the cascade, and are not state. Since ABI 1.1. */
  KH_SLOT kh_status (*set_cause)(kh_context* context, uint64_t cause);
} kh_plugins;

#endif
