#pragma once

#include <kithost/abi/kit.h>
#include "project/plugins.hpp"

#include <map>
#include <memory>
#include <mutex>

namespace kithost {

/// A kit's loaded code. It unloads with its last user.
struct Library {
  Library();
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  kh_kit code{};  ///< With any members that the library did not know left null.
  std::filesystem::path file;
  std::string loaded_path;  ///< The name by which the system's loader knows it.
  std::vector<std::string> exports;

  struct Handle;
  std::unique_ptr<Handle> handle;
};

/// Where a kit's library may be, in the order tried.
std::vector<std::filesystem::path> library_candidates(const Manifest& kit);

/// The first of those that is there. Throws Error.
std::filesystem::path find_library(const Manifest& kit);

/// Loads libraries, and shares those whose bytes are the same.
class LibraryCache {
 public:
  /// Null after reporting what is wrong and how to cure it. With `code`, no file is read.
  std::shared_ptr<const Library> load(const Manifest& kit, const NativeCode* code, bool in_place,
                                      Diagnostics& diagnostics);

 private:
  std::mutex mutex_;
  std::map<std::pair<std::string, std::uint64_t>, std::weak_ptr<const Library>> loaded_;
};

}  // namespace kithost
