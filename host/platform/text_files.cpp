#include "platform/text_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "documents/parsing.hpp"
#include "documents/unicode.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

using documents::document_rules;
using documents::InputRules;
using documents::json_lines_rules;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

std::optional<std::string> read_input(const fs::path& path, const InputRules& rules,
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
      return refuse("it is a link to a file that does not exist", "fix the link, or remove it");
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
      read_input(path, document_rules, Location::of_path(path.string()), diagnostics);
  return bytes ? decode_text(*bytes, path.string(), diagnostics) : nullptr;
}

std::vector<Value> read_json_lines(const fs::path& path, std::string shown_path,
                                   Diagnostics& diagnostics) {
  const auto bytes = read_input(path, json_lines_rules, Location::of_path(shown_path), diagnostics);
  if (!bytes) return {};
  return parse_json_lines(*bytes, std::move(shown_path), diagnostics);
}

}  // namespace kithost
