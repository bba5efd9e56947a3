#include "kit.hpp"

namespace kits::ledger {

// New members are given values that would show if an older kit read them as anything else.
class Ledger final : public Kit<> {
 public:
  kh::Result<PostResult> post(const Post& args) {
    BeforePost hook{.amount = args.amount * args.times, .fee = -1};
    if (auto verdict = world.ask(hook); verdict.refused()) return verdict.refusal();
    state().total += hook.amount;
    const std::vector<PostedLinesItem> lines = {{.amount = 1, .memo = -1},
                                                {.amount = 20, .memo = -1}};
    for (int copy = 0; copy < 2; ++copy) {
      world.emit(Posted{.lines = lines, .amount = hook.amount, .fee = -1});
    }
    return PostResult{.total = state().total, .receipt = -1};
  }

  static std::int32_t rates_base() { return -1; }

  static RatesConvertResult rates_convert(const RatesConvert& args) {
    return {.converted = args.amount * args.rate, .remainder = -1};
  }

  void on(const Posted& posted) {
    state().feesHeard += posted.fee;
    for (const PostedLinesItem& line : posted.lines) state().memosHeard += line.memo;
  }

  kh::Result<> on(BeforePost& hook) {
    state().feeAsked = std::exchange(hook.fee, -1);
    return {};
  }
};

}  // namespace kits::ledger

KITHOST_KIT(kits::ledger::Ledger)
