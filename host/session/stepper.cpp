#include "session/stepper.hpp"

#include <algorithm>

#include "runtime/bus/commands.hpp"
#include "runtime/state_hash.hpp"
#include "runtime/world.hpp"
#include "saves/loader.hpp"
#include "saves/writer.hpp"

namespace kithost {

struct SnapshotData {
  GamePtr game;  ///< As authored.
  std::shared_ptr<const Names> names;
  State state;
};

Snapshot with_seed(const SnapshotData& snapshot, std::uint64_t seed) {
  auto changed = std::make_shared<SnapshotData>(snapshot);
  changed->state.seed = seed;
  for (KitState& kit : changed->state.kits) kit.streams.clear();
  return changed;
}

Stepper::Stepper(CrashContext* crash_context) : crash_context_(crash_context) {}

Stepper::~Stepper() = default;

std::unique_ptr<World> Stepper::make_world(GamePtr game, std::uint64_t seed) {
  return std::make_unique<World>(std::move(game), seed, crash_context_, user_);
}

void Stepper::start(GamePtr game, std::uint64_t seed) {
  const std::size_t gathered = watchers_.gathered();
  std::unique_ptr<World> fresh = make_world(std::move(game), seed);
  watchers_.attach(*fresh);
  try {
    run_guarded(*fresh, [&] {
      fresh->set_up();
      fresh->start();
    });
    follow_game(fresh);
  } catch (const Error&) {
    watchers_.cut_back(gathered);
    throw;
  }
  swap_in(std::move(fresh));
  note_replacement(Replacement::new_game);
}

LoadReport Stepper::load(const GamePtr& game, const SaveData& save, Replacement why,
                         Diagnostics& warnings) {
  std::unique_ptr<World> loaded;
  const auto make = [&](GamePtr variant) -> World& {
    loaded = make_world(std::move(variant), 0);
    watchers_.attach(*loaded);
    return *loaded;
  };
  LoadReport report;
  const std::size_t gathered = watchers_.gathered();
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
    watchers_.cut_back(gathered);
    if (loaded) loaded->runtime.crash_context().tick = world_ ? tick() : 0;
    throw;
  }
  // A kit that loads as it starts would never come to rest.
  loaded->drop_effects(Effect::Kind::load);
  loaded->drop_effects(Effect::Kind::save);
  swap_in(std::move(loaded));
  note_replacement(why);
  return report;
}

std::unique_ptr<Stepper> Stepper::fork(CrashContext* crash_context) {
  const World& source = sync_payloads();
  auto twin = std::make_unique<Stepper>(crash_context);
  twin->user_.settings = user_.settings;
  twin->world_ = twin->make_world(source.shared_game, source.state.seed);
  World& copy = *twin->world_;
  copy.names.merge(source.names);
  run_guarded(copy, [&] {
    copy.set_up();
    copy.restore(source.state);
  });
  return twin;
}

World& Stepper::running() {
  if (!is_stopped()) return *world_;
  throw Error("world-stopped", {}, "this world has stopped: " + world_->runtime.failure().message,
              "restore a snapshot, or load a save");
}

World& Stepper::sync_payloads() {
  run_guarded(running(), [&] { world_->collect_payloads(); });
  return *world_;
}

std::uint64_t Stepper::tick() const { return world_->state.tick; }

bool Stepper::is_stopped() const { return world_->runtime.is_stopped(); }

void Stepper::step() {
  run_guarded(running(), [&] { world_->tick(); });
  if (world_->next_game()) follow_game(world_);
}

CommandResult Stepper::apply(const Declaration& verb, const Command& command) {
  world_->runtime.crash_context().advance();
  CommandResult result = run_guarded(*world_, [&] {
    CommandResult outcome = run_command(*world_, verb, command);
    world_->settle();
    return outcome;
  });
  follow_game(world_);
  return result;
}

CommandResult Stepper::ask(const Declaration& query, const Command& command) {
  world_->runtime.crash_context().advance();
  CommandResult result = run_guarded(*world_, [&] { return run_command(*world_, query, command); });
  world_->runtime.arena.reset();
  return result;
}

std::vector<Effect> Stepper::take_effects() { return world_->take_effects(); }

void Stepper::follow_game(std::unique_ptr<World>& current) {
  while (current->next_game()) {
    run_guarded(*current, [&] { current->collect_payloads(); });
    std::unique_ptr<World> former = std::move(current);
    current = take_idle_world(former->next_game());
    if (!current) current = make_world(former->next_game(), former->state.seed);
    watchers_.attach(*current);
    note_replacement(Replacement::content_edit);
    shared_names_.reset();
    World& spent = *idle_worlds_.emplace_back(std::move(former));
    run_guarded(*current, [&] { current->take_over_from(spent); });
    drop_idle_worlds(&current->game.unlayered_game());
  }
}

std::unique_ptr<World> Stepper::take_idle_world(const GamePtr& game) {
  const auto found = std::ranges::find(idle_worlds_, game, &World::shared_game);
  if (found == idle_worlds_.end()) return nullptr;
  std::unique_ptr<World> world = std::move(*found);
  idle_worlds_.erase(found);
  return world;
}

void Stepper::drop_idle_worlds(const Game* kept) {
  constexpr std::size_t most_kept = 4;
  for (auto world = idle_worlds_.begin(); world != idle_worlds_.end();) {
    if (&(*world)->game.unlayered_game() == kept && idle_worlds_.size() <= most_kept) {
      ++world;
      continue;
    }
    add_calls((*world)->runtime, earlier_counts_);
    world = idle_worlds_.erase(world);
  }
}

StateHash Stepper::hash() {
  const World& source = sync_payloads();
  return hash_state(source.game, source.state);
}

SaveData Stepper::save(std::string_view label) {
  const World& source = sync_payloads();
  return write_save(source.game, source.state, source.names, label);
}

Snapshot Stepper::snapshot() {
  const World& source = sync_payloads();
  if (!shared_names_ || shared_names_->size() != source.names.size())
    shared_names_ = std::make_shared<const Names>(source.names);
  return std::make_shared<const SnapshotData>(
      SnapshotData{source.authored_game(), shared_names_, source.state});
}

void Stepper::restore(const SnapshotData& snapshot, Diagnostics& warnings) {
  const GamePtr authored = world_->authored_game();
  if (snapshot.game == authored) {
    take_state(snapshot.state, snapshot.names == shared_names_ ? world_->names : *snapshot.names);
    return note_replacement(Replacement::restore);
  }
  const Game& its_game = snapshot.state.variant ? *snapshot.state.variant : *snapshot.game;
  SaveData save = write_save(its_game, snapshot.state, *snapshot.names);
  save.name = "<snapshot>";
  load(authored, save, Replacement::restore, warnings);
}

void Stepper::take_state(const State& state, const Names& names) {
  if (!is_stopped() && state.variant == world_->state.variant) {
    if (&names != &world_->names) world_->names.merge(names);
    return run_guarded(*world_, [&] { world_->restore(state); });
  }
  auto fresh = make_world(state.variant ? state.variant : world_->authored_game(), state.seed);
  fresh->names.merge(world_->names);
  fresh->names.merge(names);
  run_guarded(*fresh, [&] {
    fresh->set_up();
    fresh->restore(state);
  });
  swap_in(std::move(fresh));
}

void Stepper::rewind(const State& earlier, std::span<const TimedCommand> commands,
                     std::uint64_t end) {
  take_state(earlier, world_->names);
  note_replacement(Replacement::rewind);
  const Value settings = user_.settings;
  const std::size_t explained = user_.explanations.size();
  const auto set_muted = [&](bool is_muted) {
    watchers_.set_muted(is_muted);
    watchers_.attach(*world_);
  };
  const auto finish = [&] {
    set_muted(false);
    user_.settings = settings;
    user_.explanations.resize(explained);
    take_effects();
    world_->request({Effect::Kind::update_assets});
  };
  set_muted(true);
  try {
    for (const TimedCommand& timed : commands) {
      while (tick() < timed.tick) step();
      apply(*world_->game.catalog().search(KH_KIND_VERB, timed.command.verb).found, timed.command);
    }
    while (tick() < end) step();
  } catch (const Error&) {
    finish();
    throw;
  }
  finish();
}

void Stepper::swap_in(std::unique_ptr<World> replacement) {
  if (world_) add_calls(world_->runtime, earlier_counts_);
  drop_idle_worlds(nullptr);
  world_ = std::move(replacement);
  shared_names_.reset();
  watchers_.attach(*world_);
}

void Stepper::note_replacement(Replacement why) {
  replaced_at_.at(static_cast<std::size_t>(why)) = ++epoch_;
}

std::optional<Replacement> Stepper::replaced_since(std::uint64_t epoch) const {
  for (std::size_t why = replaced_at_.size(); why-- > 0;) {
    if (replaced_at_.at(why) > epoch) return static_cast<Replacement>(why);
  }
  return std::nullopt;
}

std::uint64_t Stepper::watch(Watch watch, const Catalog& catalog) {
  const std::uint64_t number = watchers_.add(std::move(watch), catalog);
  if (world_) watchers_.attach(*world_);
  return number;
}

void Stepper::unwatch(std::uint64_t number) {
  watchers_.remove(number);
  watchers_.attach(*world_);
}

std::vector<CallbackCount> Stepper::callback_counts() const {
  Counts counts = earlier_counts_;
  add_counts(*world_->authored_game()->compiled, counts);
  add_counts(world_->runtime, counts);
  for (const std::unique_ptr<World>& idle : idle_worlds_) add_calls(idle->runtime, counts);
  std::vector<CallbackCount> list;
  list.reserve(counts.size());
  for (auto& [key, count] : counts) list.push_back(std::move(count));
  return list;
}

std::vector<SystemTime> Stepper::take_system_times() {
  return world_->schedule.take_times(user_.profiler);
}

}  // namespace kithost
