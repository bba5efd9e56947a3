#include "confinement/broker.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <optional>
#include <system_error>

namespace kithost::cli {
namespace {

// A message is a count of words, and then the size and bytes of each. A request's first word names
// the task. A reply has no words, or an error's code, path, message and hint.

bool send_bytes(int channel, const void* bytes, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t sent =
        ::send(channel, static_cast<const char*>(bytes) + done, size - done, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) done += static_cast<std::size_t>(sent);
  }
  return true;
}

bool receive_bytes(int channel, void* bytes, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t got = ::recv(channel, static_cast<char*>(bytes) + done, size - done, 0);
    if (got == 0 || (got < 0 && errno != EINTR)) return false;
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return true;
}

bool send_words(int channel, const std::vector<std::string_view>& words) {
  const std::size_t count = words.size();
  const auto send_word = [&](std::string_view word) {
    const std::size_t size = word.size();
    return send_bytes(channel, &size, sizeof size) && send_bytes(channel, word.data(), size);
  };
  return send_bytes(channel, &count, sizeof count) && std::ranges::all_of(words, send_word);
}

std::optional<Confinement::Words> receive_words(int channel) {
  constexpr std::size_t longest_word = UINT32_MAX;
  std::size_t count = 0;
  if (!receive_bytes(channel, &count, sizeof count)) return std::nullopt;
  Confinement::Words words;
  for (std::size_t size = 0; words.size() < count;) {
    if (!receive_bytes(channel, &size, sizeof size) || size > longest_word ||
        !receive_bytes(channel, words.emplace_back(size, '\0').data(), size)) {
      return std::nullopt;
    }
  }
  return words;
}

bool answer_request(int channel, const Broker::Tasks& tasks, Confinement::Words request) {
  try {
    const Confinement::Task& task = tasks.at(request.at(0));
    request.erase(request.begin());
    task(request);
    return send_words(channel, {});
  } catch (const Error& error) {
    const Diagnostic& fault = error.diagnostics().all().front();
    const std::string path = fault.location.file ? fault.location.file->path : "";
    return send_words(channel, {fault.code, path, fault.message, fault.hint});
  } catch (const std::exception& error) {
    return send_words(channel, {"unwritable-file", "", error.what(), ""});
  }
}

// It never unwinds or exits in the usual way, which would end what the parent still owns.
[[noreturn]] void be_broker(int channel, const Broker::Tasks& tasks, const std::vector<int>& kept,
                            const std::function<void()>& clean_up) noexcept {
  // Ctrl-C reaches both processes, and the game then still has its settings to write.
  sigset_t all;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, nullptr);
  for (const int descriptor : list_descriptors()) {
    if (descriptor != channel && std::ranges::count(kept, descriptor) == 0) ::close(descriptor);
  }
  while (std::optional<Confinement::Words> request = receive_words(channel)) {
    if (!answer_request(channel, tasks, std::move(*request))) break;
  }
  clean_up();
  ::_exit(0);
}

}  // namespace

Broker::Broker(const Tasks& tasks, const std::vector<int>& kept,
               const std::function<void()>& clean_up) {
  std::array<int, 2> ends = {-1, -1};
  const bool has_channel = ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
  channel_ = Descriptor(ends[0]);
  const Descriptor other_end(ends[1]);
  process_ = has_channel ? ::fork() : -1;
  if (process_ < 0)
    throw std::system_error(errno, std::generic_category(), "no process could be started");
  if (process_ != 0) return;
  ::close(channel_.release());
  be_broker(other_end.number(), tasks, kept, clean_up);
}

Broker::~Broker() {
  ::shutdown(channel_.number(), SHUT_RDWR);
  while (::waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void Broker::ask(const std::string& task, const Confinement::Words& words) {
  std::vector<std::string_view> request = {task};
  request.insert(request.end(), words.begin(), words.end());
  const std::scoped_lock lock(mutex_);
  const auto reply =
      send_words(channel_.number(), request) ? receive_words(channel_.number()) : std::nullopt;
  if (!reply) {
    throw Error("unwritable-file", {},
                "the process that writes files for this confined one has ended",
                "start the command again");
  }
  if (reply->empty()) return;
  throw Error(reply->at(0), reply->at(1).empty() ? Location() : Location::of_path(reply->at(1)),
              reply->at(2), reply->at(3));
}

std::vector<int> list_descriptors() {
  std::vector<int> descriptors;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored))
    descriptors.push_back(std::stoi(entry.path().filename()));
  // One of them was the listing's own.
  std::erase_if(descriptors,
                [](int each) { return each <= STDERR_FILENO || ::fcntl(each, F_GETFD) < 0; });
  return descriptors;
}

}  // namespace kithost::cli
