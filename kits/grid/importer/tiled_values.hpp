// Paths and colours, as Tiled writes them.

#pragma once

#include <array>
#include <kithost/sdk/game.hpp>
#include <string>

namespace kits::grid {

inline constexpr std::string_view assets_folder = "assets/";

std::string with_slashes(std::string_view path);
/// Where `path`, written in `file`, leads. Both `file` and the result are from content/.
std::string follow_path(std::string_view file, std::string_view path);
bool is_absolute(std::string_view path);

/// From Tiled's #AARRGGBB or #RRGGBB to red, green, blue and alpha.
using Color = std::array<std::uint8_t, 4>;
inline constexpr Color white = {255, 255, 255, 255};
Color read_color(const kh::Game& game, std::string_view text, const kh::Node& where);
std::string css_color(const Color& color);

}  // namespace kits::grid
