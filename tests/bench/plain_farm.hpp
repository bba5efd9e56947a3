#pragma once

#include <kithost/abi.h>

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "store/streams.hpp"
#include "valley.hpp"

namespace bench::valley {

/// The rules of the weather, the crops and the animals, with no engine. It borrows the host's
/// generator, so that it draws the same numbers.
struct PlainFarm {
  enum Weather : std::uint8_t { rain, sunny, wind };

  struct Plot {
    std::uint8_t crop = 0;
    std::uint8_t age = 0;
    std::uint8_t stage = 0;
    bool is_wet = false;
  };
  struct Animal {
    int age = 0;
    bool is_hen = false;
    bool is_adult = false;
    bool is_fed = false;
  };

  /// The ages at which each crop's stages end.
  static constexpr std::array<std::array<int, 3>, crops.size()> stage_ends{
      {{1, 3, 6}, {2, 4, 8}, {2, 5, 10}, {2, 6, 12}}};

  PlainFarm() {
    for (int plot = 0; plot < field_side * field_side; ++plot) {
      plots.push_back({.crop = static_cast<std::uint8_t>(plot / field_side / rows_per_crop)});
    }
    animals.insert(animals.end(), hens, {.age = 2, .is_hen = true});
    animals.insert(animals.end(), cows, {.age = 5});
    tend();
  }

  void next_day() {
    for (Plot& plot : plots) {
      const auto& ends = stage_ends[plot.crop];
      if (plot.is_wet && plot.stage < ends.size() && ++plot.age == ends[plot.stage]) ++plot.stage;
      plot.is_wet = false;
    }
    for (Animal& animal : animals) {
      if (animal.is_fed) grow(animal);
      animal.is_fed = false;
    }
    const double roll = kh_random_unit(skies.next()) * 10;
    weather = roll < 3 ? rain : roll < 9 ? sunny : wind;
    tend();
  }

  void grow(Animal& animal) {
    const int days_adult = ++animal.age - (animal.is_hen ? 4 : 6);
    animal.is_adult = days_adult >= 0;
    if (days_adult <= 0 || (!animal.is_hen && days_adult % 2 != 0)) return;
    const double roll = kh_random_unit(produce.next());
    ++(!animal.is_hen ? milk : roll * 5 < 4 ? eggs : large_eggs);
  }

  void tend() {
    const std::size_t reach = weather == rain ? field_side : field_side / 2;
    for (std::size_t row = 0; row < plots.size(); row += field_side) {
      for (std::size_t x = 0; x < reach; ++x) plots[row + x].is_wet = true;
    }
    for (Animal& animal : animals) {
      animal.is_fed = hay_left > 0;
      hay_left -= animal.is_fed ? 1 : 0;
    }
  }

  static kithost::Stream stream(std::string_view kit, std::string_view name) {
    return kithost::Stream::seeded(0, kh_hash_name({kit.data(), kit.size()}),
                                   kh_hash_name({name.data(), name.size()}));
  }

  kithost::Stream skies = stream("weather", "");
  kithost::Stream produce = stream("chance", "animals");
  Weather weather = sunny;
  std::vector<Plot> plots;
  std::vector<Animal> animals;
  int hay_left = hay;
  int eggs = 0;
  int large_eggs = 0;
  int milk = 0;
};

}  // namespace bench::valley
