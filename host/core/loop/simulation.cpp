#include <fmt/core.h>
#include <kithost/host/simulation.hpp>

#include "loop/driver.hpp"
#include "world/inspection.hpp"

namespace kithost {

Simulation::Simulation(GamePtr game, SimulationOptions options)
    : driver_(std::make_unique<Driver>(std::move(game), std::move(options))) {}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

const GamePtr& Simulation::game() const { return driver_->world->shared_game; }
std::uint64_t Simulation::tick() const { return driver_->world->state.tick; }
std::uint64_t Simulation::seed() const { return driver_->world->state.seed; }
std::uint32_t Simulation::rate() const { return driver_->world->rate(); }
bool Simulation::is_stopped() const { return driver_->world->runtime.is_stopped(); }

void Simulation::step(std::uint64_t ticks) { driver_->step(ticks); }

Accumulator::Frame Simulation::pace(std::chrono::nanoseconds elapsed) {
  return driver_->accumulator.advance(elapsed, rate(), game()->max_catch_up);
}

CommandResult Simulation::call(Command command) { return driver_->call(std::move(command)); }

CommandResult Simulation::call(std::string verb, Value args) {
  Command command;
  command.verb = std::move(verb);
  command.args = std::move(args);
  return call(std::move(command));
}

std::optional<Value> Simulation::find(std::string_view path) {
  if (const std::string fault = path_fault(path); !fault.empty())
    throw Error("bad-path", {}, fault);
  return read_path(*driver_->world, bind_path(*game(), path));
}

Value Simulation::get(std::string_view path) {
  if (std::optional<Value> value = find(path)) return std::move(*value);
  throw Error("no-such-path", {}, fmt::format("there is nothing at {}", quoted(path)),
              suggest_path(*driver_->world, bind_path(*game(), path)));
}

CommandResult Simulation::set(std::string_view path, Value value) {
  return call("host.set_path", Value::map({{"path", path}, {"value", std::move(value)}}));
}

StateHash Simulation::hash() { return driver_->hash(); }

Value Simulation::state() const { return describe_world(*driver_->world); }

Value Simulation::scenes() const { return describe_scenes(driver_->world->state); }

std::uint64_t Simulation::watch(Watch watch) {
  const std::uint64_t number = driver_->watchers.add(std::move(watch), game()->catalog());
  driver_->watchers.attach(*driver_->world);
  return number;
}

void Simulation::unwatch(std::uint64_t number) {
  driver_->watchers.remove(number);
  driver_->watchers.attach(*driver_->world);
}

}  // namespace kithost
