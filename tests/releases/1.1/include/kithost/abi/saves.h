/* Loading a save after the game's content has changed: parking entities, and applying the game's
 * migrations. See base.h for the conventions. Since ABI 1.1.
 *
 * A parked entity stays in the save with its handle, components, fields and timers, but takes no
 * part in play. Every kit sees it as dead. The host brings all parked entities back before it calls
 * `migrate`, `restored` and `reconcile`, so there is no function to unpark one. Instead, your
 * `reconcile` parks again each entity that still has no place in the content. */
#ifndef KITHOST_ABI_SAVES_H
#define KITHOST_ABI_SAVES_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_SAVES "saves"

typedef struct kh_saves {
  uint64_t size;

  /* [reconcile] Parks an entity and its descendants, or a scene and everything in it. No event is
   * emitted. Instead, the host calls every kit's `restored` again after your `reconcile` returns.
   *
   * `reason` is for the game's author, such as "the scene has no such entry". The host reports it
   * unless the entity was already parked before this load.
   *
   * Returns KH_ABSENT if the entity is dead. Returns KH_MISUSE during a query, and for
   * KH_WORLD_ENTITY. */
  KH_SLOT kh_status (*park)(kh_context* context, kh_entity entity, kh_str reason);

  /* [read] Returns KH_OK if the entity is parked, and KH_ABSENT otherwise. Use it to tell a parked
   * entity, which may come back, from a dead one. */
  KH_SLOT kh_status (*is_parked)(kh_context* context, kh_entity entity);

  /* [reconcile] Returns KH_OK if the entity was parked until this load, and KH_ABSENT otherwise.
   * Something else may have taken its place while it was parked. */
  KH_SLOT kh_status (*was_parked)(kh_context* context, kh_entity entity);

  /* [read] Returns KH_OK if the `migrate` of the component's kit may have set this field during
   * this load, and KH_ABSENT otherwise. Treat such a value as one that was changed in play, even if
   * it equals the default. */
  KH_SLOT kh_status (*was_migrated)(kh_context* context, kh_entity entity, kh_id component,
                                    uint32_t field);

  /* [reconcile] Tells the player what the load has changed. Write one plain sentence with no ids. A
   * repeated sentence is shown once. The host then also keeps a copy of the original save. */
  KH_SLOT kh_status (*tell_player)(kh_context* context, kh_str sentence);

  /* [read] Gets what the game's migrations ask of this kit in the current load:
   *   {rename: [{kind, from, to}], remove: [{kind, id}], actions: [INDEX]}
   * A `kind` is a content kind, as "KIT.NAME", or a kind that a kit has passed to `declare`. The
   * host itself updates scene ids and every field that has `refersTo`. Outside a load, every list
   * is empty. */
  KH_SLOT kh_status (*pending)(kh_context* context, kh_value* pending);

  /* [compile] Declares that saves refer to something other than a document as KIND/ID, so that a
   * migration can rename or remove it. An empty `id` declares only the kind. `kind` may also be a
   * content kind, as "KIT.NAME", if your kit stores its ids without using `refersTo`.
   *
   * If the ids have the form "DOCUMENT/NAME", set `owner` to that document's kind, as "KIT.NAME". A
   * migration of the document then applies to these ids too. Otherwise leave `owner` empty. */
  KH_SLOT kh_status (*declare)(kh_context* context, kh_str kind, kh_str id, kh_str owner);

  /* [compile] Makes your kit the one that runs the migrations' actions, which it must do in its
   * `reconcile`. Gets a list of every migration, each as {rename, remove, then}. The `actions` from
   * `pending` are indexes into this list. Returns KH_MISUSE if another kit has already called
   * this. */
  KH_SLOT kh_status (*take_migrations)(kh_context* context, kh_value* migrations);

  /* [reconcile] Cancels every removal in this load. Call it when a migration's action has failed,
   * so that the player does not lose something without getting its replacement. Only the kit that
   * called `take_migrations` may call this. */
  KH_SLOT kh_status (*cancel_removals)(kh_context* context);
} kh_saves;

#endif
