#include "session/stepper.hpp"

#include <fmt/core.h>

#include "runtime/bus/commands.hpp"
#include "session/settings.hpp"
#include "saves/loader.hpp"
#include "saves/writer.hpp"
#include "runtime/state_hash.hpp"

namespace kithost {

Session::Driver::Driver(GamePtr game, SessionOptions options)
    : crash_context(options.crash_context),
      history(options.rewind_budget),
      uses_slots_(options.uses_slots),
      slot_prefix_(std::move(options.slot_prefix)),
      asset_loading_(options.asset_loading),
      next_seed_(std::move(options.next_seed)) {
  if (uses_slots_) {
    const Project& project = game->project;
    if (!options.storage) options.storage = make_folder_storage(project.folder / "saved");
    saves = std::make_unique<SaveKeeper>(SaveSlots(std::move(options.storage), project.id),
                                         std::move(options.autosave));
    user.saves = saves.get();
  }
  user.is_explaining = options.explains;
  if (uses_slots_) user.settings = read_settings(*game, notices);
  for (Watch& watch : options.watches) watchers.add(std::move(watch), game->catalog());
  if (options.save) {
    load(game, *options.save, "load");
    if (options.record) record(std::move(*options.record));
    serve(false);
    return;
  }

  // Before any kit runs, so that a crash in `start` leaves a replay too.
  if (options.record) {
    recorder_ = std::make_unique<Recorder>(std::move(*options.record), game->project, options.seed,
                                           false, crash_context, notices);
  }
  world = make_world(std::move(game), options.seed);
  watchers.attach(*world);
  try {
    run_guarded(*world, [&] {
      world->set_up();
      world->start();
    });
    follow_game(world);
  } catch (const Error&) {
    stop_recording();
    throw;
  }
  after_tick();
}

Session::Driver::Driver(Driver& parent, CrashContext* its_crash_context)
    : crash_context(its_crash_context), assets(parent.assets) {
  const World& source = parent.whole();
  user.settings = parent.user.settings;
  world = make_world(source.shared_game, source.state.seed);
  world->names.merge(source.names);
  run_guarded(*world, [&] {
    world->set_up();
    world->restore(source.state);
  });
}

Session::Driver::~Driver() {
  try {
    stop_recording();
  } catch (...) {
    recorder_.reset();  // The file is left without its end, and a replay of it will say so.
  }
}

World& Session::Driver::running() {
  if (!world->runtime.is_stopped()) return *world;
  throw Error("world-stopped", {}, "this world has stopped: " + world->runtime.failure().message,
              "restore a snapshot, or load a save");
}

World& Session::Driver::whole() {
  run_guarded(running(), [&] { world->collect_payloads(); });
  return *world;
}

std::unique_ptr<World> Session::Driver::make_world(GamePtr game, std::uint64_t seed) {
  return std::make_unique<World>(std::move(game), seed, crash_context, user);
}

void Session::Driver::step(std::uint64_t ticks) {
  for (running(); ticks > 0; --ticks) {
    run_tick();
    after_tick();
  }
}

inline void Session::Driver::run_tick() {
  run_guarded(running(), [&] { world->tick(); });
  if (world->next_game) follow_game(world);
}

void Session::Driver::after_tick() {
  const std::uint64_t tick = world->state.tick;
  const bool wants_hash = recorder_ && recorder_->wants_hashes();
  if (wants_hash || history.is_due(tick)) whole();
  if (wants_hash) {
    recorder_->add_hash(tick, hash_state(world->game, world->state));
    if (recorder_->wants_keyframe_at(tick)) {
      recorder_->add_keyframe(tick, write_save(world->game, world->state, world->names));
    }
  }
  if (history.is_due(tick)) history.add(world->state);
  serve(true);
}

void Session::Driver::follow_game(std::unique_ptr<World>& current) {
  while (current->next_game) {
    run_guarded(*current, [&] { current->collect_payloads(); });
    const std::unique_ptr<World> former = std::move(current);
    current = make_world(former->next_game, former->state.seed);
    if (!is_rewinding_) watchers.attach(*current);
    ++epoch_;
    shared_names_.reset();
    add_counts(former->runtime, earlier_counts_);
    run_guarded(*current, [&] { current->take_over_from(*former); });
  }
}

CommandResult Session::Driver::call(Command command) {
  const bool has_recovered = world->runtime.is_stopped() && recover_by(command);
  CommandResult result = has_recovered ? CommandResult() : record_and_apply(std::move(command));
  serve(false);
  if (saves) saves->end_command(world->state.tick);
  return result;
}

CommandResult Session::Driver::record_and_apply(Command command) {
  Diagnostics faults;
  const Declaration* verb = check_command(running().game.project, command, faults);
  if (verb == nullptr) throw Error(faults);
  if (saves) saves->begin_command(*verb);
  if (recorder_ || history.budget() != 0) {
    // Qualified, so that it means the same after another kit gains a verb of that name.
    command.verb = verb->qualified_name();
    const TimedCommand timed{world->state.tick, command};
    if (recorder_) recorder_->add_command(timed);
    // A query changes nothing. It is recorded only because it too may crash.
    if (verb->verb_kind != VerbKind::query) history.add(timed);
  }
  return apply(*verb, command);
}

CommandResult Session::Driver::call_service(Command command) {
  if (recorder_ || history.budget() != 0) {
    throw Error("not-allowed", {}, "a world that records or can rewind takes no service call",
                "call a verb, or use a fork");
  }
  Diagnostics faults;
  const Declaration* function =
      check_call(running().game.project, KH_KIND_SERVICE, command, faults);
  if (function == nullptr) throw Error(faults);
  CommandResult result = apply(*function, command);
  serve(false);
  return result;
}

CommandResult Session::Driver::apply(const Declaration& verb, const Command& command) {
  world->runtime.crash_context().advance();
  CommandResult result = run_guarded(*world, [&] {
    CommandResult outcome = run_command(*world, verb, command);
    world->settle();
    return outcome;
  });
  follow_game(world);
  return result;
}

void Session::Driver::serve(bool has_ticked) {
  if (world->needs_driver) [[unlikely]] {
    load_assets(has_ticked);
    serve_requests();
    // A replay goes on from the save that was recorded after it.
    if (std::exchange(world->wants_new_game, false) && asset_loading_ != AssetLoading::reported) {
      begin_new_game();
      serve_requests();
    }
    if (asset_loading_ != AssetLoading::reported) assets.follow(*world, notices);
    // A world that was just loaded may have asked for more.
    world->needs_driver = !world->state.loading.scene.empty() || !world->slot_requests.empty() ||
                          !user.changed_settings.members().empty();
  }
  watchers.deliver();
}

void Session::Driver::serve_requests() {
  const Value changes = std::exchange(user.changed_settings, Value::map());
  if (uses_slots_ && !changes.members().empty()) write_settings(world->game, changes, notices);
  serve_slot_requests();
}

void Session::Driver::restart(GamePtr game, std::uint64_t seed) {
  const std::size_t gathered = watchers.gathered();
  try {
    begin_again(std::move(game), seed);
  } catch (const Error&) {
    watchers.cut_back(gathered);
    throw;
  }
  serve(false);
}

void Session::Driver::begin_again(GamePtr game, std::uint64_t seed) {
  const std::uint64_t former_tick = world->state.tick;
  std::unique_ptr<World> fresh = make_world(std::move(game), seed);
  watchers.attach(*fresh);
  run_guarded(*fresh, [&] {
    fresh->set_up();
    fresh->start();
  });
  follow_game(fresh);
  fresh->wants_new_game = false;
  swap_in(std::move(fresh));
  history.clear();
  note_replacement(former_tick, "load");
}

void Session::Driver::load_assets(bool has_ticked) {
  constexpr std::size_t bytes_in_a_tick = 4 * limits::mebibyte;
  if (asset_loading_ == AssetLoading::reported) return;
  const bool is_paced = asset_loading_ == AssetLoading::paced;
  std::size_t budget = !is_paced ? SIZE_MAX : has_ticked && !holds_loading ? bytes_in_a_tick : 0;
  // Scenes that load each other on entry get a tick between every few.
  for (std::size_t loads = 0; budget > 0 && loads < limits::cascade_depth;) {
    const Loading& loading = world->state.loading;
    if (loading.scene.empty()) return assets.abandon();
    if (loading.due > world->state.tick) return;
    Command report = assets.load_more(*world, budget, notices);
    if (report.args["done"].as_bool() || report.args["error"].is_text()) ++loads;
    record_and_apply(std::move(report));
  }
}

StateHash Session::Driver::hash() { return hash_state(world->game, whole().state); }

SaveData Session::Driver::save() { return write_save(world->game, whole().state, world->names); }

void Session::Driver::load(const GamePtr& game, const SaveData& save, std::string_view why) {
  const std::uint64_t former_tick = world ? world->state.tick : 0;
  std::unique_ptr<World> loaded;
  const auto make = [&](GamePtr variant) -> World& {
    loaded = make_world(std::move(variant), 0);
    watchers.attach(*loaded);
    return *loaded;
  };
  Diagnostics warnings;
  LoadReport report;
  const std::size_t gathered = watchers.gathered();
  try {
    try {
      report = load_save(save, game, make, warnings);
    } catch (...) {
      if (!loaded) throw;
      run_guarded(*loaded, [] { throw; });
    }
    follow_game(loaded);
    // A `save` that fails must do so while there is a way back.
    run_guarded(*loaded, [&] { loaded->collect_payloads(); });
  } catch (const Error&) {
    watchers.cut_back(gathered);
    if (loaded) loaded->runtime.crash_context().tick = former_tick;
    throw;
  }
  loaded->slot_requests.clear();  // A kit that loads as it starts would never come to rest.
  if (saves && why == "load") {
    saves->note_load(save, report, warnings, loaded->state.tick);
  } else {
    notices.append(warnings);
  }
  swap_in(std::move(loaded));
  history.clear();
  note_replacement(former_tick, why);
}

Snapshot Session::Driver::snapshot() {
  const World& source = whole();
  if (!shared_names_ || shared_names_->size() != source.names.size()) {
    shared_names_ = std::make_shared<const Names>(source.names);
  }
  return std::make_shared<const SnapshotData>(
      SnapshotData{source.authored_game(), shared_names_, source.state});
}

void Session::Driver::restore(const SnapshotData& snapshot) {
  const GamePtr authored = world->authored_game();
  if (snapshot.game != authored) {
    const Game& its_game = snapshot.state.variant ? *snapshot.state.variant : *snapshot.game;
    SaveData save = write_save(its_game, snapshot.state, *snapshot.names);
    save.name = "<snapshot>";
    return load(authored, save, "restore");
  }
  const std::uint64_t former_tick = world->state.tick;
  take_state(snapshot.state, snapshot.names == shared_names_ ? world->names : *snapshot.names);
  history.clear();
  note_replacement(former_tick, "restore");
}

void Session::Driver::take_state(const State& state, const Names& names) {
  if (!world->runtime.is_stopped() && state.variant == world->state.variant) {
    if (&names != &world->names) world->names.merge(names);
    return run_guarded(*world, [&] { world->restore(state); });
  }
  auto fresh = make_world(state.variant ? state.variant : world->authored_game(), state.seed);
  fresh->names.merge(world->names);
  fresh->names.merge(names);
  run_guarded(*fresh, [&] {
    fresh->set_up();
    fresh->restore(state);
  });
  swap_in(std::move(fresh));
}

void Session::Driver::rewind(std::uint64_t tick) {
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
  // Not the profiler, whose entries the callbacks that run now will point at.
  const auto users_own = [&] {
    return std::tie(user.settings, user.changed_settings,
                    user.explanations);
  };
  const std::tuple<Value, Value, std::vector<Explanation>> before = users_own();
  is_rewinding_ = true;
  const auto run_to = [&](std::uint64_t end) {
    while (world->state.tick < end) run_tick();
  };
  for (const TimedCommand& timed : history.commands_since_latest()) {
    run_to(timed.tick);
    apply(*world->game.catalog().search(KH_KIND_VERB, timed.command.verb).found, timed.command);
  }
  run_to(tick);
  world->slot_requests.clear();
  world->wants_new_game = false;
  is_rewinding_ = false;
  users_own() = before;
  watchers.attach(*world);
  note_replacement(former_tick, "rewind");
  serve(false);
}

void Session::Driver::swap_in(std::unique_ptr<World> replacement) {
  if (world) add_counts(world->runtime, earlier_counts_);
  // The history points into the game that may go with the old world.
  if (world && world->authored_game() != replacement->authored_game()) history.clear();
  world = std::move(replacement);
  is_rewinding_ = false;
  shared_names_.reset();
  watchers.attach(*world);
}

void Session::Driver::note_replacement(std::uint64_t former_tick, std::string_view why) {
  ++epoch_;
  assets.abandon();
  if (asset_loading_ != AssetLoading::reported) assets.follow(*world, notices);
  if (history.budget() != 0 && !history.earliest()) history.add(whole().state);
  if (recorder_) recorder_->add_resume(former_tick, why, world->authored_game()->project, save());
}

void Session::Driver::record(RecordOptions options) {
  const SaveData start = save();
  stop_recording();
  recorder_ = std::make_unique<Recorder>(std::move(options), world->authored_game()->project, 0,
                                         true, crash_context, notices);
  recorder_->add_resume(world->state.tick, "start", world->authored_game()->project, start);
}

Recorder::Ending Session::Driver::ending() {
  Recorder::Ending end{world->state.tick, world->runtime.is_stopped(), {}, {}};
  if (!end.has_failed && recorder_->wants_hashes()) end.hash = hash();
  if (!end.has_failed && recorder_->wants_keyframes()) end.keyframe = save();
  return end;
}

void Session::Driver::save_recording(const std::filesystem::path& file) {
  if (!recorder_) throw Error("not-recording", {}, "nothing is being recorded");
  recorder_->copy_to(file, ending());
}

void Session::Driver::stop_recording() {
  if (!recorder_) return;
  const Recorder::Ending end = recorder_->has_file() ? ending() : Recorder::Ending();
  std::exchange(recorder_, nullptr)->finish(end);
}

std::vector<CallbackCount> Session::Driver::callback_counts() const {
  Counts counts = earlier_counts_;
  add_counts(*world->authored_game()->compiled, counts);
  add_counts(world->runtime, counts);
  std::vector<CallbackCount> list;
  list.reserve(counts.size());
  for (auto& [key, count] : counts) list.push_back(std::move(count));
  return list;
}

}  // namespace kithost
