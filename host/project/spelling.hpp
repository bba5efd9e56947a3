#pragma once

#include <map>
#include <span>
#include <string>

#include "platform/file_system.hpp"

/// An accented letter has two spellings, and copying a game can change which one a file's name has.
namespace kithost {

/// The path with each name spelled as the file system has it. A name that is not there stays.
std::filesystem::path respell_path(const FileSystem& files, const std::filesystem::path& path);

/// As `respell_path` for some entries of one folder, which is listed at most once.
void respell_entries(const FileSystem& files, std::span<std::filesystem::path* const> entries);

/// Turns files' names into ids, which are the same however the file system spells those names.
class IdSpeller {
 public:
  /// Notes each key and text in a document.
  void learn(const Value& document);
  /// Accents are composed, unless the documents write this id only with its accents apart.
  [[nodiscard]] std::string spell(std::string_view file_stem) const;

 private:
  void learn_text(std::string_view text);

  std::map<std::string, std::string> written_;  ///< By composed form.
};

}  // namespace kithost
