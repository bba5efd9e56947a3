#include <fmt/core.h>

#include <algorithm>

#include "run_files.hpp"
#include "session/replay.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

Value describe(const Divergence& divergence) {
  Value kits = Value::list();
  for (const std::string& kit : divergence.kits) kits.push_back(kit);
  Value described = Value::map(
      {{"tick", static_cast<std::int64_t>(divergence.tick)},
       {"kit", divergence.kits.front()},
       {"kits", kits},
       {"laterKits", Value::list({divergence.later_kits.begin(), divergence.later_kits.end()})}});
  if (divergence.differences.empty()) return described;
  described.set("keyframeTick", static_cast<std::int64_t>(divergence.keyframe_tick));
  Value& differences = described.set("differences", Value::list());
  for (const Difference& each : divergence.differences) differences.push_back(to_value(each));
  return described;
}

void report_outcome(Invocation& invocation, const Replay& result) {
  if (result.divergence) {
    invocation.put("divergence", describe(*result.divergence));
    if (result.divergence->differences.empty()) return;
    invocation.print(
        fmt::format("recorded -> replayed, at tick {}:", result.divergence->keyframe_tick));
    print_differences(invocation, result.divergence->differences);
  } else if (!invocation.diagnostics.has_errors()) {
    invocation.print(result.checked_ticks == 0
                         ? "no hash could be checked"
                         : fmt::format("the replay holds: {} hashes agree", result.checked_ticks));
  }
}

}  // namespace

void replay(Invocation& invocation, const RunOptions& options, const std::string& file,
            std::optional<std::uint64_t> until) {
  RunFiles files(invocation, options);
  invocation.confinement().allow_reading(file);
  const GamePtr opened = invocation.open(options.game);
  if (!opened) return;
  files.prepare(project_of(*opened));
  const Recording recording = Recording::open(file);

  Progress progress(0);
  EventPrinter printer(invocation, progress, options.show);
  const auto on_progress = [&](Stepper& stepper, std::uint64_t last_tick) {
    printer.show(stepper);
    progress.set_total(last_tick);
    progress.update(stepper.tick());
    return true;
  };
  Replay result = kithost::replay(opened, recording, invocation.diagnostics,
                                  {.watches = printer.watches(),
                                   .crash_context = &invocation.crash_context,
                                   .on_progress = on_progress,
                                   .explains = options.show.explain,
                                   .until = until,
                                   .ends_in_good_state = !options.save.empty()});
  progress.erase();

  if (result.session) printer.show(result.session->stepper());
  if (result.session && !result.session->is_stopped()) report_state(invocation, *result.session);
  invocation.put("checkedTicks", static_cast<std::int64_t>(result.checked_ticks));
  printer.finish();
  report_outcome(invocation, result);

  if (options.save.empty()) return;
  // A run that went another way is still a whole world, and after an update may be all there is.
  const auto is_fatal = [](const Diagnostic& each) {
    return each.severity == Severity::error && each.code != "replay-diverged";
  };
  if (std::ranges::any_of(invocation.diagnostics.all(), is_fatal) || !result.session) {
    invocation.print("nothing was saved");
    return;
  }
  files.write_save(*result.session);
  const std::string saved = files.save_file(options.save).string();
  invocation.put("save", saved);
  invocation.print("saved to " + saved);
}

}  // namespace kithost::cli
