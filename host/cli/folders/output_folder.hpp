#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "confinement/process_confinement.hpp"
#include "platform/files.hpp"

namespace kithost::cli {

/// Files for a folder, which wait in a hidden one inside it. Without `commit` nothing is left,
/// not even the folder if this made it. Its functions throw Error.
class OutputFolder {
 public:
  /// A command that has opened a game gives its confinement, and has called `allow_output`.
  explicit OutputFolder(const std::filesystem::path& folder,
                        ProcessConfinement* confinement = nullptr);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  /// Where the files are until `commit`.
  [[nodiscard]] const std::filesystem::path& stage() const { return stage_; }

  void write(const std::filesystem::path& file, std::string_view bytes, bool is_program = false);
  /// Leaves out litter. It is no fault when nothing is at `from`. Links are followed, but with a
  /// `home` none may lead out of it: a stranger's game could so have private files passed on.
  void copy(const std::filesystem::path& from, const std::filesystem::path& to,
            const std::filesystem::path& home = {});

  /// Refuses when a file is in the way, unless it is among `replaced`. Those of them that were not
  /// written again are deleted.
  void commit(const std::vector<std::filesystem::path>& replaced = {});

 private:
  void copy_within(const std::filesystem::path& from, const std::filesystem::path& to,
                   const std::filesystem::path& home, std::vector<std::filesystem::path>& open);
  void commit_through_broker(const std::vector<std::filesystem::path>& files,
                             const std::vector<std::filesystem::path>& replaced);
  void discard();

  ProcessConfinement* confinement_;  ///< Null unless the process is confined.
  std::set<std::filesystem::path> programs_;
  std::filesystem::path folder_;
  std::filesystem::path stage_;
  std::vector<std::filesystem::path> made_;  ///< The folders that were missing, innermost first.
};

/// Lets a process that comes to be confined commit an `OutputFolder` for the folder `target`, or
/// for the one file of that name. With `parts`, each file's path must begin with one of those.
void allow_output(Confinement& confinement, const std::filesystem::path& target,
                  const std::vector<std::filesystem::path>& parts = {});

/// Throws Error unless it is missing, or holds only hidden files such as .git.
void require_unused(const std::filesystem::path& folder);

/// Throws Error when what is written to `folder` would become content of the game.
void require_outside_content(const std::filesystem::path& game,
                             const std::filesystem::path& folder);

/// Its last part, even when it is given as "." or with a "/" at the end.
std::string name_of_folder(const std::filesystem::path& folder);

/// Whether a file is named as licences are.
bool is_licence(const std::filesystem::path& file);

/// A part of the installation's share/kithost. Throws Error when it is missing.
std::filesystem::path shared_part(const std::filesystem::path& part);

}  // namespace kithost::cli
