#pragma once

#include "session/accumulator.hpp"
#include "session/autosave.hpp"
#include "runtime/command.hpp"
#include "runtime/explanation.hpp"
#include "store/hash.hpp"
#include "authoring/host.hpp"
#include "runtime/profile.hpp"
#include "saves/saves.hpp"
#include "platform/storage.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace kithost {

struct Event {
  std::string kit;
  std::string name;
  std::uint64_t tick = 0;
  Value data;
};

/// Gets events after the tick or command that caused them. Watching changes nothing in a world.
struct Watch {
  /// None: all that kits emit. Internal events are for kits alone.
  std::vector<std::string> events;
  std::function<void(const Event&)> on_event;
};

struct RecordOptions {
  /// Written as the run goes. When empty, the recording is kept in memory for `save_recording`.
  std::filesystem::path file;
  /// Without hashes a recording costs nothing per tick, and replays without being checked.
  bool hashes = true;
  /// How many ticks lie between the saves that let a divergence name entities and fields. One is
  /// also made at the end. Zero makes none.
  std::uint64_t keyframe_interval = 1000;
};

enum class AssetLoading : std::uint8_t {
  at_once,  ///< As soon as it is due, so that it ends at the same moment in every run.
  paced,    ///< A little after each tick, for real time.
  reported  ///< Not at all. The caller sends `report_assets`, as a replay does.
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
  /// Whether the verbs `save_game` and `load_game`, and the user's settings, reach the disk.
  bool uses_slots = true;
  /// Keeps a tool's saves apart from the player's. `save_game` puts it before the slot's name, and
  /// `load_game` reads that slot if there is one, and otherwise the slot as named.
  std::string slot_prefix;
  AssetLoading asset_loading = AssetLoading::at_once;
  /// As `Session::explain`, from before the kits start.
  bool explains = false;
  /// Where the slots are. By default, the game's saved/ folder.
  std::shared_ptr<Storage> storage;
  /// Without these, nothing is autosaved.
  std::optional<AutosaveOptions> autosave;
  /// Gives the seed of each new game after the first. When empty, the seed stays the same.
  std::function<std::uint64_t()> next_seed;
};

/// A world's state, in memory. It never changes, so copies and threads may share it.
struct SnapshotData;
using Snapshot = std::shared_ptr<const SnapshotData>;

/// Which entities a tool wants.
struct EntityFilter {
  std::vector<std::string> components;  ///< Only those that have all of these.
  std::string scene;                    ///< When not empty, only this scene's.
  bool running_only = false;            ///< Leaves out paused and dormant scenes.
};

/// A copy of one component of many entities, in query order.
struct Columns {
  struct Column {
    std::string name;
    kh_type type = 0;
    std::vector<std::byte> cells;  ///< For a bool, a number or an entity: its own type, packed.
    Value values;                  ///< For any other type: a list.
  };

  std::vector<kh_entity> entities;
  std::vector<Column> columns;
};

struct CallbackCount {
  std::string kit;
  std::string what;  ///< As in `Place`.
  std::string name;
  std::uint64_t calls = 0;
  std::uint64_t refusals = 0;
};

/// The one word that programs get for a `what` such as "listener for".
inline std::string kind_of_callback(std::string_view what) {
  return std::string(what.substr(0, what.find(' ')));
}

struct SystemTime {
  std::string kit;
  std::string name;
  std::string phase;
  std::uint64_t calls = 0;
  std::chrono::nanoseconds time{0};
};

/// Drives one world. It belongs to one thread at a time, and every failure is an `Error`.
/// When a kit fails the world stops, and refuses to go on until its state is replaced.
class Session {
 public:
  explicit Session(GamePtr game, SessionOptions options = {});
  Session(Session&& other) noexcept;
  Session& operator=(Session&& other) noexcept;
  ~Session();

  /// As it was authored, without this world's edits.
  [[nodiscard]] const GamePtr& game() const;
  /// The content and config as this world has them now.
  [[nodiscard]] const Project& project() const;
  [[nodiscard]] std::uint64_t tick() const;
  [[nodiscard]] std::uint64_t seed() const;
  [[nodiscard]] std::uint32_t rate() const;
  [[nodiscard]] bool is_stopped() const;

  void step(std::uint64_t ticks = 1);
  /// How many ticks this much real time is worth. The caller then steps them.
  Accumulator::Frame pace(std::chrono::nanoseconds elapsed);
  /// All the real time that `pace` has given up.
  [[nodiscard]] std::chrono::nanoseconds dropped_time() const;
  /// Whether a visible scene stops time. `pace` then gives no ticks, though `step` still runs them.
  [[nodiscard]] bool is_time_stopped() const;
  /// The scene whose assets are loading. Empty when there is none.
  [[nodiscard]] const std::string& loading() const;
  /// While this is set, paced loading does not go on, so that a view can fetch the assets too.
  void hold_loading(bool is_held);

  /// A refusal is a result. An unknown verb, or arguments that break its schema, is an Error.
  CommandResult call(Command command);
  CommandResult call(std::string verb, Value args = {});
  /// For certifying a kit: as `call`, but `verb` names a service function. No replay can hold such
  /// a call, so it is an Error in a world that records or can rewind.
  CommandResult call_service(Command command);

  /// Nothing when nothing is at the path.
  std::optional<Value> find(std::string_view path);
  Value get(std::string_view path);
  /// Goes in as the command `host.set_path`.
  CommandResult set(std::string_view path, Value value);

  StateHash hash();
  /// {tick, scenes, variables, kits, entities}: the whole world, for people and tools.
  [[nodiscard]] Value state() const;
  /// The loaded scenes, bottom first, as {id, visible, paused}.
  [[nodiscard]] Value scenes() const;

  /// The assets in memory: by file under content/assets/, its size.
  [[nodiscard]] Value assets() const;
  /// Each of the user's settings, by name.
  [[nodiscard]] Value settings() const;

  /// Every scene as {id, state, visible, entities}, with the world's own first under the id "".
  [[nodiscard]] Value all_scenes() const;
  /// {variables, kits}.
  [[nodiscard]] Value globals() const;
  /// {total, entities}: a page of one scene's, or with "" the world's own, each as {handle, name,
  /// components} with only the components' names.
  [[nodiscard]] Value roster(std::string_view scene, std::size_t offset, std::size_t count) const;
  /// As one of `entities`. Null when it is dead.
  [[nodiscard]] Value entity(kh_entity handle) const;
  /// Each as {handle, name, scene, parent, components, fields}, in query order.
  [[nodiscard]] Value entities(const EntityFilter& filter = {}) const;
  /// The command `host.set_column` writes one back.
  [[nodiscard]] Columns columns(std::string_view component, EntityFilter filter = {}) const;

  /// Gives a number for `unwatch`.
  std::uint64_t watch(Watch watch);
  void unwatch(std::uint64_t number);

  SaveData save();
  /// As a slot would hold it, with the label that the game gives.
  SaveData save_with_label();
  /// The file is replaced whole or not at all, and synced. It must pass `check_save_output`.
  void save(const std::filesystem::path& file);
  /// Succeeds whole, or throws and changes nothing.
  void load(const SaveData& save);

  /// As the verbs `save_game`, `load_game` and `new_game`, but a failure is thrown. The last
  /// two also work on a stopped world.
  void save_slot(std::string_view slot);
  void load_slot(std::string_view name);
  void begin_new_game();
  /// Copies the save that the last load had to change into the slots, for a caller that is about
  /// to write over its file.
  void back_up_loaded_save();
  /// Begins an autosave, if they are on and something has happened since the last save.
  void autosave();
  /// Whether one is still being written. Another save or a load would wait for it.
  bool is_autosaving();
  /// Waits for the autosave under way. False if the latest one failed.
  bool finish_autosave();
  /// Cheap, unless `looks_again` has it notice what other programs have written.
  SaveStatus save_status(bool looks_again = false);
  /// What has come of saves and loads. `take_notices` takes the author's part too.
  SaveNews take_save_news();

  Snapshot snapshot();
  /// A snapshot from before a reload is carried over as a save would be.
  void restore(const Snapshot& snapshot);
  /// An equal world with its own instances. It has no watches, recording or history, and touches no
  /// save slot.
  Session fork(CrashContext* crash_context = nullptr);

  /// Begins a new world, even after this one has stopped. Watches, views and any recording go on.
  /// Succeeds whole, or throws and changes nothing.
  void restart(GamePtr game, std::uint64_t seed);
  /// Every stream begins anew, as it would from this seed. As a restore does, it ends the history.
  void reseed(std::uint64_t seed);

  /// Returns to when `tick` ticks had ended, before any command that followed.
  void rewind(std::uint64_t tick);
  /// The earliest tick that `rewind` can reach, if any.
  [[nodiscard]] std::optional<std::uint64_t> earliest_tick() const;

  /// Opens the game's files again, and carries the world over to the new kits, config and content.
  /// Succeeds whole, or throws and leaves the old ones running.
  void reload();
  /// As `reload`, to a game that is open already.
  void reload(const GamePtr& game);

  /// Records from now on, beginning with an embedded save. It ends any earlier recording.
  void record(RecordOptions options);
  /// Writes a whole replay of what has been recorded so far, and goes on recording.
  void save_recording(const std::filesystem::path& file);
  /// Completes the recording's file. Destruction does so too, but cannot report a failure.
  void stop_recording();

  /// What has come up since the last call and stopped nothing: the warnings of loads and reloads,
  /// and failures with slots, assets and settings.
  Diagnostics take_notices();

  /// Whether kits are to say why things happen. That changes nothing in the world.
  void explain(bool is_wanted);
  std::vector<Explanation> take_explanations();

  /// Whether to time each callback, which makes a tick slower, and how many single calls to keep.
  void profile(bool is_wanted, std::size_t most_spans = 0);
  [[nodiscard]] const Profile& timings() const;
  /// The systems' part of that, in the order in which they run. It then begins again from zero.
  std::vector<SystemTime> take_system_times();

  /// How often each of the kits' callbacks has run, in this world and those that it replaced.
  [[nodiscard]] std::vector<CallbackCount> callback_counts() const;

  class Driver;

 private:
  friend class View;

  explicit Session(std::unique_ptr<Driver> driver);

  std::unique_ptr<Driver> driver_;
};

}  // namespace kithost
