#include "session/save_slots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "documents/diagnostics.hpp"
#include "saves/envelope.hpp"
#include "saves/saved.hpp"
#include "store/digest.hpp"

namespace kithost {
namespace {

using SaveKind = SaveInfo::Kind;

constexpr std::string_view save_suffix = ".save";
constexpr std::string_view backup_suffix = ".backup.save";

std::string autosave_name(std::size_t index) { return fmt::format("autosave-{}", index + 1); }

std::string slot_file_name(std::string_view slot) { return fmt::format("{}{}", slot, save_suffix); }

std::string read_save(const Storage& storage, const Storage::Entry& file) {
  check_save_size(file.size, Location::of_path(storage.locate(file.name)));
  return storage.read(file.name);
}

/// None for a file that is not named as saves are.
std::optional<SaveInfo> identify_save(const Storage::Entry& file) {
  if (!file.name.ends_with(save_suffix)) return std::nullopt;
  const bool is_backup = file.name.ends_with(backup_suffix);
  const std::string_view suffix = is_backup ? backup_suffix : save_suffix;
  SaveInfo info{.name = file.name.substr(0, file.name.size() - suffix.size()), .file = file};
  if (!is_save_name(info.name)) return std::nullopt;
  if (number_part(info.name) != 0) {
    info.kind = is_backup ? SaveKind::backup : SaveKind::earlier;
    return info;
  }
  if (is_backup) return std::nullopt;
  for (std::size_t index = 0; index < SaveSlots::autosave_slots; ++index) {
    if (info.name == autosave_name(index)) info.kind = SaveKind::autosave;
  }
  return info;
}

std::uint64_t digest_of_save(const SaveData& save) {
  return hash_bytes(save.bytes.data(), save.bytes.size());
}

/// Whether a save may go: it is understood, and another of its playthrough has come as far.
bool is_superseded(const SaveInfo& save, const std::vector<SaveInfo>& saves) {
  const auto progress = [](const SaveInfo& each) {
    return std::tie(each.tick, each.file.modified, each.name);
  };
  return save.problem.empty() && std::ranges::any_of(saves, [&](const SaveInfo& other) {
           return other.problem.empty() && other.seed == save.seed &&
                  progress(other) > progress(save);
         });
}

bool has_backup(const std::vector<SaveInfo>& saves, std::uint64_t digest) {
  return std::ranges::any_of(saves, [&](const SaveInfo& each) {
    return each.kind == SaveKind::backup && each.digest == digest;
  });
}

}  // namespace

SaveSlots::SaveSlots(std::shared_ptr<Storage> storage, std::string game_id)
    : storage_(std::move(storage)), game_id_(std::move(game_id)) {}

std::vector<SaveInfo> SaveSlots::list_files() const {
  std::vector<SaveInfo> saves;
  for (const Storage::Entry& file : storage_->list()) {
    if (std::optional<SaveInfo> info = identify_save(file)) saves.push_back(std::move(*info));
  }
  return saves;
}

void SaveSlots::describe(SaveInfo& info, const SaveData& save) const {
  info.digest = digest_of_save(save);
  try {
    const Saved saved = Saved::parse(save);
    ByteReader host(saved.host);
    info.tick = host.get<std::uint64_t>();
    info.seed = host.get<std::uint64_t>();
    info.label = saved.label;
    if (saved.game["id"].as_text() != game_id_) info.problem = "wrong-game";
  } catch (const Damaged&) {
    info.problem = "bad-save";
  } catch (const Error& error) {
    info.problem = error.diagnostics().all().front().code;
  }
}

std::vector<SaveInfo> SaveSlots::scan() {
  std::vector<SaveInfo> saves = list_files();
  std::map<std::string, SaveInfo> seen;
  for (SaveInfo& info : saves) {
    const auto known = known_.find(info.file.name);
    try {
      if (known != known_.end() && known->second.file == info.file) {
        info = known->second;
      } else {
        describe(info, {read_save(*storage_, info.file)});
      }
      seen.emplace(info.file.name, info);
    } catch (const Error&) {
      info.problem = "unreadable-file";  // Not remembered, since it may pass.
    }
  }
  known_ = std::move(seen);
  std::ranges::sort(saves, [](const SaveInfo& left, const SaveInfo& right) {
    return std::tie(right.file.modified, right.tick, left.kind, left.name) <
           std::tie(left.file.modified, left.tick, right.kind, right.name);
  });
  return saves;
}

std::vector<SaveInfo> SaveSlots::list() {
  std::vector<SaveInfo> saves = scan();
  std::set<std::uint64_t> shown;
  for (const SaveInfo& each : saves) {
    if (is_slot_name(each.name)) shown.insert(each.digest);
  }
  std::erase_if(saves, [&](const SaveInfo& each) {
    return !is_slot_name(each.name) && each.problem.empty() && !shown.insert(each.digest).second;
  });
  return saves;
}

SaveData SaveSlots::read(std::string_view name) const {
  std::vector<std::string> names;
  for (const SaveInfo& each : list_files()) {
    const std::string& file = each.file.name;
    if (each.name == name) return {read_save(*storage_, each.file), storage_->locate(file)};
    if (is_slot_name(each.name) == is_slot_name(name)) names.push_back(each.name);
  }
  throw Error("empty-slot", Location::of_path(storage_->locate(slot_file_name(name))),
              fmt::format("nothing is saved in the slot {}", quoted(name)), suggest(name, names));
}

Storage::Time SaveSlots::next_time() const {
  Storage::Time time = storage_->now();
  for (const SaveInfo& each : list_files())
    time = std::max(time, each.file.modified + std::chrono::microseconds(1));
  return time;
}

std::string SaveSlots::add_earlier(std::string_view slot, std::string_view bytes,
                                   Storage::Time time, SaveKind kind) {
  std::uint64_t number = 0;
  for (const SaveInfo& each : list_files()) {
    if (slot_part(each.name) == slot) number = std::max(number, number_part(each.name));
  }
  std::string file = fmt::format("{}@{}{}", slot, number + 1,
                                 kind == SaveKind::backup ? backup_suffix : save_suffix);
  storage_->write(file, bytes, time);
  return file;
}

// The old save is copied and not moved, so that a kill between the two writes empties no slot.
void SaveSlots::replace(std::string_view slot, std::string_view bytes, Storage::Time time) {
  const std::string file = slot_file_name(slot);
  const std::vector<SaveInfo> saves = list_files();
  std::string copy;
  if (const auto old = std::ranges::find(saves, slot, &SaveInfo::name); old != saves.end()) {
    const std::string old_bytes = read_save(*storage_, old->file);
    if (old_bytes != bytes)
      copy = add_earlier(slot, old_bytes, old->file.modified, SaveKind::earlier);
  }
  try {
    storage_->write(file, bytes, time);
  } catch (const Error&) {
    if (!copy.empty()) storage_->remove(copy);
    throw;
  }
  prune(slot);
}

void SaveSlots::prune(std::string_view slot) {
  const auto is_earlier = [&](const SaveInfo& each) {
    return each.kind == SaveKind::earlier && slot_part(each.name) == slot;
  };
  if (std::cmp_less_equal(std::ranges::count_if(list_files(), is_earlier), earlier_saves_per_slot))
    return;
  std::vector<SaveInfo> saves = scan();
  std::ranges::sort(saves, std::greater(),
                    [](const SaveInfo& each) { return number_part(each.name); });
  std::size_t count = 0;
  for (const SaveInfo& each : saves) {
    if (is_earlier(each) && ++count > earlier_saves_per_slot && is_superseded(each, saves))
      storage_->remove(each.file.name);
  }
}

void SaveSlots::write(std::string_view slot, const SaveData& save) {
  if (!is_slot_name(slot)) {
    throw Error("bad-name", {}, fmt::format("{} cannot name a slot", quoted(slot)),
                "use letters, digits, _ and -");
  }
  replace(slot, save.bytes, next_time());
}

void SaveSlots::write_autosave(const SaveData& save, std::string_view spared) {
  std::vector<SaveInfo> saves = scan();
  const Storage::Time time = next_time();
  for (std::size_t index = 0; index < autosave_slots; ++index) {
    const std::string slot = autosave_name(index);
    if (std::ranges::find(saves, slot, &SaveInfo::name) == saves.end())
      return storage_->write(slot_file_name(slot), save.bytes, time);
  }
  const SaveInfo oldest = *std::find_if(saves.rbegin(), saves.rend(), [&](const SaveInfo& each) {
    return each.kind == SaveKind::autosave && each.name != spared;
  });
  describe(saves.emplace_back(SaveInfo{.file = {.modified = time}}), save);
  if (!is_superseded(oldest, saves)) return replace(oldest.name, save.bytes, time);
  storage_->write(oldest.file.name, save.bytes, time);
}

void SaveSlots::back_up(const SaveData& save) {
  const std::vector<SaveInfo> saves = scan();
  const std::uint64_t digest = digest_of_save(save);
  if (has_backup(saves, digest)) return;
  const auto source = std::ranges::find(saves, digest, &SaveInfo::digest);
  const bool is_ours = source != saves.end();
  add_earlier(is_ours ? slot_part(source->name) : "loaded", save.bytes,
              is_ours ? source->file.modified : storage_->now(), SaveKind::backup);
}

// The backup is what tells later runs that a save was copied, so it is written last.
void SaveSlots::import_from(SaveSlots& old) {
  for (const SaveInfo& source : old.scan()) {
    const std::vector<SaveInfo> saves = scan();
    if (source.problem == "unreadable-file" || has_backup(saves, source.digest)) continue;
    const std::string bytes = read_save(*old.storage_, source.file);
    const auto ours = std::ranges::find(saves, source.name, &SaveInfo::name);
    const bool is_newer = ours == saves.end() || ours->file.modified < source.file.modified;
    if (is_slot_name(source.name) && is_newer) replace(source.name, bytes, source.file.modified);
    add_earlier(slot_part(source.name), bytes, source.file.modified, SaveKind::backup);
  }
}

}  // namespace kithost
