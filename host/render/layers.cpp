#include "render/layers.hpp"

namespace kithost::drawing {
namespace {

Blend blend_named(std::string_view name) {
  if (name == "add") return Blend::add;
  if (name == "multiply") return Blend::multiply;
  return name == "screen" ? Blend::screen : Blend::normal;
}

int flip_in(const Value& value) { return static_cast<int>(value.as_integer() & 7); }

/// Only the image can tell how many columns a sheet has, when its map does not say.
Box part_of_sheet(const Picture& picture, const Value& tile) {
  Box part = picture.part(tile["crop"]);
  const double spacing = tile["spacing"].as_real();
  const double index = tile["index"].as_real();
  const double columns =
      std::max(std::floor((picture.width - part.x + spacing) / (part.width + spacing)), 1.0);
  part.x += std::fmod(index, columns) * (part.width + spacing);
  part.y += std::floor(index / columns) * (part.height + spacing);
  return part;
}

/// Where each copy of an image begins, along one axis.
std::vector<double> repeats(double start, double size, double screen, bool is_repeated) {
  if (!is_repeated) return {start};
  std::vector<double> starts(floor_within(screen / size + 2, 0, static_cast<int>(screen) + 2));
  start -= std::ceil(start / size) * size;
  for (double& each : starts) each = std::exchange(start, start + size);
  return starts;
}

}  // namespace

LayerPainter::LayerPainter(const Stage& stage, const Value& layer)
    : stage_(stage),
      layer_(layer),
      brush_{.opacity = number_or(layer["opacity"], 1),
             .tint = color_or(layer["tint"], white),
             .blend = blend_named(layer["blend"].as_text())},
      scale_(stage.camera.tile_width / positive_or(stage.map["tileWidth"], 16)) {
  const Camera& camera = stage.camera;
  const Value& map = stage.map;
  const Point middle = stage.canvas.bounds().middle();
  // As in Tiled, layers line up when the parallax origin is in the middle of the view.
  const Point origin{
      map["parallaxOriginX"].as_real() * scale_ - map["originX"].as_real() * camera.tile_width,
      map["parallaxOriginY"].as_real() * scale_ - map["originY"].as_real() * camera.tile_height};
  const Point lag{1 - number_or(layer["parallaxX"], 1), 1 - number_or(layer["parallaxY"], 1)};
  corner_ = {camera.corner.x + lag.x * (middle.x - camera.corner.x - origin.x),
             camera.corner.y + lag.y * (middle.y - camera.corner.y - origin.y)};
  start_ = {rounded(corner_.x + layer["offsetX"].as_real() * scale_),
            rounded(corner_.y + layer["offsetY"].as_real() * scale_)};
}

Brush LayerPainter::brush_for(const Value& object) const {
  Brush brush = brush_;
  brush.opacity *= number_or(object["opacity"], 1);
  return brush;
}

void LayerPainter::draw() {
  if (is_false(layer_["visible"])) return;
  draw_image();
  if (!layer_["cells"].items().empty()) draw_cells();
}

void LayerPainter::draw_scenery(const Value& object) {
  const std::string_view role = object["role"].as_text();
  if (is_false(layer_["visible"]) || is_false(object["visible"])) return;
  if (!role.empty() && role != "none") return;
  draw_object(brush_for(object), object,
              {corner_.x + object["x"].as_real() * stage_.camera.tile_width,
               corner_.y + object["y"].as_real() * stage_.camera.tile_height});
}

void LayerPainter::draw_object(const Brush& brush, const Value& object, Point at) {
  const Point size = size_of(object);
  const Box box{-object["anchorX"].as_real() * size.x, -object["anchorY"].as_real() * size.y,
                size.x, size.y};
  draw_look(
      brush.transformed({}, {rounded(at.x), rounded(at.y)}, object["rotation"].as_real(), {1, 1}),
      look_of(object["tile"].as_integer()), box, flip_in(object["flip"]));
}

Point LayerPainter::size_of(const Value& object) {
  const Box& art = look_of(object["tile"].as_integer()).size;
  const Point given{object["width"].as_real() * stage_.camera.tile_width,
                    object["height"].as_real() * stage_.camera.tile_height};
  return {given.x != 0 ? given.x : art.width * scale_,
          given.y != 0 ? given.y : art.height * scale_};
}

const LayerPainter::Look& LayerPainter::look_of(std::int64_t number) {
  const auto known = looks_.find(number);
  return (known != looks_.end() ? known : looks_.emplace(number, find_look(number)).first)->second;
}

LayerPainter::Look LayerPainter::find_look(std::int64_t number) const {
  const auto tile_of = [&](std::int64_t which) -> const Value& {
    return item_at(stage_.map["tiles"], std::max<std::int64_t>(which, 0) - 1);
  };
  const Value& still = tile_of(number);
  const Value* shown = &still;
  if (std::span<const Value> frames = still["frames"].items(); !frames.empty()) {
    const auto length_of = [](const Value& frame) { return frame["milliseconds"].as_real(); };
    // As in Tiled, an animation stops at a frame of no length.
    const auto last =
        std::ranges::find_if(frames, [&](auto& each) { return length_of(each) <= 0; });
    const bool loops = last == frames.end();
    if (!loops) frames = {frames.begin(), last + 1};
    shown =
        &tile_of(frame_at(frames, length_of, stage_.milliseconds(), loops)["tile"].as_integer());
  }
  const Value& tile = *shown;
  if (!tile.is_map()) return {};

  Look look{.tile = &tile,
            .picture = stage_.pictures.find(tile["image"].as_text()),
            .offset = {tile["offsetX"].as_real(), tile["offsetY"].as_real()},
            .fits_cell = tile["fit"].as_bool(),
            .keeps_aspect = tile["keepAspect"].as_bool(),
            .clear = parse_color(tile["transparent"].as_text())};
  if (look.picture != nullptr) {
    look.from = part_of_sheet(*look.picture, tile);
    look.size = still["crop"].items().empty() ? look.from : look.picture->part(still["crop"]);
  } else {
    const std::string kind(tile["kind"].as_text());
    look.color = color_or(tile["color"],
                          color_of_word(kind.empty() ? std::to_string(number) : kind, 0.28, 0.42));
  }
  return look;
}

// It scales a tile to a box as Tiled does. The tile's offset is scaled with it.
void LayerPainter::draw_look(const Brush& brush, const Look& look, const Box& box, int flip) const {
  if (look.tile == nullptr) return;
  if (look.picture == nullptr) {
    const Box to{box.x + look.offset.x * scale_, box.y + look.offset.y * scale_, box.width,
                 box.height};
    return stage_.canvas.fill(brush, snapped(to), look.color);
  }
  Point scale{box.width / look.from.width, box.height / look.from.height};
  if (look.keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  Point size{look.from.width * scale.x, look.from.height * scale.y};
  Point middle{box.middle().x + look.offset.x * scale.x, box.middle().y + look.offset.y * scale.y};
  if ((flip & flips::diagonal) != 0) {
    // It turns about its middle, and then stands on the box's bottom left corner again.
    middle.x += (box.height - box.width) / 2;
    middle.y += (box.height - box.width) / 2;
    std::swap(size.x, size.y);
  }
  draw_picture(stage_.canvas, brush, *look.picture, look.from,
               snapped({middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y}), flip,
               look.clear);
}

void LayerPainter::draw_image() const {
  const Picture* picture = stage_.pictures.find(layer_["image"].as_text());
  if (picture == nullptr) return;
  const Box screen = stage_.canvas.bounds();
  const Box first{start_.x - stage_.map["originX"].as_real() * stage_.camera.tile_width,
                  start_.y - stage_.map["originY"].as_real() * stage_.camera.tile_height,
                  std::max(picture->width * scale_, 1.0), std::max(picture->height * scale_, 1.0)};
  const std::optional<Rgba> clear = parse_color(layer_["transparent"].as_text());
  const auto columns = repeats(first.x, first.width, screen.width, layer_["repeatX"].as_bool());
  for (const double y :
       repeats(first.y, first.height, screen.height, layer_["repeatY"].as_bool())) {
    for (const double x : columns) {
      draw_picture(stage_.canvas, brush_, *picture, picture->part({}),
                   snapped({x, y, first.width, first.height}), 0, clear);
    }
  }
}

// How far any tile's art may lie outside its cell.
double LayerPainter::overhang() const {
  double reach = 0;
  for (const Value& tile : stage_.map["tiles"].items()) {
    const Picture* picture = stage_.pictures.find(tile["image"].as_text());
    const Box art =
        picture != nullptr && !tile["fit"].as_bool() ? picture->part(tile["crop"]) : Box();
    reach = std::max(reach, std::max(art.width, art.height) + std::abs(tile["offsetX"].as_real()) +
                                std::abs(tile["offsetY"].as_real()));
  }
  return reach * scale_;
}

void LayerPainter::draw_cells() {
  const Point cell{stage_.camera.tile_width, stage_.camera.tile_height};
  const Box screen = stage_.canvas.bounds();
  const Value& cells = layer_["cells"];
  const Value& flipped = layer_["flips"];
  const int count = static_cast<int>(cells.items().size());
  const int width = floor_within(stage_.map["width"].as_real(), 1, count);
  const int height = floor_within(stage_.map["height"].as_real(), 0, count / width);
  const double reach = overhang();
  const int left = floor_within((-start_.x - reach) / cell.x, 0, width);
  const int top = floor_within((-start_.y - reach) / cell.y, 0, height);
  const int right = floor_within((screen.width - start_.x + reach) / cell.x + 1, 0, width);
  const int bottom = floor_within((screen.height - start_.y + reach) / cell.y + 1, 0, height);
  const std::string_view order = stage_.map["renderOrder"].as_text();
  for (int down = top; down < bottom; ++down) {
    const int row = order.ends_with("up") ? top + bottom - 1 - down : down;
    for (int across = left; across < right; ++across) {
      const int column = order.starts_with("left") ? left + right - 1 - across : across;
      const int index = row * width + column;
      const Look& look = look_of(item_at(cells, index).as_integer());
      const Point size = look.picture != nullptr && !look.fits_cell
                             ? Point{look.size.width * scale_, look.size.height * scale_}
                             : cell;
      draw_look(
          brush_, look,
          {start_.x + column * cell.x, start_.y + (row + 1) * cell.y - size.y, size.x, size.y},
          flip_in(item_at(flipped, index)));
    }
  }
}

}  // namespace kithost::drawing
