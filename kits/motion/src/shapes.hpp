#pragma once

#include <algorithm>
#include <kithost/sdk/plane.hpp>
#include <optional>

namespace kits::motion {

using kh::Vec;

/// The gap at which things come to rest. It dwarfs rounding, so which side a thing is on is never
/// in doubt.
inline constexpr double skin = 1e-3;

struct Bounds {
  Vec low;
  Vec high;

  bool operator==(const Bounds&) const = default;

  [[nodiscard]] bool meets(const Bounds& other) const {
    // One branch in place of four, which a processor could not foretell.
    return std::max(std::max(low.x - other.high.x, other.low.x - high.x),
                    std::max(low.y - other.high.y, other.low.y - high.y)) <= 0;
  }
  [[nodiscard]] Bounds with(const Bounds& other) const {
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
  [[nodiscard]] Bounds grown(double by) const { return {low - Vec{by, by}, high + Vec{by, by}}; }
  [[nodiscard]] Bounds swept(Vec move) const { return with({low + move, high + move}); }
};

/// All that lies within `radius` of a box. A circle's box is a point, and a segment's a line.
struct Shape {
  Vec middle;
  Vec heading{1, 0};
  Vec half;  ///< Along its heading, and across it.
  double radius = 0;

  [[nodiscard]] bool is_round() const { return half == Vec{}; }
  [[nodiscard]] Shape moved(Vec by) const { return {middle + by, heading, half, radius}; }
  /// With room for the skin.
  [[nodiscard]] Bounds bounds() const {
    const Vec way{std::abs(heading.x), std::abs(heading.y)};
    const Vec reach{way.x * half.x + way.y * half.y, way.y * half.x + way.x * half.y};
    return Bounds{middle - reach, middle + reach}.grown(radius + skin);
  }
};

struct Gap {
  double distance = 0;  ///< Negative where they overlap.
  Vec normal;           ///< From the second shape to the first.
  Vec point;
};

Gap gap_between(const Shape& one, const Shape& other);

struct Impact {
  double share = 0;  ///< How much of the move can be made.
  double touch = 0;  ///< A little more, at which they would meet. It tells which of two is first.
  Vec normal;
  Vec point;
};

/// How nearly `sweep` finds the first touch, as a share of the gap at which things touch. A rough
/// answer is quicker. A fine one never takes the corner of a wall for the face that is flush with
/// it.
inline constexpr double rough = 1.2;
inline constexpr double fine = 1.000004;

/// Where a moving shape has to stop for a still one. Shapes that overlap may part, but not close.
std::optional<Impact> sweep(const Shape& moving, Vec move, const Shape& still,
                            double precision = rough);

}  // namespace kits::motion
