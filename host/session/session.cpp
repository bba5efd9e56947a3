#include "session/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/bus/commands.hpp"
#include "runtime/state_hash.hpp"
#include "saves/loader.hpp"
#include "saves/outputs.hpp"
#include "saves/writer.hpp"
#include "session/mod_switcher.hpp"
#include "session/session_parts.hpp"
#include "session/settings.hpp"

namespace kithost {

Session::Session(GamePtr game, SessionOptions options) : parts_(std::make_unique<Parts>()) {
  Parts& parts = *parts_;
  parts.slot_prefix = std::move(options.slot_prefix);
  parts.warns_without_slots = options.warns_without_slots;
  parts.next_seed = std::move(options.next_seed);
  parts.asset_loading = options.asset_loading;
  parts.assets = Assets(options.asset_loading != AssetLoading::by_viewport);
  parts.history = History(options.rewind_budget);
  parts.stepper = std::make_unique<Stepper>(options.crash_context);
  UserContext& user = stepper().user();
  user.is_explaining = options.explains;
  user.plugin_warnings.emplace();
  if (options.uses_slots) {
    if (!options.storage) options.storage = game->environment->open_saves(game->project);
    if (!options.settings_storage) options.settings_storage = game->environment->open_settings();
    if (options.storage) {
      if (options.offers_mods) parts.mods_storage = options.storage;
      parts.saves = std::make_unique<SaveKeeper>(
          SaveSlots(std::move(options.storage), game->project.id), std::move(options.autosave));
      user.list_saves = [keeper = saves()] { return keeper->status().saves; };
      if (options.offers_mods) game = ModSwitcher(*this).follow_stored_choices(std::move(game));
    }
    parts.keeps_settings = true;
    parts.settings_storage = std::move(options.settings_storage);
    user.settings = read_settings(*game, parts.settings_storage.get(), parts.notices);
  }
  for (Watch& each : options.watches) stepper().watch(std::move(each), game->catalog());
  if (options.save) {
    parts.load(game, *options.save);
    if (options.record) parts.record(std::move(*options.record));
    parts.serve(false);
    return;
  }

  // Before any kit runs, so that a crash in `start` leaves a replay too.
  if (options.record) {
    parts.recorder =
        std::make_unique<Recorder>(std::move(*options.record), game->project, options.seed, false,
                                   options.crash_context, parts.notices);
  }
  try {
    stepper().start(std::move(game), options.seed);
  } catch (const Error&) {
    parts.stop_recording();
    throw;
  }
  parts.after_tick();
}

Session::Session(std::unique_ptr<Stepper> stepper) : parts_(std::make_unique<Parts>()) {
  stepper->world().request({Effect::Kind::update_assets});
  stepper->user().plugin_warnings.emplace();
  parts_->stepper = std::move(stepper);
}

Session::Session(Session&& other) noexcept = default;

Session& Session::operator=(Session&& other) noexcept {
  const Session former(std::move(*this));  // Its destructor completes its recording.
  parts_ = std::move(other.parts_);
  return *this;
}

Session::~Session() {
  try {
    if (parts_) parts_->stop_recording();
  } catch (...) {
    parts_->recorder.reset();  // The file is left without its end, and a replay of it will say so.
  }
}

const World& Session::world() const { return parts_->stepper->world(); }
Stepper& Session::stepper() const { return *parts_->stepper; }
SaveKeeper* Session::saves() const { return parts_->saves.get(); }
Assets& Session::assets() const { return parts_->assets; }
const GamePtr& Session::game() const { return world().authored_game(); }
const Project& Session::project() const { return world().game.project; }
std::uint64_t Session::seed() const { return world().state.seed; }
std::uint32_t Session::rate() const { return world().rate(); }

void Session::step(std::uint64_t ticks) {
  Parts& parts = *parts_;
  for (parts.stepper->running(); ticks > 0; --ticks) {
    parts.stepper->step();
    parts.after_tick();
  }
}

void Session::Parts::after_tick() {
  const World& world = stepper->world();
  const std::uint64_t tick = world.state.tick;
  const bool wants_hash = recorder && recorder->wants_hashes();
  if (wants_hash || history.is_due(tick)) stepper->sync_payloads();
  if (wants_hash) {
    recorder->add_hash(tick, hash_state(world.game, world.state));
    if (recorder->wants_keyframe_at(tick))
      recorder->add_keyframe(tick, write_save(world.game, world.state, world.names));
  }
  if (history.is_due(tick)) history.add(world.state);
  serve(true);
}

Accumulator::Frame Session::pace(std::chrono::nanoseconds elapsed) {
  if (is_time_stopped(world())) return {};
  return parts_->accumulator.advance(elapsed, rate(), world().game.max_catch_up);
}

std::chrono::nanoseconds Session::dropped_time() const {
  return parts_->accumulator.total_dropped();
}

CommandResult Session::call(Command command) {
  std::optional<CommandResult> recovery = is_stopped() ? parts_->recover_by(command) : std::nullopt;
  CommandResult result =
      recovery ? std::move(*recovery) : parts_->record_and_apply(std::move(command));
  parts_->serve(false);
  if (parts_->saves) parts_->saves->end_command(tick());
  return result;
}

CommandResult Session::call(std::string verb, Value args) {
  return call({.verb = std::move(verb), .args = std::move(args)});
}

CommandResult Session::Parts::record_and_apply(Command command) {
  Diagnostics faults;
  const Declaration* verb = check_command(stepper->running().game.project, command, faults);
  if (verb == nullptr) throw Error(faults);
  if (saves) saves->begin_command(*verb);
  if (recorder || history.budget() != 0) {
    // Qualified, so that it means the same after another kit gains a verb of that name.
    command.verb = verb->qualified_name();
    const TimedCommand timed{stepper->tick(), command};
    if (recorder) recorder->add_command(timed);
    // A query changes nothing. It is recorded only because it too may crash.
    if (verb->verb_kind != VerbKind::query) history.add(timed);
  }
  return stepper->apply(*verb, command);
}

CommandResult Session::call_service(Command command) {
  if (parts_->recorder || parts_->history.budget() != 0) {
    throw Error("not-allowed", {}, "a world that records or can rewind takes no service call",
                "call a verb, or use a fork");
  }
  Diagnostics faults;
  const Declaration* function =
      check_call(stepper().running().game.project, KH_KIND_SERVICE, command, faults);
  if (function == nullptr) throw Error(faults);
  CommandResult result = stepper().apply(*function, command);
  parts_->serve(false);
  return result;
}

CommandResult Session::set(std::string_view path, Value value) {
  return call("host.set_path", Value::map({{"path", path}, {"value", std::move(value)}}));
}

void Session::Parts::replace_world(std::string_view why, const std::function<void()>& replace) {
  const bool had_world = stepper->has_world();
  const std::uint64_t former_tick = had_world ? stepper->tick() : 0;
  // The history points into this game, which might otherwise go with the old world.
  const GamePtr former_game = had_world ? stepper->world().authored_game() : nullptr;
  replace();
  history.clear();
  note_replacement(former_tick, why);
}

void Session::Parts::note_replacement(std::uint64_t former_tick, std::string_view why) {
  assets.abandon();
  follow_assets();
  if (history.budget() != 0 && !history.earliest()) history.add(stepper->sync_payloads().state);
  if (recorder) {
    recorder->add_resume(former_tick, why, stepper->world().authored_game()->project,
                         stepper->save());
  }
}

void Session::Parts::load(const GamePtr& game, const SaveData& save) {
  replace_world("load", [&] {
    Diagnostics warnings;
    const LoadReport report = stepper->load(game, save, Replacement::load, warnings);
    saves ? saves->note_load(save, report, warnings, stepper->tick()) : notices.append(warnings);
  });
}

void Session::load(const SaveData& save) {
  parts_->load(GamePtr(game()), save);
  stepper().deliver_events();
}

void Session::restore(const Snapshot& snapshot) {
  parts_->replace_world("restore", [this, &snapshot] {
    Diagnostics warnings;
    stepper().restore(*snapshot, warnings);
    if (parts_->saves) parts_->saves->note_change();
    parts_->notices.append(warnings);
  });
}

Session Session::fork(CrashContext* crash_context) {
  Session twin(stepper().fork(crash_context));
  twin.parts_->assets = parts_->assets;
  twin.parts_->assets.hold(false);
  return twin;
}

void Session::Parts::restart(GamePtr game, std::uint64_t seed) {
  replace_world("load", [&] {
    stepper->start(std::move(game), seed);
    // A game that asks for a new game as it starts would never come to rest.
    stepper->world().drop_effects(Effect::Kind::new_game);
  });
}

void Session::restart(GamePtr game, std::uint64_t seed) {
  parts_->restart(std::move(game), seed);
  parts_->serve(false);
}

void Session::reload(const GamePtr& game) {
  SaveData running = save();
  running.name = "<the running world>";
  // A replay has only the last build of a library, and needs to know what others made.
  const bool has_same_code = std::ranges::equal(game->kits, world().game.kits, {},
                                                &LoadedKit::library, &LoadedKit::library);
  parts_->replace_world(has_same_code ? "reload" : "rebuild", [&] {
    Diagnostics warnings;
    stepper().load(game, running, Replacement::reload, warnings);
    parts_->notices.append(warnings);
  });
  stepper().deliver_events();
}

void reload_files(Session& session) {
  Stepper& stepper = session.stepper();
  Diagnostics warnings;
  session.reload(
      reopen_game(stepper.running().game.as_authored(), warnings, stepper.crash_context()));
  session.parts_->notices.append(warnings);
}

void Session::rewind(std::uint64_t to) {
  History& history = parts_->history;
  const std::uint64_t former_tick = tick();
  const std::optional<std::uint64_t> earliest = history.earliest();
  if (!earliest || to < *earliest || to > former_tick) {
    throw Error("cannot-rewind", {},
                earliest ? fmt::format("tick {} is not among those kept, which are {} to {}", to,
                                       *earliest, former_tick)
                         : fmt::format("no ticks are kept within a rewind budget of {} bytes",
                                       history.budget()),
                to > former_tick
                    ? ""
                    : "raise the rewind budget; a load, restore or reload also clears the history");
  }
  history.cut_back(to);
  stepper().rewind(history.latest(), history.commands_since_latest(), to);
  if (parts_->saves) parts_->saves->note_change();
  parts_->note_replacement(former_tick, "rewind");
  parts_->serve(false);
}

void Session::undo_failure() {
  const std::uint64_t failed_at = tick();
  try {
    rewind(failed_at);
  } catch (const Error&) {
    // It failed as the tick before was ending, and so has failed again.
    if (earliest_tick().value_or(failed_at) == failed_at) throw;
    rewind(failed_at - 1);
  }
}

std::optional<std::uint64_t> Session::earliest_tick() const { return parts_->history.earliest(); }

void Session::Parts::record(RecordOptions options) {
  const SaveData start = stepper->save();
  stop_recording();
  const Project& project = stepper->world().authored_game()->project;
  recorder = std::make_unique<Recorder>(std::move(options), project, 0, true,
                                        stepper->crash_context(), notices);
  recorder->add_resume(stepper->tick(), "start", project, start);
}

Recorder::Ending Session::Parts::ending() {
  if (!stepper->has_world()) return {.has_failed = true};
  Recorder::Ending end{stepper->tick(), stepper->is_stopped(), {}, {}};
  if (!end.has_failed && recorder->wants_hashes()) end.hash = stepper->hash();
  if (!end.has_failed && recorder->wants_keyframes()) end.keyframe = stepper->save();
  return end;
}

void Session::Parts::stop_recording() {
  if (!recorder) return;
  const Recorder::Ending end = recorder->has_file() ? ending() : Recorder::Ending();
  std::exchange(recorder, nullptr)->finish(end);
}

void Session::record(RecordOptions options) {
  if (!options.sink) check_replay_output(options.file);  // Before the earlier recording ends.
  parts_->record(std::move(options));
}

void Session::save_recording(const std::filesystem::path& file) {
  if (!parts_->recorder) throw Error("not-recording", {}, "nothing is being recorded");
  parts_->recorder->copy_to(file, parts_->ending());
}

void Session::stop_recording() { parts_->stop_recording(); }

Diagnostics Session::take_notices() {
  if (parts_->saves) parts_->notices.append(std::exchange(parts_->saves->news.for_author, {}));
  parts_->notices.append(std::exchange(stepper().user().plugin_warnings->for_author, {}));
  return std::exchange(parts_->notices, {});
}

SaveNews Session::take_news() {
  SaveNews news = parts_->saves ? parts_->saves->take_news() : SaveNews();
  for (std::string& text : std::exchange(stepper().user().plugin_warnings->for_player, {}))
    news.for_player.push_back({"plugin-fault", std::move(text)});
  return news;
}

void save_to_file(Session& session, const std::filesystem::path& file) {
  check_save_output(file, session.project().id);
  const World& world = session.stepper().sync_payloads();
  write_save(world.game, world.state, world.names, file);
}

}  // namespace kithost
