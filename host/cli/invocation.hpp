#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "authoring/host.hpp"
#include "confinement/process_confinement.hpp"
#include "crash_guard.hpp"

namespace kithost::cli {

struct CommonOptions {
  bool json = false;
  std::vector<std::string> kit_paths;
  bool no_native_plugins = false;
  std::string log_level = "info";
  std::optional<std::uint64_t> hang_seconds;
};

/// One use of the command: its host, and its results as text or as one JSON object.
class Invocation {
 public:
  explicit Invocation(const CommonOptions& options);
  Invocation(const Invocation&) = delete;
  Invocation& operator=(const Invocation&) = delete;
  ~Invocation();

  [[nodiscard]] bool is_json() const { return is_json_; }
  [[nodiscard]] const Host& host() const { return host_; }
  /// Any other host of this process must be given this one too.
  [[nodiscard]] ProcessConfinement& confinement() const { return *confinement_; }
  /// The paths given on the command line.
  [[nodiscard]] const std::vector<std::filesystem::path>& kit_paths() const { return kit_paths_; }
  [[nodiscard]] bool allows_native_plugins() const { return allows_native_plugins_; }

  /// Made on first use, and from then on guards all that kits do in this invocation.
  CrashGuard& guard();

  /// Null after a fault.
  GamePtr open(const std::filesystem::path& game, bool may_reload = false,
               Severity plugin_faults = Severity::warning);

  /// A line of the result for people. Control characters are made visible. Idle under --json.
  void print(std::string_view line);
  /// Writes a line at once, for a program that waits for it: the text, or under --json the value.
  void announce(std::string_view text, const Value& value);
  /// A member of the result under --json.
  void put(std::string_view key, Value value) { result_.set(key, std::move(value)); }
  /// Shows people the diagnostics that they have not yet seen.
  void show_diagnostics();
  [[nodiscard]] bool has_unshown_diagnostics() const {
    return !is_json_ && shown_ < diagnostics.all().size();
  }
  /// Writes diagnostics that are no part of the result, and then a line, to stderr.
  void note(const Diagnostics& passing, std::string_view line);

  /// Writes what remains, and gives the exit status.
  int finish();

  Diagnostics diagnostics;
  CrashContext crash_context;

 private:
  bool is_json_;
  bool allows_native_plugins_;
  std::vector<std::filesystem::path> kit_paths_;
  std::shared_ptr<ProcessConfinement> confinement_ = std::make_shared<ProcessConfinement>();
  Host host_;
  std::FILE* out_;
  Value result_ = Value::map();
  std::size_t shown_ = 0;
  CrashGuard::Options guard_options_;
  std::optional<CrashGuard> guard_;
};

/// Whether stderr is a terminal that can be drawn on.
bool has_terminal();

}  // namespace kithost::cli
