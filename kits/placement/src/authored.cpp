#include <algorithm>

#include "plans.hpp"

namespace kits::placement {
namespace {

struct Authored {
  const Plan* plan;
  Box box;
};

bool is_off_the_map(const Box& box, const grid::MapsOfSceneResult& map) {
  if (!map.id) return false;
  if (box.x < 0 || box.y < 0) return true;
  // A Tiled map may shrink under a building, which then gets a warning when it is made.
  if (map.layered || map.width == 0) return false;
  return box.x + box.width > map.width || box.y + box.height > map.height;
}

}  // namespace

void check_authored(const kh::Game& game, const Plans& plans) {
  if (plans.by_archetype.empty()) return;
  std::map<kh::Name, std::vector<Authored>> by_scene;
  const auto instances = game.call(game_engine::InstancesAuthored{});
  for (const auto& instance : *instances) {
    const Plan* plan = plans.for_archetype(instance.archetype);
    if (plan == nullptr) continue;
    const kh::Node at = game.node(instance.at);
    const Box box = Box::covering(instance.x, instance.y, plan->width, plan->height);
    const std::string what =
        game.format("this {}, which is {} by {},", plan->id, box.width, box.height);
    if (is_off_the_map(box, *game.call(grid::MapsOfScene{.scene = instance.scene}))) {
      game.error(at, codes::out_of_bounds, kh::format("{} stands off the map", what),
                 "`at` is its top left corner; move it, or make the map larger");
    }
    std::vector<Authored>& earlier = by_scene[instance.scene];
    const auto other =
        std::ranges::find_if(earlier, [&](const Authored& each) { return each.box.overlaps(box); });
    if (other != earlier.end()) {
      game.error(at, "overlap",
                 game.format("{} overlaps the {} at {}", what, other->plan->id, other->box.text()),
                 "move one of the two");
    }
    earlier.push_back({plan, box});
  }
}

}  // namespace kits::placement
