#include "kit.hpp"

namespace kits::bench_market {

class Market final : public Kit<> {
 public:
  void gather(const Gather& args) {
    for (int i = 0; i < args.times; ++i)
      world.emit(Gathered{.crop = i % 4 == 0 ? names::weed : names::parsnip, .count = i % 7});
  }
  void pay(const Pay& args) { state().paid += args.amount; }
};

}  // namespace kits::bench_market

KITHOST_KIT(kits::bench_market::Market)
