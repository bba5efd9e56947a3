#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "documents/location.hpp"

namespace kithost {

/// In sRGB. The colour is not multiplied by the alpha.
struct Rgba {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;

  friend bool operator==(const Rgba&, const Rgba&) = default;
};

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgba> pixels;  ///< Row by row, from the top left.

  [[nodiscard]] Rgba& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  [[nodiscard]] const Rgba& at(int x, int y) const {
    return pixels[static_cast<std::size_t>(y) * width + x];
  }
};

/// A small file can claim to be a huge image, so larger ones are refused before they are decoded.
inline constexpr std::size_t most_image_pixels = std::size_t{8192} * 8192;

/// Whether the bytes begin as a PNG does.
bool is_png(std::string_view bytes);

/// Reads a PNG of any colour type and depth. Throws an Error at `where` if it cannot.
Image decode_png(std::string_view bytes, const Location& where);

std::string encode_png(const Image& image);

}  // namespace kithost
