#pragma once

#include <filesystem>
#include <string>

#include "session/session.hpp"
#include "subcommands.hpp"

namespace kithost::cli {

inline constexpr std::uint64_t default_rewind_mebibytes = 256;

/// Where a crash is to leave its replay. No file is there yet.
std::filesystem::path crash_replay_file(const std::filesystem::path& game_folder);

/// The saves and the recording of a world that `run`, `play` or `replay` drives.
class RunFiles {
 public:
  /// Must be made before the game is opened, so that a confined process keeps these files.
  RunFiles(Invocation& invocation, const RunOptions& options);

  /// Comes first. Reports options that clash, and throws Error for an output that would replace
  /// a file of another kind. From then on a crash leaves a replay.
  void prepare(const Project& project);

  [[nodiscard]] const std::filesystem::path& saves_folder() const { return saves_folder_; }
  /// A plain word names a slot.
  [[nodiscard]] std::filesystem::path save_file(const std::string& word) const;
  [[nodiscard]] SessionOptions start_options() const;
  /// Does what --save asks, if it was given.
  void write_save(Session& session) const;
  void warn_of_unused_seed(const Session& session) const;
  /// Begins anew the recording that is kept only for a crash.
  void forget_commands(Session& session) const;
  /// If the world has stopped, it leaves a replay and says so.
  void report_failure(Session& session, const Diagnostics& faults) const;

 private:
  [[nodiscard]] SaveData read_save(const std::string& word) const;
  /// Gives the saves folder.
  std::filesystem::path prepare_for_confinement(const Project& project);
  void leave_replay_at(const std::filesystem::path& crash_file);
  void check_clashes() const;
  void check_outputs(const Project& project) const;

  Invocation& invocation_;
  const RunOptions& options_;
  std::string game_id_;
  std::filesystem::path folder_;
  std::filesystem::path saves_folder_;
  std::filesystem::path replay_file_;
  Errand replace_save_file_;
};

}  // namespace kithost::cli
