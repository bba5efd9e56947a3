#pragma once

#include "runtime/command.hpp"

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace kithost {

class World;

/// The files that the world's loaded scenes use. It follows from state and content alone.
std::set<std::string> assets_in_use(const World& world);

/// Holds assets in memory for one session. It is no part of the state: all that a world learns
/// of it comes as the command `report_assets`.
class Assets {
 public:
  /// Frees what no scene uses or is loading, and reads what one that was not preloaded lacks.
  void follow(const World& world, Diagnostics& notices);

  /// Reads on for the scene that is loading, to the end of a file or of `budget` bytes, which it
  /// lowers. Gives the command that tells the world how far it has come.
  Command load_more(const World& world, std::size_t& budget, Diagnostics& notices);

  /// Each file's size.
  [[nodiscard]] Value held() const;
  /// Gives up a load, when the state that asked for it has been replaced.
  void abandon() { load_.reset(); }

 private:
  struct Load {
    std::vector<std::string> files;  ///< Those still to read, the next one last.
    std::string bytes;               ///< What has been read of the next one.
    std::int64_t loaded = 0;
    std::int64_t total = 0;
  };

  void begin(const World& world);

  /// Null for a file that failed, so that it is reported once. Forks share the bytes.
  std::map<std::string, std::shared_ptr<const std::string>> held_;
  std::optional<Load> load_;
};

}  // namespace kithost
