#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "authoring/confinement.hpp"
#include "authoring/host.hpp"
#include "yaml/editor.hpp"

namespace kithost {

/// Changes to a game's files, which reach them only once the game has been checked as it would be,
/// and then all or none. Paths are relative to the game's folder, and cannot leave it.
///
/// The constructor, `document`, `write`, `remove` and `exchange` throw Error.
class GameEdit {
 public:
  /// Says which new errors are to be only warnings.
  using Tolerance = std::function<bool(const Diagnostic&)>;
  /// Judges a temporary folder that is the game as it would be. An error is a refusal.
  using Trial = std::function<void(const std::filesystem::path&, Diagnostics&)>;

  /// `game` is a game's folder or its game.yaml.
  GameEdit(Host host, const std::filesystem::path& game, GameOptions options = {},
           CrashContext* crash_context = nullptr);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Where kits are sought, the game's own first.
  [[nodiscard]] std::vector<std::filesystem::path> kit_paths() const;

  /// From now on only game.yaml and what lies in content/ can be edited, and no link that leads
  /// elsewhere is followed. For a caller that is trusted less than the game's owner.
  void confine_to_content() { is_confined_ = true; }
  /// `hook` is called between the check and the first write. If it throws, nothing is written.
  void call_before_writing(std::function<void()> hook) { before_writing_ = std::move(hook); }

  /// A document as this edit has it so far. One that is not there starts empty, and is made only if
  /// something is set in it. The editor lasts until its path is given to `write` or `remove`.
  DocumentEditor& document(const std::filesystem::path& path);
  /// game.yaml, whichever extension it has.
  DocumentEditor& game_document() { return document(game_file_); }

  void write(const std::filesystem::path& path, std::string bytes);
  void remove(const std::filesystem::path& path);
  /// Makes a folder change places with `spare`, which is on the same file system and is no part of
  /// the game. Either may be absent, so this adds, replaces or removes a whole folder.
  void exchange(const std::filesystem::path& path, std::filesystem::path spare);

  /// The files that would be made, changed or removed, each with the game's folder before it.
  [[nodiscard]] std::vector<std::filesystem::path> changed_files() const;

  /// Reports the faults that the game would have, and is false if the edit brings a new error.
  /// Errors that the game had already, or that only come to light as another is mended, are given
  /// as warnings: refusing them would leave no way to mend a game step by step.
  bool check(Diagnostics& diagnostics, const Tolerance& tolerates = {}) const;

  /// Checks, and then writes. A file keeps its mode, and a link stays a link. Refuses when a file
  /// has changed since this edit read it.
  bool commit(Diagnostics& diagnostics, const Tolerance& tolerates = {}) const;
  /// As `commit`, with the caller's own check.
  bool commit_after(const Trial& trial, Diagnostics& diagnostics) const;

  /// Lets a process that comes to be confined commit any number of edits to this game, within
  /// the bounds of `confine_to_content`. Without it, it can commit only the edit whose check loaded
  /// the first native plugin, and exactly as that edit was then.
  static void allow_content_edits(const Host& host, const std::filesystem::path& game);

 private:
  /// No bytes means no file.
  struct File {
    std::optional<std::string> before;
    std::optional<std::string> given;
    std::optional<DocumentEditor> editor;  ///< Began from `given`.

    [[nodiscard]] std::optional<std::string> after() const;
  };

  File& file(const std::filesystem::path& path);
  [[nodiscard]] std::map<std::filesystem::path, std::optional<std::string>> changes() const;
  /// Must come before any kit's code runs.
  [[nodiscard]] Errand prepare_writing() const;
  /// For each file, its path and what it holds before and after.
  [[nodiscard]] Confinement::Words describe_files() const;
  void write_files() const;

  Host host_;
  GameOptions options_;
  CrashContext* crash_context_;
  std::filesystem::path folder_;
  std::filesystem::path game_file_;
  bool is_confined_ = false;
  std::function<void()> before_writing_;
  std::map<std::filesystem::path, File> files_;
  std::map<std::filesystem::path, std::filesystem::path> spares_;
};

/// The same diagnostics, speaking of the folder `to` where they spoke of `from`.
Diagnostics with_folder_renamed(const Diagnostics& diagnostics, const std::filesystem::path& from,
                                const std::filesystem::path& to);

}  // namespace kithost
