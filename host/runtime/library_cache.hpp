#pragma once

#include <kithost/abi/kit.h>

#include <map>
#include <memory>
#include <mutex>

#include "platform/shared_library.hpp"
#include "project/plugins.hpp"

namespace kithost {

/// A kit's loaded code. It unloads with its last user.
struct Library {
  kh_kit code{};  ///< With any members that the library did not know left null.
  std::filesystem::path file;
  std::vector<std::string> exports;
  std::unique_ptr<SharedLibrary> handle;  ///< Null for code that another loader gave.
};

/// Checks code that another loader has given for a kit. Throws Error.
std::shared_ptr<const Library> adopt_kit_code(const Manifest& kit, const kh_kit& code);

/// Where a kit's library may be, in the order tried.
std::vector<std::filesystem::path> library_candidates(const Manifest& kit);

/// The first of those that is there. Throws Error.
std::filesystem::path find_library(const FileSystem& files, const Manifest& kit);

/// Loads libraries, and shares those whose bytes are the same.
class LibraryCache {
 public:
  /// Null after reporting what is wrong and how to cure it. With `code`, no file is read.
  std::shared_ptr<const Library> load(const FileSystem& files, const Manifest& kit,
                                      const NativeCode* code, bool in_place,
                                      Diagnostics& diagnostics);

 private:
  std::mutex mutex_;
  std::map<std::pair<std::string, std::uint64_t>, std::weak_ptr<const Library>> loaded_;
};

}  // namespace kithost
