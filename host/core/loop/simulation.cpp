#include <fmt/core.h>
#include <algorithm>
#include <kithost/host/outputs.hpp>
#include <kithost/host/simulation.hpp>

#include "kits/strings.hpp"
#include "loop/driver.hpp"
#include "loop/settings.hpp"
#include "saves/writer.hpp"
#include "world/inspection.hpp"
#include "world/selection.hpp"

namespace kithost {

Simulation::Simulation(GamePtr game, SimulationOptions options)
    : driver_(std::make_unique<Driver>(std::move(game), std::move(options))) {}

Simulation::Simulation(std::unique_ptr<Driver> driver) : driver_(std::move(driver)) {}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

const GamePtr& Simulation::game() const { return driver_->world->authored_game(); }
const Project& Simulation::project() const { return driver_->world->game.project; }
std::uint64_t Simulation::tick() const { return driver_->world->state.tick; }
std::uint64_t Simulation::seed() const { return driver_->world->state.seed; }
std::uint32_t Simulation::rate() const { return driver_->world->rate(); }
bool Simulation::is_stopped() const { return driver_->world->runtime.is_stopped(); }

void Simulation::step(std::uint64_t ticks) { driver_->step(ticks); }

Accumulator::Frame Simulation::pace(std::chrono::nanoseconds elapsed) {
  if (is_time_stopped()) return {};
  return driver_->accumulator.advance(elapsed, rate(), driver_->world->game.max_catch_up);
}

std::chrono::nanoseconds Simulation::dropped_time() const {
  return driver_->accumulator.total_dropped();
}

// A load goes on only as ticks do, so it may not be stopped.
bool Simulation::is_time_stopped() const {
  const World& world = *driver_->world;
  const Store& store = world.state.store;
  return loading().empty() && std::ranges::any_of(world.state.scene_stack, [&](kh_entity entity) {
           const Scene& scene = store.scenes()[store.scene_of(entity)];
           const ScenePlan* plan = world.game.scenes.find(hash_name(scene.id));
           return scene.visible && plan != nullptr && plan->stops_time;
         });
}

const std::string& Simulation::loading() const { return driver_->world->state.loading.scene; }

void Simulation::hold_loading(bool is_held) { driver_->holds_loading = is_held; }

CommandResult Simulation::call(Command command) { return driver_->call(std::move(command)); }

CommandResult Simulation::call(std::string verb, Value args) {
  Command command;
  command.verb = std::move(verb);
  command.args = std::move(args);
  return call(std::move(command));
}

CommandResult Simulation::call_service(Command command) {
  return driver_->call_service(std::move(command));
}

std::optional<Value> Simulation::find(std::string_view path) {
  if (const std::string fault = path_fault(path); !fault.empty())
    throw Error("bad-path", {}, fault);
  return read_path(*driver_->world, bind_path(*game(), path));
}

Value Simulation::get(std::string_view path) {
  if (std::optional<Value> value = find(path)) return std::move(*value);
  throw Error("no-such-path", {}, fmt::format("there is nothing at {}", quoted(path)),
              suggest_path(*driver_->world, bind_path(*game(), path)));
}

CommandResult Simulation::set(std::string_view path, Value value) {
  return call("host.set_path", Value::map({{"path", path}, {"value", std::move(value)}}));
}

StateHash Simulation::hash() { return driver_->hash(); }

Value Simulation::state() const { return describe_world(*driver_->world); }

Value Simulation::scenes() const { return describe_scenes(driver_->world->state); }

Value Simulation::assets() const { return driver_->assets.held(); }

Value Simulation::settings() const { return describe_settings(*driver_->world); }

Value Simulation::all_scenes() const { return describe_all_scenes(driver_->world->state); }

Value Simulation::globals() const { return describe_globals(*driver_->world); }

Value Simulation::roster(std::string_view scene, std::size_t offset, std::size_t count) const {
  return describe_roster(*driver_->world, scene, offset, count);
}

Value Simulation::entity(kh_entity handle) const {
  const World& world = *driver_->world;
  return world.state.store.find(handle) != nullptr ? describe_entity(world, handle) : Value();
}

Value Simulation::entities(const EntityFilter& filter) const {
  return select_entities(*driver_->world, filter);
}

Columns Simulation::columns(std::string_view component, EntityFilter filter) const {
  return select_columns(*driver_->world, component, std::move(filter));
}

std::uint64_t Simulation::watch(Watch watch) {
  const std::uint64_t number = driver_->watchers.add(std::move(watch), project().catalog);
  driver_->watchers.attach(*driver_->world);
  return number;
}

void Simulation::unwatch(std::uint64_t number) {
  driver_->watchers.remove(number);
  driver_->watchers.attach(*driver_->world);
}

SaveData Simulation::save() { return driver_->save(); }

void Simulation::save(const std::filesystem::path& file) {
  check_save_output(file, project().id);
  const World& world = driver_->whole();
  write_save(world.game, world.state, world.names, file);
}

void Simulation::load(const SaveData& save) {
  driver_->load(GamePtr(game()), save, "load");
  driver_->watchers.deliver();
}

SaveData Simulation::save_with_label() { return driver_->save_with_label({}); }

void Simulation::save_slot(std::string_view slot) { driver_->save_slot(slot, {}); }

void Simulation::load_slot(std::string_view name) {
  driver_->load_slot(name);
  driver_->serve(false);
}

void Simulation::begin_new_game() {
  driver_->begin_new_game();
  driver_->serve(false);
}

void Simulation::back_up_loaded_save() {
  finish_autosave();
  if (driver_->saves) driver_->saves->write_backup();
}

void Simulation::autosave() { driver_->autosave(); }

bool Simulation::is_autosaving() { return driver_->saves && driver_->saves->poll(); }

bool Simulation::finish_autosave() { return !driver_->saves || driver_->saves->wait(); }

SaveStatus Simulation::save_status(bool looks_again) {
  if (!driver_->saves) return {};
  if (looks_again) driver_->saves->refresh();
  return driver_->saves->status();
}

SaveNews Simulation::take_save_news() {
  if (!driver_->saves) return {};
  driver_->saves->poll();
  return std::exchange(driver_->saves->news, {});
}

Snapshot Simulation::snapshot() { return driver_->snapshot(); }

void Simulation::restore(const Snapshot& snapshot) { driver_->restore(*snapshot); }

Simulation Simulation::fork(Activity* activity) {
  return Simulation(std::make_unique<Driver>(*driver_, activity));
}

void Simulation::restart(GamePtr game, std::uint64_t seed) {
  driver_->restart(std::move(game), seed);
}

void Simulation::reseed(std::uint64_t seed) {
  SnapshotData changed = *driver_->snapshot();
  changed.state.seed = seed;
  for (KitState& kit : changed.state.kits) kit.streams.clear();
  driver_->restore(changed);
}

void Simulation::rewind(std::uint64_t tick) { driver_->rewind(tick); }

std::optional<std::uint64_t> Simulation::earliest_tick() const {
  return driver_->history.earliest();
}

void Simulation::reload() {
  const Game& old = driver_->running().game.as_authored();
  // The system's loader would take a rebuilt file for the one that it has under that path.
  GameOptions options = old.options;
  options.libraries_in_place = false;
  Diagnostics diagnostics;
  GamePtr reopened = old.host.open(old.project.folder, options, diagnostics, driver_->activity);
  if (!reopened) throw Error(diagnostics);
  // A slip in a plugin that is being worked on must not take it out of the running world.
  for (const Plugin& plugin : reopened->project.plugins->all) {
    if (!plugin.is_loaded() && old.project.plugins->loaded(plugin.id)) throw Error(plugin.faults);
  }
  reload(reopened);
  driver_->notices.append(diagnostics);
}

void Simulation::reload(const GamePtr& game) {
  SaveData running = driver_->save();
  running.name = "<the running world>";
  // A replay has only the last build of a library, and needs to know what others made.
  const bool has_same_code = std::ranges::equal(game->kits, driver_->world->game.kits, {},
                                                &LoadedKit::library, &LoadedKit::library);
  driver_->load(game, running, has_same_code ? "reload" : "rebuild");
  driver_->watchers.deliver();
}

void Simulation::record(RecordOptions options) {
  check_replay_output(options.file);  // Before the earlier recording ends.
  driver_->record(std::move(options));
}

void Simulation::save_recording(const std::filesystem::path& file) {
  driver_->save_recording(file);
}

void Simulation::stop_recording() { driver_->stop_recording(); }

Diagnostics Simulation::take_notices() {
  if (driver_->saves) driver_->notices.append(std::exchange(driver_->saves->news.for_author, {}));
  return std::exchange(driver_->notices, {});
}

void Simulation::explain(bool is_wanted) { driver_->surroundings.is_explaining = is_wanted; }

std::vector<Explanation> Simulation::take_explanations() {
  return std::exchange(driver_->surroundings.explanations, {});
}

void Simulation::profile(bool is_wanted, std::size_t most_spans) {
  driver_->surroundings.profiler.turn(is_wanted, most_spans);
}

const Profile& Simulation::timings() const { return driver_->surroundings.profiler.profile(); }

std::vector<SystemTime> Simulation::take_system_times() {
  return driver_->world->schedule.take_times(driver_->surroundings.profiler);
}

std::vector<CallbackCount> Simulation::callback_counts() const {
  return driver_->callback_counts();
}

}  // namespace kithost
