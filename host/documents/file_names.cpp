#include <algorithm>
#include <array>

#include "documents/documents.hpp"
#include "documents/unicode.hpp"

namespace kithost {

namespace fs = std::filesystem;

std::optional<Syntax> syntax_of(const std::filesystem::path& path) {
  const std::string extension = documents::ascii_lower(path.extension().string());
  if (extension == ".yaml" || extension == ".yml") return Syntax::yaml;
  if (extension == ".json") return Syntax::json;
  return std::nullopt;
}

bool is_litter(const fs::path& path) {
  static constexpr std::array<std::string_view, 8> names = {
      "thumbs.db",    "ehthumbs.db", "desktop.ini", "__macosx",
      "$recycle.bin", "__pycache__", "icon\r",      "@eadir"};
  static constexpr std::array<std::string_view, 15> endings = {
      "~",     ".bak",        ".backup", ".old",         ".orig",
      ".rej",  ".tmp",        ".swp",    ".swo",         ".save",
      ".part", ".crdownload", ".crswap", "___jb_tmp___", "zone.identifier"};
  // The copies that file synchronisers make keep the document's extension.
  static constexpr std::array<std::string_view, 2> infixes = {".sync-conflict-", "conflicted copy"};

  const fs::path last = path.has_filename() ? path.filename() : path.parent_path().filename();
  const std::string name = documents::ascii_lower(last.string());
  if (name == "." || name == "..") return false;
  if (name.starts_with('.') || name.starts_with("~$")) return true;
  if (name.starts_with('#') && name.ends_with('#')) return true;
  return std::ranges::find(names, name) != names.end() ||
         std::ranges::any_of(endings, [&](auto ending) { return name.ends_with(ending); }) ||
         std::ranges::any_of(infixes,
                             [&](auto part) { return name.find(part) != std::string::npos; });
}

}  // namespace kithost
