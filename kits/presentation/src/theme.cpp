#include "theme.hpp"

#include <algorithm>
#include <array>

namespace kits::presentation {
namespace {

void check_font(const kh::Game& game, const Node& font) {
  const std::string id(font.as_text());
  if (id.empty() || !game.has_asset(id)) return;  // The host reports a missing asset.
  for (const char* extension :
       {".woff2", ".woff", ".ttf", ".otf", ".WOFF2", ".WOFF", ".TTF", ".OTF"}) {
    if (id.ends_with(extension) || game.has_asset(id + extension)) return;
  }
  game.error(font, codes::wrong_type, kh::format("{:?} is not a font", id),
             "name a .woff2, .woff, .ttf or .otf file");
}

/// Top, right, bottom and left, from one number, two or four.
std::array<Value, 4> read_sides(const kh::Game& game, const Node& given) {
  const std::vector<Node> numbers = given.items();
  if (numbers.size() == 3) {
    game.error(given, codes::bad_value, "this must be one number, or a list of two or four",
               "write [vertical, horizontal] or [top, right, bottom, left]");
  }
  std::array<Value, 4> sides;
  for (std::size_t side = 0; side < sides.size() && !numbers.empty(); ++side)
    sides[side] = numbers[side % numbers.size()];
  return sides;
}

void check_middle(const kh::Game& game, const Node& crop, const std::array<Value, 4>& slice) {
  if (crop.size() != 4) return;
  if (slice[1].as_real() + slice[3].as_real() < crop.at(2).as_real() &&
      slice[0].as_real() + slice[2].as_real() < crop.at(3).as_real()) {
    return;
  }
  game.error(crop, codes::out_of_range, "the slices leave no middle in this crop",
             "make `slice` less than half of the crop's width and height");
}

/// A state has its frame's image and crop, unless it gives its own.
Node read_frame(const kh::Game& game, const Node& frame, const Node& state, Cuts& cuts) {
  const Node crop =
      game.node(state["image"].exists() ? state["crop"] : either(state["crop"], frame["crop"]));
  const std::array<Value, 4> slice = read_sides(game, frame["slice"]);
  check_middle(game, crop, slice);
  const Value image = either(state["image"], frame["image"]);
  cuts.add(image, crop, crop);
  const Node padding = frame["padding"];
  return make_record(
      game, {{"src", image},
             {"crop", crop},
             {"slice", game.make_list(slice)},
             {"padding", game.make_list(padding.exists() ? read_sides(game, padding) : slice)},
             {"scale", frame["scale"]},
             {"repeat", frame["repeat"]}});
}

Node read_frames(const kh::Game& game, const Node& frames, Cuts& cuts) {
  Members all;
  for (const auto& [part, frame] : frames.members()) {
    Members states{{"normal", read_frame(game, frame, frame, cuts)}};
    for (const auto& [name, state] : frame.members()) {
      if (state.is_map()) states.emplace_back(name.as_text(), read_frame(game, frame, state, cuts));
    }
    all.emplace_back(part.as_text(), game.make_map(states));
  }
  return game.make_map(all);
}

}  // namespace

Node read_theme(const kh::Game& game, Cuts& cuts) {
  const Node source = game.documents_of("presentation.theme").at(0);
  if (!source.is_map()) return game.make_map({});
  const Node frames = read_frames(game, source["frames"], cuts);
  std::vector<Node> assets;
  gather_texts(frames, "src", assets);
  for (const char* key : {"font", "headingFont"}) {
    check_font(game, source[key]);
    if (source[key].is_text()) assets.push_back(source[key]);
  }
  for (const auto& [id, scene] : game.documents_of("game.engine.scene").members())
    load_with_scene(game, id.as_name(), assets);

  Members theme{{"frames", frames}};
  for (const char* key : {"font", "headingFont", "fontPixels", "scale", "colors"})
    theme.emplace_back(key, source[key]);
  return make_record(game, theme);
}

}  // namespace kits::presentation
