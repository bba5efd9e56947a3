#include "cuts.hpp"

#include <algorithm>

#include "art.hpp"

namespace kits::presentation {

void Cuts::add(const Value& image, const Node& crop, const Value& where) {
  if (!image.is_text() || crop.size() != 4) return;
  Cut& cut = all_.emplace_back(Cut{image.as_text(), {}, where});
  for (std::size_t index = 0; index < cut.crop.size(); ++index)
    cut.crop[index] = std::clamp<std::int64_t>(crop.at(index).as_integer(), 0, INT32_MAX);
}

bool Cuts::check_against(const kh::World& world, const Node& sizes) const {
  const auto by = [](std::int64_t width, std::int64_t height) {
    return kh::format("{} by {}", width, height);
  };
  const Cut* reported = nullptr;
  for (const Cut& cut : all_) {
    const Node size = sizes[cut.image];
    const auto [x, y, width, height] = cut.crop;
    const std::int64_t across = size.at(0).as_integer();
    const std::int64_t down = size.at(1).as_integer();
    if (size.is_null() || (x + width <= across && y + height <= down)) continue;
    // The cells of a strip are written in one place.
    if (reported != nullptr && reported->where.raw().node == cut.where.raw().node) continue;
    reported = &cut;
    world.warning(
        world.node(cut.where), codes::outside_image,
        kh::format("the part of {} pixels at [{}, {}] reaches outside {:?}, which is {}",
                   by(width, height), x, y, cut.image, by(across, down)),
        "pixels and cells count from 0; if the numbers are right, export the image again");
  }
  return reported == nullptr;
}

}  // namespace kits::presentation
