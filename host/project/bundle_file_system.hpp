#pragma once

#include <mutex>
#include <set>

#include "project/bundle_index.hpp"
#include "project/project.hpp"

namespace kithost {

/// Shows a bundle as the folders that it was made from, so that one reader serves both.
///
/// Listing a folder that has an index mounts that index. The folders that it describes then hold
/// just what it lists, and its documents appear under their old names, already parsed. Plain files,
/// and all other paths, are read from the file system below.
class BundleFileSystem final : public FileSystem {
 public:
  using FileSystem::list;

  explicit BundleFileSystem(FileSystemPtr below) : below_(std::move(below)) {}

  [[nodiscard]] bool exists(const Path& path) const override;
  [[nodiscard]] bool is_folder(const Path& path) const override;
  std::vector<Path> list(const Path& folder, Diagnostics* diagnostics) const override;
  [[nodiscard]] std::uint64_t size_of(const Path& path) const override;
  bool read_more(const Path& path, std::string& bytes, std::size_t budget) const override;
  std::shared_ptr<const SourceFile> read_text(const Path& path,
                                              Diagnostics& diagnostics) const override;
  std::optional<Value> read_document(const Path& path, Diagnostics& diagnostics) const override;
  [[nodiscard]] std::string why_lacks(const Path& path, std::string_view wanted) const override;
  [[nodiscard]] Path find_escaping_link(const Path& folder, const Path& home) const override;

  /// Does a job from what its importer gave when the bundle was made. False if the bundle does not
  /// have that import, and so has reported nothing.
  bool import(Project& project, ImportJob& job, Diagnostics& diagnostics) const;

 private:
  struct Part {
    Path folder;
    BundleIndex index;
    /// The index's imports, by the node in which their `file` is written.
    std::multimap<std::string, const BundleIndex::Import*> imports;
    Diagnostics faults;  ///< Why the index could not be read.
  };
  struct Node {
    const Part* part = nullptr;
    const BundleIndex::File* file = nullptr;  ///< Null for a folder.
    std::set<std::string> children;

    [[nodiscard]] bool is_document() const { return file != nullptr && !file->document.empty(); }
  };

  void mount(const Path& folder) const;
  void add_node(const Part& part, const std::string& name, const BundleIndex::File* file) const;
  /// A copy without the children. None when no index has the path.
  [[nodiscard]] std::optional<Node> find(const Path& path) const;

  FileSystemPtr below_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Part> parts_;
  mutable std::map<std::string, Node> nodes_;
};

}  // namespace kithost
