#include "image/assets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kithost {
namespace {

Image read_png_file(const Project& project, const std::filesystem::path& path) {
  const Location where = Location::of_path(path.string());
  try {
    return decode_png(project.file_system->read_all(path), where);
  } catch (const ReadFailure& failure) {
    throw Error("unreadable-file", where, fmt::format("cannot read this file: {}", failure.what()));
  }
}

/// Source-over, as a canvas draws.
Rgba composite(Rgba above, Rgba below) {
  if (above.alpha == 0) return below;
  const int top = above.alpha * 255;
  const int bottom = below.alpha * (255 - above.alpha);
  const int sum = top + bottom;
  const auto mix = [&](std::uint8_t Rgba::* channel) {
    return static_cast<std::uint8_t>((above.*channel * top + below.*channel * bottom + sum / 2) /
                                     sum);
  };
  return {mix(&Rgba::red), mix(&Rgba::green), mix(&Rgba::blue),
          static_cast<std::uint8_t>((sum + 127) / 255)};
}

void lay_piece(Image& image, const Image& piece, const Value& overlay) {
  const auto number = [&](std::string_view key, std::size_t index, int fallback) {
    const std::span<const Value> all = overlay[key].items();
    return all.empty() ? fallback : static_cast<int>(all[index].as_integer());
  };
  const int left = number("at", 0, 0);
  const int top = number("at", 1, 0);
  const int from_x = number("crop", 0, 0);
  const int from_y = number("crop", 1, 0);
  const int width = std::min(number("crop", 2, piece.width), image.width - left);
  const int height = std::min(number("crop", 3, piece.height), image.height - top);
  const bool replaces = overlay["replace"].as_bool();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const bool is_in_piece = from_x + x < piece.width && from_y + y < piece.height;
      const Rgba above = is_in_piece ? piece.at(from_x + x, from_y + y) : Rgba();
      Rgba& pixel = image.at(left + x, top + y);
      pixel = replaces ? above : composite(above, pixel);
    }
  }
}

}  // namespace

Image read_image(const Project& project, std::string_view file) {
  Image image = read_png_file(project, project.asset_path(file));
  const Plugins& plugins = *project.plugins;
  for (const Value& overlay : plugins.asset_patches[file]["overlays"].items()) {
    const auto& path = plugins.asset_sources.at(std::string(overlay["src"].as_text()));
    lay_piece(image, read_png_file(project, path), overlay);
  }
  return image;
}

}  // namespace kithost
