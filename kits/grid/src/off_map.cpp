#include "off_map.hpp"

namespace kits::grid {
namespace {

/// From `[width, height]` or `{width, height}`. A side that is not given is one tile.
Point size_in(const kh::Node& size) {
  const auto side = [&](std::size_t index, std::string_view key) {
    const kh::Node own = size.is_list() ? size.at(index) : size[key];
    return own.is_number() ? own.as_real() : 1;
  };
  return {side(0, "width"), side(1, "height")};
}

bool is_off(const MapReading& reading, const TileMap& map, std::string_view what,
            const kh::Node& source, Point at) {
  if (what == "zone") {
    // One that only borders the map is a way out, or a pit beneath it.
    const double radius = source["radius"].as_real();
    const Point size = radius > 0 ? Point{radius, radius} : size_in(source["size"]);
    return at.x - radius > map.width || at.y - radius > map.height || at.x + size.x < 0 ||
           at.y + size.y < 0;
  }
  if (at.x >= map.width || at.y >= map.height) return true;
  if (what == "entry") return at.x < 0 || at.y < 0;
  const kh::Node own = source["components"]["size"];
  const Point size = size_in(
      own.exists() ? own : reading.archetypes[source["archetype"].as_text()]["components"]["size"]);
  return (at.x < 0 && at.x + size.x <= 0) || (at.y < 0 && at.y + size.y <= 0);
}

}  // namespace

void warn_of_off_map(const MapReading& reading, const TileMap& map, const kh::Node& scene) {
  if (map.area() == 0) return;  // Its own fault has been reported.
  for (const auto& [key, what] :
       {std::pair{"instances", "instance"}, {"entries", "entry"}, {"zones", "zone"}}) {
    const kh::Node all = scene[key];
    for (std::size_t index = 0; index < all.size(); ++index) {
      const kh::Node source = all.at(index);
      const kh::Node at = source.is_list() ? source : source["at"];
      if (!at.is_list() || !is_off(reading, map, what, source, point_of(at))) continue;
      const std::string_view id = (all.is_map() ? all.key_at(index) : source["id"]).as_text();
      reading.game.warning(
          at, codes::off_map,
          kh::format("{} is outside the map {}, which is {} tiles",
                     id.empty() ? std::string("this ") + what
                                : kh::format("{}{} {}", "the ", what, in_quotes(id)),
                     in_quotes(reading.game.text(map.id)), size_text(map.width, map.height)),
          "move it onto the map, or make the map larger");
    }
  }
}

}  // namespace kits::grid
