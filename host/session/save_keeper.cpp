#include "session/save_keeper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "platform/clock.hpp"
#include "saves/loader.hpp"
#include "store/digest.hpp"

namespace kithost {
namespace {

Value describe_save_info(const SaveInfo& save) {
  constexpr std::array<const char*, 4> kinds = {"manual", "autosave", "earlier", "backup"};
  const auto time = std::chrono::floor<std::chrono::seconds>(save.file.modified);
  return Value::map({{"slot", save.name},
                     {"label", save.label},
                     {"time", format_local_time(time)},
                     {"savedAt", std::int64_t{time.time_since_epoch().count()}},
                     {"tick", static_cast<std::int64_t>(save.tick)},
                     {"kind", kinds.at(static_cast<std::size_t>(save.kind))},
                     {"problem", save.problem}});
}

/// Only the system's reason, such as "No space left on device".
std::string explain_failed_save(const Error& error) {
  const std::string message = error.diagnostics().all().front().message;
  const std::size_t colon = message.rfind(": ");
  return fmt::format("The game was not saved: {}.",
                     colon == std::string::npos ? message : message.substr(colon + 2));
}

const char* explain_failed_load(const Error& error) {
  const std::string code = error.diagnostics().all().front().code;
  if (code == "empty-slot") return "There is no saved game.";
  if (code == "bad-save") return "That save is damaged.";
  if (code == "unreadable-file") return "That save cannot be read.";
  if (code == "newer-save") return "That save needs a newer version of the game.";
  if (code == "wrong-game") return "That save is from another game.";
  return "This version of the game cannot load that save.";
}

bool is_sound(const SaveInfo& save) { return save.problem.empty(); }

}  // namespace

SaveKeeper::SaveKeeper(SaveSlots slots, std::optional<AutosaveOptions> autosave)
    : slots_(std::move(slots)), autosave_(std::move(autosave)) {
  is_offering_ = autosave_ && autosave_->offers_continue && !list().empty();
}

SaveKeeper::~SaveKeeper() {
  if (writing_.valid()) writing_.wait();
}

// The host's other verbs only follow pages and assets, or leave this world.
void SaveKeeper::begin_command(const Declaration& verb) {
  const bool is_action = verb.verb_kind == VerbKind::action;
  if (is_action &&
      (verb.kit != host_id || verb.name.starts_with("set_") || verb.name == "save_game")) {
    is_in_play_command_ = is_changed_ = true;
  }
  if (verb.kit == host_id && !is_action) refresh();
}

// Only now, so that a game's own Load button does not first autosave the world that no one chose.
void SaveKeeper::end_command(std::uint64_t tick) {
  if (!std::exchange(is_in_play_command_, false)) return;
  is_offering_ = false;
  write_postponed(tick);
}

bool SaveKeeper::awaits_answer() const { return is_offering_ && autosave_->waits_for_answer; }

bool SaveKeeper::wants_autosave(std::uint64_t tick) {
  if (!autosave_ || awaits_answer()) return false;
  poll();
  return is_changed_ || tick != saved_tick_;
}

void SaveKeeper::note_saved(std::uint64_t tick) {
  saved_tick_ = tick;
  is_changed_ = is_offering_ = false;
  is_stale_ = true;
}

void SaveKeeper::back_up_loaded_save() {
  wait();
  write_backup();
}

SaveNews SaveKeeper::take_news() {
  poll();
  return std::exchange(news, {});
}

void SaveKeeper::write_backup() {
  if (backup_) slots_.back_up(*backup_);
  backup_.reset();
}

void SaveKeeper::write_postponed(std::uint64_t tick) {
  for (const auto& [slot, save] : std::exchange(postponed_, {})) {
    try {
      slots_.write(slot, save);
      refresh();
    } catch (const Error& error) {
      note_failed_save(error, tick);
    }
  }
}

void SaveKeeper::write(std::string_view slot, const SaveData& save, std::uint64_t tick) {
  if (awaits_answer() && !is_in_play_command_) {
    postponed_.insert_or_assign(std::string(slot), save);
    return;
  }
  wait();
  write_postponed(tick);
  write_backup();
  slots_.write(slot, save);
  note_saved(tick);
  is_failing_ = false;
  tell("saved", "Saved.");
}

void SaveKeeper::autosave(SaveData save, std::uint64_t tick, std::string spared) {
  wait();
  auto job = [this, save = std::move(save), spared = std::move(spared)] {
    write_backup();
    slots_.write_autosave(save, spared);
    slots_.list();  // So that the world's thread need not read the new file to list it.
  };
  note_saved(tick);
  if (autosave_->run_in_background) {
    writing_ = autosave_->run_in_background(std::move(job));
  } else {
    writing_ = std::async(std::launch::deferred, std::move(job));
    wait();
  }
}

void SaveKeeper::draft_autosave(const SaveData& save) {
  wait();
  if (backup_) slots_.back_up(*backup_);
  slots_.write_autosave(save, {});
}

bool SaveKeeper::poll() {
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    wait();
  return writing_.valid();
}

bool SaveKeeper::wait() {
  if (!writing_.valid()) return !is_failing_;
  try {
    writing_.get();
    is_failing_ = false;
  } catch (const Error& error) {
    is_changed_ = true;
    // Once is enough, since the next attempts will most likely fail in the same way.
    if (!std::exchange(is_failing_, true)) {
      tell("not-saved", explain_failed_save(error));
      report(error, "the autosave", Severity::error, saved_tick_);
    }
  }
  return !is_failing_;
}

SaveData SaveKeeper::read(std::string_view name) {
  wait();
  return slots_.read(name);
}

void SaveKeeper::note_failed_save(const Error& error, std::uint64_t tick) {
  tell("not-saved", explain_failed_save(error));
  report(error, "save_game", Severity::error, tick);
}

void SaveKeeper::note_failed_load(const Error& error, std::uint64_t tick) {
  tell("not-loaded", explain_failed_load(error));
  report(error, "load_game", Severity::warning, tick);
  refresh();
}

void SaveKeeper::note_load(const SaveData& save, const LoadReport& report,
                           const Diagnostics& warnings, std::uint64_t tick) {
  wait();
  postponed_.clear();
  news.for_author.append(warnings);
  for (const std::string& sentence : report.for_player) tell("changed", sentence);
  backup_ = report.is_changed ? std::optional(save) : std::nullopt;
  note_saved(tick);
  if (!autosave_) return;
  // Continue must bring back what was played last, even if time never moves after this load.
  const std::vector<SaveInfo> saves = list();
  const auto newest = std::ranges::find_if(saves, is_sound);
  is_changed_ =
      newest == saves.end() || newest->digest != hash_bytes(save.bytes.data(), save.bytes.size());
}

void SaveKeeper::note_new_game() {
  postponed_.clear();
  note_saved(0);
}

std::vector<SaveInfo> SaveKeeper::list() {
  try {
    return slots_.list();
  } catch (const Error& error) {
    for (const Diagnostic& fault : error.diagnostics().all())
      news.for_author.warning(fault.code, fault.location, fault.message);
    return {};
  }
}

SaveStatus SaveKeeper::status() {
  if (!listed_) wait();
  if (!poll() && std::exchange(is_stale_, false)) {
    Value saves = Value::list();
    for (const SaveInfo& each : list()) saves.push_back(describe_save_info(each));
    if (!listed_ || *listed_ != saves) listed_ = std::make_shared<const Value>(std::move(saves));
  }
  return {listed_, is_offering_};
}

void SaveKeeper::tell(std::string kind, std::string text) {
  // A run with no page never takes these.
  constexpr std::size_t most_kept = 64;
  if (news.for_player.size() == most_kept) news.for_player.erase(news.for_player.begin());
  news.for_player.push_back({std::move(kind), std::move(text)});
}

void SaveKeeper::report(const Error& error, std::string_view what, Severity severity,
                        std::uint64_t tick) {
  for (Diagnostic fault : error.diagnostics().all()) {
    fault.severity = severity;
    if (fault.code != "empty-slot")
      fault.message = fmt::format("{} failed at tick {}: {}", what, tick, fault.message);
    news.for_author.add(std::move(fault));
  }
}

}  // namespace kithost
