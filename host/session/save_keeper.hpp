#pragma once

#include "manifest/manifest.hpp"
#include "session/autosave.hpp"
#include "session/save_slots.hpp"

namespace kithost {

struct LoadReport;

/// The slots of one run: what is unsaved, the autosave under way, and what to tell the player.
/// It belongs to the world's thread, which leaves the slots alone while another writes to them.
class SaveKeeper {
 public:
  SaveKeeper(SaveSlots slots, std::optional<AutosaveOptions> autosave);
  SaveKeeper(const SaveKeeper&) = delete;
  SaveKeeper& operator=(const SaveKeeper&) = delete;
  ~SaveKeeper();

  /// Around each command, and the saves and loads that it asks for.
  void begin_command(const Declaration& verb);
  void end_command(std::uint64_t tick);
  [[nodiscard]] bool wants_autosave(std::uint64_t tick);

  void write(std::string_view slot, const SaveData& save, std::uint64_t tick);
  /// Returns at once. `poll` and `wait` report a failure.
  void autosave(SaveData save, std::uint64_t tick, std::string spared);
  /// Writes what `autosave` would, and notes nothing of it. Throws Error.
  void draft_autosave(const SaveData& save);
  SaveData read(std::string_view name);
  /// Keeps the save that the last load had to change, if that has not been done yet. It is for a
  /// caller that is about to write over that save's file.
  void back_up_loaded_save();

  void note_load(const SaveData& save, const LoadReport& report, const Diagnostics& warnings,
                 std::uint64_t tick);
  void note_new_game();
  /// The state has been replaced, so it is unsaved even if its tick is the same.
  void note_change() { is_changed_ = true; }
  void note_failed_save(const Error& error, std::uint64_t tick);
  void note_failed_load(const Error& error, std::uint64_t tick);

  /// Takes the outcome of an autosave that has ended. True while one is still being written.
  bool poll();
  /// As `poll`, but waits for it. False if the last autosave failed and nothing was saved since.
  bool wait();

  /// Costs nothing unless the saves have changed, or `refresh` was called.
  SaveStatus status();
  /// Another program may have changed the saves.
  void refresh() { is_stale_ = true; }

  /// What has come of saves and loads since the last call.
  SaveNews take_news();

  SaveNews news;

 private:
  [[nodiscard]] bool awaits_answer() const;
  void write_backup();
  void write_postponed(std::uint64_t tick);
  void tell(std::string kind, std::string text);
  void report(const Error& error, std::string_view what, Severity severity, std::uint64_t tick);
  void note_saved(std::uint64_t tick);
  std::vector<SaveInfo> list();

  SaveSlots slots_;
  std::optional<AutosaveOptions> autosave_;
  std::optional<SaveData> backup_;
  /// By slot, what the game saved by itself before the player had chosen to play this world.
  std::map<std::string, SaveData> postponed_;
  std::future<void> writing_;
  std::shared_ptr<const Value> listed_;
  std::uint64_t saved_tick_ = 0;
  bool is_changed_ = false;  ///< By something other than a tick, since the last save.
  bool is_in_play_command_ = false;
  bool is_offering_ = false;
  bool is_failing_ = false;
  bool is_stale_ = true;
};

}  // namespace kithost
