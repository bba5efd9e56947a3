#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <kithost/host/documents.hpp>
#include <stdexcept>

#include "row.hpp"

namespace bench {
namespace {

constexpr const char* valley = KITHOST_SOURCE_DIR "/games/valley";

/// python_worker.py in an interpreter of its own, as a user would run the package.
class Python {
 public:
  explicit Python(int games) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail();
    socket_ = ends[0];
    std::vector<std::string> words = {
        KITHOST_INTERPRETER, std::string(KITHOST_SOURCE_DIR) + "/tests/bench/python_worker.py",
        std::string(KITHOST_BINARY_DIR) + "/python", valley, std::to_string(games)};
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const int error =
        ::posix_spawn(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(ends[1]);
    if (error != 0) fail();
    ask("result");  // So that its start overlaps no timing.
  }

  Python(const Python&) = delete;
  Python& operator=(const Python&) = delete;

  ~Python() {
    ::close(socket_);
    ::waitpid(process_, nullptr, 0);
  }

  std::string ask(const std::string& request) {
    const std::string line = request + "\n";
    if (::send(socket_, line.data(), line.size(), MSG_NOSIGNAL) < 0) fail();
    std::string answer;
    while (!answer.ends_with('\n')) {
      std::array<char, 256> buffer{};
      const ssize_t count = ::read(socket_, buffer.data(), buffer.size());
      if (count <= 0) fail();
      answer.append(buffer.data(), count);
    }
    return answer;
  }

 private:
  [[noreturn]] static void fail() { throw std::runtime_error("python_worker.py did not answer"); }

  int socket_ = -1;
  pid_t process_ = 0;
};

// Only the exchange of lines is subtracted: the calls and the threads' starts are what is measured.
Side python_side(int games, const std::string& how, int ticks) {
  const auto python = std::make_shared<Python>(games);
  const auto result = [=] {
    kithost::Diagnostics faults;
    return kithost::parse_document(python->ask("result"), kithost::Syntax::json, "", faults)
        .value();
  };
  return {.work = [=] { python->ask(fmt::format("{} {}", how, ticks)); },
          .empty = [=] { python->ask("nothing"); },
          .result = result};
}

// The valley's ticks are the quickest of any game's, so they show the most overhead.
Trial python_step(const Row& row) {
  kithost::Diagnostics faults;
  const kithost::Host host({.bundled_kits = KITHOST_BINARY_DIR "/lib/kithost/kits"});
  kithost::GamePtr game = host.open(valley, {}, faults);
  if (!game) throw kithost::Error(faults);
  const auto world = std::make_shared<kithost::Simulation>(std::move(game));
  const auto result = [=] {
    return Value::map({{"ticks", static_cast<std::int64_t>(world->tick())},
                       {"hashes", Value::list({world->hash().to_string()})}});
  };
  return {python_side(1, "in_turn", row.items),
          {.work = [world, ticks = row.items] { world->step(ticks); }, .result = result},
          Value::map({{"ticks", row.all_items()}})};
}

Trial python_threads(const Row& row) {
  return {python_side(2, "in_threads", row.items / 2), python_side(2, "in_turn", row.items / 2),
          Value::map({{"ticks", row.all_items()}})};
}

}  // namespace

std::vector<Row> python_rows() {
  return {{.name = "python-step",
           .ceiling = 1.05,
           .items = 10'000,
           .passes = 30,
           .clock = Clock::wall,
           .make = python_step},
          {.name = "python-threads",
           .ceiling = 1 / 1.7,
           .items = 400'000,
           .passes = 3,
           .clock = Clock::wall,
           .make = python_threads}};
}

}  // namespace bench
