/* Reading and writing typed state: the components of entities, and each kit's state record. See
 * base.h for the conventions.
 *
 * A record holds a manifest's fields as a struct. Each field is aligned at least as strictly as
 * every field before it. A record that gains a field therefore always grows, and its size shows
 * which fields it has.
 *
 * The host owns the memory that a stored `text`, `list` or `value` field points to. Change such a
 * field only with `assign`. The memory is valid until the field is assigned or its component is
 * removed. */
#ifndef KITHOST_ABI_COMPONENTS_H
#define KITHOST_ABI_COMPONENTS_H

#include <kithost/abi/base.h>

#define KH_COMPONENTS "components"

/* The location of one entity's component. Field `f` is item `index` of the array `columns[f]`.
 *
 * The pointers are valid until the next `spawn`, `despawn`, `add`, `remove` or `set_scene` takes
 * effect, or until the callback returns. So never pass `spawn` or `add` a record that points into a
 * column. Copy the record first. */
typedef struct kh_row {
  KH_SLOT void* const* columns;
  uint64_t index;
} kh_row;

typedef struct kh_components {
  uint64_t size;

  /* [read] Finds an entity's component for reading. Returns KH_ABSENT if the entity is dead or does
   * not have the component. */
  KH_SLOT kh_status (*read)(kh_context* context, kh_entity entity, kh_id component, kh_row* row);

  /* [write] Like `read`, but you may also write to the fields. */
  KH_SLOT kh_status (*write)(kh_context* context, kh_entity entity, kh_id component, kh_row* row);

  /* [write] Adds a component, and any components that it requires, to a living entity. If the
   * entity already has the component, replaces its value. A null `record` gives the default values.
   * During a query, the change is deferred until the query ends. */
  KH_SLOT kh_status (*add)(kh_context* context, kh_entity entity, kh_id component,
                           const void* record, uint64_t size);

  /* [write] Removes a component. During a query, the change is deferred until the query ends.
   * Returns KH_ABSENT if the entity does not have the component, and KH_MISUSE if another of the
   * entity's components requires it. */
  KH_SLOT kh_status (*remove)(kh_context* context, kh_entity entity, kh_id component);

  /* [write] Copies `*cell`, which must have the field's type, into one field of a component. To set
   * a field of your kit's own state, pass the state's id as `component` and zero as `entity`.
   * Returns KH_ABSENT if the entity is dead or does not have the component. */
  KH_SLOT kh_status (*assign)(kh_context* context, kh_entity entity, kh_id component,
                              uint32_t field, const void* cell);

  /* [read] Gets the state record of your kit or of a dependency. You may write only to your own
   * kit's record, and only where [write] is allowed. */
  KH_SLOT kh_status (*state)(kh_context* context, kh_id state, void** record);

  /* [read] Does a `read` for each of `count` entities, and fills `count` rows. This is faster than
   * separate calls, because the lookups overlap. A row's `columns` is null if its entity is dead or
   * does not have the component. */
  KH_SLOT kh_status (*read_many)(kh_context* context, const kh_entity* entities, uint64_t count,
                                 kh_id component, kh_row* rows);
} kh_components;

#endif
