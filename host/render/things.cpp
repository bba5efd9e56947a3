#include "render/things.hpp"

#include "render/sprites.hpp"

namespace kithost::drawing {
namespace {

Box inset_by(const Box& box, double inset) {
  return {box.x + inset, box.y + inset, box.width - 2 * inset, box.height - 2 * inset};
}

double sign_for(bool is_mirrored) { return is_mirrored ? -1 : 1; }

}  // namespace

double depth_of(const Camera& camera, const Value& object) {
  const double y = number_or(object["sortY"], object["y"].as_real() + object["height"].as_real());
  return camera.corner.y + rounded(y * camera.tile_height);
}

Figure::Figure(const Stage& stage, const Value& thing, bool is_you, const Value* object,
               LayerPainter* painter)
    : stage_(stage),
      thing_(thing),
      sprite_(stage.sprite(thing["sprite"])),
      picture_(sprite_.is_map() ? nullptr : stage.pictures.find(thing["image"].as_text())),
      object_(object),
      painter_(painter),
      is_you_(is_you),
      spins_(thing["turns"].as_bool() && !thing["upright"].as_bool()),
      brush_{.opacity = number_or(thing["opacity"], 1),
             .tint = color_or(thing["tintColor"], white)},
      rotation_(thing["rotation"].as_real()),
      box_(stage.camera.box_of(extent_of(thing))),
      depth_(box_.bottom()) {
  const double scale = number_or(thing["scale"], 1);
  scale_ = {scale * number_or(thing["scaleX"], 1) * sign_for(thing["flipX"].as_bool()),
            scale * number_or(thing["scaleY"], 1) * sign_for(thing["flipY"].as_bool())};
  art_ = art_on(box_);
  if (object == nullptr) return;
  const Brush of_layer = painter->brush_for(*object);
  brush_.opacity *= of_layer.opacity;
  const bool has_art = sprite_.is_map() || thing["points"].is_list() || thing["image"].is_text();
  if (has_art || (*object)["tile"].as_integer() == 0) {
    if (thing["tintColor"].as_text().empty()) brush_.tint = of_layer.tint;
    follow_object();
  } else {
    brush_.tint = multiply(brush_.tint, of_layer.tint);
    brush_.blend = of_layer.blend;
    place_tile();
  }
}

// What stands is scaled from its feet, and what spins from its middle.
Box Figure::art_on(const Box& box) const {
  const Camera& camera = stage_.camera;
  Point size{box.width, box.height};
  if (sprite_.is_map() || picture_ != nullptr) {
    const Point art = picture_ != nullptr
                          ? Point{picture_->width, picture_->height}
                          : Point{sprite_["width"].as_real(), sprite_["height"].as_real()};
    size = thing_["upright"].as_bool() ? Point{art.x * camera.art_scale, art.y * camera.art_scale}
                                       : Point{box.width, rounded(art.y * box.width / art.x)};
  }
  size = {rounded(size.x * std::abs(scale_.x)), rounded(size.y * std::abs(scale_.y))};
  const double above = (box.height - size.y) / (spins_ ? 2 : 1);
  return {
      rounded(box.x + (box.width - size.x) / 2 + thing_["offsetX"].as_real() * camera.tile_width),
      rounded(box.y + above + thing_["offsetY"].as_real() * camera.tile_height), size.x, size.y};
}

// A thing that has its own art takes the flips and rotation of its object.
void Figure::follow_object() {
  const Value& object = *object_;
  // For such a sprite, the object's rotation is the way that it faces.
  if (has_directions(sprite_)) return;
  const std::int64_t flip = object["flip"].as_integer();
  // An upright body is mirrored by the way that it goes, so a flip only says how it starts.
  const bool has_walked = thing_["upright"].as_bool() && thing_["x"] != object["instanceX"];
  scale_.x *= sign_for((flip & flips::horizontal) != 0 && !has_walked);
  scale_.y *= sign_for((flip & flips::vertical) != 0);
  const double rotation = object["rotation"].as_real();
  if (rotation == 0 || spins_) return;

  rotation_ += rotation;
  const Point size = painter_->size_of(object);
  const double span = std::max(std::abs(rotated(size, rotation).x),
                               std::abs(rotated({size.x, -size.y}, rotation).x));
  // Its box may be the upright one around the rotated object.
  if (std::abs(span - box_.width) > 1 || thing_["turns"].as_bool()) return;
  const Point middle = box_.middle();
  art_ = art_on(snapped({middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y}));
}

void Figure::place_tile() {
  const Value& object = *object_;
  const Camera& camera = stage_.camera;
  const Point size = painter_->size_of(object);
  const Point half = rotated({size.x / 2, size.y / 2}, object["rotation"].as_real());
  const Point placed{object["x"].as_real(), object["y"].as_real()};
  const Point moved{thing_["x"].as_real() - number_or(object["instanceX"], placed.x),
                    thing_["y"].as_real() - number_or(object["instanceY"], placed.y)};
  Point corner = camera.pixel_at({placed.x + moved.x, placed.y + moved.y});
  if (thing_["turns"].as_bool()) {
    // A body's position is its middle.
    const double middle = spins_ ? box_.middle().y : box_.bottom() - size.y / 2;
    corner = {box_.middle().x - half.x, middle - half.y};
  } else {
    depth_ = depth_of(camera, object) + rounded(moved.y * camera.tile_height);
  }
  const double sunk = spins_ ? 0 : size.y * (1 - std::abs(scale_.y)) / 2;
  const Point pivot{corner.x + half.x, corner.y + half.y};
  const Point to{pivot.x + thing_["offsetX"].as_real() * camera.tile_width,
                 pivot.y + thing_["offsetY"].as_real() * camera.tile_height + sunk};
  if (spins_) rotation_ += thing_["yaw"].as_real() - object["rotation"].as_real();
  brush_ = brush_.transformed(pivot, to, rotation_, scale_);
  art_ = snapped({to.x - size.x / 2, to.y - size.y / 2, size.x, size.y});
  tile_corner_ = corner;
}

void Figure::draw_ground() const {
  const Value& sprite = stage_.sprite(thing_["ground"]);
  const Brush brush{.opacity = brush_.opacity};
  if (sprite.is_map()) {
    draw_sprite(stage_, brush, sprite, plain_frame(stage_, sprite), box_);
  } else if (!thing_["groundColor"].as_text().empty()) {
    stage_.canvas.fill(brush, box_, color_or(thing_["groundColor"], grey));
  }
}

void Figure::draw() const {
  if (tile_corner_) return painter_->draw_object(brush_, *object_, *tile_corner_);
  if (thing_["points"].is_list()) return draw_line();
  const SpriteFrame frame = sprite_.is_map() ? frame_of(stage_, sprite_, thing_) : SpriteFrame();
  const bool is_mirrored = frame.is_mirrored || (picture_ != nullptr &&
                                                 thing_["upright"].as_bool() && faces_left(thing_));
  const bool follows_yaw = spins_ && !has_directions(sprite_);
  const Brush brush = brush_.transformed(
      art_.middle(), art_.middle(), rotation_ + (follows_yaw ? thing_["yaw"].as_real() : 0),
      {sign_for((scale_.x < 0) != is_mirrored), sign_for(scale_.y < 0)});
  if (sprite_.is_map()) {
    draw_sprite(stage_, brush, sprite_, frame, art_);
  } else if (picture_ != nullptr) {
    draw_picture(stage_.canvas, brush, *picture_, picture_->part({}), art_);
  } else if (thing_["shape"].as_text() != "none" && scale_.x * scale_.y != 0) {
    draw_shape(brush);
  }
}

void Figure::draw_badge() const {
  const Value& sprite = stage_.sprite(thing_["badge"]);
  if (!sprite.is_map()) return;
  const double own = sprite["width"].as_real();
  const double ideal = stage_.camera.tile_width / 2;
  const double width = rounded(ideal / own) >= 1 ? rounded(ideal / own) * own : ideal;
  const double height = rounded(sprite["height"].as_real() * width / own);
  draw_sprite(stage_, {.opacity = brush_.opacity}, sprite, plain_frame(stage_, sprite),
              snapped({art_.middle().x - width / 2, art_.y - height, width, height}));
}

Rgba Figure::plain_color() const {
  const Value& word = thing_[thing_["tint"].is_null() ? "name" : "tint"];
  return color_or(thing_["color"],
                  color_of_word(word.is_number() ? to_json(word) : std::string(word.as_text())));
}

void Figure::draw_shape(const Brush& brush) const {
  const bool turns = thing_["turns"].as_bool();
  const double unit = std::min(art_.width, art_.height) / 16;
  if (unit <= 0 && !turns) return;
  // What turns is drawn as large as it is, so that it is seen to touch.
  const double inset = turns ? 0 : 2 * std::min(unit, 4.0);
  const Box body = snapped(inset_by(art_, inset));
  const double rounding = turns ? thing_["radius"].as_real() * stage_.camera.tile_width : inset;
  const auto fill = [&](const Box& box, double corner, Rgba color) {
    const bool is_circle = thing_["shape"].as_text() == "circle";
    stage_.canvas.fill_rounded(
        brush, box, is_circle ? Point{box.width, box.height} : Point{corner, corner}, color);
  };
  const Rgba color = plain_color();
  const double edge = turns ? 1 : inset / 4;
  const Rgba darker = multiply(color, {140, 140, 140, 255});
  fill(inset_by(body, -edge), rounding + edge, unit > 0 ? darker : color);
  fill(inset_by(body, edge), rounding - edge, color);
  if (!is_you_) return;

  // The player needs to see which way they face.
  const Point way = rotated({0.3, 0}, spins_ ? 0 : thing_["yaw"].as_real());
  const Box dot{body.middle().x + body.width * way.x, body.middle().y + body.height * way.y, 0, 0};
  stage_.canvas.fill_rounded(brush, inset_by(dot, -1.5 * unit), {1.5 * unit, 1.5 * unit}, white);
}

void Figure::draw_line() const {
  const Camera& camera = stage_.camera;
  const Point at{thing_["x"].as_real() + thing_["offsetX"].as_real(),
                 thing_["y"].as_real() + thing_["offsetY"].as_real()};
  std::vector<Point> points;
  for (const Value& point : thing_["points"].items()) {
    const Point way =
        rotated({point["x"].as_real(), point["y"].as_real()}, thing_["yaw"].as_real());
    points.push_back(camera.pixel_at({at.x + way.x, at.y + way.y}));
  }
  if (thing_["closed"].as_bool() && points.size() > 1) {
    // It goes a hair past its start, so that its ends meet in a join.
    const Point first = points[0];
    const Point next{std::lerp(first.x, points[1].x, 0.001),
                     std::lerp(first.y, points[1].y, 0.001)};
    points.insert(points.end(), {first, next});
  }
  const Point origin = camera.pixel_at(at);
  const auto draw_stroke = [&](const Value& stroke, Rgba color) {
    const double width =
        number_or(stroke["width"], 2 * (thing_["radius"].as_real() + stroke["margin"].as_real()));
    std::vector<double> dashes;
    for (const Value& dash : stroke["dash"].items())
      dashes.push_back(dash.as_real() * camera.tile_width);
    const Picture* pattern = stage_.pictures.find(stroke["src"].as_text());
    const double across = camera.tile_width * number_or(stroke["repeat"], 1);
    const auto shade = [&](Point pixel) {
      if (pattern == nullptr) return color;
      const auto wrapped = [&](double distance, double size) {
        distance *= pattern->width / across;
        return distance - size * std::floor(distance / size);
      };
      return pattern->at(wrapped(pixel.x - origin.x, pattern->width),
                         wrapped(pixel.y - origin.y, pattern->height));
    };
    stage_.canvas.stroke(brush_, points, std::max(width * camera.tile_width, 2.0), dashes, shade);
  };
  if (!sprite_["strokes"].is_list()) return draw_stroke({}, plain_color());
  for (const Value& stroke : sprite_["strokes"].items())
    draw_stroke(stroke, color_or(stroke["color"], grey));
}

}  // namespace kithost::drawing
