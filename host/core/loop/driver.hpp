#pragma once

#include <kithost/host/simulation.hpp>

#include "loop/watchers.hpp"
#include "world/world.hpp"

namespace kithost {

/// Runs `body`, which may run the world's kits. If it does not finish, the world is left stopped,
/// since it may be half way through a tick, and the reason is thrown as an Error.
template <class Body>
decltype(auto) run_guarded(World& world, Body body) {
  try {
    return body();
  } catch (const Stopped&) {
    world.runtime.fail("a callback failed");  // Idle when, as usual, it has a reason already.
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    world.runtime.fail(error.what());
  }
  Diagnostics faults;
  faults.add(world.runtime.failure());
  throw Error(std::move(faults));
}

/// What a `Simulation` is made of.
class Simulation::Driver {
 public:
  Driver(GamePtr game, SimulationOptions options);

  /// The world, or an Error if it has stopped.
  World& running();

  void step(std::uint64_t ticks);
  CommandResult call(Command command);
  StateHash hash();

  Activity* activity;
  Watchers watchers;
  Accumulator accumulator;
  std::unique_ptr<World> world;
};

}  // namespace kithost
