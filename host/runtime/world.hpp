#pragma once

#include "runtime/explanation.hpp"

#include "runtime/bus/bus.hpp"
#include "runtime/game.hpp"
#include "runtime/runtime.hpp"
#include "runtime/schedule.hpp"
#include "runtime/scenes.hpp"
#include "store/state.hpp"
#include "runtime/structure.hpp"
#include "runtime/update.hpp"

namespace kithost {

class SaveKeeper;

/// What a world has of its user. None of it is state, and it outlasts loads and reloads.
struct UserContext {
  Value settings = Value::map();          ///< Only those that the user has chosen.
  Value changed_settings = Value::map();  ///< Not yet written. Null returns one to its default.
  Profiler profiler;
  bool is_explaining = false;
  std::vector<Explanation> explanations;
  SaveKeeper* saves = nullptr;  ///< Null in a world that has no slots.
};

/// One session: its state, and one instance of each kit.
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
  /// payloads. That one is left spent.
  void take_over_from(World& former);
  /// Lets each kit bring the state in line with today's content, and parks what has no place.
  void reconcile(Update& update);
  void load_payload(std::uint32_t kit);
  void announce_restored(std::uint32_t kit);
  /// Brings the payloads in `state` up to date.
  void collect_payloads();

  void tick();
  /// Delivers events and applies scene changes, after a tick or a command. If it leaves a
  /// `next_game`, the rest is for a successor.
  void settle() {
    bus.drain();
    if (scenes.has_requests() || scenes_changed) settle_scenes();
  }

  /// Whether an argument may name a document that has gone, as when a migration asks about it.
  [[nodiscard]] bool may_name_old_content(const Declaration& verb, const Field& field) const;

  /// Brings `next_game` up to date with the scenes, and gives whether there is one.
  bool choose_game();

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
  GamePtr next_game;  ///< The variant that its edits and scenes call for, when that is not `game`.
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
  /// What `save_game` and `load_game` have asked for. Only the driver touches files.
  struct SlotRequest {
    bool is_save;
    std::string slot;
    std::string label;
  };
  std::vector<SlotRequest> slot_requests;
  bool wants_new_game = false;
  /// A scene's state or an entity's scene has changed, which timers have yet to follow.
  bool scenes_changed = false;
  /// Something has happened that the driver may have to act on.
  bool needs_driver = true;

 private:
  void settle_scenes();
  void announce_all_restored();
  /// Completes the parking that a kit has asked for, and lets every kit rebuild its caches.
  void finish_parking();

  bool is_in_tick_ = false;
};

}  // namespace kithost
