#pragma once

#include <optional>
#include <string_view>

#include "image/png.hpp"

namespace kithost::drawing {

inline constexpr Rgba white{255, 255, 255, 255};
inline constexpr Rgba black{0, 0, 0, 255};
inline constexpr Rgba grey{136, 136, 136, 255};

/// Reads a CSS colour: a name, hexadecimal digits, `rgb()` or `hsl()`.
std::optional<Rgba> parse_color(std::string_view text);

/// The colour that the page gives to something that has only a name.
Rgba color_of_word(std::string_view word, double saturation = 0.55, double lightness = 0.58);

/// Rounds to a channel's range.
std::uint8_t to_channel(double value);

inline Rgba multiply(Rgba one, Rgba other) {
  const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
  return {times(one.red, other.red), times(one.green, other.green), times(one.blue, other.blue),
          times(one.alpha, other.alpha)};
}

}  // namespace kithost::drawing
