#pragma once

#include <map>
#include <mutex>

#include "platform/disk_file_system.hpp"

namespace kithost {

/// The disk, with YAML documents as well as JSON. It remembers each document that it has parsed, so
/// a reload parses only the files that changed.
class YamlFileSystem : public DiskFileSystem {
 public:
  std::optional<Value> read_document(const Path& path, Diagnostics& diagnostics) const override;

 private:
  struct Parsed {
    std::shared_ptr<const SourceFile> file;
    Value document;
  };

  mutable std::mutex mutex_;
  mutable std::map<Path, std::shared_ptr<const Parsed>> parsed_;
};

}  // namespace kithost
