/* Reading and writing state by path, such as `door.open`, `cellar/door.open`, `self.count` or
 * `story.key`. See base.h for the conventions.
 *
 * The first part of a path is `self`, a named entity, or a kit that has state. If it is none of
 * those, the whole path names a variable. An entity is followed by a component and its field, or by
 * a free-form field, which is a field that no manifest declares. */
#ifndef KITHOST_ABI_PATHS_H
#define KITHOST_ABI_PATHS_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_PATHS "paths"

enum {
  KH_SET_QUIET = 1, /* Does not emit `path-change`. Use it for an initial value. */
  KH_SET_TRIAL = 2  /* A dry run: returns the status, but changes nothing. */
};

/* Where a path's value is stored for one entity. Its layout never changes. Since ABI 1.1. */
typedef struct kh_cell {
  KH_SLOT void* data;    /* Null unless the value is a boolean, a number or a name. */
  KH_SLOT uint32_t type; /* A kh_type, or zero when `data` is null. */
  /* Non-zero for a free-form field, which always stores an integral number as KH_TYPE_I64 and never
   * as KH_TYPE_F64. */
  uint32_t is_free_form;
} kh_cell;

/* An inclusive range of numbers. It is empty if `minimum` exceeds `maximum`. Its layout never
 * changes. Since ABI 1.1. */
typedef struct kh_range {
  double minimum;
  double maximum;
} kh_range;

typedef struct kh_paths {
  uint64_t size;

  /* [any] Parses a path and gives an id for `get` and `set`. The path's target need not exist yet.
   * An id from `compile` is valid in every world. A later id is valid only with this context.
   * Returns KH_MISUSE if the path is malformed. */
  KH_SLOT kh_status (*bind)(kh_context* context, kh_str path, kh_id* id);

  /* [read] Gets the value at a path, or returns KH_ABSENT if there is none. The value is valid
   * until the next change to the world. `self` may be zero unless the path uses it. */
  KH_SLOT kh_status (*get)(kh_context* context, kh_id path, kh_entity self, kh_value* value);

  /* [write] Sets the value at a path. A free-form field or a variable is created if necessary, and
   * is removed if you set it to null. `flags` is a combination of KH_SET constants. Returns
   * KH_ABSENT if the entity or component is missing, and KH_MISUSE if the value is not valid for
   * the field. */
  KH_SLOT kh_status (*set)(kh_context* context, kh_id path, kh_entity self, const kh_value* value,
                           uint32_t flags);

  /* [setup] Makes the host emit `path-change` whenever a write by path changes the variable named
   * `field`, or that field of any entity. For `door.open`, the field is "open". */
  KH_SLOT kh_status (*watch)(kh_context* context, kh_str field);

  /* [read] Checks a path to a component's field. Returns KH_OK if a kit watches the field.
   * Otherwise returns KH_ABSENT, and writing directly to the field's column has the same effect as
   * `set`. */
  KH_SLOT kh_status (*is_watched)(kh_context* context, kh_id path);

  /* [write] Finds a path's cell for each of `count` entities. This is much faster than calling
   * `get` for each. The path must begin with `self`. The cells are valid until the world is changed
   * in any way other than through them.
   *
   * `writable` receives the range of numbers that you may write directly to a cell, with the same
   * effect as `set`. The range is empty if the field is watched or read-only. If you pass a null
   * `writable`, you may only read the cells. Since ABI 1.1. */
  KH_SLOT kh_status (*locate)(kh_context* context, kh_id path, const kh_entity* selves,
                              uint64_t count, kh_cell* cells, kh_range* writable);
} kh_paths;

#endif
