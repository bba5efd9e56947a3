// Parking, and what the game's migrations ask of kits.

#include "documents/documents.hpp"
#include "runtime/interfaces/boundary.hpp"
#include "runtime/interfaces/interfaces.hpp"
#include "runtime/kit_build.hpp"
#include "runtime/world.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

template <class Body>
kh_status while_reconciling(kh_context* raw, const char* function, Body body) noexcept {
  return guarded(raw, permit::write, function, [&](Context& context) {
    World& world = *context.world;
    if (world.update == nullptr || !world.update->is_reconciling)
      misuse("this is for `reconcile`, not for {}", describe(*world.runtime.running()));
    return body(context, *world.update);
  });
}

std::string_view utf8_text(kh_str given) {
  const std::string_view text = checked_text(given);
  if (!is_utf8(text)) misuse("a text must be UTF-8");
  return text;
}

kh_status park(kh_context* raw, kh_entity entity, kh_str reason) noexcept {
  return while_reconciling(raw, "park", [&](Context& context, Update& /*update*/) -> kh_status {
    World& world = *context.world;
    if (entity == KH_WORLD_ENTITY) misuse("the world cannot be parked");
    if (world.structure.is_in_query()) misuse("nothing can be parked during a query");
    if (world.state.store.find(entity) == nullptr) return KH_ABSENT;
    park_entity(world, entity, utf8_text(reason));
    return KH_OK;
  });
}

kh_status is_parked(kh_context* raw, kh_entity entity) noexcept {
  return guarded(raw, permit::read, "is_parked", [&](Context& context) {
    return found_if(context.world->state.parking.contains(entity));
  });
}

kh_status was_parked(kh_context* raw, kh_entity entity) noexcept {
  return while_reconciling(raw, "was_parked", [&](Context& /*context*/, const Update& update) {
    return found_if(update.was_parked.contains(entity));
  });
}

kh_status was_migrated(kh_context* raw, kh_entity entity, kh_id id, std::uint32_t index) noexcept {
  // Kits also fill scenes in play, with the same code, and nothing has been migrated then.
  return guarded(raw, permit::read, "was_migrated", [&](Context& context) -> kh_status {
    const Binding* component = bound(context, id, KH_KIND_COMPONENT);
    const Update* update = context.world->update;
    if (component == nullptr || update == nullptr) return KH_ABSENT;
    const std::uint32_t kit = context.world->game.kit_index(component->declaration->kit);
    return found_if(
        !update->loaded_fields.contains(&field_at(*component, index)) &&
        (update->migrated.contains({entity, kit}) || update->migrated.contains({0, kit})));
  });
}

kh_status tell_player(kh_context* raw, kh_str sentence) noexcept {
  return while_reconciling(raw, "tell_player", [&](Context& /*context*/, Update& update) {
    update.tell_player(utf8_text(sentence));
  });
}

kh_status pending(kh_context* raw, kh_value* value) noexcept {
  return guarded(raw, permit::read, "pending", [&](Context& context) {
    const Update nothing;
    const Update& update = context.world->update != nullptr ? *context.world->update : nothing;
    Value actions = Value::list();
    for (const std::size_t index : update.actions)
      actions.push_back(static_cast<std::int64_t>(index));
    need(value) = lend(context.runtime->arena.keep(
        Value::map({{"rename", describe_changes(update.renames_for(context.kit_index))},
                    {"remove", describe_changes(update.removals)},
                    {"actions", actions}})));
  });
}

kh_status declare_name(kh_context* raw, kh_str kind, kh_str id, kh_str owner) noexcept {
  return guarded(raw, permit::compile, "declare", [&](Context& context) {
    if (kind.size == 0 || utf8_text(kind).find('/') != std::string_view::npos)
      misuse("a kind is one word, with no \"/\" in it");
    apply_step(context,
               [its_kind = std::string(checked_text(kind)), its_id = std::string(utf8_text(id)),
                its_owner = std::string(utf8_text(owner))](Game& game) {
                 if (!its_owner.empty()) game.name_owners[its_kind] = its_owner;
                 auto& names = game.saved_names[its_kind];
                 if (!its_id.empty()) names.insert(its_id);
               });
  });
}

kh_status take_migrations(kh_context* raw, kh_value* value) noexcept {
  return guarded(raw, permit::compile, "take_migrations", [&](Context& context) {
    const Game& game = context.runtime->game;
    if (game.migration_runner != 0 && game.migration_runner != context.kit_index)
      misuse("{} runs the migrations already", game.kits[game.migration_runner].id());
    apply_step(context, [kit = context.kit_index](Game& each) { each.migration_runner = kit; });
    Value all = Value::list();
    for (const Migration& each : game.project.migrations) {
      all.push_back(Value::map({{"rename", describe_changes(each.renames)},
                                {"remove", describe_changes(each.removals)},
                                {"then", each.actions}}));
    }
    need(value) = lend(context.runtime->arena.keep(std::move(all)));
  });
}

kh_status cancel_removals(kh_context* raw) noexcept {
  return while_reconciling(raw, "cancel_removals", [&](Context& context, Update& update) {
    if (context.kit_index != context.world->game.migration_runner)
      misuse("this is for the kit that runs the migrations");
    update.removals.clear();
  });
}

}  // namespace

const kh_saves saves_table = {sizeof(kh_saves), park,           is_parked, was_parked,
                              was_migrated,     tell_player,    pending,   declare_name,
                              take_migrations,  cancel_removals};

}  // namespace kithost
