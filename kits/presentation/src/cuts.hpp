#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "kit.hpp"

namespace kits::presentation {

/// The parts of images that content draws. Only `kithost check` knows the images' sizes.
class Cuts {
 public:
  /// `crop` is [x, y, width, height], and anything else is passed over.
  void add(const kh::Value& image, const kh::Node& crop, const kh::Value& where);
  /// `sizes` has [width, height] by asset. Warns of each part outside its image, and gives whether
  /// all fit.
  [[nodiscard]] bool check_against(const kh::World& world, const kh::Node& sizes) const;

 private:
  struct Cut {
    std::string_view image;
    std::array<std::int64_t, 4> crop;
    kh::Value where;
  };

  std::vector<Cut> all_;
};

}  // namespace kits::presentation
