/* For a kit that acts on what documents say, as a rule language does. A plugin may have written any
 * part of any document, and may change only what kits list under `moddable`. */
#ifndef KITHOST_ABI_PLUGINS_H
#define KITHOST_ABI_PLUGINS_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_PLUGINS "plugins"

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
} kh_plugins;

#endif
