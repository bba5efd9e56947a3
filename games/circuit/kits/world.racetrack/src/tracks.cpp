#include "tracks.hpp"

#include <algorithm>

namespace kits::world_racetrack {
namespace {

using kh::Node;
using kh::Value;

constexpr double longest_road = 5000;
constexpr int grid_places = 12;

Vec vec_of(const Node& pair) { return {pair.at(0).as_real(), pair.at(1).as_real()}; }

/// Where the barriers cross the road, a car could skip some of it, or find it shut.
void check_room(const kh::Game& game, const Track& track, const Node& points) {
  if (track.road.length() > longest_road) {
    game.error(points, codes::out_of_range, "this road is over 5,000 tiles long",
               "make it shorter");
    return;
  }
  const bool is_tiny = track.road.length() < 2 * std::numbers::pi * track.reach;
  for (const Post& post : track.road.posts()) {
    const bool is_tight = is_tiny || std::abs(post.bend) * track.reach > 1;
    const double room = std::min(track.road.distance_to(post.beside(track.reach)),
                                 track.road.distance_to(post.beside(-track.reach)));
    if (!is_tight && room > track.reach * 0.98) continue;
    const Node nearest = std::ranges::min(
        points.items(), {}, [&](const Node& point) { return length(vec_of(point) - post.at); });
    game.error(nearest, codes::no_room,
               "near this point the road bends too tightly or runs into itself",
               "move the points apart, or lessen `width` or `verge`");
    return;
  }
}

/// What a track adds to a scene, in the scene's own shapes.
class Builder {
 public:
  Builder(const kh::Game& game, const Track& track, const Node& source)
      : game_(game), track_(track), source_(source) {}

  Node build(kh::Name id, const Node& scene) {
    const std::int64_t laps = source_["laps"].as_integer();
    const auto wait = static_cast<double>(laps > 0 ? game_.config<Config>().countdown : 0);
    const Node race =
        game_.make_map({{"track", game_.text(id)}, {"laps", laps}, {"clock", 0 - wait}});
    instances_.push_back(
        game_.make_map({{"id", "race"}, {"components", game_.make_map({{"race", race}})}}));

    const Post start = track_.road.at(0);
    const double half = track_.width / 2;
    add_ribbon("verge", edge(0), track_.reach, true);
    add_ribbon("road", edge(0), half, true);
    add_ribbon("start", {point(start.beside(-half)), point(start.beside(half))}, 0, false);
    for (const double side : {-track_.reach, track_.reach}) {
      add_part("barrier", "fence",
               game_.make_map({{"points", game_.make_list(edge(side))}, {"closed", true}}));
    }
    scatter_scenery(scene);
    return game_.make_map({{"instances", game_.make_list(instances_)}, {"entries", grid()}});
  }

 private:
  struct Plot {
    Vec corner;
    Vec size;

    [[nodiscard]] bool overlaps(const Plot& other) const {
      const Vec apart = corner - other.corner;
      return apart.x < other.size.x && -apart.x < size.x && apart.y < other.size.y &&
             -apart.y < size.y;
    }
  };

  // A view is sent every digit, so they are kept few.
  static double rounded(double value) { return std::round(value * 100) / 100; }

  [[nodiscard]] Node point(Vec at) const {
    return game_.make_map({{"x", rounded(at.x)}, {"y", rounded(at.y)}});
  }

  [[nodiscard]] Node pair(Vec at) const {
    return game_.make_list(std::array<Value, 2>{rounded(at.x), rounded(at.y)});
  }

  [[nodiscard]] std::vector<Value> edge(double offset) const {
    std::vector<Value> points;
    for (const Post& post : track_.road.posts()) points.push_back(point(post.beside(offset)));
    return points;
  }

  void add_part(const char* part, const char* component, const Node& fields) {
    instances_.push_back(game_.make_map({{"archetype", source_["parts"][part]},
                                         {"at", pair({})},
                                         {"components", game_.make_map({{component, fields}})}}));
  }

  void add_ribbon(const char* part, const std::vector<Value>& points, double radius, bool closed) {
    add_part(part, "ribbon",
             game_.make_map(
                 {{"points", game_.make_list(points)}, {"closed", closed}, {"radius", radius}}));
  }

  [[nodiscard]] Node grid() const {
    std::vector<Value> entries;
    for (int place = 1; place <= grid_places; ++place) {
      const Post post = track_.road.at(-0.5 - 1.8 * place);
      const std::string id = "grid-" + std::to_string(place);
      const Vec at = post.beside(track_.width * (place % 2 == 0 ? 0.22 : -0.22));
      entries.push_back(game_.make_map({{"id", id}, {"at", pair(at)}, {"yaw", yaw_of(post.way)}}));
    }
    return game_.make_list(entries);
  }

  void scatter_scenery(const Node& scene) {
    const Node archetypes = game_.documents<game_engine::ArchetypeContent>().source;
    const auto size_of = [&](const Node& user) {
      const Node size = archetypes[user["archetype"].as_text()]["components"]["size"];
      return size.is_list() ? vec_of(size) : Vec{1, 1};
    };
    std::vector<Plot> taken;
    for (const Node& own : scene["instances"].items())
      taken.push_back({vec_of(own["at"]), size_of(own)});

    // Stepping by two irrationals covers the land evenly, and is the same in every world.
    const Vec land = vec_of(source_["size"]);
    Vec share;
    for (const Node& kind : source_["scenery"].items()) {
      const Vec size = size_of(kind);
      std::int64_t wanted = kind["count"].as_integer();
      for (std::int64_t tries = 10 * wanted; wanted > 0 && tries > 0; --tries) {
        share = {std::fmod(share.x + 0.7548776662466927, 1),
                 std::fmod(share.y + 0.5698402909980532, 1)};
        const Vec middle =
            Vec{share.x * land.x, share.y * land.y} + kh::heading_of(share.x * 1e7) * 1.5;
        const Plot plot{middle - size / 2, size};
        if (track_.road.distance_to(middle) < track_.reach + length(size) / 2 ||
            std::ranges::any_of(taken, [&](const Plot& other) { return plot.overlaps(other); })) {
          continue;
        }
        taken.push_back(plot);
        instances_.push_back(
            game_.make_map({{"archetype", kind["archetype"]}, {"at", pair(plot.corner)}}));
        --wanted;
      }
    }
  }

  const kh::Game& game_;
  const Track& track_;
  Node source_;
  std::vector<Value> instances_;
};

Node land_of(const kh::Game& game, const Node& source) {
  std::vector<Value> layers;
  if (source["ground"].exists()) {
    layers.push_back(
        game.make_map({{"image", source["ground"]}, {"repeatX", true}, {"repeatY", true}}));
  }
  return game.make_map({{"width", source["size"].at(0)},
                        {"height", source["size"].at(1)},
                        {"tileWidth", 64},
                        {"layers", game.make_list(layers)}});
}

}  // namespace

Tracks Tracks::compile(const kh::Game& game) {
  Tracks tracks;
  const Node documents = game.documents<TrackContent>().source;
  for (const auto& [id, source] : documents.members()) {
    std::vector<Vec> points;
    for (const Node& point : source["points"].items()) points.push_back(vec_of(point));
    const double width = source["width"].as_real();
    Track track{Road(points), width, width / 2 + source["verge"].as_real()};
    check_room(game, track, source["points"]);
    tracks.by_id.emplace(id.as_name(), std::move(track));
  }
  for (const auto& [scene, source] : game.documents<game_engine::SceneContent>().source.members()) {
    if (source["world"]["kit"].as_text() != Config::Meta::kit) continue;
    const Node id = source["world"]["doc"];
    if (!id.exists()) {
      game.error(source["world"], codes::missing_key, "this scene names no track", "add `doc: ID`");
    }
    const Track* track = tracks.find(id.as_name());
    if (track == nullptr) continue;  // The engine reports a `doc` that is not there.
    const Node content = Builder(game, *track, documents[id.as_text()]).build(id.as_name(), source);
    game.call(game_engine::InstancesAddToScene{scene.as_name(), content}).value();
    tracks.lands.emplace(scene.as_name(), land_of(game, documents[id.as_text()]));
  }
  return tracks;
}

}  // namespace kits::world_racetrack
