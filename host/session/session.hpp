#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/storage.hpp"
#include "runtime/inspection.hpp"
#include "runtime/selection.hpp"
#include "saves/recorder.hpp"
#include "session/accumulator.hpp"
#include "session/autosave.hpp"
#include "session/stepper.hpp"

namespace kithost {

class Assets;
class SaveKeeper;

enum class AssetLoading : std::uint8_t {
  at_once,      ///< As soon as it is due, so that it ends at the same moment in every run.
  paced,        ///< A little after each tick, for real time.
  by_viewport,  ///< As `paced`, but no file is read, since only the viewport needs the bytes.
  reported      ///< Not at all. The caller sends `report_assets`.
};

struct SessionOptions {
  std::uint64_t seed = 0;
  /// These also see what kits emit as they start.
  std::vector<Watch> watches;
  /// Must outlive the session.
  CrashContext* crash_context = nullptr;
  /// Begins from this save, with its seed, in place of a new world.
  std::optional<SaveData> save;
  std::optional<RecordOptions> record;
  /// How many bytes `rewind` may keep. Zero keeps nothing.
  std::size_t rewind_budget = 0;
  /// Whether the verbs `save_game` and `load_game`, and the user's settings, reach any storage.
  bool uses_slots = true;
  /// Keeps a tool's saves apart from the player's. `save_game` puts it before the slot's name, and
  /// `load_game` reads that slot if there is one, and otherwise the slot as named.
  std::string slot_prefix;
  AssetLoading asset_loading = AssetLoading::at_once;
  /// Sets `UserContext::is_explaining` before the kits start.
  bool explains = false;
  /// Where the slots are, and where the settings are. By default, where the game's environment
  /// says.
  std::shared_ptr<Storage> storage;
  std::shared_ptr<Storage> settings_storage;
  /// Without these, nothing is autosaved.
  std::optional<AutosaveOptions> autosave;
  /// Whether it is worth a notice when the game saves or loads, and the session has no slots.
  bool warns_without_slots = false;
  /// Gives the seed of each new game after the first. When empty, the seed stays the same.
  std::function<std::uint64_t()> next_seed;
  /// Whether the player's choice of mods, which is kept with the slots, applies and can be changed.
  bool offers_mods = false;
};

/// One run of a game over time. It drives a `Stepper`, acts on the effects that the world asks for,
/// and keeps what outlasts a world: slots, settings, assets, the history and the recording.
///
/// It belongs to one thread at a time, and every failure is an `Error`. Whatever replaces the world
/// either succeeds whole or changes nothing, and also works after the world has stopped.
class Session {
 public:
  explicit Session(GamePtr game, SessionOptions options = {});
  /// Goes on from a stepper's world, with no slots, history or recording.
  explicit Session(std::unique_ptr<Stepper> stepper);
  Session(Session&& other) noexcept;
  Session& operator=(Session&& other) noexcept;
  ~Session();

  /// For reading, as with the functions of inspection.hpp and selection.hpp.
  [[nodiscard]] const World& world() const;
  /// For watching and measuring. To step it directly would go past the recording and the history.
  [[nodiscard]] Stepper& stepper() const;
  /// Null when the session uses no slots.
  [[nodiscard]] SaveKeeper* saves() const;
  [[nodiscard]] Assets& assets() const;

  /// As it was authored, without this world's edits.
  [[nodiscard]] const GamePtr& game() const;
  /// The content and config as this world has them now.
  [[nodiscard]] const Project& project() const;
  [[nodiscard]] std::uint64_t tick() const { return stepper().tick(); }
  [[nodiscard]] std::uint64_t seed() const;
  [[nodiscard]] std::uint32_t rate() const;
  [[nodiscard]] bool is_stopped() const { return stepper().is_stopped(); }

  void step(std::uint64_t ticks = 1);
  /// How many ticks this much real time is worth. The caller then steps them.
  Accumulator::Frame pace(std::chrono::nanoseconds elapsed);
  /// All the real time that `pace` has given up.
  [[nodiscard]] std::chrono::nanoseconds dropped_time() const;

  /// A refusal is a result. An unknown verb, or arguments that break its schema, is an Error.
  CommandResult call(Command command);
  CommandResult call(std::string verb, Value args = {});
  /// For certifying a kit: as `call`, but `verb` names a service function. No replay can hold such
  /// a call, so it is an Error in a session that records or can rewind.
  CommandResult call_service(Command command);

  /// Nothing when nothing is at the path.
  std::optional<Value> find(std::string_view path) { return find_value(stepper().world(), path); }
  Value get(std::string_view path) { return get_value(stepper().world(), path); }
  /// Goes in as the command `host.set_path`.
  CommandResult set(std::string_view path, Value value);
  std::uint64_t watch(Watch watch) { return stepper().watch(std::move(watch), project().catalog); }

  StateHash hash() { return stepper().hash(); }
  SaveData save() { return stepper().save(); }
  void load(const SaveData& save);
  Snapshot snapshot() { return stepper().snapshot(); }
  void restore(const Snapshot& snapshot);
  /// An equal world in a session of its own, which has no watches, slots, history or recording.
  Session fork(CrashContext* crash_context = nullptr);
  /// Begins a new world. Watches, views and any recording go on.
  void restart(GamePtr game, std::uint64_t seed);
  /// Carries the world over to another opening of its game. It must not have stopped.
  void reload(const GamePtr& game);

  /// Returns to when `to` ticks had ended, before any command that followed.
  void rewind(std::uint64_t to);
  /// Takes a stopped world back to just before it failed. Throws as `rewind` does.
  void undo_failure();
  /// The earliest tick that `rewind` can reach, if any.
  [[nodiscard]] std::optional<std::uint64_t> earliest_tick() const;

  /// As the verbs `load_game` and `new_game`, but a failure is thrown.
  void load_slot(std::string_view name);
  void begin_new_game();
  /// Begins an autosave, if they are on and something has happened since the last save.
  void autosave();
  /// Writes that autosave at once, but the world still counts as unsaved. False if none is due.
  bool draft_autosave();

  /// Records from now on, beginning with an embedded save. It ends any earlier recording.
  void record(RecordOptions options);
  /// Writes a whole replay of what has been recorded so far, and goes on recording.
  void save_recording(const std::filesystem::path& file);
  /// Completes the recording's file. Destruction does so too, but cannot report a failure.
  void stop_recording();

  /// What has come up since the last call and stopped nothing: the warnings of loads and reloads,
  /// plugins' mistakes in play, and failures with slots, assets and settings.
  Diagnostics take_notices();
  /// What there is to tell the player since the last call, about saves and plugins.
  SaveNews take_news();

 private:
  struct Parts;
  friend void reload_files(Session& session);
  friend class ModSwitcher;

  std::unique_ptr<Parts> parts_;
};

/// Opens the game's files again, and carries the world over to the new kits, config and content.
void reload_files(Session& session);

/// As a slot would hold it. With no label, the game is asked for one.
SaveData save_with_label(Stepper& stepper, std::string label = {});

/// The file is replaced whole or not at all, and synced. It must pass `check_save_output`.
void save_to_file(Session& session, const std::filesystem::path& file);

}  // namespace kithost
