#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "platform/crash_context.hpp"
#include "runtime/callback_counts.hpp"
#include "runtime/command.hpp"
#include "runtime/effects.hpp"
#include "runtime/opening.hpp"
#include "runtime/profile.hpp"
#include "runtime/user_context.hpp"
#include "runtime/watchers.hpp"
#include "saves/saves.hpp"
#include "store/hash.hpp"

namespace kithost {

class Names;
class World;
struct LoadReport;
struct SnapshotData;
struct State;

/// A world's state, in memory. It never changes, so copies and threads may share it.
using Snapshot = std::shared_ptr<const SnapshotData>;

/// Why a world or its state was replaced. Those after `reload` put play somewhere else, so the
/// world no longer knows who is connected to it.
enum class Replacement : std::uint8_t {
  content_edit,  ///< Play changed a document or a config.
  reload,        ///< The game's files changed.
  rewind,
  restore,
  load,
  new_game
};

/// Moves one world on: it applies commands, ticks, takes snapshots and restores them. It touches
/// nothing outside. What the world wants done there waits in `take_effects`.
///
/// It belongs to one thread at a time, and every failure is an `Error`. When a kit fails the world
/// stops, and refuses to go on until its state is replaced. A replacement is built beside the old
/// world and swapped in only when it is whole, so a failed one changes nothing.
class Stepper {
 public:
  /// It has no world until `start` or `load`. `crash_context` may be null, and must outlive it.
  explicit Stepper(CrashContext* crash_context);
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  ~Stepper();

  void start(GamePtr game, std::uint64_t seed);
  /// Carries a save over to `game`.
  LoadReport load(const GamePtr& game, const SaveData& save, Replacement why,
                  Diagnostics& warnings);
  /// An equal world with its own instances, and no watches.
  std::unique_ptr<Stepper> fork(CrashContext* crash_context);

  [[nodiscard]] bool has_world() const { return world_ != nullptr; }
  [[nodiscard]] World& world() const { return *world_; }
  /// The world, or an Error if it has stopped.
  World& running();
  /// As `running`, after bringing the kits' payloads in its state up to date.
  World& sync_payloads();
  [[nodiscard]] std::uint64_t tick() const;
  [[nodiscard]] bool is_stopped() const;

  void step();
  /// `verb` is what `check_command` gave for the command.
  CommandResult apply(const Declaration& verb, const Command& command);
  /// Asks a query, which changes nothing and so need not be recorded.
  CommandResult ask(const Declaration& query, const Command& command);
  /// What the world has asked for since the last call.
  std::vector<Effect> take_effects();

  StateHash hash();
  SaveData save(std::string_view label = {});
  Snapshot snapshot();
  /// A snapshot from before a reload is carried over as a save would be, which may give warnings.
  void restore(const SnapshotData& snapshot, Diagnostics& warnings);
  /// Goes back to `earlier`, and runs from there to the tick `end` with the same commands as
  /// before. No watcher hears of that again, and it has no effects.
  void rewind(const State& earlier, std::span<const TimedCommand> commands, std::uint64_t end);

  /// Gives a number for `unwatch`. Events wait until `deliver_events`.
  std::uint64_t watch(Watch watch, const Catalog& catalog);
  void unwatch(std::uint64_t number);
  void deliver_events() { watchers_.deliver(); }

  /// Rises whenever the world is replaced, or its state is.
  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
  /// Of the replacements since that epoch, the one that comes last in `Replacement`.
  [[nodiscard]] std::optional<Replacement> replaced_since(std::uint64_t epoch) const;

  [[nodiscard]] UserContext& user() { return user_; }
  [[nodiscard]] CrashContext* crash_context() const { return crash_context_; }
  /// How often each of the kits' callbacks has run, in this world and those that it replaced.
  [[nodiscard]] std::vector<CallbackCount> callback_counts() const;
  /// Each system's time while the profiler was on, in the order in which they run. It then begins
  /// again from zero.
  std::vector<SystemTime> take_system_times();

 private:
  std::unique_ptr<World> make_world(GamePtr game, std::uint64_t seed);
  /// Goes over to the variant of the game that the world has asked for, if any.
  void follow_game(std::unique_ptr<World>& current);
  /// Null when none of them is of this variant.
  std::unique_ptr<World> take_idle_world(const GamePtr& game);
  /// All but the latest few that differ from `kept` only by scenes' config.
  void drop_idle_worlds(const Game* kept);
  /// In place where it can be. A stopped world's instances are not trusted, and are made anew.
  void take_state(const State& state, const Names& names);
  void swap_in(std::unique_ptr<World> replacement);
  void note_replacement(Replacement why);

  CrashContext* crash_context_;
  UserContext user_;
  Watchers watchers_;
  std::unique_ptr<World> world_;
  /// Worlds that a scene's config has replaced. Their kits need no new setup when play returns.
  std::vector<std::unique_ptr<World>> idle_worlds_;
  std::uint64_t epoch_ = 0;
  /// By `Replacement`, the epoch that the latest of that kind began.
  std::array<std::uint64_t, static_cast<std::size_t>(Replacement::new_game) + 1> replaced_at_{};
  std::shared_ptr<const Names> shared_names_;  ///< For snapshots, until the world has more.
  Counts earlier_counts_;
};

/// A snapshot whose random streams all begin anew, as they would from this seed.
Snapshot with_seed(const SnapshotData& snapshot, std::uint64_t seed);

}  // namespace kithost
