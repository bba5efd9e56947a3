#pragma once

#include <filesystem>
#include <span>

#include "plugins/contents.hpp"

namespace kithost::cli {

/// A hidden folder in a game, where a plugin waits to be renamed into place, and where a link
/// that it replaces goes. It is deleted with all in it. Its functions throw Error.
class Stage {
 public:
  explicit Stage(const std::filesystem::path& game);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  /// Nothing is there until `fill`.
  [[nodiscard]] std::filesystem::path plugin() const { return folder_ / "plugin"; }

  /// Nothing is there, so that a link can be moved to it.
  [[nodiscard]] std::filesystem::path outgoing() const { return folder_ / "outgoing"; }

  void fill(const Source& source, std::span<const PluginFile> files) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace kithost::cli
