#include <fmt/core.h>

#include <kithost/host/replay.hpp>

#include "run_files.hpp"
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

void report_outcome(Session& session, const Replay& result) {
  if (result.divergence) {
    session.put("divergence", describe(*result.divergence));
    if (result.divergence->differences.empty()) return;
    session.print(
        fmt::format("recorded -> replayed, at tick {}:", result.divergence->keyframe_tick));
    print_differences(session, result.divergence->differences);
  } else if (!session.diagnostics.has_errors()) {
    session.print(result.checked_ticks == 0
                      ? "no hash could be checked"
                      : fmt::format("the replay holds: {} hashes agree", result.checked_ticks));
  }
}

}  // namespace

void replay(Session& session, const RunOptions& options, const std::string& file,
            std::optional<std::uint64_t> until) {
  const GamePtr opened = session.open(options.game);
  if (!opened) return;
  RunFiles files(session, options);
  files.prepare(project_of(*opened));
  const SaveData recording = SaveData::read(file);

  Progress progress(0);
  EventPrinter printer(session, progress, options.show);
  const auto on_progress = [&](Simulation& simulation, std::uint64_t last_tick) {
    printer.show(simulation);
    progress.set_total(last_tick);
    progress.update(simulation.tick());
    return true;
  };
  Replay result = kithost::replay(opened, recording, session.diagnostics,
                                  {.watches = printer.watches(),
                                   .activity = &session.activity,
                                   .on_progress = on_progress,
                                   .explains = options.show.explain,
                                   .until = until,
                                   .ends_in_good_state = !options.save.empty()});
  progress.erase();

  if (result.simulation) printer.show(*result.simulation);
  if (result.simulation && !result.simulation->is_stopped())
    report_state(session, *result.simulation);
  session.put("checkedTicks", static_cast<std::int64_t>(result.checked_ticks));
  printer.finish();
  report_outcome(session, result);

  if (options.save.empty()) return;
  if (session.diagnostics.has_errors() || !result.simulation) {
    session.print("nothing was saved");
    return;
  }
  files.write_save(*result.simulation);
  const std::string saved = files.save_file(options.save).string();
  session.put("save", saved);
  session.print("saved to " + saved);
}

}  // namespace kithost::cli
