#pragma once

#include <kithost/abi/kit.h>
#include <kithost/host/manifest.hpp>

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

/// Loads libraries, and shares those whose bytes are the same.
class LibraryCache {
 public:
  /// Null after reporting what is wrong and how to cure it.
  std::shared_ptr<const Library> load(const Manifest& kit, bool in_place, Diagnostics& diagnostics);

 private:
  std::mutex mutex_;
  std::map<std::pair<std::string, std::uint64_t>, std::weak_ptr<const Library>> loaded_;
};

}  // namespace kithost
