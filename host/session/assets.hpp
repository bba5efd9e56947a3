#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/command.hpp"

namespace kithost {

class World;

/// Holds assets in memory for one session. It is no part of the state: all that a world learns
/// of it comes as the command `report_assets`.
class Assets {
 public:
  explicit Assets(bool reads_files = true) : reads_files_(reads_files) {}

  /// Frees what no scene uses or is loading, and reads what one that was not preloaded lacks.
  void follow(const World& world, Diagnostics& notices);

  /// Reads on for the scene that is loading, to the end of a file or of `budget` bytes, which it
  /// lowers. Gives the command that tells the world how far it has come.
  Command load_more(const World& world, std::size_t& budget, Diagnostics& notices);

  /// Each file's size.
  [[nodiscard]] Value sizes() const;
  /// Gives up a load, when the state that asked for it has been replaced.
  void abandon() { load_.reset(); }
  /// While it is held, paced loading does not go on, so that a view can fetch the assets too.
  void hold(bool is_held) { is_held_ = is_held; }
  [[nodiscard]] bool is_held() const { return is_held_; }

 private:
  struct Load {
    std::vector<std::string> files;  ///< Those still to read, the next one last.
    std::string bytes;               ///< What has been read of the next one.
    std::int64_t loaded = 0;
    std::int64_t total = 0;
  };

  void begin(const World& world);

  /// Null for a file that failed, so that it is reported once. Forks share the bytes.
  std::map<std::string, std::shared_ptr<const std::string>> loaded_;
  std::optional<Load> load_;
  bool reads_files_;  ///< Otherwise each file counts as loaded as soon as its turn comes.
  bool is_held_ = false;
};

}  // namespace kithost
