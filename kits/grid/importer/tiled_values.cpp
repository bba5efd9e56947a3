#include "tiled_values.hpp"

#include "../src/text.hpp"

namespace kits::grid {

std::string with_slashes(std::string_view path) {
  std::string result(path);
  std::ranges::replace(result, '\\', '/');
  return result;
}

std::string follow_path(std::string_view file, std::string_view path) {
  const std::string whole = std::string(file.substr(0, file.rfind('/') + 1)) + std::string(path);
  std::vector<std::string_view> parts;
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string_view part = rest.substr(0, rest.find('/'));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  std::string joined;
  for (const std::string_view part : parts) joined.append(joined.empty() ? "" : "/").append(part);
  // From elsewhere in a plugin, the way leads into its own content/ or up into the game's.
  for (const std::string_view content : {"../content/", "../../../content/"}) {
    if (joined.starts_with(content)) joined.erase(0, content.size());
  }
  return joined;
}

bool is_absolute(std::string_view path) {
  return path.starts_with('/') || path.find(":/") != std::string_view::npos;
}

Color read_color(const kh::Game& game, std::string_view text, const kh::Node& where) {
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  std::uint32_t value = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr;
  if (end != digits.data() + digits.size() || (digits.size() != 6 && digits.size() != 8)) {
    game.error(where, kh::codes::bad_value, kh::format("{} is not a colour", in_quotes(text)),
               "write it as #RRGGBB or #AARRGGBB");
    return white;
  }
  const auto part = [&](unsigned shift) { return static_cast<std::uint8_t>(value >> shift); };
  return {part(16), part(8), part(0), digits.size() == 8 ? part(24) : white[3]};
}

std::string css_color(const Color& color) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "#";
  for (const std::uint8_t part : color) text += {digits[part / 16], digits[part % 16]};
  return color[3] == white[3] ? text.substr(0, 7) : text;
}

}  // namespace kits::grid
