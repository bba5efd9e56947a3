#include "guard.hpp"

#include <pthread.h>
#include <semaphore.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>
#include <cstring>
#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <thread>
#include <vector>

namespace kithost::python {
namespace {

/// Long enough that a slow callback is not taken for a hang, since the whole process is lost.
constexpr std::chrono::seconds patience{3};
constexpr std::array fatal_signals = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

/// Signal handlers have no other way to reach anything.
struct Process {
  std::atomic<int> descriptor{STDERR_FILENO};
  std::array<struct sigaction, NSIG> former_actions{};
  void (*python_handler)(int) = nullptr;
  sem_t interrupts{};
  bool has_watchdog = false;
  std::mutex mutex;
  /// Each with its progress at the last Ctrl-C, if it was then in a kit. It is never freed, since
  /// a daemon thread's world may outlive the module's statics.
  std::map<const CrashContext*, std::optional<std::uint64_t>>* contexts = nullptr;
};

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
constinit Process process;
// Any other model may allocate on a thread's first read, which can be in a handler.
[[gnu::tls_model("initial-exec")]] constinit thread_local const CrashContext* running = nullptr;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

/// Lets a handler run when a kit has overflowed this thread's stack.
class SpareStack {
 public:
  SpareStack() {
    stack_t stack{};
    if (::sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
    bytes_.resize(std::size_t{1} << 16);
    stack = {.ss_sp = bytes_.data(), .ss_flags = 0, .ss_size = bytes_.size()};
    ::sigaltstack(&stack, nullptr);
  }
  SpareStack(const SpareStack&) = delete;
  SpareStack& operator=(const SpareStack&) = delete;
  ~SpareStack() {
    const stack_t none{.ss_flags = SS_DISABLE};
    if (!bytes_.empty()) ::sigaltstack(&none, nullptr);
  }

 private:
  std::vector<char> bytes_;
};

/// Safe in a signal handler. False when the context is in no kit.
bool name_the_kit(const CrashContext& context, std::string_view code, std::string_view what,
                  std::string_view detail) {
  const Place* place = context.place;
  if (place == nullptr) return false;
  std::array<char, 24> digits{};
  const std::string_view tick(digits.data(),
                              std::to_chars(digits.begin(), digits.end(), context.tick.load()).ptr);
  const auto words = std::to_array<std::string_view>(
      {"\nerror[", code, "]: kit ", place->kit, what, detail, " in ", place->what,
       *place->name != '\0' ? " " : "", place->name, " at tick ", tick, "\n"});
  std::array<iovec, words.size()> parts{};
  for (std::size_t index = 0; index < words.size(); ++index)
    parts[index] = {const_cast<char*>(words[index].data()), words[index].size()};
  [[maybe_unused]] const ssize_t written = ::writev(process.descriptor, parts.data(), parts.size());
  return true;
}

void on_crash(int number, siginfo_t* info, void* /*context*/) {
  if (running != nullptr)
    name_the_kit(*running, "kit-crashed", " crashed with SIG", ::sigabbrev_np(number));
  ::sigaction(number, &process.former_actions[number], nullptr);
  // A fault comes again as this returns, with its address. A signal that was sent does not.
  if (info->si_code <= 0) ::raise(number);
}

void on_ctrl_c(int number) {
  ::sem_post(&process.interrupts);
  process.python_handler(number);
}

// Nothing can be raised inside a kit's code, so a hang can only end with the process.
void watch_for_hangs() {
  while (true) {
    if (::sem_wait(&process.interrupts) != 0) continue;
    std::unique_lock lock(process.mutex);
    for (auto& [context, progress] : *process.contexts) {
      progress.reset();
      if (context->place != nullptr) progress = context->progress.load();
    }
    lock.unlock();
    std::this_thread::sleep_for(patience);
    lock.lock();
    for (const auto& [context, progress] : *process.contexts) {
      if (progress == context->progress.load() && name_the_kit(*context, "kit-hung", " hung", ""))
        ::_exit(128 + SIGINT);
    }
  }
}

void start_watchdog() {
  // It must not be the thread that takes a signal, so it begins with all of them blocked.
  sigset_t all;
  sigset_t former;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &former);
  std::thread(watch_for_hangs).detach();
  ::pthread_sigmask(SIG_SETMASK, &former, nullptr);
}

}  // namespace

WatchedContext::WatchedContext() {
  const std::lock_guard lock(process.mutex);
  process.contexts->emplace(this, std::nullopt);
}

WatchedContext::~WatchedContext() {
  const std::lock_guard lock(process.mutex);
  process.contexts->erase(this);
}

CrashScope::CrashScope(CrashContext& context) : outer_(running) {
  static thread_local const SpareStack stack;
  running = &context;
  context.advance();
}

CrashScope::~CrashScope() { running = outer_; }

void install_crash_handlers() {
  process.contexts = new std::map<const CrashContext*, std::optional<std::uint64_t>>();
  ::sem_init(&process.interrupts, 0, 0);
  // A forked child has only the thread that forked, so the other threads' worlds never move again.
  ::pthread_atfork([] { process.mutex.lock(); }, [] { process.mutex.unlock(); },
                   [] {
                     std::erase_if(*process.contexts,
                                   [](const auto& each) { return each.first->place != nullptr; });
                     process.has_watchdog = false;
                     process.mutex.unlock();
                   });
  struct sigaction action{};
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int number : fatal_signals)
    ::sigaction(number, &action, &process.former_actions.at(number));
}

void listen_for_ctrl_c() {
  struct sigaction action{};
  ::sigaction(SIGINT, nullptr, &action);
  const auto handler = action.sa_handler;
  if (handler == SIG_DFL || handler == SIG_IGN || (action.sa_flags & SA_SIGINFO) != 0) return;
  if (!process.has_watchdog) start_watchdog();
  process.has_watchdog = true;
  if (process.python_handler == nullptr) process.python_handler = handler;
  // Any other handler is this one, or a library's that may call this one.
  if (handler != process.python_handler) return;
  action.sa_handler = on_ctrl_c;
  ::sigaction(SIGINT, &action, nullptr);
}

int report_crashes_to(int descriptor) { return process.descriptor.exchange(descriptor); }

}  // namespace kithost::python
