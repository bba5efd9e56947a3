#pragma once

#include <map>
#include <vector>

#include "kit.hpp"

namespace kits::effects {

/// A scene's `camera`, `fade` and `fog`, laid over the config's.
struct ScenePlan {
  std::string_view target;
  std::vector<double> at;
  std::vector<double> offset;
  std::vector<double> bounds;
  double zoom = 1;
  double smoothing = 0;
  kh::Name fade_color;
  double fade_duration = 0.5;
  bool has_fog = false;
  std::string_view fog_color = "black";
  double explored_opacity = 0.6;
};

struct Content {
  std::map<kh::Name, ScenePlan> scenes;
  ScenePlan level;  ///< For the world itself, in a game with no scenes.
  kh::Node particles;

  static Content compile(const kh::Game& game);

  [[nodiscard]] const ScenePlan& plan_of(kh::Name scene) const {
    const auto found = scenes.find(scene);
    return found != scenes.end() ? found->second : level;
  }
};

inline std::vector<double> numbers_of(const kh::Node& list) {
  return kh::read_as<std::vector<double>>(list);
}

/// Whether [x, y, width, height] holds anything.
inline bool has_area(const std::vector<double>& box) {
  return box.size() == 4 && box[2] > 0 && box[3] > 0;
}

}  // namespace kits::effects
