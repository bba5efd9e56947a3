#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "documents/diagnostics.hpp"
#include "manifest/manifest.hpp"
#include "platform/file_system.hpp"

namespace kithost {

class ManifestCache;

/// The kits found along a search path. A kit's faults are reported only when it is asked for, so a
/// broken one stops no game that does without it.
class KitIndex {
 public:
  /// Each folder holds kits, or is one. The first folder that has an id wins.
  KitIndex(FileSystemPtr files, std::vector<std::filesystem::path> folders,
           ManifestCache* cache = nullptr);

  [[nodiscard]] bool contains(std::string_view id) const { return entries_.contains(id); }
  [[nodiscard]] std::vector<std::string> ids() const;

  /// Adds a kit that was found elsewhere, in place of any with its id.
  void adopt(ManifestPtr kit);

  /// Parses these on several threads, so that `load` finds them ready.
  void read_ahead(std::span<const Dependency> wanted);

  /// Null after reporting that the kit is missing or faulty.
  ManifestPtr load(const Dependency& wanted, std::string_view wanted_by, Diagnostics& diagnostics);

 private:
  struct Entry {
    std::filesystem::path folder;
    std::size_t search_rank = 0;
    std::optional<Value> document;
    Diagnostics faults;
    ManifestPtr manifest;
  };

  [[nodiscard]] bool begins_with(const std::filesystem::path& file, std::string_view text) const;
  void add(const std::filesystem::path& folder, std::size_t search_rank);
  void parse(Entry& entry) const;
  void report_missing(const Dependency& wanted, std::string_view wanted_by,
                      Diagnostics& diagnostics) const;

  FileSystemPtr files_;
  std::vector<std::filesystem::path> folders_;
  ManifestCache* cache_;
  std::map<std::string, Entry, std::less<>> entries_;
};

/// Reports it when `documents_named` gave several files for one thing, such as "the game".
bool is_described_once(const std::vector<std::filesystem::path>& files, const std::string& thing,
                       Diagnostics& diagnostics);

/// The kit.yaml in a folder, or an empty path.
std::filesystem::path manifest_file(const FileSystem& files, const std::filesystem::path& folder);

/// `path` is a kit's folder or its kit.yaml. Null after a fault.
ManifestPtr read_manifest(const FileSystem& files, const std::filesystem::path& path,
                          Diagnostics& diagnostics);

/// The wanted kits and all that they require, dependencies first and ties by id. Those in `last`
/// come as late as they can, in that order.
/// After a fault it holds those that could be read.
std::vector<ManifestPtr> resolve_kits(KitIndex& index, std::span<const Dependency> wanted,
                                      Diagnostics& diagnostics,
                                      std::span<const std::string> last = {});

}  // namespace kithost
