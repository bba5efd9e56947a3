#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/elf.hpp"
#include "platform/file_system.hpp"

namespace kithost {

/// The bytes of a library and of the helper libraries that it brings, changed so that they find
/// each other in one folder. The system's loader takes two libraries of one name for the same, so
/// each member gets a name that no other library has.
///
/// The constructors throw SharedLibrary::Failure.
class LibrarySet {
 public:
  struct Member {
    std::filesystem::path file;
    std::string bytes;
    std::string alias;
  };

  /// The helpers are the files that a search path leads to through $ORIGIN. Its other folders stay.
  LibrarySet(const FileSystem& files, const std::filesystem::path& file, std::string_view bytes);
  /// The helpers are among `libraries`, which are given by their paths from `folder`. Search paths
  /// are dropped, since they could lead to other bytes.
  LibrarySet(const std::filesystem::path& folder,
             const std::map<std::string, std::string>& libraries, const std::string& main);

  /// The library itself comes first.
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  /// A message of the loader's about the members in `folder`, with their own names put back.
  [[nodiscard]] std::string with_real_names(std::string message,
                                            const std::filesystem::path& folder) const;

 private:
  using Paths = std::vector<std::filesystem::path>;
  /// Gives the member that has a needed name, if any. `likely` is where the loader would look.
  using Finder = std::function<std::optional<std::size_t>(const std::string&, const Paths& likely)>;

  /// Gives its place among the members. `read` is called only for a new one.
  std::size_t add(const std::filesystem::path& file, const std::function<std::string()>& read);
  void link(const Finder& find, bool keeps_search_paths);
  void link_member(std::size_t index, const Finder& find, bool keeps_search_paths);

  std::vector<Member> members_;
  /// Where the first member looks, which may serve the others too.
  Paths shared_folders_;
  bool has_search_path_ = false;
};

}  // namespace kithost
