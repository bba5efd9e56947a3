#pragma once

#include <kithost/host/accumulator.hpp>
#include <kithost/host/command.hpp>
#include <kithost/host/hash.hpp>
#include <kithost/host/host.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace kithost {

struct Event {
  std::string kit;
  std::string name;
  std::uint64_t tick = 0;
  Value data;
};

/// Gets events after the tick or command that caused them. Watching changes nothing in a world.
struct Watch {
  /// None: all that kits emit. The host's lifecycle events are for kits alone.
  std::vector<std::string> events;
  std::function<void(const Event&)> on_event;
};

struct SimulationOptions {
  std::uint64_t seed = 0;
  /// These also see what kits emit as they start.
  std::vector<Watch> watches;
  /// Must outlive the simulation.
  Activity* activity = nullptr;
};

/// Drives one world. It belongs to one thread at a time, and every failure is an `Error`.
/// When a kit fails the world stops, and refuses to go on until its state is replaced.
class Simulation {
 public:
  explicit Simulation(GamePtr game, SimulationOptions options = {});
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  [[nodiscard]] const GamePtr& game() const;
  [[nodiscard]] std::uint64_t tick() const;
  [[nodiscard]] std::uint64_t seed() const;
  [[nodiscard]] std::uint32_t rate() const;
  [[nodiscard]] bool is_stopped() const;

  void step(std::uint64_t ticks = 1);
  /// How many ticks this much real time is worth. The caller then steps them.
  Accumulator::Frame pace(std::chrono::nanoseconds elapsed);

  /// A refusal is a result. An unknown verb, or arguments that break its schema, is an Error.
  CommandResult call(Command command);
  CommandResult call(std::string verb, Value args = {});

  /// Nothing when nothing is at the path.
  std::optional<Value> find(std::string_view path);
  Value get(std::string_view path);
  /// Goes in as the command `host.set_path`.
  CommandResult set(std::string_view path, Value value);

  StateHash hash();
  /// {tick, scenes, variables, kits, entities}: the whole world, for people and tools.
  [[nodiscard]] Value state() const;
  /// The loaded scenes, bottom first, as {id, visible, paused}.
  [[nodiscard]] Value scenes() const;

  /// Gives a number for `unwatch`.
  std::uint64_t watch(Watch watch);
  void unwatch(std::uint64_t number);

  class Driver;

 private:
  std::unique_ptr<Driver> driver_;
};

}  // namespace kithost
