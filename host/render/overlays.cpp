#include "render/overlays.hpp"

#include <array>

namespace kithost::drawing {
namespace {

/// Cells beyond the edge of the view, for things that reach into it.
constexpr int spare_cells = 3;

const Value& paint_for(const Value& overlay, char letter) {
  return item_at(overlay["cells"]["palette"], letter >= 'a' && letter <= 'z' ? letter - 'a' : -1);
}

int cells_across(double pixels, double tile) {
  return floor_within(pixels / tile, 0, static_cast<int>(pixels)) + 2 * spare_cells + 2;
}

}  // namespace

Overlays::Overlays(const Stage& stage)
    : stage_(stage),
      level_(level_of(stage.state)),
      first_{std::floor(-stage.camera.corner.x / stage.camera.tile_width) - spare_cells,
             std::floor(-stage.camera.corner.y / stage.camera.tile_height) - spare_cells},
      columns_(cells_across(stage.canvas.bounds().width, stage.camera.tile_width)),
      rows_(cells_across(stage.canvas.bounds().height, stage.camera.tile_height)) {
  for (const Member& channel : stage.state.members()) {
    const Value& source = channel.value[stage.scene];
    if (!channel.key.starts_with("overlay-") || !source.is_map()) continue;
    Overlay& overlay = all_.emplace_back(Overlay{&source, {}});
    const Value& cells = source["cells"];
    if (!cells.is_map()) continue;
    const std::string_view outside = cells["outside"].as_text();
    overlay.letters.assign(static_cast<std::size_t>(columns_) * rows_,
                           outside.size() == 1 ? outside[0] : '.');
    for (const Value& patch : cells["patches"].items()) lay(patch, overlay.letters);
    for (const Member* patch : cells["patches"].members_as_written())
      lay(patch->value, overlay.letters);
  }
  std::ranges::stable_sort(all_, {}, [](auto& each) { return (*each.source)["order"].as_real(); });
}

// The cost follows the text and the view, however long a run is.
void Overlays::lay(const Value& patch, std::string& letters) const {
  const double width = std::floor(patch["width"].as_real());
  if (!(width >= 1)) return;
  const Point corner{std::floor(patch["x"].as_real()) - first_.x,
                     std::floor(patch["y"].as_real()) - first_.y};
  double cell = 0;
  std::optional<double> count;
  for (const char letter : patch["runs"].as_text()) {
    if (letter >= '0' && letter <= '9') {
      count = count.value_or(0) * 10 + (letter - '0');
      continue;
    }
    const double end = cell + std::exchange(count, std::nullopt).value_or(1);
    const int last = floor_within(corner.y + std::ceil(end / width), 0, rows_);
    for (int row = floor_within(corner.y + cell / width, 0, rows_); row < last; ++row) {
      const auto place = [&](double at) {
        const double column = corner.x + std::clamp(at - (row - corner.y) * width, 0.0, width);
        return std::ptrdiff_t{row} * columns_ + floor_within(column, 0, columns_);
      };
      std::fill(letters.begin() + place(cell), letters.begin() + std::max(place(cell), place(end)),
                letter);
    }
    cell = end;
  }
}

char Overlays::letter_at(const Overlay& overlay, Point tile) const {
  if (overlay.letters.empty()) return '.';
  const std::size_t row = floor_within(tile.y - first_.y, 0, rows_ - 1);
  return overlay.letters[row * columns_ + floor_within(tile.x - first_.x, 0, columns_ - 1)];
}

bool Overlays::shows(const Value& thing) const {
  if (!stands_in(thing, stage_.scene, level_) || is_false(thing["visible"])) return false;
  return !thing["concealable"].as_bool() || std::ranges::none_of(all_, [&](const Overlay& each) {
    const char letter = letter_at(each, extent_of(thing).middle());
    return paint_for(*each.source, letter)["conceals"].as_bool();
  });
}

void Overlays::draw() const {
  for (const Overlay& overlay : all_) {
    std::array<Rgba, 256> colors{};
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      const Value& paint = paint_for(*overlay.source, letter);
      Rgba& color = colors.at(letter);
      if (paint.is_map()) color = color_or(paint["color"], black);
      color.alpha = to_channel(color.alpha * number_or(paint["opacity"], 1));
    }
    for (int cell = 0; cell < std::ssize(overlay.letters); ++cell) {
      const int row = cell / columns_;
      stage_.canvas.fill({},
                         stage_.camera.box_of({first_.x + cell % columns_, first_.y + row, 1, 1}),
                         colors.at(static_cast<unsigned char>(overlay.letters[cell])));
    }
    for (const Value& shape : (*overlay.source)["shapes"].items()) draw_shape(shape);
  }
}

void Overlays::draw_shape(const Value& shape) const {
  Point at{shape["x"].as_real(), shape["y"].as_real()};
  if (shape["thing"].as_integer() != 0) {
    const Value& thing = stage_.state["things"][handle_in(shape["thing"])];
    if (!shows(thing)) return;
    const Point middle = extent_of(thing).middle();
    at = {at.x + middle.x, at.y + middle.y};
  }
  std::vector<Point> points;
  const auto add = [&](Point way) {
    points.push_back(stage_.camera.pixel_at({at.x + way.x, at.y + way.y}));
  };
  const std::string_view type = shape["type"].as_text();
  if (type == "line" || type == "polygon") {
    for (const Value& point : shape["points"].items())
      add({point["x"].as_real(), point["y"].as_real()});
  } else if (type == "box") {
    for (const Point way : {Point{-1, -1}, Point{1, -1}, Point{1, 1}, Point{-1, 1}})
      add({way.x * shape["width"].as_real() / 2, way.y * shape["height"].as_real() / 2});
  } else {
    for (int degrees = 0; degrees < 360; degrees += 6)
      add(rotated({shape["radius"].as_real(), 0}, degrees));
  }
  if (points.empty()) return;
  const Rgba color = color_or(shape["color"], white);
  if (type != "line") {
    stage_.canvas.fill_polygon({.opacity = shape["fill"].as_real()}, points, color);
    points.push_back(points.front());
  }
  stage_.canvas.stroke({}, points, std::max(rounded(stage_.camera.tile_width / 16), 1.0), {},
                       [color](Point) { return color; });
}

}  // namespace kithost::drawing
