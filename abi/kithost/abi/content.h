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
  const kh_node* where; /* A value or a key. Null points at the kit's entry in game.yaml. */
  kh_str code;          /* Stable and dashed. */
  kh_str message;
  kh_str hint; /* What to do about it. */
} kh_diagnostic;

typedef struct kh_content {
  uint64_t size;

  /* [any] The config of this kit (an empty id) or of a dependency, or KH_ABSENT for an optional
   * dependency that the game does not have. */
  kh_status (*config)(kh_context* context, kh_str kit, kh_value* config);

  /* [any] Every document of a kind, as a map from id to document. */
  kh_status (*documents)(kh_context* context, kh_id kind, kh_value* documents);

  /* [any] In `compile`, reports a fault that a schema cannot find. After an error the game does not
   * open, but the kit should go on and report the rest. While a save loads, a warning joins those
   * of the load; at other times it is logged. An error outside `compile` is misuse. */
  kh_status (*report)(kh_context* context, const kh_diagnostic* diagnostic);
} kh_content;

#endif
