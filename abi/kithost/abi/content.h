/* The kit's config and the game's documents, validated and with defaults filled in.
 * Values fetched in `compile` live until `release`. Others live until the next `restored`. */
#ifndef KITHOST_ABI_CONTENT_H
#define KITHOST_ABI_CONTENT_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_CONTENT "content"

enum { KH_SEVERITY_ERROR = 0, KH_SEVERITY_WARNING = 1 };

typedef struct kh_diagnostic {
  uint64_t size;
  uint64_t severity;
  KH_SLOT const kh_node* where; /* A value or a key. Null points at the kit's entry in game.yaml. */
  kh_str code;                  /* Stable and dashed. */
  kh_str message;
  kh_str hint; /* What to do about it. */
} kh_diagnostic;

enum {
  KH_EDIT_MERGE = 0, /* Lays `value` over the document, as RFC 7396 does. */
  KH_EDIT_ADD = 1,   /* `value` is a new document. */
  KH_EDIT_REMOVE = 2
};

typedef struct kh_edit {
  uint64_t size;
  uint64_t how;
  kh_str target; /* "KIND/ID" for a document, or "config/KIT". */
  kh_value value;
} kh_edit;

typedef struct kh_content {
  uint64_t size;

  /* [any] The config of this kit (an empty id), or of any kit or plugin. KH_ABSENT if the game does
   * not have that one. Before ABI 1.1, only [compile] could name a kit that is no dependency. */
  KH_SLOT kh_status (*config)(kh_context* context, kh_str kit, kh_value* config);

  /* [any] Every document of a kind, as a map from id to document. */
  KH_SLOT kh_status (*documents)(kh_context* context, kh_id kind, kh_value* documents);

  /* [any] In `compile`, reports a fault that a schema cannot find. After an error the game does not
   * open, but the kit should go on and report the rest. While a save loads, a warning joins those
   * of the load; at other times it is logged. If a plugin wrote `where`, the player is also told
   * that part of that plugin does not work. An error outside `compile` is misuse. */
  KH_SLOT kh_status (*report)(kh_context* context, const kh_diagnostic* diagnostic);

  /* [write] Changes content or config for this world alone, which saves and hashes the change.
   * The kits that read the target compile again at once. If any finds a fault, this gives
   * KH_REFUSED, and `kh_errors.last_error` explains it. It gives KH_ABSENT, with a reason too, when
   * there is no such target.
   * Once the tick or command has ended, each instance is made anew, as for a reload. */
  KH_SLOT kh_status (*edit)(kh_context* context, const kh_edit* edit);

  /* [any] Whether the game has a target, as in `kh_edit`, or the asset "asset/ID", now or as it was
   * authored. Otherwise KH_ABSENT, which `kh_errors.last_error` explains. */
  KH_SLOT kh_status (*has)(kh_context* context, kh_str target);

  /* [compile] These do what `defines` and `mentions` do in a manifest, for a name that no schema
   * marks. `name` is a text or a name. When every kit has compiled, the host warns at each mention
   * of a name that nothing has defined. Since ABI 1.1. */
  KH_SLOT kh_status (*define_name)(kh_context* context, kh_str set, const kh_value* name);
  KH_SLOT kh_status (*mention_name)(kh_context* context, kh_str set, const kh_value* name);

  /* [compile] Like `documents`, but gives only a part of them. An edit in play compiles a kit again
   * only if it changes what that kit has read, so a kit that needs little should ask for little.
   * Each document is cut down to the members named `key`, at any depth, and the maps and lists that
   * lead to them. A document with no such member is left out.
   * If `key` is empty, each document is an empty map, so only the ids are read.
   * If `id` is not empty, the result has that document alone, if the game has it. Since ABI 1.1. */
  KH_SLOT kh_status (*excerpts)(kh_context* context, kh_id kind, kh_str id, kh_str key,
                                kh_value* documents);
} kh_content;

#endif
