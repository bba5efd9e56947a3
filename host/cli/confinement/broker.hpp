#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <mutex>

#include "authoring/confinement.hpp"
#include "platform/files.hpp"

namespace kithost::cli {

/// A copy of this process that keeps the user's rights, and never runs a plugin's code. It does the
/// few things that Landlock cannot allow by themselves. To replace one file, for example, a process
/// needs the right to write every file in that folder.
class Broker {
 public:
  using Tasks = std::map<std::string, Confinement::Task>;

  /// Forks. The copy keeps the standard descriptors and `kept`. It calls `clean_up` when this
  /// process has finished with it, or has crashed. Throws std::system_error.
  Broker(const Tasks& tasks, const std::vector<int>& kept, const std::function<void()>& clean_up);
  Broker(const Broker&) = delete;
  Broker& operator=(const Broker&) = delete;
  /// Waits for the copy to end.
  ~Broker();

  /// Any thread may call it. Throws the task's Error.
  void ask(const std::string& task, const Confinement::Words& words);

 private:
  std::mutex mutex_;
  Descriptor channel_;
  pid_t process_ = 0;
};

/// This process's open descriptors, other than the standard three.
std::vector<int> list_descriptors();

}  // namespace kithost::cli
