/* Typed state: the components of entities, and each kit's own state record.
 *
 * A record is a manifest's fields as a struct. Each field is aligned as strictly as any before it,
 * so a record that gains a field always grows, and its size tells which fields it has.
 *
 * The host owns what a stored `text`, `list` or `value` field points at. Such a field is changed
 * only by `assign`, and what it points at lives until then or until its component goes. */
#ifndef KITHOST_ABI_COMPONENTS_H
#define KITHOST_ABI_COMPONENTS_H

#include <kithost/abi/base.h>

#define KH_COMPONENTS "components"

/* Field `f` of the entity is item `index` of the array `columns[f]`. All of it lives until the next
 * spawn, despawn, `add`, `remove` or `set_scene` takes effect, or the callback returns. So a
 * record for `spawn` or `add` must not lie in a column: copy it out first. */
typedef struct kh_row {
  KH_SLOT void* const* columns;
  uint64_t index;
} kh_row;

typedef struct kh_components {
  uint64_t size;

  /* [read] KH_ABSENT when the entity is dead or lacks the component. */
  KH_SLOT kh_status (*read)(kh_context* context, kh_entity entity, kh_id component, kh_row* row);

  /* [write] As `read`, and the kit may store into the fields. */
  KH_SLOT kh_status (*write)(kh_context* context, kh_entity entity, kh_id component, kh_row* row);

  /* [write] Gives the entity the component and any that it requires, or replaces its value.
   * A null record is the defaults. During a query, this waits until that has ended. */
  KH_SLOT kh_status (*add)(kh_context* context, kh_entity entity, kh_id component,
                           const void* record, uint64_t size);

  /* [write] KH_ABSENT when it has none, and misuse while another of its components requires it.
   * During a query, the component goes once that has ended. */
  KH_SLOT kh_status (*remove)(kh_context* context, kh_entity entity, kh_id component);

  /* [write] Copies `cell`, which points at the field's own type, into one field of a component, or,
   * with the id of the kit's own state and a zero entity, of that. */
  KH_SLOT kh_status (*assign)(kh_context* context, kh_entity entity, kh_id component,
                              uint32_t field, const void* cell);

  /* [read] The state record of the kit or of a dependency. A kit may store into its own only, and
   * only where [write] is allowed. */
  KH_SLOT kh_status (*state)(kh_context* context, kh_id state, void** record);

  /* [read] As `read` for each of `count` entities, and faster, since their look-ups overlap. One
   * that is dead or lacks the component gets null `columns`. */
  KH_SLOT kh_status (*read_many)(kh_context* context, const kh_entity* entities, uint64_t count,
                                 kh_id component, kh_row* rows);
} kh_components;

#endif
