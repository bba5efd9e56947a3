#pragma once

#include <functional>

#include "program.hpp"

namespace kits::game_engine {

/// Compiles the paths that an expression has.
struct PathReader {
  std::function<Expression(std::string_view)> path;
  /// Those after a closing bracket, such as "x" in `points[0].x`.
  std::function<Reference(std::string_view)> keys;
};

/// What follows the "=". A fault is reported at `where`, and gives nothing.
Expression parse_expression(const kh::Game& game, const Node& where, std::string_view text,
                            const PathReader& refer);

}  // namespace kits::game_engine
