#pragma once

#include <kithost/abi/kit.h>

#include <filesystem>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace kithost {

class FileSystem;
class LibrarySet;

/// Code that the system's loader has loaded. It unloads when this is destroyed.
class SharedLibrary {
 public:
  /// What the constructors throw.
  struct Failure : std::runtime_error {
    Failure(const std::string& what, const char* its_hint) : runtime_error(what), hint(its_hint) {}
    const char* hint;
  };

  /// Loads the file itself, which must then not be overwritten.
  explicit SharedLibrary(const std::filesystem::path& file);
  /// Loads a private copy of the bytes of `file`, and of each library that it finds by $ORIGIN.
  SharedLibrary(const FileSystem& files, const std::filesystem::path& file, std::string_view bytes);
  /// Loads `main` from private copies of several libraries, which may need each other. They are
  /// given by their paths from `folder`. Nothing else is loaded with them but the system's own.
  SharedLibrary(const std::filesystem::path& folder,
                const std::map<std::string, std::string>& libraries, const std::string& main);
  SharedLibrary(const SharedLibrary&) = delete;
  SharedLibrary& operator=(const SharedLibrary&) = delete;
  ~SharedLibrary();

  /// Calls the kit's entry function, which the library must export.
  [[nodiscard]] const kh_kit* call_entry() const;
  /// The name by which the system's loader knows it.
  [[nodiscard]] const std::string& loaded_path() const { return loaded_path_; }

 private:
  struct Handle;

  void open_copies(const LibrarySet& set);
  void open(const std::filesystem::path& file);

  std::unique_ptr<Handle> handle_;
  std::string loaded_path_;
};

/// Whether the system's loader still holds a library.
bool is_loaded(const std::string& loaded_path);

/// The real folder of the program or library that holds this code.
std::filesystem::path own_library_folder();

}  // namespace kithost
