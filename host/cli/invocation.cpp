#include "invocation.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "kit_hints.hpp"
#include "manifest/discovery.hpp"
#include "platform/folders.hpp"
#include "plugins/players_game.hpp"

namespace kithost::cli {

namespace fs = std::filesystem;

namespace {

HostOptions host_options(const CommonOptions& options, std::shared_ptr<Confinement> confinement) {
  HostOptions host;
  host.confinement = std::move(confinement);
  host.bundled_kits = own_prefix() / "lib/kithost/kits";
  host.allows_native_plugins = !options.no_native_plugins;
  if (options.log_level == "debug") host.log_level = LogLevel::debug;
  if (options.log_level == "warning") host.log_level = LogLevel::warning;
  if (options.log_level == "error") host.log_level = LogLevel::error;
  return host;
}

// Results get a descriptor of their own, and stdout becomes stderr, so a kit that prints cannot
// spoil them.
std::FILE* take_stdout() {
  const int own = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
  std::FILE* out = own >= 0 ? ::fdopen(own, "w") : nullptr;
  if (out == nullptr) return stdout;
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  return out;
}

bool wants_colour() { return has_terminal() && std::getenv("NO_COLOR") == nullptr; }

}  // namespace

bool has_terminal() {
  const char* terminal = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

Invocation::Invocation(const CommonOptions& options)
    : is_json_(options.json),
      allows_native_plugins_(!options.no_native_plugins),
      kit_paths_(options.kit_paths.begin(), options.kit_paths.end()),
      host_(host_options(options, confinement_)),
      out_(take_stdout()) {
  if (options.hang_seconds) guard_options_.hang_seconds = *options.hang_seconds;
  if (is_json_) guard_options_.json_descriptor = ::fileno(out_);
  for (const fs::path& path : kit_paths_) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) continue;
    diagnostics.warning("unreadable-file", Location::of_path(path.string()),
                        "this --kit-path is not a folder");
  }
}

Invocation::~Invocation() {
  if (out_ != stdout) std::fclose(out_);
}

CrashGuard& Invocation::guard() {
  return guard_ ? *guard_ : guard_.emplace(crash_context, guard_options_);
}

GamePtr Invocation::open(const fs::path& game, bool may_reload, Severity plugin_faults) {
  guard();
  const GameOptions options{kit_paths_, {}, !may_reload, {}, plugin_faults};
  GamePtr opened =
      host_.open(game, with_packs_mods(options, game, diagnostics), diagnostics, &crash_context);
  show_diagnostics();
  return opened;
}

void Invocation::print(std::string_view line) {
  if (is_json_) return;
  std::string safe;
  for (const char c : line) {
    const auto byte = static_cast<unsigned char>(c);
    safe += byte < ' ' || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  safe += '\n';
  std::fwrite(safe.data(), 1, safe.size(), out_);
}

void Invocation::announce(std::string_view text, const Value& value) {
  const std::string line = (is_json_ ? to_json(value) : std::string(text)) + "\n";
  std::fwrite(line.data(), 1, line.size(), out_);
  std::fflush(out_);
}

void Invocation::show_diagnostics() {
  std::fflush(out_);
  if (!has_unshown_diagnostics()) return;
  const Diagnostics unshown = with_kit_hints(diagnostics.all().subspan(shown_), *this);
  std::fputs(render(unshown, wants_colour()).c_str(), stderr);
  shown_ = diagnostics.all().size();
}

void Invocation::note(const Diagnostics& passing, std::string_view line) {
  std::fflush(out_);
  fmt::print(stderr, "{}{}\n", render(with_kit_hints(passing.all(), *this), wants_colour()), line);
}

int Invocation::finish() {
  show_diagnostics();
  if (is_json_) {
    Value whole = Value::map({{"ok", !diagnostics.has_errors()},
                              {"diagnostics", to_value(with_kit_hints(diagnostics.all(), *this))}});
    for (const Member* member : result_.members_as_written()) {
      whole.set(member->key, std::move(*result_.find(member->key)));
    }
    const std::string text = to_json(whole) + "\n";
    std::fwrite(text.data(), 1, text.size(), out_);
  }
  if (std::fflush(out_) != 0 || std::ferror(out_) != 0) {
    std::perror("kithost: the result could not be written");
    return 1;
  }
  return diagnostics.has_errors() ? 1 : 0;
}

}  // namespace kithost::cli
