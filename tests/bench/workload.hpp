#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <random>
#include <vector>

/// The data that a kit and its peer both work on. Each side brings its own types.
namespace bench {

template <class Position>
Position position_of(int index) {
  return {static_cast<float>(index), 0};
}

/// Each move adds one to y, so the sum of all y counts the moves.
template <class Velocity>
Velocity velocity_of(int index) {
  return {static_cast<float>(index % 7) * 0.25F, 1};
}

template <class Position>
std::uint32_t bits_of(const Position& position) {
  return std::bit_cast<std::uint32_t>(position.x) + std::bit_cast<std::uint32_t>(position.y);
}

template <class Transform>
Transform transform_of(int index) {
  return {index * 0.3, 1, 2, 90};
}

template <class Transform>
std::uint64_t sum_of_place(const Transform& at) {
  return std::bit_cast<std::uint64_t>(at.x) + std::bit_cast<std::uint64_t>(at.y);
}

template <class Transform>
std::uint64_t sum_of_transform(const Transform& at) {
  return sum_of_place(at) + std::bit_cast<std::uint64_t>(at.z) +
         std::bit_cast<std::uint64_t>(at.yaw);
}

/// Makes a sum small enough to be added up. One that is small already stays as it is.
inline std::int64_t fold(std::uint64_t sum) { return static_cast<std::uint32_t>(sum ^ sum >> 32); }

template <class Entity>
void shuffle_entities(std::vector<Entity>& entities) {
  std::shuffle(entities.begin(), entities.end(), std::mt19937(1));
}

/// Sums up entities, in whatever order they come.
struct Census {
  std::int64_t entities = 0;
  std::int64_t moves = 0;
  std::int64_t checksum = 0;

  template <class Position, class Velocity>
  void add(const Position& position, const Velocity& velocity) {
    const std::uint64_t both = std::uint64_t{bits_of(velocity)} << 32 | bits_of(position);
    ++entities;
    moves += static_cast<std::int64_t>(position.y);
    checksum += static_cast<std::int64_t>(both * 0x9e3779b97f4a7c15 >> 32);
  }
};

}  // namespace bench
