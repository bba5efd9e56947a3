#include <fmt/core.h>
#include <algorithm>
#include "saves/outputs.hpp"
#include "session/session.hpp"

#include "manifest/strings.hpp"
#include "session/stepper.hpp"
#include "session/settings.hpp"
#include "saves/writer.hpp"
#include "runtime/inspection.hpp"
#include "runtime/selection.hpp"

namespace kithost {

Session::Session(GamePtr game, SessionOptions options)
    : driver_(std::make_unique<Driver>(std::move(game), std::move(options))) {}

Session::Session(std::unique_ptr<Driver> driver) : driver_(std::move(driver)) {}

Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

const GamePtr& Session::game() const { return driver_->world->authored_game(); }
const Project& Session::project() const { return driver_->world->game.project; }
std::uint64_t Session::tick() const { return driver_->world->state.tick; }
std::uint64_t Session::seed() const { return driver_->world->state.seed; }
std::uint32_t Session::rate() const { return driver_->world->rate(); }
bool Session::is_stopped() const { return driver_->world->runtime.is_stopped(); }

void Session::step(std::uint64_t ticks) { driver_->step(ticks); }

Accumulator::Frame Session::pace(std::chrono::nanoseconds elapsed) {
  if (is_time_stopped()) return {};
  return driver_->accumulator.advance(elapsed, rate(), driver_->world->game.max_catch_up);
}

std::chrono::nanoseconds Session::dropped_time() const {
  return driver_->accumulator.total_dropped();
}

// A load goes on only as ticks do, so it may not be stopped.
bool Session::is_time_stopped() const {
  const World& world = *driver_->world;
  const Store& store = world.state.store;
  return loading().empty() && std::ranges::any_of(world.state.scene_stack, [&](kh_entity entity) {
           const Scene& scene = store.scenes()[store.scene_of(entity)];
           const ScenePlan* plan = world.game.scenes.find(hash_name(scene.id));
           return scene.visible && plan != nullptr && plan->stops_time;
         });
}

const std::string& Session::loading() const { return driver_->world->state.loading.scene; }

void Session::hold_loading(bool is_held) { driver_->holds_loading = is_held; }

CommandResult Session::call(Command command) { return driver_->call(std::move(command)); }

CommandResult Session::call(std::string verb, Value args) {
  Command command;
  command.verb = std::move(verb);
  command.args = std::move(args);
  return call(std::move(command));
}

CommandResult Session::call_service(Command command) {
  return driver_->call_service(std::move(command));
}

std::optional<Value> Session::find(std::string_view path) {
  if (const std::string fault = path_fault(path); !fault.empty())
    throw Error("bad-path", {}, fault);
  return read_path(*driver_->world, bind_path(*game(), path));
}

Value Session::get(std::string_view path) {
  if (std::optional<Value> value = find(path)) return std::move(*value);
  throw Error("no-such-path", {}, fmt::format("there is nothing at {}", quoted(path)),
              suggest_path(*driver_->world, bind_path(*game(), path)));
}

CommandResult Session::set(std::string_view path, Value value) {
  return call("host.set_path", Value::map({{"path", path}, {"value", std::move(value)}}));
}

StateHash Session::hash() { return driver_->hash(); }

Value Session::state() const { return describe_world(*driver_->world); }

Value Session::scenes() const { return describe_scenes(driver_->world->state); }

Value Session::assets() const { return driver_->assets.held(); }

Value Session::settings() const { return describe_settings(*driver_->world); }

Value Session::all_scenes() const { return describe_all_scenes(driver_->world->state); }

Value Session::globals() const { return describe_globals(*driver_->world); }

Value Session::roster(std::string_view scene, std::size_t offset, std::size_t count) const {
  return describe_roster(*driver_->world, scene, offset, count);
}

Value Session::entity(kh_entity handle) const {
  const World& world = *driver_->world;
  return world.state.store.find(handle) != nullptr ? describe_entity(world, handle) : Value();
}

Value Session::entities(const EntityFilter& filter) const {
  return select_entities(*driver_->world, filter);
}

Columns Session::columns(std::string_view component, EntityFilter filter) const {
  return select_columns(*driver_->world, component, std::move(filter));
}

std::uint64_t Session::watch(Watch watch) {
  const std::uint64_t number = driver_->watchers.add(std::move(watch), project().catalog);
  driver_->watchers.attach(*driver_->world);
  return number;
}

void Session::unwatch(std::uint64_t number) {
  driver_->watchers.remove(number);
  driver_->watchers.attach(*driver_->world);
}

SaveData Session::save() { return driver_->save(); }

void Session::save(const std::filesystem::path& file) {
  check_save_output(file, project().id);
  const World& world = driver_->whole();
  write_save(world.game, world.state, world.names, file);
}

void Session::load(const SaveData& save) {
  driver_->load(GamePtr(game()), save, "load");
  driver_->watchers.deliver();
}

SaveData Session::save_with_label() { return driver_->save_with_label({}); }

void Session::save_slot(std::string_view slot) { driver_->save_slot(slot, {}); }

void Session::load_slot(std::string_view name) {
  driver_->load_slot(name);
  driver_->serve(false);
}

void Session::begin_new_game() {
  driver_->begin_new_game();
  driver_->serve(false);
}

void Session::back_up_loaded_save() {
  finish_autosave();
  if (driver_->saves) driver_->saves->write_backup();
}

void Session::autosave() { driver_->autosave(); }

bool Session::is_autosaving() { return driver_->saves && driver_->saves->poll(); }

bool Session::finish_autosave() { return !driver_->saves || driver_->saves->wait(); }

SaveStatus Session::save_status(bool looks_again) {
  if (!driver_->saves) return {};
  if (looks_again) driver_->saves->refresh();
  return driver_->saves->status();
}

SaveNews Session::take_save_news() {
  if (!driver_->saves) return {};
  driver_->saves->poll();
  return std::exchange(driver_->saves->news, {});
}

Snapshot Session::snapshot() { return driver_->snapshot(); }

void Session::restore(const Snapshot& snapshot) { driver_->restore(*snapshot); }

Session Session::fork(CrashContext* crash_context) {
  return Session(std::make_unique<Driver>(*driver_, crash_context));
}

void Session::restart(GamePtr game, std::uint64_t seed) {
  driver_->restart(std::move(game), seed);
}

void Session::reseed(std::uint64_t seed) {
  SnapshotData changed = *driver_->snapshot();
  changed.state.seed = seed;
  for (KitState& kit : changed.state.kits) kit.streams.clear();
  driver_->restore(changed);
}

void Session::rewind(std::uint64_t tick) { driver_->rewind(tick); }

std::optional<std::uint64_t> Session::earliest_tick() const {
  return driver_->history.earliest();
}

void Session::reload() {
  const Game& old = driver_->running().game.as_authored();
  // The system's loader would take a rebuilt file for the one that it has under that path.
  GameOptions options = old.options;
  options.libraries_in_place = false;
  Diagnostics diagnostics;
  GamePtr reopened = old.host.open(old.project.folder, options, diagnostics, driver_->crash_context);
  if (!reopened) throw Error(diagnostics);
  // A slip in a plugin that is being worked on must not take it out of the running world.
  for (const Plugin& plugin : reopened->project.plugins->all) {
    if (!plugin.is_loaded() && old.project.plugins->loaded(plugin.id)) throw Error(plugin.faults);
  }
  reload(reopened);
  driver_->notices.append(diagnostics);
}

void Session::reload(const GamePtr& game) {
  SaveData running = driver_->save();
  running.name = "<the running world>";
  // A replay has only the last build of a library, and needs to know what others made.
  const bool has_same_code = std::ranges::equal(game->kits, driver_->world->game.kits, {},
                                                &LoadedKit::library, &LoadedKit::library);
  driver_->load(game, running, has_same_code ? "reload" : "rebuild");
  driver_->watchers.deliver();
}

void Session::record(RecordOptions options) {
  check_replay_output(options.file);  // Before the earlier recording ends.
  driver_->record(std::move(options));
}

void Session::save_recording(const std::filesystem::path& file) {
  driver_->save_recording(file);
}

void Session::stop_recording() { driver_->stop_recording(); }

Diagnostics Session::take_notices() {
  if (driver_->saves) driver_->notices.append(std::exchange(driver_->saves->news.for_author, {}));
  return std::exchange(driver_->notices, {});
}

void Session::explain(bool is_wanted) { driver_->user.is_explaining = is_wanted; }

std::vector<Explanation> Session::take_explanations() {
  return std::exchange(driver_->user.explanations, {});
}

void Session::profile(bool is_wanted, std::size_t most_spans) {
  driver_->user.profiler.turn(is_wanted, most_spans);
}

const Profile& Session::timings() const { return driver_->user.profiler.profile(); }

std::vector<SystemTime> Session::take_system_times() {
  return driver_->world->schedule.take_times(driver_->user.profiler);
}

std::vector<CallbackCount> Session::callback_counts() const {
  return driver_->callback_counts();
}

}  // namespace kithost
