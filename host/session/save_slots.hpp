#pragma once

#include <map>
#include <optional>

#include "platform/storage.hpp"
#include "runtime/slot_names.hpp"
#include "saves/saves.hpp"

namespace kithost {

/// What a list shows of one save.
struct SaveInfo {
  enum class Kind : std::uint8_t {
    manual,
    autosave,
    earlier,  ///< Its slot has been overwritten since.
    backup    ///< An earlier save that is never removed.
  };

  std::string name;  ///< What `SaveSlots::read` takes.
  Kind kind = Kind::manual;
  Storage::Entry file;
  std::uint64_t digest = 0;  ///< Of its bytes.
  std::string label;
  std::uint64_t tick = 0;
  std::uint64_t seed = 0;
  std::string problem;  ///< The code of the diagnostic that loading it is sure to give, or empty.
};

/// One game's saves, and the rules for which of them are kept. docs/saves.md states the rules.
/// One thread uses it at a time, and every failure is an `Error`.
class SaveSlots {
 public:
  static constexpr std::size_t autosave_slots = 3;
  static constexpr std::size_t earlier_saves_per_slot = 10;

  SaveSlots(std::shared_ptr<Storage> storage, std::string game_id);

  /// Newest first, without earlier saves that only repeat another. A file is read when it is first
  /// seen, to check it, and not again until it changes.
  std::vector<SaveInfo> list();
  [[nodiscard]] SaveData read(std::string_view name) const;

  /// What the slot held becomes one of its earlier saves. After a failure the slot is unchanged.
  void write(std::string_view slot, const SaveData& save);
  /// Writes over the oldest autosave other than `spared`.
  void write_autosave(const SaveData& save, std::string_view spared = {});
  /// Keeps a save for good, unless it is kept so already.
  void back_up(const SaveData& save);
  /// Copies the saves of an older place that have not been copied before, with their times.
  void import_from(SaveSlots& old);

 private:
  /// The files that are saves, with only `name`, `kind` and `file` filled in.
  [[nodiscard]] std::vector<SaveInfo> list_files() const;
  /// As `list`, with the repeats.
  std::vector<SaveInfo> scan();
  void describe(SaveInfo& info, const SaveData& save) const;
  /// Later than every save, so that the newest stays the newest when the clock is set back.
  [[nodiscard]] Storage::Time next_time() const;
  /// Gives the name of the new file.
  std::string add_earlier(std::string_view slot, std::string_view bytes, Storage::Time time,
                          SaveInfo::Kind kind);
  void replace(std::string_view slot, std::string_view bytes, Storage::Time time);
  void prune(std::string_view slot);

  std::shared_ptr<Storage> storage_;
  std::string game_id_;
  std::map<std::string, SaveInfo> known_;  ///< By file.
};

}  // namespace kithost
