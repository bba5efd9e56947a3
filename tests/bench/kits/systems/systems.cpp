#include <array>
#include <numeric>

#include "kit.hpp"

// clang-format off
#define SYSTEM(tens, units) void system##tens##units() { ++runs_[(tens) * 10 + (units)]; }
#define TEN_SYSTEMS(tens)                                                         \
  SYSTEM(tens, 0) SYSTEM(tens, 1) SYSTEM(tens, 2) SYSTEM(tens, 3) SYSTEM(tens, 4) \
  SYSTEM(tens, 5) SYSTEM(tens, 6) SYSTEM(tens, 7) SYSTEM(tens, 8) SYSTEM(tens, 9)

namespace kits::bench_systems {

class Systems final : public Kit<> {
 public:
  TEN_SYSTEMS(0) TEN_SYSTEMS(1) TEN_SYSTEMS(2) TEN_SYSTEMS(3) TEN_SYSTEMS(4)
  TEN_SYSTEMS(5) TEN_SYSTEMS(6) TEN_SYSTEMS(7) TEN_SYSTEMS(8) TEN_SYSTEMS(9)

  [[nodiscard]] std::int64_t runs() const { return std::reduce(runs_.begin(), runs_.end()); }
  // clang-format on

 private:
  std::array<std::int64_t, 100> runs_{};
};

}  // namespace kits::bench_systems

KITHOST_KIT(kits::bench_systems::Systems)
