#include <cmath>
#include <kithost/sdk/math.hpp>

#include "kit.hpp"

namespace kits::save_golden {

using Field = Point::Field;

// Not inlined, so that a test can find its instructions.
[[gnu::noinline]] void rotate_points(double* __restrict xs, double* __restrict ys,
                                     const double* __restrict spins, std::size_t count, double dt) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto [sin, cos] = kh::sincos(spins[i] * dt);
    const double x = xs[i];
    xs[i] = x * cos - ys[i] * sin;
    ys[i] = x * sin + ys[i] * cos;
  }
}

class Golden final : public Kit<> {
 public:
  void start() override {
    const kh::Random random = world.random();
    // No multiple of a vector's width, so that the scalar tail runs too.
    for (int i = 0; i < 1003; ++i) {
      Point point{.u = 1};
      point.x = random.unit() * 200 - 100;
      point.y = random.unit() * 200 - 100;
      point.spin = random.unit() * 400 - 200;
      point.v = static_cast<float>(random.unit());
      world.spawn(point);
    }
  }

  void rotate(const kh::Tick& tick) {
    world.runs<Field::x, Field::y, const Field::spin>([&](auto xs, auto ys, auto spins) {
      rotate_points(xs.data(), ys.data(), spins.data(), xs.size(), tick.dt);
    });
    const auto sin = static_cast<float>(kh::sin(tick.dt));
    const auto cos = static_cast<float>(kh::cos(tick.dt));
    world.each<Field::u, Field::v>([=](float& u, float& v) {
      const float old_u = u;
      u = old_u * cos - v * sin;
      v = old_u * sin + v * cos;
    });
  }

  void jostle() {
    const kh::Random random = world.random(world.name("jostle"));
    double spread = 0;
    world.each<Point>([&](Point::Ref point) {
      point.spin += kh::atan2(point.y, point.x) * random.unit();
      spread += std::sqrt(point.x * point.x + point.y * point.y);
    });
    state().spread = spread;
  }
};

}  // namespace kits::save_golden

KITHOST_KIT(kits::save_golden::Golden)
