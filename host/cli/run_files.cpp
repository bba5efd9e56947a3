#include "run_files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "platform/atomic_file.hpp"
#include "profile.hpp"
#include "real_paths.hpp"
#include "runtime/slot_names.hpp"
#include "saves/outputs.hpp"
#include "saves_folder.hpp"
#include "session/save_keeper.hpp"
#include "session/save_slots.hpp"

namespace kithost::cli {

namespace fs = std::filesystem;

namespace {

/// A plain word was meant for a slot, even when it cannot name one.
void check_slot_word(const std::string& word) {
  const auto is_plain = [](char c) { return c == '-' || is_slot_name({&c, 1}); };
  if (word.empty() || is_slot_name(word) || !std::ranges::all_of(word, is_plain)) return;
  throw Error("bad-name", {},
              fmt::format("{} cannot name a slot, since it {}", quoted(word),
                          word.front() == '-' ? "begins with -" : "has more than 64 characters"),
              "choose another name; for a file, write ./ before it");
}

// In a container every run may have the same process id.
fs::path unused_crash_file(const fs::path& folder) {
  std::error_code ignored;
  fs::path file = folder / fmt::format("crash-{}.replay", ::getpid());
  for (int number = 2; fs::exists(file, ignored); ++number)
    file = folder / fmt::format("crash-{}-{}.replay", ::getpid(), number);
  return file;
}

}  // namespace

fs::path crash_replay_file(const fs::path& game_folder) {
  std::error_code ignored;
  const fs::path saved = game_folder / "saved";
  const bool can_write =
      ::access((fs::exists(saved, ignored) ? saved : game_folder).c_str(), W_OK) == 0;
  return unused_crash_file(can_write ? saved : fs::temp_directory_path(ignored));
}

RunFiles::RunFiles(Invocation& invocation, const RunOptions& options)
    : invocation_(invocation),
      options_(options),
      replace_save_file_(invocation.confinement(), "replace-save", [this](const auto& words) {
        const fs::path file = save_file(options_.save);
        check_save_output(file, game_id_);
        write_atomically(file, std::array<std::string_view, 1>{words.at(0)});
      }) {
  ProcessConfinement& confinement = invocation.confinement();
  confinement.allow_saves([this](const Project& game) { return prepare_for_confinement(game); });
  confinement.allow_reading(options.commands);
  for (const std::string& save : {options.load, options.save}) {
    if (!is_slot_name(save)) confinement.allow_reading(save);
  }
  confinement.allow_stream(options.record, [this] { check_replay_output(options_.record); });
  confinement.allow_stream(options.trace, [this] { check_trace_output(options_.trace); });
}

// This comes before `prepare`, unless the first native plugin is switched on in the middle of play.
fs::path RunFiles::prepare_for_confinement(const Project& project) {
  game_id_ = project.id;
  Diagnostics unheard;  // `prepare` finds them again.
  if (saves_folder_.empty()) saves_folder_ = prepare_saves_folder(project, unheard);
  leave_replay_at(unused_crash_file(saves_folder_));
  return saves_folder_;
}

void RunFiles::leave_replay_at(const fs::path& crash_file) {
  replay_file_ = options_.record.empty() ? crash_file : fs::path(options_.record);
  invocation_.guard().leave_replay_at(replay_file_, options_.game, !options_.record.empty());
}

void RunFiles::prepare(const Project& project) {
  game_id_ = project.id;
  folder_ = project.folder;
  saves_folder_ = prepare_saves_folder(project, invocation_.diagnostics);
  check_slot_word(options_.load);
  check_slot_word(options_.save);
  check_clashes();
  if (!invocation_.diagnostics.has_errors()) check_outputs(project);
  if (replay_file_.empty()) leave_replay_at(crash_replay_file(folder_));
}

fs::path RunFiles::save_file(const std::string& word) const {
  return is_slot_name(word) ? saves_folder_ / (word + ".save") : fs::path(word);
}

SaveData RunFiles::read_save(const std::string& word) const {
  std::error_code ignored;
  const bool is_file = fs::is_regular_file(word, ignored);
  if (!is_slot_name(word) && (is_file || !is_save_name(word))) return SaveData::read(word);
  if (!is_file || fs::exists(save_file(word), ignored))
    return SaveSlots(make_folder_storage(saves_folder_), game_id_).read(word);
  throw Error("empty-slot", Location::of_path(save_file(word).string()),
              fmt::format("nothing is saved in the slot {}", quoted(word)),
              fmt::format("a plain word names a slot; for the file, write ./{}", word));
}

// What is written replaces what its file holds. Only a save may go where one came from.
void RunFiles::check_clashes() const {
  const std::array<std::pair<std::string_view, fs::path>, 5> files = {
      {{"--record", options_.record},
       {"--trace", options_.trace},
       {"--commands", options_.commands},
       {"--save", save_file(options_.save)},
       {"--load", save_file(options_.load)}}};
  for (std::size_t first = 0; first < files.size(); ++first) {
    const auto& [option, file] = files.at(first);
    const fs::path real = file.empty() || option == "--save" ? fs::path() : real_path(file);
    if (real.empty()) continue;
    for (const auto& [other_option, other] : std::span(files).subspan(first + 1)) {
      if (other.empty() || real_path(other) != real) continue;
      invocation_.diagnostics.error(
          "unwritable-file", Location::of_path(file.string()),
          fmt::format("{} and {} name the same file", option, other_option),
          "give each a file of its own");
    }
  }
}

// Now, so that a long run is not made for nothing. A recording checks its file as it begins.
void RunFiles::check_outputs(const Project& project) const {
  if (!options_.save.empty()) check_save_output(save_file(options_.save), project.id);
  if (!options_.trace.empty()) check_trace_output(options_.trace);
}

SessionOptions RunFiles::start_options() const {
  SessionOptions start{options_.seed.value_or(0), {}, &invocation_.crash_context};
  start.storage = make_folder_storage(saves_folder_);
  if (!options_.load.empty()) start.save = read_save(options_.load);
  // Even when no one asks, the commands are kept, so that a crash can leave a replay.
  start.record = RecordOptions{options_.record, !options_.record.empty()};
  if (options_.keyframes) start.record->keyframe_interval = *options_.keyframes;
  return start;
}

void RunFiles::warn_of_unused_seed(const Session& session) const {
  if (options_.seed && *options_.seed != session.seed()) {
    invocation_.diagnostics.warning(
        "unused-seed", {}, fmt::format("a save keeps its own seed, which is {}", session.seed()));
  }
}

void RunFiles::write_save(Session& session) const {
  if (options_.save.empty()) return;
  if (is_slot_name(options_.save)) {
    // Not by the session, since a replay's has no slots.
    if (session.saves() != nullptr) session.saves()->back_up_loaded_save();
    return SaveSlots(make_folder_storage(saves_folder_), game_id_)
        .write(options_.save, save_with_label(session.stepper()));
  }
  if (!options_.load.empty() && real_path(save_file(options_.load)) == real_path(options_.save))
    session.saves()->back_up_loaded_save();
  if (invocation_.confinement().is_confined()) return replace_save_file_({session.save().bytes});
  save_to_file(session, options_.save);
}

void RunFiles::forget_commands(Session& session) const {
  if (options_.record.empty()) session.record({.hashes = false});
}

void RunFiles::report_failure(Session& session, const Diagnostics& faults) const {
  invocation_.put("tick", static_cast<std::int64_t>(session.tick()));
  if (!session.is_stopped()) return invocation_.diagnostics.append(faults);
  Diagnostic failure = faults.all().front();
  try {
    options_.record.empty() ? session.save_recording(replay_file_) : session.stop_recording();
    failure.hint += "; to see it again, run: " + replay_command(options_.game, replay_file_);
    invocation_.put("replay", replay_file_.string());
    invocation_.diagnostics.add(std::move(failure));
  } catch (const Error& unwritten) {
    invocation_.diagnostics.append(faults);
    invocation_.diagnostics.append(unwritten.diagnostics());
  }
}

}  // namespace kithost::cli
