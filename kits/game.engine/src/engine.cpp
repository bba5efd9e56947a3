#include <algorithm>

#include "kit.hpp"

namespace kits::game_engine {

class Engine final : public Kit<> {
 public:
  static void compile(const kh::Game& game) {
    const ConfigTick tick = game.config<Config>().tick;
    game.configure_tick(tick.hz, tick.maxCatchUp);
    // Kits' entries go first, so that a system's own overrides its kit's.
    for (const bool for_kits : {true, false}) {
      for (const auto& entry : tick.systems) {
        if (has_systems(game, entry.key) != for_kits) continue;
        game.set_period(entry.key_source, period_of(game, entry.value));
      }
    }
  }

  kh::Result<> set_tick_rate(const SetTickRate& args, const kh::Call& call) {
    if (call.origin == kh::Origin::plugin) {
      return kh::refuse(refusals::not_moddable, "a plugin cannot change the tick rate");
    }
    const int before = get_tick_rate();
    // At the game's own rate nothing is left in state, so a later change of config still applies.
    world.set_tick_rate(args.hz == config().tick.hz ? 0 : static_cast<std::uint32_t>(args.hz));
    if (args.hz != before) world.emit(TickRateChange{.from = before, .to = args.hz});
    return {};
  }

  [[nodiscard]] int get_tick_rate() const { return static_cast<int>(world.next_tick_rate()); }

 private:
  static bool has_systems(const kh::Game& game, kh::Name kit) {
    const kh::Api& api = game.api();
    kh_declaration system{.size = sizeof system};
    for (std::uint64_t index = 0;
         api.check(api.reflection->list(api.context, KH_KIND_SYSTEM, index, &system)); ++index) {
      if (kit.is(kh::Text(system.kit).view())) return true;
    }
    return false;
  }

  static kh::Period period_of(const kh::Game& game, const kh::Node& period) {
    if (period.is_number()) return {.every = static_cast<std::uint64_t>(period.as_integer())};
    if (!period["every"].is_null() && !period["hz"].is_null()) {
      game.error(period["hz"], "bad-value", R"(a period is given by "every" or by "hz", not both)");
    }
    return {.every = std::max<std::uint64_t>(period["every"].as_integer(), 1),
            .offset = static_cast<std::uint64_t>(period["offset"].as_integer()),
            .hz = period["hz"].as_real()};
  }
};

}  // namespace kits::game_engine

KITHOST_KIT(kits::game_engine::Engine)
