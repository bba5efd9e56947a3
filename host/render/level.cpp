#include "render/level.hpp"

#include <deque>
#include <limits>
#include <tuple>

#include "render/overlays.hpp"
#include "render/things.hpp"

namespace kithost::drawing {
namespace {

/// A thing, or else a piece of scenery.
struct Item {
  double depth = 0;
  std::size_t index = 0;  ///< Its place among the objects of its layer.
  const Figure* figure = nullptr;
  const Value* object = nullptr;
};

/// One step of the drawing order: a layer of the map, things, or the one and then the others.
struct Slot {
  std::string_view name;
  std::optional<LayerPainter> painter;
  /// Whether the instances that are placed in its layer are drawn here.
  bool keeps_instances = false;
  std::vector<Item> items;

  [[nodiscard]] std::span<const Value> objects() const {
    return painter ? painter->layer()["objects"].items() : std::span<const Value>();
  }
  [[nodiscard]] bool has(std::string_view role) const {
    return keeps_instances && std::ranges::any_of(objects(), [&](const Value& object) {
             return object["role"].as_text() == role;
           });
  }
};

/// The object of the map that a thing was made from.
struct Placing {
  const Value* object = nullptr;
  std::size_t index = std::numeric_limits<std::size_t>::max();
  Slot* slot = nullptr;
};

/// The map's layers that the scene does not list lie beneath those that it does.
std::deque<Slot> slots_of(const Stage& stage, std::span<const Value> listed) {
  const std::span<const Value> layers = stage.map["layers"].items();
  // A game that says where things go has its way, wherever the map's objects are.
  const bool is_ordered = !listed.empty() || std::ranges::any_of(layers, [](const Value& layer) {
    return layer["name"].as_text() == "things" && !layer["cells"].items().empty();
  });
  std::deque<Slot> slots;
  const auto add = [&](const Value& layer, bool keeps_instances) {
    slots.push_back({layer["name"].as_text(), LayerPainter(stage, layer), keeps_instances, {}});
  };
  for (const Value& layer : layers) {
    if (std::ranges::count(listed, layer["name"]) == 0) add(layer, !is_ordered);
  }
  for (const Value& name : listed) {
    const std::size_t before = slots.size();
    for (const Value& layer : layers) {
      if (layer["name"] == name) add(layer, true);
    }
    if (slots.size() == before) slots.push_back({.name = name.as_text()});
  }
  slots.emplace_back();
  return slots;
}

/// For a thing that has no layer, such as the player: among the map's instances, or else on top.
Slot& usual_slot(std::deque<Slot>& slots) {
  for (Slot& slot : slots) {
    if (slot.has("instance") && slot.has("entry")) return slot;
  }
  for (std::size_t at = 0; at + 1 < slots.size(); ++at) {
    if (slots[at].has("instance") && !slots[at + 1].has("instance")) return slots[at];
  }
  for (Slot& slot : slots) {
    if (slot.has("entry")) return slot;
  }
  return slots.back();
}

void sort_items(Slot& slot) {
  const bool is_by_index = slot.painter && slot.painter->layer()["drawOrder"].as_text() == "index";
  std::ranges::stable_sort(slot.items, {}, [&](const Item& item) {
    return std::tuple(is_by_index ? item.index : 0, std::isnan(item.depth) ? 0 : item.depth,
                      item.index, item.figure != nullptr && item.figure->is_you());
  });
}

void draw_background(const Stage& stage, const Value& background) {
  const Box screen = stage.canvas.bounds();
  stage.canvas.fill({}, screen,
                    color_or(background["color"], color_or(stage.map["background"], {})));
  const Picture* picture = stage.pictures.find(background["image"].as_text());
  if (picture == nullptr) return;
  const double least = std::max(screen.width / picture->width, screen.height / picture->height);
  // Pixel art gets whole pixels, unless much of it would then be cut off.
  const double scale = least >= 2 && std::ceil(least) < 1.2 * least ? std::ceil(least) : least;
  const Point size{picture->width * scale, picture->height * scale};
  draw_picture(
      stage.canvas, {}, *picture, picture->part({}),
      snapped({(screen.width - size.x) / 2, (screen.height - size.y) / 2, size.x, size.y}));
}

/// Puts the map's objects and the scene's things in their slots. The items point into the result.
std::deque<Figure> fill_slots(const Stage& stage, const Overlays& overlays,
                              std::deque<Slot>& slots) {
  std::map<std::string, Placing> placings;
  std::map<std::string_view, Slot*> named;
  for (Slot& slot : slots) {
    if (!slot.name.empty()) named[slot.name] = &slot;
    for (const Value& object : slot.objects()) {
      const std::size_t index = slot.items.size();
      if (object["handle"].as_integer() != 0)
        placings[handle_in(object["handle"])] = {&object, index, &slot};
      slot.items.push_back({depth_of(stage.camera, object), index, nullptr, &object});
    }
  }
  Slot* usual = named.contains("things") ? named["things"] : &usual_slot(slots);
  const std::string you = handle_in(stage.state["you"]["handle"]);
  std::deque<Figure> figures;
  for (const Member* thing : stage.state["things"].members_as_written()) {
    if (!overlays.shows(thing->value)) continue;
    const auto found = placings.find(thing->key);
    const auto [object, index, home] = found != placings.end() ? found->second : Placing();
    const Figure& figure = figures.emplace_back(stage, thing->value, thing->key == you, object,
                                                home != nullptr ? &*home->painter : nullptr);
    Slot* slot = home != nullptr && home->keeps_instances ? home : usual;
    if (const auto own = named.find(thing->value["layer"].as_text()); own != named.end())
      slot = own->second;
    slot->items.push_back({figure.depth(), index, &figure, nullptr});
  }
  return figures;
}

}  // namespace

void draw_scene(const Stage& stage) {
  const Value& scene = stage.state["stage"]["scenes"][stage.scene];
  draw_background(stage, scene["background"]);
  const Overlays overlays(stage);
  std::deque<Slot> slots = slots_of(stage, scene["layers"].items());
  const std::deque<Figure> figures = fill_slots(stage, overlays, slots);

  std::vector<const Figure*> in_order;
  const Slot* lowest = nullptr;
  for (Slot& slot : slots) {
    sort_items(slot);
    for (const Item& item : slot.items) {
      if (item.figure != nullptr) in_order.push_back(item.figure);
    }
    if (lowest == nullptr && !in_order.empty()) lowest = &slot;
  }
  for (Slot& slot : slots) {
    if (slot.painter) slot.painter->draw();
    if (&slot == lowest) std::ranges::for_each(in_order, &Figure::draw_ground);
    for (const Item& item : slot.items)
      item.figure != nullptr ? item.figure->draw() : slot.painter->draw_scenery(*item.object);
  }
  std::ranges::for_each(in_order, &Figure::draw_badge);
  overlays.draw();
}

}  // namespace kithost::drawing
