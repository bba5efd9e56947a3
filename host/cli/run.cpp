#include <fmt/core.h>

#include <algorithm>
#include <kithost/host/simulation.hpp>
#include <limits>

#include "profile.hpp"
#include "real_time.hpp"
#include "run_files.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

constexpr std::uint64_t default_ticks = 1000;
constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

class Run {
 public:
  Run(Session& session, const RunOptions& options)
      : session_(session),
        options_(options),
        is_paced_(options.watch || options.real_time),
        ticks_(options.ticks.value_or(is_paced_ ? endless : default_ticks)),
        progress_(ticks_),
        printer_(session, progress_, options.show),
        files_(session, options) {}

  void play() {
    GamePtr game = session_.open(options_.game, options_.watch);
    if (!game) return;
    if (!options_.commands.empty())
      commands_ = read_commands(options_.commands, project_of(*game), session_.diagnostics);
    files_.prepare(project_of(*game));
    if (session_.diagnostics.has_errors()) return;

    Simulation simulation(std::move(game), start_options());
    simulation.profile(options_.profiles || !options_.trace.empty(),
                       options_.trace.empty() ? 0 : most_traced_calls);
    try {
      run_ticks(simulation);
      simulation.profile(false);
      finish(simulation);
    } catch (const Error& error) {
      progress_.erase();
      show_news(simulation);
      files_.report_failure(simulation, error.diagnostics());
    }
    if (!options_.commands.empty()) session_.put("results", std::move(results_));
    printer_.finish();
  }

 private:
  SimulationOptions start_options() {
    SimulationOptions start = files_.start_options();
    start.watches = printer_.watches();
    start.explains = options_.show.explain;
    if (is_paced_) start.asset_loading = AssetLoading::paced;
    if (options_.rewind) {
      constexpr unsigned mebibyte_bits = 20;
      const std::uint64_t mebibytes = options_.rewind_budget.value_or(default_rewind_mebibytes);
      start.rewind_budget = std::min(mebibytes, endless >> mebibyte_bits) << mebibyte_bits;
    }
    return start;
  }

  void run_ticks(Simulation& simulation) {
    files_.warn_of_unused_seed(simulation);
    // Commands from before a loaded save's tick have had their effect already.
    next_command_ = std::ranges::lower_bound(commands_, simulation.tick(), {}, &TimedCommand::tick);
    show_news(simulation);
    if (is_paced_) return run_by_the_clock(simulation);
    for (; done_ < ticks_; progress_.update(done_)) run_some(simulation, progress_.stride());
    progress_.erase();
  }

  void run_by_the_clock(Simulation& simulation) {
    RealTime clock(session_, *simulation.game(), options_.watch);
    session_.note({}, fmt::format("running at {} Hz{}; Ctrl-C ends the run", simulation.rate(),
                                  options_.watch ? ", and watching for changes" : ""));
    while (done_ < ticks_) {
      const Game* game = simulation.game().get();
      const std::optional<std::uint32_t> ticks = clock.next_frame(simulation);
      if (!ticks) break;
      // A crash's replay needs nothing from before a reload, and each would add a save to it.
      if (simulation.game().get() != game) files_.forget_commands(simulation);
      run_some(simulation, *ticks);
      session_.show_diagnostics();
    }
    report_dropped_time(session_, simulation);
  }

  void run_some(Simulation& simulation, std::uint64_t most) {
    for (const std::uint64_t stop = done_ + std::min(most, ticks_ - done_); done_ < stop; ++done_) {
      for (; next_command_ != commands_.end() && next_command_->tick <= simulation.tick();
           ++next_command_) {
        apply(simulation, next_command_->command);
      }
      simulation.step();
      printer_.show(simulation);
    }
    show_news(simulation);
  }

  void apply(Simulation& simulation, const Command& command) {
    const std::uint64_t tick = simulation.tick();
    const CommandResult result = simulation.call(command);
    Value& entry = results_.push_back(
        Value::map({{"tick", static_cast<std::int64_t>(tick)}, {"verb", command.verb}}));
    if (result.refused()) {
      entry.set("refusal", result.refusal);
      entry.set("message", result.message);
      session_.diagnostics.warning(
          "refused", command.location,
          fmt::format("{} was refused with {}: {}", command.verb, result.refusal, result.message));
    } else {
      entry.set("result", result.value);
      if (!result.value.is_null())
        printer_.print(tick, fmt::format("{} -> {}", command.verb, plain(result.value)));
    }
    show_news(simulation);
  }

  void show_news(Simulation& simulation) {
    printer_.show(simulation);
    session_.diagnostics.append(simulation.take_notices());
    if (!session_.has_unshown_diagnostics()) return;
    progress_.erase();
    session_.show_diagnostics();
  }

  void finish(Simulation& simulation) {
    warn_of_unreached_commands(simulation);
    if (options_.rewind) simulation.rewind(*options_.rewind);
    show_news(simulation);
    report_state(session_, simulation);
    files_.write_save(simulation);
    simulation.stop_recording();
    if (options_.profiles) report_profile(session_, simulation.timings());
    if (!options_.trace.empty()) write_trace(session_, simulation.timings(), options_.trace);
  }

  void warn_of_unreached_commands(const Simulation& simulation) {
    if (next_command_ == commands_.end()) return;
    session_.diagnostics.warning(
        "unreached-command", next_command_->command.location,
        fmt::format("the run ended before this command{}",
                    commands_.end() - next_command_ > 1 ? " and those after it" : ""),
        fmt::format("a command runs at the start of its tick, and tick {} did not begin",
                    simulation.tick()));
  }

  Session& session_;
  const RunOptions& options_;
  bool is_paced_;
  std::uint64_t ticks_;
  std::uint64_t done_ = 0;
  Progress progress_;
  EventPrinter printer_;
  RunFiles files_;
  std::vector<TimedCommand> commands_;
  std::vector<TimedCommand>::iterator next_command_;
  Value results_ = Value::list();
};

}  // namespace

void report_state(Session& session, Simulation& simulation) {
  const std::string hash = simulation.hash().to_string();
  session.put("tick", static_cast<std::int64_t>(simulation.tick()));
  session.put("hash", hash);
  session.print(fmt::format("tick {}  hash {}", simulation.tick(), hash));
}

void run(Session& session, const RunOptions& options) { Run(session, options).play(); }

}  // namespace kithost::cli
