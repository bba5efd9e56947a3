#include "crash_guard.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <condition_variable>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <mutex>

#include "documents/diagnostics.hpp"
#include "documents/value.hpp"

namespace kithost::cli {

/// All that the handler needs, made beforehand, since it may not allocate. The handler finds it
/// through its own stack, which begins it; so there is no global, and each thread can have a guard.
struct CrashGuard::Plan {
  static constexpr std::size_t stack_size = 1 << 18;
  using Path = std::array<char, 4096>;

  alignas(16) std::array<char, stack_size> stack;
  const CrashContext* crash_context = nullptr;
  Options options;
  std::atomic_flag is_reporting;
  bool is_recorded_there = false;
  // Not strings: a kit that crashes may have trampled the heap's small blocks first.
  Path replay{};
  Path replay_folder{};
  Path hint{};
  Path advice{};
  Path replay_json{};
};

namespace {

using Plan = CrashGuard::Plan;

constexpr std::array<std::pair<int, const char*>, 7> fatal_signals = {{
    {SIGSEGV, "crashed with SIGSEGV (a bad memory access, or a stack overflow)"},
    {SIGBUS, "crashed with SIGBUS (a bad memory access)"},
    {SIGFPE, "crashed with SIGFPE (an integer division by zero)"},
    {SIGILL, "crashed with SIGILL (an illegal instruction)"},
    {SIGTRAP, "crashed with SIGTRAP (a trap)"},
    {SIGSYS, "crashed with SIGSYS (a bad system call)"},
    {SIGABRT, "crashed with SIGABRT (a failed assertion, or abort)"},
}};

/// Text built with no allocation. What does not fit is cut.
class Line {
 public:
  Line& operator<<(std::string_view text) {
    size_ += text.copy(text_.data() + size_, text_.size() - size_);
    return *this;
  }
  Line& operator<<(std::uint64_t number) {
    std::array<char, 24> digits{};
    return *this << std::string_view(digits.data(),
                                     std::to_chars(digits.begin(), digits.end(), number).ptr);
  }
  [[nodiscard]] std::string_view view() const { return {text_.data(), size_}; }
  bool write_to(int descriptor) const {
    return ::write(descriptor, text_.data(), size_) == static_cast<ssize_t>(size_);
  }

 private:
  std::array<char, 12288> text_{};
  std::size_t size_ = 0;
};

bool copy_recording(int recording, const Plan& plan) {
  ::mkdir(plan.replay_folder.data(), 0777);
  const int copy = ::open(plan.replay.data(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  std::array<char, 16384> buffer{};
  for (off_t done = 0; copy >= 0;) {
    const ssize_t count = ::pread(recording, buffer.data(), buffer.size(), done);
    if (count <= 0) return count == 0;
    if (::write(copy, buffer.data(), static_cast<std::size_t>(count)) != count) break;
    done += count;
  }
  return false;
}

bool leave_replay(const Plan& plan) {
  const int recording = plan.crash_context->recording;
  if (recording < 0 || plan.replay[0] == '\0') return false;
  const bool is_ended =
      (Line() << R"({"tick":)" << plan.crash_context->tick.load() << R"(,"end":"failed"})" << "\n")
          .write_to(recording);
  return is_ended && (plan.is_recorded_there || copy_recording(recording, plan));
}

void report(Plan& plan, const Place* place, std::string_view code, std::string_view what) {
  // The watchdog and a signal may come together. The second waits for the first to end the process.
  if (plan.is_reporting.test_and_set()) ::sleep(5);
  Line message;
  if (place != nullptr) {
    message << "kit " << place->kit << " " << what << " in " << place->what
            << (*place->name != '\0' ? " " : "") << place->name;
  } else {
    message << "the host " << what << " outside any kit's callback";
  }
  message << " at tick " << plan.crash_context->tick.load();
  (Line() << "\nerror[" << code << "]: " << message.view() << "\n").write_to(STDERR_FILENO);
  const bool has_replay = leave_replay(plan);
  if (has_replay) (Line() << "  hint: " << plan.hint.data() << "\n").write_to(STDERR_FILENO);
  if (plan.advice[0] != '\0')
    (Line() << "  hint: " << plan.advice.data() << "\n").write_to(STDERR_FILENO);
  if (plan.options.json_descriptor < 0) return;
  // Kits' and callbacks' names have no character that JSON must escape.
  (Line() << R"({"ok":false,"diagnostics":[{"severity":"error","code":")" << code
          << R"(","message":")" << message.view() << R"("}],"tick":)"
          << plan.crash_context->tick.load() << (has_replay ? plan.replay_json.data() : "")
          << "}\n")
      .write_to(plan.options.json_descriptor);
}

// What was printed before may be the best clue. Flushing it is not safe in a handler, so it comes
// last, and by the one call that waits for no lock that the kit may hold.
[[noreturn, gnu::no_sanitize_address]] void end_process() {
  ::fcloseall();
  ::_exit(1);
}

Plan* plan_of_this_thread() {
  stack_t stack{};
  const bool is_ours = ::sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) == 0 &&
                       stack.ss_size == Plan::stack_size - 16;
  return is_ours ? static_cast<Plan*>(stack.ss_sp) : nullptr;
}

// Before a call that never returns, AddressSanitizer would read /proc, which confinement forbids.
[[gnu::no_sanitize_address]] void on_fatal_signal(int number) {
  if (Plan* plan = plan_of_this_thread()) {
    const Place* place = plan->crash_context->place;
    const auto* known =
        std::ranges::find(fatal_signals, number, &std::pair<int, const char*>::first);
    report(*plan, place, place != nullptr ? "kit-crashed" : "host-crashed", known->second);
    if (place != nullptr) end_process();
  }
  ::raise(number);  // The default action is back, and leaves a core dump where those are wanted.
}

void on_exit() {
  Plan* plan = plan_of_this_thread();
  const Place* place = plan != nullptr ? plan->crash_context->place.load() : nullptr;
  if (place == nullptr) return;
  report(*plan, place, "kit-crashed", "called exit");
  end_process();
}

bool is_under_debugger() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (word == "TracerPid:") return status >> word && word != "0";
  }
  return false;
}

// It counts its own waits rather than the clock, so a process that was suspended has not hung.
void watch(const std::stop_token& stop, Plan& plan) {
  constexpr std::uint64_t looks_per_second = 10;
  std::mutex mutex;
  std::condition_variable_any never;
  std::unique_lock lock(mutex);
  std::uint64_t progress = 0;
  std::uint64_t stuck = 0;
  while (!never.wait_for(lock, stop, std::chrono::milliseconds(1000 / looks_per_second),
                         [&] { return stop.stop_requested(); })) {
    const Place* place = plan.crash_context->place;
    const std::uint64_t now = plan.crash_context->progress;
    if (std::exchange(progress, now) != now) stuck = 0;
    if (place == nullptr || ++stuck / looks_per_second < plan.options.hang_seconds) continue;
    stuck = 0;
    if (is_under_debugger()) continue;
    report(
        plan, place, "kit-hung",
        (Line() << "hung for " << plan.options.hang_seconds << " s (see --hang-timeout)").view());
    end_process();
  }
}

void fill(Plan::Path& path, const std::string& text) {
  path[text.size() < path.size() ? text.copy(path.data(), text.size()) : 0] = '\0';
}

}  // namespace

std::string replay_command(const std::string& game, const std::filesystem::path& file) {
  return "kithost replay " + shell_word(game) + " " + shell_word(file.string());
}

CrashGuard::CrashGuard(const CrashContext& crash_context, const Options& options)
    : plan_(std::make_unique<Plan>()) {
  plan_->crash_context = &crash_context;
  plan_->options = options;
  // The odd size tells this stack from one that a sanitizer has set.
  const stack_t stack{.ss_sp = plan_.get(), .ss_flags = 0, .ss_size = Plan::stack_size - 16};
  ::sigaltstack(&stack, &former_stack_);

  struct sigaction action{};
  action.sa_handler = on_fatal_signal;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
  for (const auto& [number, text] : fatal_signals)
    ::sigaction(number, &action, &former_actions_.emplace_back());
  std::atexit(on_exit);

  if (options.hang_seconds == 0) return;
  // The watchdog must not be the thread that takes a Ctrl-C, so it begins with every signal
  // blocked.
  sigset_t all;
  sigset_t former;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &former);
  watchdog_ = std::jthread(watch, std::ref(*plan_));
  ::pthread_sigmask(SIG_SETMASK, &former, nullptr);
}

CrashGuard::~CrashGuard() {
  for (std::size_t i = 0; i < fatal_signals.size(); ++i)
    ::sigaction(fatal_signals[i].first, &former_actions_[i], nullptr);
  ::sigaltstack(&former_stack_, nullptr);
}

void CrashGuard::advise(const std::string& advice) { fill(plan_->advice, advice); }

void CrashGuard::leave_replay_at(const std::filesystem::path& file, const std::string& game,
                                 bool is_recorded_there) {
  plan_->is_recorded_there = is_recorded_there;
  fill(plan_->replay, file.string());
  fill(plan_->replay_folder, file.parent_path().string());
  fill(plan_->hint, "to see it again, run: " + replay_command(game, file));
  fill(plan_->replay_json, R"(,"replay":)" + to_json(file.string()));
}

}  // namespace kithost::cli
