#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "profile.hpp"
#include "real_time.hpp"
#include "run_files.hpp"
#include "session/session.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

constexpr std::uint64_t default_ticks = 1000;
constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

class Run {
 public:
  Run(Invocation& invocation, const RunOptions& options)
      : invocation_(invocation),
        options_(options),
        is_paced_(options.watch || options.real_time),
        ticks_(options.ticks.value_or(is_paced_ ? endless : default_ticks)),
        progress_(ticks_),
        printer_(invocation, progress_, options.show),
        files_(invocation, options) {}

  void play() {
    GamePtr game = invocation_.open(options_.game, options_.watch);
    if (!game) return;
    if (!options_.commands.empty())
      commands_ = read_commands(options_.commands, project_of(*game), invocation_.diagnostics);
    files_.prepare(project_of(*game));
    if (invocation_.diagnostics.has_errors()) return;

    Session session(std::move(game), start_options());
    session.stepper().user().profiler.turn(options_.profiles || !options_.trace.empty(),
                                           options_.trace.empty() ? 0 : most_traced_calls);
    try {
      run_ticks(session);
      session.stepper().user().profiler.turn(false);
      finish(session);
    } catch (const Error& error) {
      progress_.erase();
      show_news(session);
      files_.report_failure(session, error.diagnostics());
    }
    if (!options_.commands.empty()) invocation_.put("results", std::move(results_));
    printer_.finish();
  }

 private:
  SessionOptions start_options() {
    SessionOptions start = files_.start_options();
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

  void run_ticks(Session& session) {
    files_.warn_of_unused_seed(session);
    // Commands from before a loaded save's tick have had their effect already.
    next_command_ = std::ranges::lower_bound(commands_, session.tick(), {}, &TimedCommand::tick);
    show_news(session);
    if (is_paced_) return run_by_the_clock(session);
    for (; done_ < ticks_; progress_.update(done_)) run_some(session, progress_.stride());
    progress_.erase();
  }

  void run_by_the_clock(Session& session) {
    RealTime clock(invocation_, *session.game(), options_.watch);
    invocation_.note({}, fmt::format("running at {} Hz{}; Ctrl-C ends the run", session.rate(),
                                     options_.watch ? ", and watching for changes" : ""));
    while (done_ < ticks_) {
      const Game* game = session.game().get();
      const std::optional<std::uint32_t> ticks = clock.next_frame(session);
      if (!ticks) break;
      // A crash's replay needs nothing from before a reload, and each would add a save to it.
      if (session.game().get() != game) files_.forget_commands(session);
      run_some(session, *ticks);
      invocation_.show_diagnostics();
    }
    report_dropped_time(invocation_, session);
  }

  void run_some(Session& session, std::uint64_t most) {
    for (const std::uint64_t stop = done_ + std::min(most, ticks_ - done_); done_ < stop; ++done_) {
      for (; next_command_ != commands_.end() && next_command_->tick <= session.tick();
           ++next_command_) {
        apply(session, next_command_->command);
      }
      session.step();
      printer_.show(session.stepper());
    }
    show_news(session);
  }

  void apply(Session& session, const Command& command) {
    const std::uint64_t tick = session.tick();
    const CommandResult result = session.call(command);
    Value& entry = results_.push_back(
        Value::map({{"tick", static_cast<std::int64_t>(tick)}, {"verb", command.verb}}));
    if (result.refused()) {
      entry.set("refusal", result.refusal);
      entry.set("message", result.message);
      invocation_.diagnostics.warning(
          "refused", command.location,
          fmt::format("{} was refused with {}: {}", command.verb, result.refusal, result.message));
    } else {
      entry.set("result", result.value);
      if (!result.value.is_null())
        printer_.print(tick, fmt::format("{} -> {}", command.verb, plain(result.value)));
    }
    show_news(session);
  }

  void show_news(Session& session) {
    printer_.show(session.stepper());
    invocation_.diagnostics.append(session.take_notices());
    if (!invocation_.has_unshown_diagnostics()) return;
    progress_.erase();
    invocation_.show_diagnostics();
  }

  void finish(Session& session) {
    warn_of_unreached_commands(session);
    if (options_.rewind) session.rewind(*options_.rewind);
    show_news(session);
    report_state(invocation_, session);
    files_.write_save(session);
    session.stop_recording();
    if (options_.profiles) report_profile(invocation_, session.stepper().user().profiler.profile());
    if (!options_.trace.empty())
      write_trace(invocation_, session.stepper().user().profiler.profile(), options_.trace);
  }

  void warn_of_unreached_commands(const Session& session) {
    if (next_command_ == commands_.end()) return;
    invocation_.diagnostics.warning(
        "unreached-command", next_command_->command.location,
        fmt::format("the run ended before this command{}",
                    commands_.end() - next_command_ > 1 ? " and those after it" : ""),
        fmt::format("a command runs at the start of its tick, and tick {} did not begin",
                    session.tick()));
  }

  Invocation& invocation_;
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

void report_state(Invocation& invocation, Session& session) {
  const std::string hash = session.hash().to_string();
  invocation.put("tick", static_cast<std::int64_t>(session.tick()));
  invocation.put("hash", hash);
  invocation.print(fmt::format("tick {}  hash {}", session.tick(), hash));
}

void run(Invocation& invocation, const RunOptions& options) { Run(invocation, options).play(); }

}  // namespace kithost::cli
