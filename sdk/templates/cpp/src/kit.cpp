#include "kit.hpp"  // Generated from kit.yaml.

namespace kits::my_kit {

// Keep all state in the world, so that the host can save, replay and reload the game.
class Counter final : public Kit<> {
 public:
  void count() {
    state().total += config().step;
    world.emit(Counted{.total = state().total});
  }

  // A verb that refuses must change nothing, so make every check before the first write.
  kh::Result<std::int64_t> take(const Take& args) {
    if (args.amount > state().total) return kh::refuse(refusals::too_few, "there are too few");
    return state().total -= args.amount;
  }
};

}  // namespace kits::my_kit

KITHOST_KIT(kits::my_kit::Counter)
