#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <stdexcept>

#include "documents/documents.hpp"
#include "row.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;
using kithost::shell_word;

/// What the command answers, for a user whose files are in `home`.
Value ask_command(const fs::path& home, const std::string& arguments) {
  const std::string line = fmt::format("XDG_CONFIG_HOME={} {} {} --json", shell_word(home),
                                       shell_word(KITHOST_COMMAND), arguments);
  // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(::popen(line.c_str(), "r"),
                                                               ::pclose);
  std::array<char, 4096> text{};
  const std::size_t size = output ? std::fread(text.data(), 1, text.size(), output.get()) : 0;
  kithost::Diagnostics faults;
  const auto answer = kithost::parse_json({text.data(), size}, "", faults);
  // A warning would say that the plugin was skipped, or could not be confined.
  if (!answer || !(*answer)["diagnostics"].items().empty())
    throw std::runtime_error(line + " said " + std::string(text.data(), size));
  return *answer;
}

/// The valley, with its native plugin installed as a third party's. Confinement lasts as long as
/// its process, so each pass is a run of the command.
Side valley_side(const std::string& name, const std::string& trust_option, int ticks) {
  const fs::path home = write_game(name, {{"game/plugins/.keep", ""}});
  const fs::path game = home / "game";
  fs::copy(fs::path(KITHOST_VALLEY) / "game.yaml", game);
  fs::copy(fs::path(KITHOST_VALLEY) / "content", game / "content", fs::copy_options::recursive);
  fs::copy(fs::path(KITHOST_BUNDLED_KITS_DIR) / "../plugins/fishing", game / "plugins/fishing",
           fs::copy_options::recursive);
  ask_command(home, fmt::format("plugin trust {} fishing {}", shell_word(game), trust_option));

  const auto run = [=](int count) {
    return ask_command(home, fmt::format("run {} --ticks {}", shell_word(game), count));
  };
  const auto answer = std::make_shared<Value>();
  return {.work = [=] { *answer = run(ticks); },
          .empty = [=] { run(0); },
          .result = [=] { return *answer; }};
}

Trial tick_confined(const Row& row) {
  return {valley_side("confined", "", row.items),
          valley_side("unconfined", "--unconfined", row.items), Value::map({{"tick", row.items}})};
}

}  // namespace

std::vector<Row> confinement_rows() {
  return {{.name = "confined-tick",
           .ceiling = 1.02,
           .items = 40'000,
           .passes = 2,
           .clock = Clock::wall,
           .make = tick_confined}};
}

}  // namespace bench
