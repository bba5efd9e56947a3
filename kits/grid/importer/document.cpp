#include "document.hpp"

#include <array>
#include <charconv>

namespace kits::grid {

void MapBuilder::add(kh::Text key, const kh::Value& value) {
  members_.emplace_back(key, value.raw().node != nullptr ? value : value.from(place_));
}

void MapBuilder::add_text(kh::Text key, std::string_view text) {
  if (!text.empty()) add(key, game_->keep(kh::Value(kh::Text(text)).from(place_)));
}

void MapBuilder::add_numbers(kh::Text key, std::initializer_list<double> numbers) {
  std::vector<kh::Value> items;
  for (const double number : numbers) items.push_back(kh::Value(number).from(place_));
  add(key, game_->make_list(items));
}

void MapBuilder::add_pair(kh::Text key, double x, double y, double fallback) {
  if (x != fallback || y != fallback) add_numbers(key, {x, y});
}

void MapBuilder::add_flags(kh::Text key, Traits traits) {
  if ((traits.on | traits.off) == 0) return;
  MapBuilder flags(*game_, place_);
  for (const auto& [name, which] : flag::by_name) {
    if (((traits.on | traits.off) & which) != 0) flags.add(name, (traits.on & which) != 0);
  }
  add(key, flags.build());
}

std::string flip_text(std::uint8_t flips) {
  std::string letters;
  for (std::size_t bit = 0; bit < flip_letters.size(); ++bit) {
    if ((flips & 1U << bit) != 0) letters += flip_letters[bit];
  }
  return letters;
}

std::string points_text(std::span<const double> points) {
  std::string text;
  std::array<char, 32> digits{};
  for (std::size_t at = 0; at < points.size(); ++at) {
    if (at != 0) text += at % 2 == 0 ? ' ' : ',';
    text.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), points[at]).ptr);
  }
  return text;
}

std::string row_text(std::span<const TileNumber> tiles, std::span<const std::uint8_t> flips) {
  const auto flip_at = [&](std::size_t x) { return flips.empty() ? std::uint8_t{0} : flips[x]; };
  while (!tiles.empty() && tiles.back() == 0) tiles = tiles.first(tiles.size() - 1);
  std::string text;
  for (std::size_t x = 0, end = 0; x < tiles.size(); x = end) {
    while (end < tiles.size() && tiles[end] == tiles[x] && flip_at(end) == flip_at(x)) ++end;
    if (x != 0) text += ' ';
    text += std::to_string(tiles[x]);
    if (flip_at(x) != 0) text += flip_text(flip_at(x));
    if (end - x > 1) text.append("*").append(std::to_string(end - x));
  }
  return text;
}

}  // namespace kits::grid
