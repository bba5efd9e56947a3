#include "tiled_objects.hpp"

namespace kits::grid {
namespace {

/// A tile object with no size has its picture's.
Point size_of(const TiledObject& object) {
  Point size{object.width, object.height};
  if (object.tile.tileset == nullptr) return size;
  const std::vector<std::int32_t> crop = object.tile.tileset->crop(object.tile.id);
  if (size.x == 0 && !crop.empty()) size.x = crop[2];
  if (size.y == 0 && !crop.empty()) size.y = crop[3];
  return size;
}

/// Its top left corner, from the map's.
Point corner_of(const Element& element, const TiledObject& object, const ObjectFrame& frame) {
  Point anchor;
  if (const Tileset* tileset = object.tile.tileset) {
    const Point size = size_of(object);
    anchor = rotated({size.x * tileset->anchor_x, size.y * tileset->anchor_y}, object.rotation);
  }
  return {element.real("x", 0) + frame.layer_offset.x - frame.map_origin.x - anchor.x,
          element.real("y", 0) + frame.layer_offset.y - frame.map_origin.y - anchor.y};
}

}  // namespace

kh::Node import_object(TiledLibrary& library, Palette& palette, const Element& element,
                       const TiledObject& object, const ObjectFrame& frame) {
  const Tileset* tileset = object.tile.tileset;
  const Tileset::Entry* tile = tileset != nullptr ? tileset->entry(object.tile.id) : nullptr;
  Properties properties = tile != nullptr ? tile->properties : Properties();
  merge_into(properties, object.properties);
  const bool has_class = object.class_name.is_text();
  const kh::Node class_name = has_class || tile == nullptr ? object.class_name : tile->class_name;

  constexpr std::size_t each_object = 1024;
  const kh::Node place = element.place();
  library.allowance.spend_bytes(each_object + bytes_in(properties) + object.name.as_text().size() +
                                    class_name.as_text().size() + object.outline.text.size() +
                                    object.outline.text_style["font"].as_text().size() +
                                    object.outline.points.size() * sizeof(double),
                                place);

  const Point corner = corner_of(element, object, frame);
  const Point size = size_of(object);
  MapBuilder made(library.game, place);
  made.add("number", element.integer("id", 0, 0x7FFF'FFFF));
  // A template's name is shared by all its objects, so it cannot be the id of one.
  if (!object.name.as_text().empty()) made.add(element.has("name") ? "id" : "name", object.name);
  if (class_name.is_text()) made.add(has_class ? "class" : "tileClass", class_name);
  made.add_numbers("at", {corner.x, corner.y});
  made.add_pair("size", size.x, size.y, 0);
  if (tileset != nullptr && (size.x == 0 || size.y == 0))
    made.add_numbers("anchor",
                     {size.x == 0 ? tileset->anchor_x : 0, size.y == 0 ? tileset->anchor_y : 0});
  const double sort_y = element.real("y", 0) + frame.layer_offset.y - frame.map_origin.y;
  if (sort_y != corner.y + (tileset != nullptr ? size.y : 0)) made.add("sortY", sort_y);
  if (object.opacity != 1) made.add("opacity", object.opacity);
  if (object.rotation != 0) made.add("rotation", object.rotation);
  if (!object.visible) made.add("visible", false);
  made.add_text("shape", object.outline.shape);
  made.add_text("points", points_text(object.outline.points));
  made.add_text("text", object.outline.text);
  if (object.outline.text_style.size() != 0) made.add("textStyle", object.outline.text_style);
  if (tileset != nullptr) made.add("tile", std::int64_t{palette.number_of(object.tile)});
  made.add_text("flip", flip_text(object.flip));
  made.add("properties", as_document(library.game, properties));
  return made.build();
}

}  // namespace kits::grid
