#pragma once

#include <array>
#include <stdexcept>
#include <string>

#include "session/session.hpp"

/// What is put in games/valley of this folder, and where.
namespace bench::valley {

inline constexpr int ticks_per_day = 600;
inline constexpr int field_side = 100;
inline constexpr std::array crops{"potato", "tomato", "corn", "melon"};
inline constexpr int rows_per_crop = field_side / static_cast<int>(crops.size());
inline constexpr int hens = 750;
inline constexpr int cows = 250;
inline constexpr int villagers = 100;
inline constexpr int hay = 12'000;

struct Tile {
  int x = 0;
  int y = 0;

  bool operator==(const Tile&) const = default;
};

/// A tile by the house that is `along` and `down` from the villager's own, in its half of the
/// village. Two share each house, and stand `apart` from its middle.
constexpr Tile by_house(int villager, int along, int down, int apart, int row) {
  const int house = villager / 2 % 10;
  const int street = (villager / 20 + down) % 5;
  const int middle = (house / 5 * 5 + (house + along) % 5) * 7 + 3;
  return {villager % 2 == 0 ? middle - apart : middle + apart, street * 6 + row};
}
constexpr Tile home_of(int villager) { return by_house(villager, 0, 0, 1, 3); }
constexpr Tile work_of(int villager) { return by_house(villager, 2, 2, 1, 5); }
constexpr Tile friend_of(int villager) { return by_house(villager, 4, 1, 2, 5); }

inline std::string name_of(int villager) { return "villager" + std::to_string(villager); }

inline void populate(kithost::Session& world) {
  using kithost::Value;
  const auto call = [&](const char* verb, Value args) {
    const kithost::CommandResult result = world.call(verb, std::move(args));
    if (result.refused()) throw std::runtime_error(result.message);
  };
  const auto pair = [](int x, int y) { return Value::list({x, y}); };
  const auto spot = [](Tile tile) { return Value::map({{"x", tile.x}, {"y", tile.y}}); };

  int row = 0;
  for (const char* crop : crops) {
    Value area = Value::map({{"tile", pair(0, row)}, {"size", pair(field_side, rows_per_crop)}});
    call("till_area", area);
    area.set("crop", crop);
    call("sow_area", area);
    row += rows_per_crop;
  }
  call("give_item", Value::map({{"item", "hay"}, {"count", hay}}));
  for (int animal = 0; animal < hens + cows; ++animal) {
    call("spawn", Value::map({{"archetype", animal < hens ? "hen" : "cow"},
                              {"at", pair(animal % 50 * 2, field_side + 2 + animal / 50)}}));
  }
  for (int villager = 0; villager < villagers; ++villager) {
    const Value places = Value::map({{"home", spot(home_of(villager))},
                                     {"work", spot(work_of(villager))},
                                     {"friend", spot(friend_of(villager))}});
    call("spawn", Value::map({{"archetype", "villager"},
                              {"id", name_of(villager)},
                              {"scene", "village"},
                              {"at", pair(home_of(villager).x, home_of(villager).y)},
                              {"set", places}}));
  }
}

}  // namespace bench::valley
