#include "atlas.hpp"

#include <algorithm>
#include <set>

#include "off_map.hpp"
#include "overlays.hpp"
#include "walls.hpp"

namespace kits::grid {
namespace {

/// The text by which a scene names its map, or null.
kh::Node named_map(const kh::Game& game, const kh::Node& scene) {
  const kh::Node own = scene["map"];
  const kh::Node doc = scene["world"]["doc"];
  if (scene["world"]["kit"].as_text() != Config::Meta::kit || !doc.is_text()) return own;
  if (own.is_text() && own.as_text() != doc.as_text()) {
    game.error(own, codes::bad_value,
               kh::format("this scene has two maps: {} and, under `world`, {}",
                          in_quotes(own.as_text()), in_quotes(doc.as_text())),
               "remove one");
  }
  return doc;
}

/// Gives what it has added.
kh::Node furnish(const kh::Game& game, kh::Name scene, const TileMap& map) {
  std::vector<std::pair<kh::Text, kh::Value>> content;
  for (const auto& [key, items] : {std::pair{"instances", &map.instances},
                                   {"entries", &map.entries},
                                   {"zones", &map.zones},
                                   {"assets", &map.assets}}) {
    if (!items->empty()) content.emplace_back(key, game.make_list(*items));
  }
  if (content.empty()) return {};
  const kh::Node added = game.make_map(content);
  // The engine reports what it cannot take.
  static_cast<void>(game.call(game_engine::InstancesAddToScene{.scene = scene, .content = added}));
  return added;
}

}  // namespace

Atlas Atlas::compile(const kh::Game& game) {
  Atlas atlas;
  MapReading reading(game);
  const auto documents = game.documents_of("grid.map").members();
  for (const auto& [key, document] : documents) {
    TileMap& map = atlas.maps_[key.as_name()];
    try {
      map = read_map(reading, document);
      map.id = key.as_name();
      lay_overlays(reading, document, map);
      map.combine_layers();
      measure_walls(map);
    } catch (const Unreadable&) {
      map = {};  // It keeps its place, so that its scene is not reported as well.
    }
    map.id = key.as_name();
  }

  for (const auto& scene : game.documents<game_engine::SceneContent>()) {
    atlas.scenes_.push_back(scene.key);
    const kh::Node chosen = named_map(game, scene.source);
    if (chosen.is_text()) atlas.chosen_[scene.key] = chosen.as_name();
  }
  const bool has_scenes = !atlas.scenes_.empty();
  if (!has_scenes) atlas.scenes_.push_back(game.name("main"));

  std::set<kh::Name> used;
  for (const kh::Name scene : atlas.scenes_) {
    const TileMap* map = atlas.map_of(scene);
    if (map == nullptr) continue;
    const kh::Node added = furnish(game, scene, *map);
    if (used.insert(map->id).second) warn_of_off_map(reading, *map, added);
    warn_of_off_map(reading, *map,
                    has_scenes ? game.documents_of("game.engine.scene")[game.text(scene)]
                               : game.documents_of("game.engine.world").at(0));
  }
  for (const auto& [key, document] : documents) {
    if (used.contains(key.as_name()) || atlas.maps_[key.as_name()].area() == 0) continue;
    const std::string id(key.as_text());
    game.warning(key, codes::unused_map, kh::format("no scene has the map {}", in_quotes(id)),
                 has_scenes
                     ? kh::format("give a scene `map: {}`, or name the map after its scene", id)
                     : "a game with no scenes has the map \"main\", so rename this one");
  }
  return atlas;
}

MapsOfSceneResult Atlas::maps_of_scene(const MapsOfScene& args) const {
  const TileMap* map = map_of(args.scene);
  if (map == nullptr) return {};
  return {.id = map->id, .width = map->width, .height = map->height, .layered = map->is_layered};
}

bool Atlas::check_crops(const kh::World& world, const kh::Node& sizes) const {
  std::set<std::string> reported;
  for (const auto& [id, map] : maps_) {
    for (const Tile& tile : map.tiles) {
      const kh::Node size = sizes[tile.image];
      if (size.is_null() || tile.crop.size() != 4) continue;
      const std::int64_t width = size.at(0).as_integer();
      const std::int64_t height = size.at(1).as_integer();
      const std::array<std::int64_t, 4> crop{tile.crop[0], tile.crop[1], tile.crop[2],
                                             tile.crop[3]};
      const std::int64_t columns =
          (width - crop[0] + tile.spacing) / std::max<std::int64_t>(crop[2] + tile.spacing, 1);
      const std::int64_t top =
          crop[1] + tile.index / std::max<std::int64_t>(columns, 1) * (crop[3] + tile.spacing);
      if (crop[0] + crop[2] <= width && top + crop[3] <= height) continue;
      if (!reported.insert(tile.image).second) continue;
      world.warning(tile.source, codes::outside_image,
                    kh::format("a tile reaches outside {}, which is {} pixels",
                               in_quotes(tile.image), size_text(width, height)),
                    "correct its `crop`; for a Tiled map, open the tileset and save it again");
    }
  }
  return reported.empty();
}

const TileMap* Atlas::map_of(kh::Name scene) const {
  const auto chosen = chosen_.find(scene);
  const auto found = maps_.find(chosen != chosen_.end() ? chosen->second : scene);
  return found != maps_.end() ? &found->second : nullptr;
}

}  // namespace kits::grid
