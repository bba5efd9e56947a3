// What has been explored is state. What is in sight is worked out whenever it is asked for.

#include "effects.hpp"

namespace kits::effects {
namespace {

constexpr double farthest_sight = 128;

/// Calls `visit(scene, region)` for each entity that has sight.
template <class Visit>
void for_each_sight(const kh::World& world, const kh::Scope& scope, Visit visit) {
  world.each<kh::Entity, const Sight>(scope, [&](kh::Entity entity, const Sight& sight) {
    const std::optional<Place> place = place_of(world, entity);
    if (!place || !place->scene) return;
    visit(place->scene, Region{sight.viewer, place->middle_x(), place->middle_y(),
                               std::min(sight.radius, farthest_sight)});
  });
}

Region tile_at(const Place& place) { return {{}, place.middle_x(), place.middle_y()}; }

/// The scene and the tiles that `reveal` or `conceal` means.
template <class Args>
kh::Result<std::pair<kh::Entity, Region>> find_region(const kh::World& world, const Args& args,
                                                      const kh::Call& call) {
  const kh::Node size = world.node(args.size);
  if (size.is_list() == call.given<typename Args::Field::radius>())
    return kh::refuse(refusals::bad_value, "give either a `radius` or a `size`");
  const auto place = find_place(world, target_of(args, call), args.at);
  if (place.refused()) return place.refusal();
  if (!place->scene) return kh::refuse(refusals::not_loaded, "no scene is loaded");
  const auto viewer = viewer_name(world, args.viewer);
  if (viewer.refused()) return viewer.refusal();
  return std::pair{place->scene,
                   Region{*viewer, place->middle_x(), place->middle_y(), args.radius,
                          size.is_list(), size.at(0).as_real(), size.at(1).as_real()}};
}

}  // namespace

bool Effects::has_fog(kh::Entity scene) const {
  const std::optional<SceneFog> set = world.find<SceneFog>(scene);
  return set ? set->enabled : shared().plan_of(world.scene_id(scene)).has_fog;
}

kh::Result<> Effects::set_fog(const SetFog& args, const kh::Call& call) {
  const auto scene = find_scene(args.scene, call.self);
  if (scene.refused()) return scene.refusal();
  world.add(*scene, SceneFog{args.enabled});
  return {};
}

kh::Result<> Effects::reveal(const Reveal& args, const kh::Call& call) {
  const auto found = find_region(world, args, call);
  if (found.refused()) return found.refusal();
  TileMask explored = load_explored(world, found->first);
  add_region(explored, found->second);
  store_explored(world, found->first, explored);
  return {};
}

kh::Result<> Effects::conceal(const Conceal& args, const kh::Call& call) {
  const auto viewer = viewer_name(world, args.viewer);
  if (viewer.refused()) return viewer.refusal();
  const bool is_whole = args.size.is_null() && !call.given<Conceal::Field::radius>();
  TileMask covered;
  if (!is_whole) {
    const auto found = find_region(world, args, call);
    if (found.refused()) return found.refusal();
    add_region(covered, found->second);
  }
  const auto scene = find_scene({}, target_of(args, call));
  if (scene.refused()) return scene.refusal();

  TileMask explored = load_explored(world, *scene);
  for (auto& [key, rows] : explored) {
    if (*viewer && key.viewer != *viewer) continue;
    if (is_whole) rows = {};
    const auto cover = covered.find({*viewer, key.x, key.y});
    for (std::size_t row = 0; cover != covered.end() && row < chunk_side; ++row)
      rows[row] &= ~cover->second[row];
  }
  store_explored(world, *scene, explored);
  return {};
}

// It copies a scene's tiles only in a tick that finds new ones.
void Effects::explore() {
  std::map<kh::Entity, TileMask> changed;
  for_each_sight(world, {}, [&](kh::Entity scene, const Region& region) {
    if (!has_fog(scene)) return;
    const Explored explored = world.find<Explored>(scene).value_or(Explored{});
    bool is_new = false;
    for_each_row(region, [&](const ChunkKey& key, std::size_t row, std::uint64_t bits) {
      is_new = is_new || (bits & ~stored_row(explored, key, row)) != 0;
    });
    if (!is_new) return;
    const auto [entry, is_first] = changed.try_emplace(scene);
    if (is_first) entry->second = load_explored(world, scene);
    add_region(entry->second, region);
  });
  for (const auto& [scene, mask] : changed) store_explored(world, scene, mask);
}

bool Effects::sees(const Place& place, kh::Name viewer) const {
  bool is_seen = false;
  const double x = std::floor(place.middle_x());
  const double y = std::floor(place.middle_y());
  for_each_sight(world, kh::everywhere, [&](kh::Entity scene, const Region& sight) {
    if (scene != place.scene || (sight.viewer && sight.viewer != viewer)) return;
    const double across = x - std::floor(sight.x);
    const double down = y - std::floor(sight.y);
    const double reach = sight.radius + 0.5;
    is_seen = is_seen || across * across + down * down < reach * reach;
  });
  return is_seen;
}

kh::Result<bool> Effects::in_sight(const InSight& args, const kh::Call& call) const {
  const auto place = find_place(world, target_of(args, call), args.at);
  if (place.refused()) return place.refusal();
  return sees(*place, world.name_of(args.viewer));
}

kh::Result<bool> Effects::is_explored(const IsExplored& args, const kh::Call& call) const {
  const auto place = find_place(world, target_of(args, call), args.at);
  if (place.refused()) return place.refusal();
  const kh::Name viewer = world.name_of(args.viewer);
  const Explored explored = world.find<Explored>(place->scene).value_or(Explored{});
  bool is_marked = false;
  for_each_row(tile_at(*place), [&](const ChunkKey& key, std::size_t row, std::uint64_t bit) {
    const std::uint64_t own = stored_row(explored, {viewer, key.x, key.y}, row);
    is_marked = ((stored_row(explored, key, row) | own) & bit) != 0;
  });
  return is_marked || sees(*place, viewer);
}

TileMask Effects::tiles_in_sight(kh::Entity scene, kh::Name viewer) const {
  TileMask seen;
  for_each_sight(world, kh::everywhere, [&](kh::Entity home, Region sight) {
    const kh::Name owner = std::exchange(sight.viewer, {});
    if (home == scene && (!owner || owner == viewer)) add_region(seen, sight);
  });
  return seen;
}

// A patch for each chunk, so that a step changes only a short text or two.
kh::Node Effects::fog_seen(kh::Entity scene, kh::Name viewer) const {
  TileMask seen = tiles_in_sight(scene, viewer);
  TileMask explored = seen;
  for (const auto& [key, rows] : load_explored(world, scene)) {
    if (key.viewer && key.viewer != viewer) continue;
    ChunkRows& merged = explored[{{}, key.x, key.y}];
    for (std::size_t row = 0; row < chunk_side; ++row) merged[row] |= rows[row];
  }
  std::vector<std::string> keys;
  keys.reserve(explored.size());  // `patches` points into it.
  std::vector<std::pair<kh::Text, kh::Value>> patches;
  for (const auto& [key, rows] : explored) {
    keys.push_back(std::to_string(key.x) + "," + std::to_string(key.y));
    patches.emplace_back(keys.back(), world.make_map({{"x", std::int64_t{key.x} * chunk_side},
                                                      {"y", std::int64_t{key.y} * chunk_side},
                                                      {"width", chunk_side},
                                                      {"runs", encode_runs(rows, seen[key])}}));
  }
  const ScenePlan& plan = shared().plan_of(world.scene_id(scene));
  const auto shade = [&](double opacity, bool conceals) -> kh::Value {
    return world.make_map(
        {{"color", kh::Text(plan.fog_color)}, {"opacity", opacity}, {"conceals", conceals}});
  };
  const std::array palette = {shade(1, true), shade(plan.explored_opacity, true), shade(0, false)};
  return world.make_map({{"palette", world.make_list(palette)},
                         {"outside", "a"},
                         {"smooth", true},
                         {"patches", world.make_map(patches)}});
}

kh::Replied Effects::get_overlay(const GetOverlay& args, const kh::Call& call) const {
  const kh::Entity scene = world.scene(args.scene);
  if (!scene) return world.reply<GetOverlay>({});
  const kh::Name viewer = world.name_of(call.actor);
  return world.reply<GetOverlay>(
      world.make_map({{"cells", has_fog(scene) ? fog_seen(scene, viewer) : kh::Node()},
                      {"shapes", shapes_seen(scene, viewer)}}));
}

}  // namespace kits::effects
