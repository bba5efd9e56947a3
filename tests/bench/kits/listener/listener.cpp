#include "kit.hpp"

namespace kits::LISTENER {

class Listener final : public Kit<> {
 public:
  template <kh::Event Hit>
  void on(const Hit& hit) {
    hits_ += hit.amount;
  }
  void on(const bench_events::Score& score) { state().score += score.amount; }

  [[nodiscard]] std::int64_t total() const { return hits_ + state().score; }

 private:
  std::int64_t hits_ = 0;
};

}  // namespace kits::LISTENER

KITHOST_KIT(kits::LISTENER::Listener)
