/* Reading config and the game's documents, reporting errors in them, and editing them in play. The
 * host has already validated them and filled in their defaults. See base.h for the conventions.
 *
 * A value that you get during `compile` is valid until `release`. A value that you get at any other
 * time is valid until the next `restored`. */
#ifndef KITHOST_ABI_CONTENT_H
#define KITHOST_ABI_CONTENT_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_CONTENT "content"

enum { KH_SEVERITY_ERROR = 0, KH_SEVERITY_WARNING = 1 };

/* An error or a warning about content. */
typedef struct kh_diagnostic {
  uint64_t size;
  uint64_t severity; /* A KH_SEVERITY constant. */
  /* The value or key that is wrong. Null points to the kit's entry in game.yaml. */
  KH_SLOT const kh_node* where;
  kh_str code; /* A stable identifier, such as "bad-value". */
  kh_str message;
  kh_str hint; /* How to fix the problem. */
} kh_diagnostic;

enum {
  KH_EDIT_MERGE = 0, /* Applies `value` to the document as a JSON Merge Patch (RFC 7396). */
  KH_EDIT_ADD = 1,   /* Adds `value` as a new document. */
  KH_EDIT_REMOVE = 2
};

/* A change to one document or one kit's config. */
typedef struct kh_edit {
  uint64_t size;
  uint64_t how;  /* A KH_EDIT constant. */
  kh_str target; /* "KIND/ID" for a document, or "config/KIT". */
  kh_value value;
} kh_edit;

typedef struct kh_content {
  uint64_t size;

  /* [any] Gets the config of the kit or plugin with the id `kit`. An empty id means your own kit.
   * Returns KH_ABSENT if the game does not have that kit or plugin.
   * With ABI 1.0, a kit that is not a dependency can be named only during [compile]. */
  KH_SLOT kh_status (*config)(kh_context* context, kh_str kit, kh_value* config);

  /* [any] Gets every document of a content kind, as a map from id to document. */
  KH_SLOT kh_status (*documents)(kh_context* context, kh_id kind, kh_value* documents);

  /* [any] Reports a problem that a schema cannot detect.
   *
   * An error may be reported only during [compile], and returns KH_MISUSE at any other time. After
   * an error the game does not open, but continue and report any other errors.
   *
   * A warning may be reported at any time. While a save is loading, it is added to the load's
   * warnings. In play it is logged. If a plugin wrote `where`, the player is also told that part of
   * that plugin does not work. */
  KH_SLOT kh_status (*report)(kh_context* context, const kh_diagnostic* diagnostic);

  /* [write] Changes a document or a config for this world only. The change is saved and hashed with
   * the world. The kits that read the target compile again immediately. When the tick or command
   * ends, every kit's instance is recreated, as in a hot reload.
   *
   * Returns KH_REFUSED if the changed content has an error, and KH_ABSENT if the target does not
   * exist. In both cases `kh_errors.last_error` gives the reason. */
  KH_SLOT kh_status (*edit)(kh_context* context, const kh_edit* edit);

  /* [any] Checks whether a target exists, either now or in the game as it was authored. `target` is
   * "KIND/ID", "config/KIT" or "asset/ID". Returns KH_OK if it exists. Otherwise returns KH_ABSENT,
   * and `kh_errors.last_error` gives the reason. */
  KH_SLOT kh_status (*has)(kh_context* context, kh_str target);

  /* [compile] Adds a name to a set of names, as `defines` does in a manifest. Use it for a name
   * that no schema marks. `name` is a text or a name. Since ABI 1.1. */
  KH_SLOT kh_status (*define_name)(kh_context* context, kh_str set, const kh_value* name);
  /* [compile] Records a use of a name, as `mentions` does in a manifest. When every kit has
   * compiled, the host warns at each mention of a name that nothing has defined. Since ABI 1.1. */
  KH_SLOT kh_status (*mention_name)(kh_context* context, kh_str set, const kh_value* name);

  /* [compile] Like `documents`, but gets only part of the documents. An edit in play compiles a kit
   * again only if it changes what the kit has read, so read no more than you need.
   *   - Each document is reduced to the members named `key`, at any depth, and the maps and lists
   *     that contain them. A document with no such member is omitted.
   *   - If `key` is empty, each document is an empty map, so only the ids are read.
   *   - If `id` is not empty, the result has only that document, if the game has it.
   * Since ABI 1.1. */
  KH_SLOT kh_status (*excerpts)(kh_context* context, kh_id kind, kh_str id, kh_str key,
                                kh_value* documents);
} kh_content;

#endif
