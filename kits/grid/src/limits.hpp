#pragma once

#include <exception>
#include <kithost/sdk/game.hpp>
#include <string>

namespace kits::grid {

inline constexpr std::int32_t longest_side = 4096;
/// Of one collision shape.
inline constexpr std::size_t most_points = 1024;
inline constexpr std::size_t bytes_of_point = 320;

/// Ends the reading of a map or of a part of one, after a fault that has been reported.
struct Unreadable : std::exception {
  explicit Unreadable(bool past_limit = false) : is_past_limit(past_limit) {}
  bool is_past_limit;  ///< Then the other parts are not worth trying.
};

/// A few bytes of a map can ask for much memory, so all of a game's maps share these bounds.
/// Each function reports and throws `Unreadable` past its limit.
class Allowance {
 public:
  explicit Allowance(const kh::Game& game) : game_(game) {}

  void spend_cells(std::size_t count, const kh::Node& where) {
    constexpr std::size_t most = std::size_t{1} << 25;
    if (count <= most - cells_) {
      cells_ += count;
      return;
    }
    game_.error(where, kh::codes::limit_exceeded,
                kh::format("a game's maps may have {} cells, over all their layers", most),
                "use smaller maps or fewer layers");
    throw Unreadable(true);
  }

  void spend_bytes(std::size_t count, const kh::Node& where) {
    constexpr std::size_t most = std::size_t{128} << 20;
    if (count <= most - bytes_) {
      bytes_ += count;
      return;
    }
    game_.error(where, kh::codes::limit_exceeded,
                "the tiles, objects and properties of a game's maps may take 128 MiB",
                "what a template, tileset or group hands down counts each time that it is used");
    throw Unreadable(true);
  }

 private:
  const kh::Game& game_;
  std::size_t cells_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace kits::grid
