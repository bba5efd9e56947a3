// A run far longer than the script. It has no reference to follow, so it can look only now and
// then.

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "arguments.hpp"
#include "trials.hpp"

namespace kithost::cli::verify {
namespace {

constexpr std::uint64_t least_long_ticks = 20'000;
constexpr std::uint64_t scripts_in_a_long_run = 20;
constexpr std::uint64_t long_run_stops = 400;

void require_equal(Run& steady, Run& renewed) {
  if (steady.world().hash().whole == renewed.world().hash().whole) return;
  throw std::runtime_error(
      fmt::format("by tick {}, the state differs in {}", steady.world().tick(),
                  summarise(diff_saves(steady.world().save(), renewed.world().save()))));
}

}  // namespace

// One world keeps its instances throughout, and the other gets new ones at every stop. Each stop
// has one of the script's commands, so that verbs are tried late too.
Value play_long(Guarded& guarded, const Plan& plan, const Script& script) {
  const std::uint64_t end = std::max(least_long_ticks, scripts_in_a_long_run * plan.ticks);
  std::vector<const Step*> commands;
  for (const Step& step : script.steps) {
    if (step.command) commands.push_back(&step);
  }
  Dice dice(plan.seed);
  const GamePtr game = guarded.keep(plan.game.open(guarded.crash_context));
  Run steady = Run(guarded, "", game, plan.seed).fork_unwatched("in a long run");
  Run renewed = steady.fork_unwatched("");
  for (std::uint64_t done = 0; done < end;) {
    renewed = renewed.fork_unwatched("in a long run, with new instances");
    const Step* command = commands.empty() ? nullptr : dice.pick(commands);
    const std::uint64_t ticks = std::min(end - done, 1 + dice.below(2 * end / long_run_stops));
    for (Run* run : {&steady, &renewed}) {
      if (command != nullptr) run->take(*command);
      run->tick(ticks);
    }
    done += ticks;
    require_equal(steady, renewed);
  }
  return {};
}

}  // namespace kithost::cli::verify
