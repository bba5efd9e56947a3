#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/host.hpp"
#include "session/session.hpp"

namespace kithost {

/// Lets GoogleTest show a value.
std::ostream& operator<<(std::ostream& out, const Value& value);

namespace test {

std::filesystem::path source_dir();
std::filesystem::path bundled_kits();
/// Where the kits of tests/fixtures/ are built.
std::filesystem::path fixture_kits();

/// A value from YAML text, which must be well formed.
Value yaml(std::string_view text);

std::vector<std::string> codes_of(const Diagnostics& diagnostics);
/// The diagnostics of the Error that `action` throws. Empty when it throws none.
Diagnostics faults_of(const std::function<void()>& action);

/// A game in a temporary folder, which can use the bundled kits and the fixtures.
class Sandbox {
 public:
  /// `kits` is the YAML of game.yaml's `kits`, such as "{calendar: {}}".
  explicit Sandbox(std::string_view kits = "{}");
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  void set_kits(std::string_view kits) const;
  /// Paths are relative to the game's folder. Writing makes any folders that are missing.
  void write(const std::filesystem::path& path, std::string_view bytes) const;
  [[nodiscard]] std::string read(const std::filesystem::path& path) const;
  /// Copies a built kit into the game's own kits/, over any that is there under that name.
  void install(const std::filesystem::path& kit, const std::string& name) const;

  /// Everything that opening the game reports.
  [[nodiscard]] Diagnostics check() const;
  /// Each throws Error after a fault.
  [[nodiscard]] GamePtr open() const;
  [[nodiscard]] Session start(SessionOptions options = {}) const;

  /// What kits have logged, as "kit@tick: message", or "kit: message" while compiling.
  std::vector<std::string> log;

 private:
  std::filesystem::path folder_;
  Host host_;
};

}  // namespace test
}  // namespace kithost
