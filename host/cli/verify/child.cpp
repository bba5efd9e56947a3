#include "child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#include "documents/documents.hpp"
#include "platform/text_files.hpp"

namespace kithost::cli::verify {
namespace {

[[noreturn]] void fail(const char* what) {
  throw std::system_error(errno, std::generic_category(), what);
}

struct Unmap {
  void operator()(Note* note) const { ::munmap(note, sizeof(Note)); }
};

std::unique_ptr<Note, Unmap> shared_note() {
  void* memory =
      ::mmap(nullptr, sizeof(Note), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) fail("cannot share memory with a check");
  return std::unique_ptr<Note, Unmap>(new (memory) Note());
}

// A failure is written as the crash guard writes one.
Value answer_of(const std::function<Value(Guarded&)>& body, Guarded& guarded) {
  Diagnostics faults;
  try {
    return Value::map({{"value", body(guarded)}});
  } catch (const Error& error) {
    faults = error.diagnostics();
  } catch (const std::exception& error) {
    faults.error("verify-failed", {}, error.what());
  }
  return Value::map({{"diagnostics", to_value(faults)}});
}

// It never unwinds or exits in the usual way, which would end what the parent still owns.
[[noreturn]] void be_child(const std::filesystem::path& file, std::uint64_t hang_seconds,
                           Note& note, ProcessConfinement& confinement,
                           const std::function<Value(Guarded&)>& body) noexcept {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  const int answer = ::open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  Guarded guarded({hang_seconds, answer}, note);
  const std::string line = to_json(answer_of(body, guarded));
  std::ofstream(file, std::ios::app) << line << '\n';
  std::fflush(stdout);
  confinement.finish();
  ::_exit(0);
}

std::string failure_in(const Value& answer, int status) {
  for (const Value& fault : answer["diagnostics"].items()) {
    if (fault["severity"].as_text() == "error") return std::string(fault["message"].as_text());
  }
  return WIFSIGNALED(status)
             ? fmt::format("the process was ended by signal {}", WTERMSIG(status))
             : fmt::format("the process ended early, with status {}", WEXITSTATUS(status));
}

}  // namespace

void Note::set(std::string_view callee, std::string_view doing) {
  callee_[callee.copy(callee_.data(), callee_.size() - 1)] = '\0';
  doing_[doing.copy(doing_.data(), doing_.size() - 1)] = '\0';
}

Outcome run_in_child(const std::filesystem::path& file, std::uint64_t hang_seconds,
                     ProcessConfinement& confinement, const std::function<Value(Guarded&)>& body) {
  const auto note = shared_note();
  std::filesystem::remove(file);
  std::fflush(nullptr);
  const pid_t child = ::fork();
  if (child < 0) fail("cannot start a process for a check");
  if (child == 0) be_child(file, hang_seconds, *note, confinement, body);
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }

  Diagnostics ignored;
  const std::vector<Value> lines = read_json_lines(file, file.string(), ignored);
  const Value answer = lines.empty() ? Value() : lines.front();
  if (const Value* value = answer.find("value")) return {*value, {}, {}};
  std::string failure = failure_in(answer, status);
  if (const std::string doing = note->doing(); !doing.empty()) failure += " (" + doing + ")";
  return {{}, std::move(failure), note->callee()};
}

}  // namespace kithost::cli::verify
