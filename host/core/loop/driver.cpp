#include "loop/driver.hpp"

#include "bus/commands.hpp"
#include "world/state_hash.hpp"

namespace kithost {

Simulation::Driver::Driver(GamePtr game, SimulationOptions options) : activity(options.activity) {
  for (Watch& watch : options.watches) watchers.add(std::move(watch), game->catalog());
  world = std::make_unique<World>(std::move(game), options.seed, activity);
  watchers.attach(*world);
  run_guarded(*world, [&] {
    world->set_up();
    world->start();
  });
  watchers.deliver();
}

World& Simulation::Driver::running() {
  if (!world->runtime.is_stopped()) return *world;
  throw Error("world-stopped", {}, "this world has stopped: " + world->runtime.failure().message,
              "restore a snapshot, or load a save");
}

void Simulation::Driver::step(std::uint64_t ticks) {
  for (running(); ticks > 0; --ticks) {
    run_guarded(*world, [&] { world->tick(); });
    watchers.deliver();
  }
}

CommandResult Simulation::Driver::call(Command command) {
  Diagnostics faults;
  const Declaration* verb = check_command(running().game.project, command, faults);
  if (verb == nullptr) throw Error(faults);
  world->runtime.activity().advance();
  CommandResult result = run_guarded(*world, [&] {
    CommandResult outcome = run_command(*world, *verb, command);
    world->settle();
    return outcome;
  });
  watchers.deliver();
  return result;
}

StateHash Simulation::Driver::hash() {
  run_guarded(running(), [&] { world->collect_payloads(); });
  return hash_state(world->game, world->state);
}

}  // namespace kithost
