#pragma once

#include <functional>
#include <iterator>
#include <kithost/sdk/api.hpp>
#include <kithost/sdk/types.hpp>

namespace kh {

/// One of the kit's deterministic random streams. The stream's state is stored in the world.
///
/// Store each draw in a variable before you use it. Compilers evaluate the arguments of
/// `f(r.unit(), r.unit())` in different orders, which breaks determinism.
class Random {
 public:
  Random(const Api& api, Name stream) : api_(&api), stream_(stream) {}

  /// Draws 64 random bits.
  [[nodiscard]] std::uint64_t bits() const {
    std::uint64_t drawn = 0;
    api_->check(api_->random->bits(api_->context, stream_.hash(), &drawn, 1));
    return drawn;
  }

  /// Draws an integer from 0 up to, but not including, `bound`, which must not be zero.
  [[nodiscard]] std::uint64_t below(std::uint64_t bound) const {
    std::uint64_t drawn = 0;
    api_->check(api_->random->below(api_->context, stream_.hash(), bound, &drawn));
    return drawn;
  }

  /// Draws an integer from `lowest` to `highest`, inclusive.
  [[nodiscard]] std::int64_t between(std::int64_t lowest, std::int64_t highest) const {
    if (highest < lowest) throw Error("a random range ends below its start");
    const auto start = static_cast<std::uint64_t>(lowest);
    const std::uint64_t count = static_cast<std::uint64_t>(highest) - start + 1;
    return static_cast<std::int64_t>(start + (count == 0 ? bits() : below(count)));
  }

  /// Draws a number from 0 up to, but not including, 1.
  [[nodiscard]] double unit() const { return kh_random_unit(bits()); }
  /// Returns true with the given probability, from 0 to 1.
  [[nodiscard]] bool chance(double probability) const { return unit() < probability; }

  /// Picks one item, with a probability proportional to its weight. Uses one draw. Throws if no
  /// weight is positive.
  template <class Items, class Weight = std::identity>
  [[nodiscard]] const auto& pick(const Items& items, Weight weight_of = {}) const {
    const auto weight = [&](const auto& item) {
      const auto value = static_cast<double>(std::invoke(weight_of, item));
      return value > 0 ? value : 0.0;
    };
    double total = 0;
    for (const auto& item : items) total += weight(item);
    if (!(total > 0)) throw Error("there is nothing to pick, as no weight is positive");

    double rest = unit() * total;
    auto picked = std::begin(items);
    for (auto each = picked; each != std::end(items) && rest >= 0; ++each) {
      if (weight(*each) == 0) continue;
      picked = each;
      rest -= weight(*each);
    }
    return *picked;
  }

 private:
  const Api* api_;
  Name stream_;
};

}  // namespace kh
