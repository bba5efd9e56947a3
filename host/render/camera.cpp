#include "render/stage.hpp"

namespace kithost::drawing {
namespace {

/// What the camera looks at, in tiles.
std::optional<Point> aim_of(const Value& state, std::string_view scene) {
  const Value& framing = state["framing"][scene];
  const auto point_in = [](const Value& list) {
    return Point{item_at(list, 0).as_real(), item_at(list, 1).as_real()};
  };
  if (framing["at"].items().size() >= 2) return point_in(framing["at"]);
  for (const Value* subject : {&framing["target"], &state["you"]["handle"]}) {
    const Value& thing = state["things"][handle_in(*subject)];
    if (!stands_in(thing, scene, level_of(state))) continue;
    const Point middle = extent_of(thing).middle();
    const Point offset = point_in(framing["offset"]);
    return Point{middle.x + offset.x, middle.y + offset.y};
  }
  return std::nullopt;
}

/// Along one axis, where tile 0 is. The screen keeps within so many `tiles` from the `first`.
double origin_along(double screen, double tile, double first, double tiles,
                    std::optional<double> middle) {
  const double centred = rounded(screen / 2) - rounded(middle.value_or(first + tiles / 2) * tile);
  if (tiles <= 0) return middle ? centred : 0;
  const double edge = rounded(-first * tile);
  const double spare = screen - rounded(tiles * tile);
  return spare < 0 ? std::clamp(centred, edge + spare, edge) : edge + rounded(spare / 2);
}

}  // namespace

Camera camera_for(const Value& state, std::string_view scene, const Box& screen,
                  bool shows_whole_map) {
  const Value& map = state["tiles"][scene];
  const Value& framing = state["framing"][scene];
  const double art = positive_or(state["camera"]["tileSize"], positive_or(map["tileWidth"], 16));
  const double map_tile = positive_or(map["tileWidth"], 0);
  const double aspect = map_tile > 0 ? positive_or(map["tileHeight"], map_tile) / map_tile : 1;
  Box area{0, 0, map["width"].as_real(), map["height"].as_real()};

  Camera camera;
  if (shows_whole_map && area.width > 0 && area.height > 0) {
    const double fitting =
        std::min(screen.width / area.width, screen.height / area.height / aspect);
    camera.tile_width = fitting >= art ? art * std::floor(fitting / art) : std::floor(fitting);
  } else {
    // An upright screen counts its tiles downwards, and a very wide one shows more of them.
    const auto [narrow, wide] = std::minmax(screen.width, screen.height);
    const double ideal =
        std::min(wide, 2 * narrow) / positive_or(state["camera"]["tilesAcross"], 20);
    const double scale = rounded(ideal / art);
    const double zoom = std::clamp(number_or(framing["zoom"], 1), 0.1, 16.0);
    camera.tile_width = rounded(zoom * (scale >= 1 ? scale * art : ideal));
    const auto bound = [&](int index) { return item_at(framing["bounds"], index).as_real(); };
    if (bound(2) > 0 && bound(3) > 0) area = {bound(0), bound(1), bound(2), bound(3)};
  }
  camera.tile_width = std::max(camera.tile_width, 1.0);
  camera.tile_height = std::max(rounded(camera.tile_width * aspect), 1.0);
  camera.art_scale = camera.tile_width / art;
  const std::optional<Point> aim = aim_of(state, scene);
  camera.corner = {origin_along(screen.width, camera.tile_width, area.x, area.width,
                                aim ? std::optional(aim->x) : std::nullopt),
                   origin_along(screen.height, camera.tile_height, area.y, area.height,
                                aim ? std::optional(aim->y) : std::nullopt)};
  return camera;
}

std::vector<std::string_view> visible_scenes(const Value& state) {
  if (state["scenes"].items().empty()) return {level_of(state)};
  std::vector<std::string_view> ids;
  for (const Value& scene : state["scenes"].items()) {
    if (scene["visible"].as_bool()) ids.push_back(scene["id"].as_text());
  }
  return ids;
}

std::string_view level_of(const Value& state) {
  const Value& stage = state["stage"];
  if (!stage["level"].as_text().empty()) return stage["level"].as_text();
  if (state["scenes"].items().empty()) return "main";
  for (const Value& scene : state["scenes"].items()) {
    const std::string_view kind = stage["scenes"][scene["id"].as_text()]["kind"].as_text();
    if (scene["visible"].as_bool() && (kind.empty() || kind == "world"))
      return scene["id"].as_text();
  }
  return {};
}

bool stands_in(const Value& thing, std::string_view scene, std::string_view level) {
  const std::string_view own = thing["scene"].as_text();
  return thing["x"].is_number() && (own.empty() ? level : own) == scene;
}

Box extent_of(const Value& thing) {
  const Point at{thing["x"].as_real(), thing["y"].as_real()};
  if (!thing["turns"].as_bool())
    return {at.x, at.y, number_or(thing["width"], 1), number_or(thing["height"], 1)};
  const double round = 2 * thing["radius"].as_real();
  const std::string_view shape = thing["shape"].as_text();
  const double width =
      number_or(thing["width"], round + (shape == "circle" ? 0 : thing["length"].as_real()));
  const double height =
      number_or(thing["height"], round + (shape == "box" ? thing["breadth"].as_real() : 0));
  return {at.x - width / 2, at.y - height / 2, width, height};
}

}  // namespace kithost::drawing
