#include "confinement/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <fstream>
#include <set>
#include <system_error>
#include <thread>

namespace kithost::cli {
namespace {

constexpr std::uint64_t first_version_access = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1U) - 1;
constexpr std::uint64_t file_access = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;

std::uint64_t access_for(FileRight right) {
  std::uint64_t access = LANDLOCK_ACCESS_FS_READ_DIR;
  if (right >= FileRight::read) access |= LANDLOCK_ACCESS_FS_READ_FILE;
  if (right >= FileRight::write) {
    access |= LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
              LANDLOCK_ACCESS_FS_REMOVE_FILE;
  }
  if (right >= FileRight::scratch) {
    access |=
        LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_MAKE_SYM;
  }
  return access;
}

void require_success(int error, const char* what) {
  if (error != 0) throw std::system_error(error, std::generic_category(), what);
}

/// Gives an errno, or zero. Safe in a signal handler.
int restrict_this_thread(int ruleset) {
  const bool has_worked = ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                          ::syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
  return has_worked ? 0 : errno;
}

/// The ids by which this process knows its threads. The names in /proc may be another PID
/// namespace's, but the last number of "NSpid:" is ours.
std::set<pid_t> list_threads() {
  std::set<pid_t> threads;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    std::string id = task.path().filename();
    std::ifstream status(task.path() / "status");
    for (std::string line; std::getline(status, line);) {
      if (line.starts_with("NSpid:")) id = line.substr(line.find_last_of(" \t") + 1);
    }
    threads.insert(std::stoi(id));
  }
  return threads;
}

/// Has other threads restrict themselves. Landlock binds only the thread that calls it, and a
/// plugin could take over any thread that was left out, since they all share its memory.
///
/// A thread may have blocked every signal that it can. But the C library keeps one for changing the
/// credentials of all threads, and lets no thread block it. This borrows that signal.
class ThreadRestrictor {
 public:
  explicit ThreadRestrictor(int ruleset) : ruleset_(ruleset) {
    // sigaction refuses that signal, so the handler is set for another and then copied across.
    struct sigaction action{};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    struct sigaction unused{};
    KernelAction ours{};
    ::sigaction(SIGRTMAX, &action, &unused);
    exchange_action(SIGRTMAX, nullptr, &ours);
    ::sigaction(SIGRTMAX, &unused, nullptr);
    exchange_action(credentials_signal, &ours, &former_);
  }
  ThreadRestrictor(const ThreadRestrictor&) = delete;
  ThreadRestrictor& operator=(const ThreadRestrictor&) = delete;
  ~ThreadRestrictor() { exchange_action(credentials_signal, &former_, nullptr); }

  /// Gives an errno, or zero. A thread that has ended is no fault.
  int restrict_thread(pid_t thread) {
    using namespace std::chrono_literals;
    outcome_ = waiting;
    siginfo_t info{};
    info.si_code = SI_QUEUE;
    info.si_value.sival_ptr = this;
    if (::syscall(SYS_rt_tgsigqueueinfo, ::getpid(), thread, credentials_signal, &info) != 0)
      return errno == ESRCH ? 0 : errno;
    for (auto left = std::chrono::microseconds(10s); left > 0s; left -= 50us) {
      if (outcome_ != waiting) return outcome_;
      if (::tgkill(::getpid(), thread, 0) != 0) return 0;
      std::this_thread::sleep_for(50us);
    }
    return ETIMEDOUT;
  }

 private:
  /// Room for the kernel's own form of a sigaction, which is only copied.
  using KernelAction = std::array<std::uint64_t, 8>;
  static constexpr int credentials_signal = 33;
  static constexpr int waiting = -1;

  static void exchange_action(int signal, const KernelAction* wanted, KernelAction* former) {
    ::syscall(SYS_rt_sigaction, signal, wanted, former, sizeof(std::uint64_t));
  }

  static void on_signal(int /*number*/, siginfo_t* info, void* /*context*/) {
    if (info->si_code != SI_QUEUE) return;
    auto& self = *static_cast<ThreadRestrictor*>(info->si_value.sival_ptr);
    const int interrupted_errno = errno;
    self.outcome_ = restrict_this_thread(self.ruleset_);
    errno = interrupted_errno;
  }

  int ruleset_;
  std::atomic<int> outcome_ = waiting;
  KernelAction former_{};
};

}  // namespace

bool FileRules::are_supported() {
  return ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) >= 1;
}

FileRules::FileRules() {
  const landlock_ruleset_attr handled{.handled_access_fs = first_version_access};
  ruleset_ = Descriptor(
      static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  require_success(ruleset_.is_open() ? 0 : errno, "Landlock made no ruleset");
}

void FileRules::allow(const std::filesystem::path& path, FileRight right) {
  const Descriptor file(::open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat status{};
  if (::fstat(file.number(), &status) != 0) return;
  const landlock_path_beneath_attr rule{
      .allowed_access = access_for(right) & (S_ISDIR(status.st_mode) ? ~0ULL : file_access),
      .parent_fd = file.number()};
  // This fails for a pipe, which needs no rule. Any other failure only leaves fewer rights.
  ::syscall(SYS_landlock_add_rule, ruleset_.number(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

void FileRules::enforce() const {
  ThreadRestrictor restrictor(ruleset_.number());
  std::set<pid_t> done = {::gettid()};
  // Until it is restricted, a thread may start others.
  for (std::size_t known = 0; std::exchange(known, done.size()) != done.size();) {
    for (const pid_t thread : list_threads()) {
      if (done.insert(thread).second)
        require_success(restrictor.restrict_thread(thread), "Landlock did not bind a thread");
    }
  }
  require_success(restrict_this_thread(ruleset_.number()), "Landlock did not bind the process");
}

}  // namespace kithost::cli
