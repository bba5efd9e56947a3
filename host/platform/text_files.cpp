#include "documents/documents.hpp"

#include "documents/parsing.hpp"
#include "documents/unicode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace kithost {
namespace {

namespace fs = std::filesystem;

using documents::document_rules;
using documents::InputRules;
using documents::json_lines_rules;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

std::optional<std::string> read_bytes(const fs::path& path, const InputRules& rules,
                                      const Location& location, Diagnostics& diagnostics) {
  const auto refuse = [&](std::string_view reason, std::string hint) {
    diagnostics.error("unreadable-file", location, fmt::format("cannot read this file: {}", reason),
                      std::move(hint));
    return std::nullopt;
  };
  const auto refuse_for = [&](const std::error_code& error) {
    return refuse(error.message(), "check the path, and that you may read the file");
  };

  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) {
    if (fs::is_symlink(fs::symlink_status(path, error))) {
      return refuse("it is a link to a file that does not exist", "mend the link, or remove it");
    }
    return refuse("it does not exist", "check the path and its spelling");
  }
  if (error) return refuse_for(error);
  if (fs::is_directory(status)) return refuse("it is a folder", "name a file inside it");
  if (fs::is_regular_file(status)) {
    const std::uintmax_t size = fs::file_size(path, error);
    if (!error && !fits(size, rules, location, diagnostics)) return std::nullopt;
  } else if (!rules.may_be_pipe) {
    // Merely opening a pipe could wait for ever.
    return refuse("it is a pipe, socket or device", "save the document as an ordinary file");
  }

  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
  if (!file) return refuse_for({errno, std::generic_category()});
  std::string bytes;
  std::array<char, 16384> chunk{};
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get());
    if (std::ferror(file.get()) != 0) return refuse_for({errno, std::generic_category()});
    if (!fits(bytes.size() + count, rules, location, diagnostics)) return std::nullopt;
    bytes.append(chunk.data(), count);
  }
  return bytes;
}

}  // namespace

std::shared_ptr<const SourceFile> read_text(const fs::path& path, Diagnostics& diagnostics) {
  const auto bytes =
      read_bytes(path, document_rules, Location::of_path(path.string()), diagnostics);
  return bytes ? decode_text(*bytes, path.string(), diagnostics) : nullptr;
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

std::optional<Value> read_document(const fs::path& path, std::string shown_path,
                                   Diagnostics& diagnostics) {
  const auto bytes = read_bytes(path, document_rules, Location::of_path(shown_path), diagnostics);
  if (!bytes) return std::nullopt;
  return parse_document(*bytes, syntax_of(path).value_or(Syntax::yaml), std::move(shown_path),
                        diagnostics);
}

std::vector<Value> read_json_lines(const fs::path& path, std::string shown_path,
                                   Diagnostics& diagnostics) {
  const auto bytes = read_bytes(path, json_lines_rules, Location::of_path(shown_path), diagnostics);
  if (!bytes) return {};
  return parse_json_lines(*bytes, std::move(shown_path), diagnostics);
}

}  // namespace kithost
