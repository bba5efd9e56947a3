/* Reading and writing by path: `door.open`, `cellar/door.open`, `self.count`, `story.key`.
 *
 * The first part is `self`, a named entity, or a kit with state; when it is none of those, the
 * whole path is a variable. After an entity comes a component and its field, or a free-form field.
 */
#ifndef KITHOST_ABI_PATHS_H
#define KITHOST_ABI_PATHS_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_PATHS "paths"

enum {
  KH_SET_QUIET = 1, /* Raises no `path-change`, as suits a first value. */
  KH_SET_TRIAL = 2  /* Gives the status, and changes nothing. */
};

/* Where a path leads for one entity. Its layout never changes. */
typedef struct kh_cell {
  KH_SLOT void* data;    /* Null unless a bool, a number or a name is kept there. */
  KH_SLOT uint32_t type; /* A kh_type, or zero when `data` is null. */
  /* A free-form field keeps a whole number as KH_TYPE_I64, never as KH_TYPE_F64. */
  uint32_t is_free_form;
} kh_cell;

/* Its layout never changes. */
typedef struct kh_range {
  double minimum;
  double maximum;
} kh_range;

typedef struct kh_paths {
  uint64_t size;

  /* [any] Parses a path once. What it names need not exist yet. An id from `compile` holds in every
   * world; a later one only for this context. Misuse if the path is malformed. */
  KH_SLOT kh_status (*bind)(kh_context* context, kh_str path, kh_id* id);

  /* [read] KH_ABSENT when nothing is there. The value lives until the next change to the world.
   * `self` may be zero unless the path uses it. */
  KH_SLOT kh_status (*get)(kh_context* context, kh_id path, kh_entity self, kh_value* value);

  /* [write] Makes free-form fields and variables as needed, and removes one that is set to null.
   * KH_ABSENT when the entity or component is missing; misuse when the value does not fit. */
  KH_SLOT kh_status (*set)(kh_context* context, kh_id path, kh_entity self, const kh_value* value,
                           uint32_t flags);

  /* [setup] Asks for the host's event `path-change` whenever a write by path changes this variable,
   * or this field of any entity. For `door.open` the field is "open". */
  KH_SLOT kh_status (*watch)(kh_context* context, kh_str field);

  /* [read] For a path to a component's field: KH_ABSENT when no kit watches it, so that storing
   * into its column does all that `set` would. */
  KH_SLOT kh_status (*is_watched)(kh_context* context, kh_id path);

  /* [write] For a path that begins with `self`: finds its cell for each of `count` entities, which
   * is much faster than a `get` for each. Storing a number that lies in `writable` into a cell does
   * all that `set` would. That range is empty when the field is watched or read-only.
   * If `writable` is null, the cells may only be read.
   * The cells live until the world is changed in any other way. Since ABI 1.1. */
  KH_SLOT kh_status (*locate)(kh_context* context, kh_id path, const kh_entity* selves,
                              uint64_t count, kh_cell* cells, kh_range* writable);
} kh_paths;

#endif
