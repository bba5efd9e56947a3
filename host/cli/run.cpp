#include <fmt/core.h>
#include <kithost/host/simulation.hpp>

#include <algorithm>
#include <limits>

#include "narration.hpp"
#include "progress.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

constexpr std::uint64_t default_ticks = 1000;

class Run {
 public:
  Run(Session& session, const RunOptions& options)
      : session_(session),
        options_(options),
        ticks_(options.ticks.value_or(default_ticks)),
        progress_(ticks_) {}

  void play() {
    const GamePtr game = session_.open(options_.game);
    if (!game) return;
    if (!options_.commands.empty()) {
      commands_ = read_commands(options_.commands, project_of(*game), session_.diagnostics);
    }
    if (session_.diagnostics.has_errors()) return;

    SimulationOptions start{.seed = options_.seed.value_or(0), .activity = &session_.activity};
    if (options_.events || options_.narrate) {
      start.watches.push_back({{}, [this](const Event& event) { unshown_.push_back(event); }});
    }
    Simulation simulation(game, std::move(start));
    try {
      run_ticks(simulation);
      report_end(simulation);
    } catch (const Error& error) {
      session_.diagnostics.append(error.diagnostics());
      show_events(simulation);
      session_.put("tick", static_cast<std::int64_t>(simulation.tick()));
    }
    if (!options_.commands.empty()) session_.put("results", std::move(results_));
    if (options_.events) session_.put("events", std::move(events_));
    if (options_.narrate) session_.put("narration", std::move(narration_));
  }

 private:
  void run_ticks(Simulation& simulation) {
    // Commands from before a loaded save's tick have had their effect already.
    next_command_ = std::ranges::lower_bound(commands_, simulation.tick(), {}, &TimedCommand::tick);
    show_events(simulation);
    for (std::uint64_t done = 0; done < ticks_; progress_.update(done)) {
      for (const std::uint64_t stop = done + std::min(progress_.stride(), ticks_ - done);
           done < stop; ++done) {
        run_tick(simulation);
      }
    }
    progress_.erase();
  }

  void run_tick(Simulation& simulation) {
    for (; next_command_ != commands_.end() && next_command_->tick <= simulation.tick();
         ++next_command_) {
      apply(simulation, *next_command_);
    }
    simulation.step();
    show_events(simulation);
  }

  void apply(Simulation& simulation, const TimedCommand& timed) {
    const Command& command = timed.command;
    const CommandResult result = simulation.call(command);
    Value entry =
        Value::map({{"tick", static_cast<std::int64_t>(timed.tick)}, {"verb", command.verb}});
    if (result.refused()) {
      entry.set("refusal", result.refusal);
      entry.set("message", result.message);
      session_.diagnostics.warning(
          "refused", command.location,
          fmt::format("{} was refused with {}: {}", command.verb, result.refusal, result.message));
      progress_.erase();
      session_.show_diagnostics();
    } else {
      entry.set("result", result.value);
      if (!result.value.is_null())
        print(timed.tick, fmt::format("{} -> {}", command.verb, plain(result.value)));
    }
    results_.push_back(std::move(entry));
    show_events(simulation);
  }

  void show_events(Simulation& simulation) {
    for (Event& event : unshown_) {
      const auto tick = static_cast<std::int64_t>(event.tick);
      if (const std::string line = options_.narrate ? narrate(event, simulation) : "";
          !line.empty()) {
        print(event.tick, line);
        if (session_.is_json()) narration_.push_back(Value::map({{"tick", tick}, {"text", line}}));
      }
      if (options_.events && session_.is_json()) {
        events_.push_back(Value::map(
            {{"tick", tick}, {"kit", event.kit}, {"name", event.name}, {"data", event.data}}));
      } else if (options_.events) {
        print(event.tick, fmt::format("{} {}", event.name, to_json(event.data)));
      }
    }
    unshown_.clear();
  }

  void print(std::uint64_t tick, const std::string& line) {
    if (session_.is_json()) return;
    progress_.erase();
    session_.print(fmt::format("{:>7}  {}", tick, line));
  }

  void report_end(Simulation& simulation) {
    const std::string hash = simulation.hash().to_string();
    session_.put("tick", static_cast<std::int64_t>(simulation.tick()));
    session_.put("hash", hash);
    session_.print(fmt::format("tick {}  hash {}", simulation.tick(), hash));
    if (next_command_ == commands_.end()) return;
    session_.diagnostics.warning(
        "unreached-command", next_command_->command.location,
        fmt::format("the run ended before this command{}",
                    commands_.end() - next_command_ > 1 ? " and those after it" : ""),
        fmt::format("a command runs at the start of its tick, and the last tick here was {}",
                    simulation.tick() == 0 ? "none" : std::to_string(simulation.tick() - 1)));
  }

  Session& session_;
  const RunOptions& options_;
  std::uint64_t ticks_;
  Progress progress_;
  std::vector<TimedCommand> commands_;
  std::vector<TimedCommand>::iterator next_command_;
  std::vector<Event> unshown_;
  Value results_ = Value::list();
  Value events_ = Value::list();
  Value narration_ = Value::list();
};

}  // namespace

void run(Session& session, const RunOptions& options) { Run(session, options).play(); }

}  // namespace kithost::cli
