#include "engine.hpp"

namespace kits::game_engine {

void Engine::setup() {
  interpreter_.emplace(world, shared());
  dispatcher_.emplace(world, shared().program, *interpreter_);
}

void Engine::restored() { interpreter_->watchdog.restore(); }

kh::Result<> Engine::set_tick_rate(const SetTickRate& args, const kh::Call& call) {
  if (call.origin == kh::Origin::plugin) {
    return kh::refuse(refusals::not_moddable, "a plugin cannot change the tick rate");
  }
  const int before = get_tick_rate();
  // At the game's own rate nothing is left in state, so a later change of config still applies.
  world.set_tick_rate(args.hz == config().tick.hz ? 0 : static_cast<std::uint32_t>(args.hz));
  if (args.hz != before) world.emit(TickRateChange{.from = before, .to = args.hz});
  return {};
}

void Engine::tick_rules(const kh::Tick& tick) {
  dispatcher_->run_tick_rules({static_cast<std::int64_t>(tick.number), tick.dt});
}

int Engine::get_tick_rate() const { return static_cast<int>(world.next_tick_rate()); }

}  // namespace kits::game_engine

KITHOST_KIT(kits::game_engine::Engine)
