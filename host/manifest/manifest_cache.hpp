#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "manifest/manifest.hpp"
#include "platform/file_system.hpp"

namespace kithost {

/// The manifests of games that are still open, so that a reload parses only those that changed.
/// Threads may share it.
class ManifestCache {
 public:
  /// Null unless the file's text is what it was.
  [[nodiscard]] ManifestPtr find(const FileSystem& files, const std::filesystem::path& file) const;

  /// Only for one that was read with no diagnostic, since `find` would not repeat that.
  void keep(const ManifestPtr& manifest);

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const Manifest>> by_file_;
};

}  // namespace kithost
