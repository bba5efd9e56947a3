#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "platform/storage.hpp"
#include "runtime/opening.hpp"

namespace kithost {

/// How a program limits the rights of a third party's native code. Only a program that owns its
/// whole process can do that. This base class is for the others: it limits nothing, and says so.
class Confinement {
 public:
  using Words = std::vector<std::string>;
  /// A plugin may have made up the words, so a task checks them. Throws Error.
  using Task = std::function<void(const Words&)>;

  Confinement() = default;
  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;
  virtual ~Confinement() = default;

  /// Asked before any byte of a third party's library runs. False after reporting why it must not.
  /// `project` is what has been read of `game` so far.
  virtual bool admit(const Game& game, const Project& project, const Manifest& plugin,
                     const NativeCode& code, Diagnostics& diagnostics);

  /// The user's settings. Null when the user has no home.
  [[nodiscard]] virtual std::shared_ptr<Storage> open_settings();

  // These have no effect once the process is confined.

  /// Lets it read a game other than the one that loads the plugin.
  virtual void allow_game(const std::filesystem::path& /*folder*/) {}
  /// Lets it read a temporary folder, and has that deleted for it in the end.
  virtual void allow_temporary(const std::filesystem::path& /*folder*/) {}
  /// Lets it have a task done by the broker, an unconfined copy of the process as it was just
  /// before it was confined. False when the name is taken.
  virtual bool offer(const std::string& /*name*/, const Task& /*task*/) { return false; }
  virtual void withdraw(const std::string& /*name*/) {}

  /// Has the broker do a task, and throws the task's Error. False when no broker has that task.
  virtual bool ask(const std::string& /*name*/, const Words& /*words*/) { return false; }

 protected:
  /// Warns that the plugin has all the user's rights, unless the user has chosen that.
  static void warn_of_full_rights(const Manifest& plugin, const NativeCode& code,
                                  std::string_view reason, Diagnostics& diagnostics);
};

/// A task that is on offer while this lives. A call does it, through the broker if there is one.
class Errand {
 public:
  Errand(Confinement& confinement, std::string name, Confinement::Task task)
      : confinement_(confinement),
        name_(std::move(name)),
        task_(std::move(task)),
        is_offered_(confinement_.offer(name_, task_)) {}
  Errand(const Errand&) = delete;
  Errand& operator=(const Errand&) = delete;
  ~Errand() {
    if (is_offered_) confinement_.withdraw(name_);
  }

  void operator()(const Confinement::Words& words = {}) const {
    if (!confinement_.ask(name_, words)) task_(words);
  }

 private:
  Confinement& confinement_;
  std::string name_;
  Confinement::Task task_;
  bool is_offered_;
};

/// Empty when the user has no home.
std::filesystem::path settings_folder();

}  // namespace kithost
