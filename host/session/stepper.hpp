#pragma once

#include "session/session.hpp"

#include "runtime/callback_counts.hpp"
#include "session/history.hpp"
#include "session/save_keeper.hpp"
#include "runtime/watchers.hpp"
#include "saves/recorder.hpp"
#include "session/assets.hpp"
#include "runtime/world.hpp"

namespace kithost {

struct SnapshotData {
  GamePtr game;  ///< As authored.
  std::shared_ptr<const Names> names;
  State state;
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

/// What a `Session` is made of: a world, and all that happens between its ticks.
/// A load or reload builds a second world and swaps it in only when whole, so a failed one has
/// nothing to undo.
class Session::Driver {
 public:
  Driver(GamePtr game, SessionOptions options);
  /// A fork.
  Driver(Driver& parent, CrashContext* crash_context);
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  ~Driver();

  /// The world, or an Error if it has stopped.
  World& running();
  /// As `running`, with the kits' payloads in its state up to date.
  World& whole();

  void step(std::uint64_t ticks);
  CommandResult call(Command command);
  CommandResult call_service(Command command);
  StateHash hash();

  SaveData save();
  void load(const GamePtr& game, const SaveData& save, std::string_view why);
  Snapshot snapshot();
  void restore(const SnapshotData& snapshot);
  void rewind(std::uint64_t tick);
  void restart(GamePtr game, std::uint64_t seed);

  // driver_saves.cpp
  /// With no label, the game is asked for one.
  SaveData save_with_label(std::string label);
  void save_slot(std::string_view slot, std::string label);
  void load_slot(std::string_view name);
  void begin_new_game();
  /// `spared` is an autosave that is about to be loaded.
  void autosave(std::string_view spared = {});

  /// Does what the world has asked of the outside, and tells the watchers.
  void serve(bool has_ticked);

  void record(RecordOptions options);
  void save_recording(const std::filesystem::path& file);
  void stop_recording();

  [[nodiscard]] std::vector<CallbackCount> callback_counts() const;

  /// Rises whenever the world is replaced, or its state is.
  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

  CrashContext* crash_context = nullptr;
  bool holds_loading = false;
  Watchers watchers;
  Accumulator accumulator;
  Diagnostics notices;
  std::unique_ptr<SaveKeeper> saves;  ///< Null without slots.
  UserContext user;
  Assets assets;
  std::unique_ptr<World> world;
  History history{0};  ///< After the world, whose game it points into.

 private:
  CommandResult apply(const Declaration& verb, const Command& command);
  CommandResult record_and_apply(Command command);
  void run_tick();
  void after_tick();
  /// Goes over to the variant of the game that the world has asked for, if any.
  void follow_game(std::unique_ptr<World>& current);

  void serve_requests();
  void serve_slot_requests();
  [[nodiscard]] SaveKeeper& require_saves() const;
  /// What `load_game` loads: the slot with this run's prefix, if that holds a save.
  std::string choose_slot(std::string_view slot);
  /// For a stopped world. False unless the command is a load or a new game, which it then does.
  bool recover_by(Command& command);
  void begin_again(GamePtr game, std::uint64_t seed);
  void load_assets(bool has_ticked);

  std::unique_ptr<World> make_world(GamePtr game, std::uint64_t seed);
  /// In place where it can be; a stopped world's instances are not trusted, and are made anew.
  void take_state(const State& state, const Names& names);
  void swap_in(std::unique_ptr<World> replacement);
  /// The state at `former_tick` was replaced by one that no commands lead to.
  void note_replacement(std::uint64_t former_tick, std::string_view why);
  Recorder::Ending ending();

  std::uint64_t epoch_ = 0;
  bool uses_slots_ = false;
  std::string slot_prefix_;
  bool is_rewinding_ = false;
  AssetLoading asset_loading_ = AssetLoading::at_once;
  std::function<std::uint64_t()> next_seed_;
  std::unique_ptr<Recorder> recorder_;
  std::shared_ptr<const Names> shared_names_;  ///< For snapshots, until the world has more.
  Counts earlier_counts_;
};

}  // namespace kithost
