#include "kit.hpp"

namespace kits::bench_events {

class Events final : public Kit<> {
 public:
  void emit_hits(const EmitHits& args) { emit_in_turn<Hit0>(args.count); }
  void emit_mixed(const EmitMixed& args) {
    emit_in_turn<Hit0, Hit1, Hit2, Hit3, Hit4, Hit5, Hit6, Hit7>(args.count);
  }
  void emit_scores(const EmitScores& args) { emit_in_turn<Score>(args.count); }

 private:
  template <class... Types>
  void emit_in_turn(int count) {
    for (int i = 0; i < count;) ((world.emit(Types{.target = count, .amount = i}), ++i), ...);
  }
};

}  // namespace kits::bench_events

KITHOST_KIT(kits::bench_events::Events)
