/* Carrying a world over to changed content: parking, and the game's migrations. Since ABI 1.1.
 *
 * A parked entity stays in the save, with its handle, components, fields and timers, but takes no
 * part in play: to every kit it is dead. The host brings all parked entities back before it calls
 * `migrate`, `restored` and `reconcile`. So a kit never asks for one to return. Its `reconcile`
 * simply parks again whatever still has no place.
 *
 *   [reconcile]  in `reconcile`, and in the verbs and services that it calls
 */
#ifndef KITHOST_ABI_SAVES_H
#define KITHOST_ABI_SAVES_H

#include <kithost/abi/base.h>
#include <kithost/abi/values.h>

#define KH_SAVES "saves"

typedef struct kh_saves {
  uint64_t size;

  /* [reconcile] Parks an entity and its descendants, or a scene and everything in it. No event is
   * emitted. Instead, every kit gets `restored` again when this kit's `reconcile` has returned.
   * `reason` is for the game's author, as in "the scene has no such entry"; the host reports it
   * unless the entity was parked before. KH_ABSENT if the entity is dead. Misuse during a query,
   * and for the world's own entity. */
  KH_SLOT kh_status (*park)(kh_context* context, kh_entity entity, kh_str reason);

  /* [read] KH_OK if the entity is parked now, and otherwise KH_ABSENT. This tells it from one that
   * has died, for a kit that would rather wait for it. */
  KH_SLOT kh_status (*is_parked)(kh_context* context, kh_entity entity);

  /* [reconcile] KH_OK if the entity was parked until this load, and otherwise KH_ABSENT. Play may
   * have put something else in its place meanwhile. */
  KH_SLOT kh_status (*was_parked)(kh_context* context, kh_entity entity);

  /* [read] KH_OK if the `migrate` of the component's kit may have set this field in this load,
   * and otherwise KH_ABSENT. Such a value counts as play's, even when it equals the default. */
  KH_SLOT kh_status (*was_migrated)(kh_context* context, kh_entity entity, kh_id component,
                                    uint32_t field);

  /* [reconcile] Tells the player, in one plain sentence with no ids, what the load has changed. The
   * host then also keeps the save as it was. A repeated sentence is shown once. */
  KH_SLOT kh_status (*tell_player)(kh_context* context, kh_str sentence);

  /* [read] What the game's migrations ask of this kit in the load that is under way:
   *   {rename: [{kind, from, to}], remove: [{kind, id}], actions: [INDEX]}
   * A `kind` is a content kind as "KIT.NAME", or one that a kit has declared. The host itself sees
   * to scenes' ids and to every field that has `refersTo`. Outside a load, each list is empty. */
  KH_SLOT kh_status (*pending)(kh_context* context, kh_value* pending);

  /* [compile] Says that saves know something other than a document by this name, so that a
   * migration may rename or remove KIND/ID. With an empty id it declares only the kind. `kind` may
   * also be a content kind as "KIT.NAME", whose ids this kit keeps in some other way than
   * `refersTo`.
   * Where the ids have the form "DOCUMENT/NAME", `owner` is that document's kind as "KIT.NAME".
   * Such an id then follows its document through a migration. Otherwise `owner` is empty. */
  KH_SLOT kh_status (*declare)(kh_context* context, kh_str kind, kh_str id, kh_str owner);

  /* [compile] For the one kit that runs migrations' actions, which it does in its `reconcile`.
   * Gives every migration, as `pending` numbers them, in the form {rename, remove, then}. */
  KH_SLOT kh_status (*take_migrations)(kh_context* context, kh_value* migrations);

  /* [reconcile] For that same kit, when an action has failed. No removal is then made in this load,
   * so that the player does not lose something and also miss what was to take its place. */
  KH_SLOT kh_status (*cancel_removals)(kh_context* context);
} kh_saves;

#endif
