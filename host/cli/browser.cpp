#include "browser.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "invocation.hpp"

namespace kithost::cli {
namespace {

bool has_display() {
  const auto is_set = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

// In a session of its own, so that the Ctrl-C which ends the game does not end the browser.
bool start_browser(std::string url) {
  posix_spawn_file_actions_t files;
  ::posix_spawn_file_actions_init(&files);
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    ::posix_spawn_file_actions_addopen(&files, descriptor, "/dev/null", O_RDWR, 0);
  sigset_t none;
  ::sigemptyset(&none);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigmask(&attributes, &none);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

  std::string program = "xdg-open";
  const std::array<char*, 3> words = {program.data(), url.data(), nullptr};
  pid_t child = 0;
  const int error = ::posix_spawnp(&child, words[0], &files, &attributes, words.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&files);
  return error == 0;
}

}  // namespace

Browser::Browser(Confinement& confinement, bool is_wanted)
    : may_open_(is_wanted && has_display() && has_terminal()),
      start_(confinement, "open-browser", [this](const Confinement::Words& words) {
        // xdg-open would run a file, so it gets nothing but a page's address.
        const std::string& url = words.at(0);
        if (!url.starts_with("http://") || !std::exchange(may_open_, false) || !start_browser(url))
          throw Error("usage", {}, "no browser was opened");
      }) {}

bool Browser::open(const std::string& url) {
  try {
    start_({url});
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace kithost::cli
