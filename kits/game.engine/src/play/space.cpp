// Places, and moving things to them.

#include "../engine.hpp"
#include "geometry.hpp"

namespace kits::game_engine {

Entity Engine::scene_around(Entity entity) const {
  if (const Entity own = world.scene_of(entity)) return own;
  const std::optional<SceneFlow> flow = world.find<SceneFlow>(kh::world_entity);
  if (flow && flow->level) return world.scene(flow->level);
  return world.scene_info(kh::world_entity) ? kh::world_entity : Entity();
}

Entity Engine::space_scene_of(const SpaceSceneOf& args) const {
  return world.alive(args.entity) ? scene_around(args.entity) : Entity();
}

std::optional<Spot> Engine::find_place(std::string_view place, Entity scene,
                                       const kh::Call& call) const {
  const auto spot_of = [&](Entity entity) -> std::optional<Spot> {
    const std::optional<Transform> pose = world.find<Transform>(entity);
    if (!pose) return std::nullopt;
    const std::optional<Zone> zone = world.find<Zone>(entity);
    return Spot{scene_around(entity), zone ? middle_of(*pose, *zone) : *pose};
  };
  if (place == "self" || place == "actor") return spot_of(place == "self" ? call.self : call.actor);

  const std::size_t slash = place.find('/');
  const std::string_view name = place.substr(slash + 1);
  if (slash != std::string_view::npos) scene = world.scene(name_for(place.substr(0, slash)));
  if (const std::optional<kh::SceneInfo> info = world.scene_info(scene)) {
    const ScenePlan* plan = scene == kh::world_entity ? &shared().world : shared().scene(info->id);
    if (plan != nullptr && plan->entries.contains(name))
      return Spot{scene, plan->entries.find(name)->second};
    Entity marked;
    world.each<Entity, const Entry>({.scene = scene}, [&](Entity entity, const Entry& entry) {
      if (!marked && entry.name && entry.name.is(name)) marked = entity;
    });
    if (marked) return spot_of(marked);
    if (const auto own = spot_of(world.entity(world.text(info->id).append("/").append(name))))
      return own;
  }
  if (slash != std::string_view::npos) return std::nullopt;
  if (const auto elsewhere = spot_of(world.entity(name))) return elsewhere;

  std::optional<Spot> only;
  for (const ScenePlan& plan : shared().scenes) {
    const auto entry = plan.entries.find(name);
    if (entry == plan.entries.end()) continue;
    if (only || !world.scene(plan.id)) return std::nullopt;
    only = Spot{world.scene(plan.id), entry->second};
  }
  return only;
}

kh::Result<SpaceLocateResult> Engine::space_locate(const SpaceLocate& args,
                                                   const kh::Call& call) const {
  const auto spot = choose_spot({args.scene, {}}, args.place, {}, {}, {}, call);
  if (spot.refused()) return spot.refusal();
  if (args.place.view().empty()) return kh::refuse(refusals::no_such_place, "no place was named");
  return SpaceLocateResult{spot->scene, spot->pose.x, spot->pose.y};
}

kh::Result<Spot> Engine::choose_spot(Spot spot, kh::Text place, kh::List<double> at,
                                     std::optional<double> yaw, Name scene,
                                     const kh::Call& call) const {
  if (scene) spot.scene = world.scene(scene);
  if (scene && !spot.scene) {
    return kh::refuse(
        refusals::no_such_place,
        world.format("the scene {} is discarded when it is left, so nothing can be put there now",
                     scene));
  }
  if (!at.empty() && (at.size() < 2 || at.size() > 3 || !place.view().empty())) {
    return kh::refuse(refusals::bad_value,
                      R"(give either "place", or "at" as [x, y] or [x, y, z])");
  }
  if (!place.view().empty()) {
    const std::optional<Spot> found = find_place(place.view(), spot.scene, call);
    if (!found || (scene && found->scene != spot.scene)) {
      Words known;
      const auto info = world.scene_info(spot.scene);
      const ScenePlan* plan = info ? shared().scene(info->id) : nullptr;
      for (const auto& [name, pose] : (plan != nullptr ? *plan : shared().world).places)
        known.push_back(name);
      return kh::refuse(refusals::no_such_place,
                        with_hint(kh::format("there is no place {:?}", place.view()),
                                  hint_for(world, place.view(), known)));
    }
    spot = *found;
  }
  if (!at.empty()) spot.pose = {at[0], at[1], at.size() == 3 ? at[2] : spot.pose.z, spot.pose.yaw};
  spot.pose.yaw = yaw.value_or(spot.pose.yaw);
  if (!is_finite(spot.pose)) return kh::refuse(refusals::bad_value, "a position must be finite");
  return spot;
}

kh::Result<> Engine::teleport(const Teleport& args, const kh::Call& call) {
  const Entity target = args.target;
  if (target == kh::world_entity || world.scene_info(target)) {
    return kh::refuse(refusals::not_allowed, "the world and its scenes stand nowhere");
  }
  const Spot now{scene_around(target), world.find<Transform>(target).value_or(Transform())};
  const auto yaw = call.given<Teleport::Field::yaw>() ? std::optional(args.yaw) : std::nullopt;
  const auto chosen = choose_spot(now, args.place, args.at, yaw, args.scene, call);
  if (chosen.refused()) return chosen.refusal();
  Spot spot = *chosen;
  const bool changes_scene = spot.scene && spot.scene != now.scene;
  if (changes_scene && !world.scene_of(target)) {
    return kh::refuse(
        refusals::not_allowed,
        kh::format("{} outlives scenes, and goes to another by `load_scene {{scene, entry}}`",
                   game_engine::show(world, target, &world)));
  }
  const Name name = world.name_of(target);
  if (changes_scene && name &&
      world.entity(
          world.text(world.scene_info(spot.scene)->id).append("/").append(world.view(name)))) {
    return kh::refuse(refusals::name_taken,
                      world.format("that scene has an entity named {}", name));
  }

  BeforeTeleport hook{target, world.scene_id(spot.scene), spot.pose.x, spot.pose.y};
  if (auto verdict = world.ask(hook); verdict.refused()) return verdict;
  spot.pose.x = hook.x;
  spot.pose.y = hook.y;
  if (!is_finite(spot.pose)) return kh::refuse(refusals::bad_value, "a position must be finite");
  const kh::Api& api = world.api();
  if (changes_scene &&
      api.entities->set_scene(api.context, target.handle(), spot.scene.handle()) == KH_MISUSE) {
    return kh::refuse(refusals::name_taken, reason_for_misuse(world));
  }
  if (changes_scene) update_zones({.scene = now.scene}, target);
  put_at(target, spot.pose);
  return {};
}

void Engine::put_at(Entity entity, const Transform& pose) {
  if (world.has<Transform>(entity)) {
    const Transform::Ref place = world.edit<Transform>(entity);
    place.x = pose.x;
    place.y = pose.y;
    place.z = pose.z;
    place.yaw = pose.yaw;
  } else if (const kh::Api& api = world.api();
             api.components->add(api.context, entity.handle(), Transform::Meta::id, &pose,
                                 sizeof pose) != KH_OK) {
    return;  // Another of its components excludes a transform.
  }
  const Entity scene = scene_around(entity);
  world.emit(
      Teleported{entity, world.scene_info(scene).value_or(kh::SceneInfo()).id, pose.x, pose.y});
  if (scene) update_zones({.scene = scene}, entity);
}

kh::Result<> Engine::space_move(const SpaceMove& args) {
  const kh::Api& api = world.api();
  kh_row row;
  if (!is_finite({args.x, args.y}) ||
      !api.check(
          api.components->write(api.context, args.entity.handle(), Transform::Meta::id, &row))) {
    return kh::refuse(refusals::bad_value,
                      "only what has a transform can move, and only to a finite position");
  }
  const Transform::Ref place = Transform::Meta::refer(row.columns, kh::to_size(row.index));
  place.x = args.x;
  place.y = args.y;
  if (const Entity scene = scene_around(args.entity)) update_zones({.scene = scene}, args.entity);
  return {};
}

}  // namespace kits::game_engine
