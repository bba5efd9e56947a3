#include <algorithm>

#include "kit.hpp"

namespace kits::save_farmhand {

class Farmhand final : public Kit<> {
 public:
  void restored() override { world.log("restored"); }

  void on(const save_farm::Ripened& ripened) {
    if (world.has<save_farm::Plant>(ripened.plant)) ++state().heard;
  }

  void measure() {
    world.each<const save_farm::Plant>([&](const save_farm::Plant& plant) {
      state().tallest = std::max(state().tallest, plant.height);
    });
  }
};

}  // namespace kits::save_farmhand

KITHOST_KIT(kits::save_farmhand::Farmhand)
