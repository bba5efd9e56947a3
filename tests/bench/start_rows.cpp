#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "authoring/host.hpp"
#include "row.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

Side counting_side(const std::function<bool()>& attempt) {
  const auto done = std::make_shared<int>();
  return {.work = [=] { *done += attempt() ? 1 : 0; },
          .result = [=] { return Value::map({{"done", *done}}); }};
}

Trial beside_version(Side ours, const Row& row) {
  return {std::move(ours), counting_side([] { return succeeds({KITHOST_COMMAND, "--version"}); }),
          Value::map({{"done", row.all_passes()}})};
}

Trial open_valley(const Row& row) {
  const auto run = [] {
    return succeeds({KITHOST_COMMAND, "run", KITHOST_VALLEY, "--ticks", "0"});
  };
  return beside_version(counting_side(run), row);
}

Trial open_bundle(const Row& row) {
  const fs::path bundle = fs::path(KITHOST_BENCH_DIR) / "valley-bundle";
  fs::remove_all(bundle);
  succeeds({KITHOST_COMMAND, "bundle", KITHOST_VALLEY, bundle});
  const auto run = [=] { return succeeds({KITHOST_COMMAND, "run", bundle, "--ticks", "0"}); };
  return beside_version(counting_side(run), row);
}

// Before each pass the library gains a byte, so the world must take on new code.
Trial reload_kit(const Row& row) {
  const fs::path kit = fs::path(KITHOST_BENCH_DIR) / "rebuilt" / "farming";
  fs::create_directories(kit);
  for (const char* file : {"kit.yaml", "farming.so"}) {
    fs::copy_file(fs::path(KITHOST_BUNDLED_KITS_DIR) / "farming" / file, kit / file,
                  fs::copy_options::overwrite_existing);
  }
  kithost::Diagnostics faults;
  const kithost::GamePtr game = kithost::Host({.bundled_kits = KITHOST_BUNDLED_KITS_DIR})
                                    .open(KITHOST_VALLEY, {{kit}}, faults);
  if (!game) throw kithost::Error(faults);
  const auto world = std::make_shared<kithost::Session>(game);
  world->step(10);
  Side ours = counting_side([world, hash = world->hash().whole] {
    const std::string before = library_of(*world->game(), "farming")->loaded_path;
    reload_files(*world);
    return library_of(*world->game(), "farming")->loaded_path != before &&
           world->hash().whole == hash;
  });
  ours.prepare = [=] { std::ofstream(kit / "farming.so", std::ios::app) << '\n'; };
  return beside_version(ours, row);
}

}  // namespace

bool succeeds(std::vector<std::string> words) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 1;
  return error == 0 && waitpid(child, &status, 0) == child && status == 0;
}

// A peer that takes less than 5 ms counts as that.
std::vector<Row> start_rows() {
  Row open{.items = 1, .passes = 3, .clock = Clock::wall, .least_peer = 5e6};
  Row reload = open;
  open.name = "open-valley";
  open.make = open_valley;
  reload.name = "reload-kit";
  reload.ceiling = 10;
  reload.make = reload_kit;
  Row bundle = open;
  bundle.name = "open-bundle";
  bundle.ceiling = 3;
  bundle.make = open_bundle;
  return {open, bundle, reload};
}

}  // namespace bench
