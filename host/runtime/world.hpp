#pragma once

#include <utility>

#include "runtime/bus/bus.hpp"
#include "runtime/effects.hpp"
#include "runtime/game.hpp"
#include "runtime/runtime.hpp"
#include "runtime/scenes.hpp"
#include "runtime/schedule.hpp"
#include "runtime/structure.hpp"
#include "runtime/update.hpp"
#include "runtime/user_context.hpp"
#include "store/state.hpp"

namespace kithost {

/// One running game: its state, and one instance of each kit.
/// Whatever runs kits' code throws Stopped when one fails, and `runtime.failure()` then says why.
class World {
 public:
  /// It has no instances until `set_up`, and no entities until `start` or a load.
  World(GamePtr game, std::uint64_t seed, CrashContext* crash_context, UserContext& user);

  void set_up();
  /// For a new world.
  void start();
  void start_kit(std::uint32_t kit);
  /// Takes on a copy of a state of the same game, and tells each kit.
  void restore(const State& other);
  /// Goes on from a world that has chosen this one's game as its next and has collected its
  /// payloads. That one is left with no state, until it takes over from another in turn.
  void take_over_from(World& former);
  /// Lets each kit bring the state in line with today's content, and parks what has no place.
  /// If `former` is given, only scenes' config has changed since that game, which few kits see.
  void reconcile(Update& update, const Game* former = nullptr);
  void load_payload(std::uint32_t kit);
  void announce_restored(std::uint32_t kit);
  /// Brings the payloads in `state` up to date.
  void collect_payloads();

  void tick();
  /// Delivers events and applies scene changes, after a tick or a command. If it leaves a
  /// `next_game`, the rest is for a successor.
  void settle() {
    bus.drain();
    if (scenes.has_requests() || have_scenes_changed_) settle_scenes();
  }

  /// Whether an argument may name a document that has gone, as when a migration asks about it.
  [[nodiscard]] bool may_name_old_content(const Declaration& verb, const Field& field) const;

  /// The variant that its edits and scenes call for, when that is not `game`.
  [[nodiscard]] const GamePtr& next_game() const { return next_game_; }
  [[nodiscard]] const GamePtr& latest_game() const { return next_game_ ? next_game_ : shared_game; }
  void change_game(GamePtr variant);
  /// Brings `next_game` up to date with the scenes, and gives whether there is one.
  bool choose_game();
  /// A scene's state or an entity's scene has changed, which timers have yet to follow.
  void note_scene_change() { have_scenes_changed_ = true; }

  void request(Effect effect);
  [[nodiscard]] bool has_effects() const { return !effects_.empty(); }
  /// In the order in which they were asked for.
  std::vector<Effect> take_effects() { return std::exchange(effects_, {}); }
  /// Gives whether there were any of that kind.
  bool drop_effects(Effect::Kind kind);

  [[nodiscard]] const GamePtr& authored_game() const {
    return game.authored ? game.authored : shared_game;
  }
  [[nodiscard]] std::uint32_t rate() const { return state.rate != 0 ? state.rate : game.rate; }
  [[nodiscard]] bool is_in_tick() const { return is_in_tick_; }
  /// The number of the next tick to begin.
  [[nodiscard]] std::uint64_t next_tick() const { return state.tick + (is_in_tick_ ? 1 : 0); }

  const GamePtr shared_game;
  const Game& game;
  UserContext& user;
  WatchedPaths watched_paths;
  State state;
  Names names;
  Runtime runtime;
  Bus bus;
  Structure structure;
  Scenes scenes;
  Schedule schedule;
  StreamJournal journal;
  Update* update = nullptr;  ///< Set only while the state is being carried over.

 private:
  void settle_scenes();
  void announce_all_restored();
  /// Completes the parking that a kit has asked for, and lets every kit rebuild its caches.
  void finish_parking();

  GamePtr next_game_;
  std::vector<GamePtr> recent_layered_games_;
  std::vector<Effect> effects_;
  bool have_scenes_changed_ = false;
  bool is_in_tick_ = false;
  bool is_set_up_ = false;
};

/// Runs `body`, which may run the world's kits. If it does not finish, the world is left stopped,
/// since it may be half way through a tick, and the reason is thrown as an Error.
template <class Body>
decltype(auto) run_guarded(World& world, Body body) {
  try {
    return body();
  } catch (const Stopped&) {
    world.runtime.fail("a callback failed");  // Idle when, as usual, it has a reason already.
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    world.runtime.fail(error.what());
  }
  Diagnostics faults;
  faults.add(world.runtime.failure());
  throw Error(std::move(faults));
}

}  // namespace kithost
