#pragma once

#include <map>
#include <mutex>

#include "authoring/confinement.hpp"
#include "platform/files.hpp"

namespace kithost::cli {

class Broker;
class FileRules;

/// Confines the command's own process, just before the first native plugin of a third party's runs.
/// A subcommand says beforehand what it will need, beyond reading the game and keeping settings.
/// One that says nothing is confined all the same.
class ProcessConfinement final : public Confinement {
 public:
  /// Takes the descriptors that are open now to be inherited.
  ProcessConfinement();
  ProcessConfinement(const ProcessConfinement&) = delete;
  ProcessConfinement& operator=(const ProcessConfinement&) = delete;
  ~ProcessConfinement() override;

  bool admit(const Game& game, const Project& project, const Manifest& plugin,
             const NativeCode& code, Diagnostics& diagnostics) override;
  [[nodiscard]] std::shared_ptr<Storage> open_settings() override;
  void allow_game(const std::filesystem::path& folder) override;
  void allow_temporary(const std::filesystem::path& folder) override;
  bool offer(const std::string& name, const Task& task) override;
  void withdraw(const std::string& name) override;
  bool ask(const std::string& name, const Words& words) override;

  void allow_reading(const std::filesystem::path& file);
  /// `find` gives the one folder in which plain files may be written. It is called only
  /// when the process is about to be confined.
  void allow_saves(std::function<std::filesystem::path(const Project&)> find);
  /// An output that is written bit by bit. `check` throws Error unless the file may be replaced.
  void allow_stream(const std::filesystem::path& file, std::function<void()> check);

  [[nodiscard]] bool is_confined() const { return broker_ != nullptr; }
  /// Ends the broker, which deletes the temporary folders. The destructor does this too.
  void finish();

 private:
  struct Stream {
    std::filesystem::path file;
    std::function<void()> check;
  };

  /// Throws Error, or std::system_error.
  void confine(const Game& game, const Project& project);
  void allow_files(FileRules& rules, const Game& game, const Project& project);
  /// Gives the files that it had to make.
  std::vector<std::filesystem::path> allow_streams(FileRules& rules);
  void offer_settings(FileRules& rules, const std::string& game_id);
  void shut_inherited_descriptors() const;

  std::mutex mutex_;  ///< For `admit`. The rest is set up before any other thread opens a game.
  std::vector<int> inherited_;
  std::vector<std::filesystem::path> games_;
  std::vector<std::filesystem::path> readable_;
  std::vector<std::filesystem::path> temporary_;
  std::vector<Stream> streams_;
  std::function<std::filesystem::path(const Project&)> find_saves_;
  std::map<std::string, Task> tasks_;
  /// /proc forgets a file that nothing holds, and a rule for it would then be lost.
  Descriptor own_status_;

  std::string confined_for_;  ///< The plugin that needed it.
  std::string running_free_;  ///< A plugin that has run with the user's full rights.
  std::string failure_;       ///< Why confining failed, perhaps halfway.
  std::unique_ptr<Broker> broker_;
};

}  // namespace kithost::cli
