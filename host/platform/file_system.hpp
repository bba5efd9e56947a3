#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>

#include "documents/documents.hpp"

namespace kithost {

/// Why a file cannot be read, such as "Permission denied".
class ReadFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where a game, its kits and its plugins are read from. Any thread may use one.
class FileSystem {
 public:
  using Path = std::filesystem::path;

  virtual ~FileSystem() = default;

  [[nodiscard]] virtual bool exists(const Path& path) const = 0;
  [[nodiscard]] virtual bool is_folder(const Path& path) const = 0;
  /// A folder's entries by name, without litter. Empty when it is not a folder. `diagnostics` may
  /// be null.
  virtual std::vector<Path> list(const Path& folder, Diagnostics* diagnostics) const = 0;

  /// Zero for a file that cannot be read.
  [[nodiscard]] virtual std::uint64_t size_of(const Path& path) const = 0;
  /// `bytes` holds the start of the file. Appends up to `budget` more, and gives whether the file
  /// has ended. Throws ReadFailure.
  virtual bool read_more(const Path& path, std::string& bytes, std::size_t budget) const = 0;

  /// Decoded as a document is. Null after a fault.
  virtual std::shared_ptr<const SourceFile> read_text(const Path& path,
                                                      Diagnostics& diagnostics) const;
  /// Reads only JSON, unless it is overridden. Gives nothing after a fault.
  virtual std::optional<Value> read_document(const Path& path, Diagnostics& diagnostics) const;

  /// Why `path` is not a folder with the file `wanted` in it.
  [[nodiscard]] virtual std::string why_lacks(const Path& path, std::string_view wanted) const;
  /// The first symbolic link under `folder` that leads out of `home`. Empty when there is none.
  [[nodiscard]] virtual Path find_escaping_link(const Path& /*folder*/,
                                                const Path& /*home*/) const {
    return {};
  }

  /// Throws ReadFailure.
  [[nodiscard]] std::string read_all(const Path& path) const;
  [[nodiscard]] std::vector<Path> list(const Path& folder) const { return list(folder, nullptr); }
  /// Each of `stem`.yaml, .yml and .json that is in the folder.
  [[nodiscard]] std::vector<Path> documents_named(const Path& folder, std::string_view stem) const;
  /// The folder that a user means by `path`, which may name that folder's own STEM.yaml instead.
  [[nodiscard]] Path folder_meant(const Path& path, std::string_view stem) const;
};

using FileSystemPtr = std::shared_ptr<const FileSystem>;

}  // namespace kithost
