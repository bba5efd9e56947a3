#include "loop/driver.hpp"

#include <fmt/core.h>

#include "bus/commands.hpp"
#include "saves/loader.hpp"
#include "saves/writer.hpp"
#include "world/state_hash.hpp"

namespace kithost {

Simulation::Driver::Driver(GamePtr game, SimulationOptions options)
    : activity(options.activity), history(options.rewind_budget), uses_slots_(options.uses_slots) {
  for (Watch& watch : options.watches) watchers.add(std::move(watch), game->catalog());
  if (options.save) {
    load(std::move(game), *options.save, "load");
    if (options.record) record(std::move(*options.record));
    watchers.deliver();
    return;
  }

  // Before any kit runs, so that a crash in `start` leaves a replay too.
  if (options.record) {
    recorder_ = std::make_unique<Recorder>(std::move(*options.record), game->project, options.seed,
                                           false, activity);
  }
  world = std::make_unique<World>(std::move(game), options.seed, activity);
  watchers.attach(*world);
  try {
    run_guarded(*world, [&] {
      world->set_up();
      world->start();
    });
  } catch (const Error&) {
    stop_recording();
    throw;
  }
  after_tick();
}

Simulation::Driver::Driver(Driver& parent, Activity* its_activity) : activity(its_activity) {
  const World& source = parent.whole();
  world = std::make_unique<World>(source.shared_game, source.state.seed, activity);
  world->names.merge(source.names);
  run_guarded(*world, [&] {
    world->set_up();
    world->restore(source.state);
  });
}

Simulation::Driver::~Driver() {
  try {
    stop_recording();
  } catch (...) {
    recorder_.reset();  // The file is left without its end, and a replay of it will say so.
  }
}

World& Simulation::Driver::running() {
  if (!world->runtime.is_stopped()) return *world;
  throw Error("world-stopped", {}, "this world has stopped: " + world->runtime.failure().message,
              "restore a snapshot, or load a save");
}

World& Simulation::Driver::whole() {
  run_guarded(running(), [&] { world->collect_payloads(); });
  return *world;
}

void Simulation::Driver::step(std::uint64_t ticks) {
  for (running(); ticks > 0; --ticks) {
    run_guarded(running(), [&] { world->tick(); });
    after_tick();
  }
}

void Simulation::Driver::after_tick() {
  const std::uint64_t tick = world->state.tick;
  if (recorder_ && recorder_->wants_hashes()) {
    recorder_->add_hash(tick, hash());
    if (recorder_->wants_keyframe_at(tick)) recorder_->add_keyframe(tick, save());
  }
  if (history.is_due(tick)) history.add(whole().state);
  if (!world->slot_requests.empty()) serve_slot_requests();
  watchers.deliver();
}

CommandResult Simulation::Driver::call(Command command) {
  Diagnostics faults;
  const Declaration* verb = check_command(running().game.project, command, faults);
  if (verb == nullptr) throw Error(faults);
  if (recorder_ || history.budget() != 0) {
    // Qualified, so that it means the same after another kit gains a verb of that name.
    command.verb = verb->qualified_name();
    const TimedCommand timed{world->state.tick, command};
    if (recorder_) recorder_->add_command(timed);
    // A query changes nothing. It is recorded only because it too may crash.
    if (verb->verb_kind != VerbKind::query) history.add(timed);
  }
  CommandResult result = apply(*verb, command);
  serve_slot_requests();
  watchers.deliver();
  return result;
}

CommandResult Simulation::Driver::call_service(Command command) {
  if (recorder_ || history.budget() != 0) {
    throw Error("not-allowed", {}, "a world that records or can rewind takes no service call",
                "call a verb, or use a fork");
  }
  Diagnostics faults;
  const Declaration* function =
      check_call(running().game.project, KH_KIND_SERVICE, command, faults);
  if (function == nullptr) throw Error(faults);
  CommandResult result = apply(*function, command);
  serve_slot_requests();
  watchers.deliver();
  return result;
}

CommandResult Simulation::Driver::apply(const Declaration& verb, const Command& command) {
  world->runtime.activity().advance();
  return run_guarded(*world, [&] {
    CommandResult result = run_command(*world, verb, command);
    world->settle();
    return result;
  });
}

// Whether a slot can be written or read is no fact of the world, so a failure reaches only the
// user.
void Simulation::Driver::serve_slot_requests() {
  for (const World::SlotRequest& request : std::exchange(world->slot_requests, {})) {
    if (!uses_slots_) break;
    const std::filesystem::path file = slot_file(world->game.project.folder, request.slot);
    try {
      if (request.is_save) {
        write_save(world->game, whole().state, world->names, file);
      } else {
        load(world->shared_game, SaveData::read(file), "load");
      }
    } catch (const Error& error) {
      if (world->runtime.is_stopped()) throw;
      for (Diagnostic fault : error.diagnostics().all()) {
        if (!request.is_save) fault.severity = Severity::warning;
        fault.message =
            fmt::format("{} failed at tick {}: {}", request.is_save ? "save_game" : "load_game",
                        world->state.tick, fault.message);
        notices.add(std::move(fault));
      }
    }
  }
}

StateHash Simulation::Driver::hash() { return hash_state(world->game, whole().state); }

SaveData Simulation::Driver::save() { return write_save(world->game, whole().state, world->names); }

void Simulation::Driver::load(GamePtr game, const SaveData& save, std::string_view why) {
  const std::uint64_t former_tick = world ? world->state.tick : 0;
  auto loaded = std::make_unique<World>(std::move(game), 0, activity);
  Diagnostics warnings;
  const std::size_t gathered = watchers.gathered();
  watchers.attach(*loaded);
  try {
    run_guarded(*loaded, [&] {
      load_save(save, *loaded, warnings);
      loaded->collect_payloads();  // A `save` that fails must do so while there is a way back.
    });
  } catch (const Error&) {
    watchers.cut_back(gathered);
    loaded->runtime.activity().tick = former_tick;
    throw;
  }
  loaded->slot_requests.clear();  // A kit that loads as it starts would never come to rest.
  notices.append(warnings);
  swap_in(std::move(loaded));
  history.clear();
  note_replacement(former_tick, why);
}

Snapshot Simulation::Driver::snapshot() {
  const World& source = whole();
  if (!shared_names_ || shared_names_->size() != source.names.size()) {
    shared_names_ = std::make_shared<const Names>(source.names);
  }
  return std::make_shared<const SnapshotData>(
      SnapshotData{source.shared_game, shared_names_, source.state});
}

void Simulation::Driver::restore(const SnapshotData& snapshot) {
  if (snapshot.game != world->shared_game) {
    SaveData save = write_save(*snapshot.game, snapshot.state, *snapshot.names);
    save.name = "<snapshot>";
    return load(world->shared_game, save, "restore");
  }
  const std::uint64_t former_tick = world->state.tick;
  take_state(snapshot.state, snapshot.names == shared_names_ ? world->names : *snapshot.names);
  history.clear();
  note_replacement(former_tick, "restore");
}

void Simulation::Driver::take_state(const State& state, const Names& names) {
  if (!world->runtime.is_stopped()) {
    if (&names != &world->names) world->names.merge(names);
    return run_guarded(*world, [&] { world->restore(state); });
  }
  auto fresh = std::make_unique<World>(world->shared_game, state.seed, activity);
  fresh->names.merge(world->names);
  fresh->names.merge(names);
  run_guarded(*fresh, [&] {
    fresh->set_up();
    fresh->restore(state);
  });
  swap_in(std::move(fresh));
}

void Simulation::Driver::rewind(std::uint64_t tick) {
  const std::uint64_t former_tick = world->state.tick;
  const std::optional<std::uint64_t> earliest = history.earliest();
  if (!earliest || tick < *earliest || tick > former_tick) {
    throw Error(
        "cannot-rewind", {},
        earliest
            ? fmt::format("tick {} is not among those kept, which are {} to {}", tick, *earliest,
                          former_tick)
            : fmt::format("no ticks are kept within a rewind budget of {} bytes", history.budget()),
        tick > former_tick
            ? ""
            : "raise the rewind budget; a load, restore or reload also begins the history anew");
  }
  history.cut_back(tick);
  take_state(history.latest(), world->names);

  // These ticks have been seen, recorded and saved once already.
  Watchers::detach(*world);
  const auto run_to = [&](std::uint64_t end) {
    while (world->state.tick < end) run_guarded(*world, [&] { world->tick(); });
  };
  for (const TimedCommand& timed : history.commands_since_latest()) {
    run_to(timed.tick);
    apply(*world->game.catalog().resolve(KH_KIND_VERB, timed.command.verb).found, timed.command);
  }
  run_to(tick);
  world->slot_requests.clear();
  watchers.attach(*world);
  note_replacement(former_tick, "rewind");
}

void Simulation::Driver::swap_in(std::unique_ptr<World> replacement) {
  if (world) add_counts(world->runtime, earlier_counts_);
  // The history points into the game that may go with the old world.
  if (world && world->shared_game != replacement->shared_game) history.clear();
  world = std::move(replacement);
  shared_names_.reset();
  watchers.attach(*world);
}

void Simulation::Driver::note_replacement(std::uint64_t former_tick, std::string_view why) {
  if (history.budget() != 0 && !history.earliest()) history.add(whole().state);
  if (recorder_) recorder_->add_resume(former_tick, why, world->game.project, save());
}

void Simulation::Driver::record(RecordOptions options) {
  const SaveData start = save();
  stop_recording();
  recorder_ =
      std::make_unique<Recorder>(std::move(options), world->game.project, 0, true, activity);
  recorder_->add_resume(world->state.tick, "start", world->game.project, start);
}

Recorder::Ending Simulation::Driver::ending() {
  Recorder::Ending end{world->state.tick, world->runtime.is_stopped(), {}, {}};
  if (!end.has_failed && recorder_->wants_hashes()) end.hash = hash();
  if (!end.has_failed && recorder_->wants_keyframes()) end.keyframe = save();
  return end;
}

void Simulation::Driver::save_recording(const std::filesystem::path& file) {
  if (!recorder_) throw Error("not-recording", {}, "nothing is being recorded");
  recorder_->copy_to(file, ending());
}

void Simulation::Driver::stop_recording() {
  if (!recorder_) return;
  const Recorder::Ending end = recorder_->has_file() ? ending() : Recorder::Ending();
  std::exchange(recorder_, nullptr)->finish(end);
}

std::vector<CallbackCount> Simulation::Driver::callback_counts() const {
  Counts counts = earlier_counts_;
  add_counts(*world->game.compiled, counts);
  add_counts(world->runtime, counts);
  std::vector<CallbackCount> list;
  list.reserve(counts.size());
  for (auto& [key, count] : counts) list.push_back(std::move(count));
  return list;
}

}  // namespace kithost
