#include "platform/file_system.hpp"

#include <fmt/core.h>

#include "documents/accents.hpp"
#include "documents/parsing.hpp"

namespace kithost {

std::string FileSystem::read_all(const Path& path) const {
  std::string bytes;
  read_more(path, bytes, SIZE_MAX);
  return bytes;
}

std::shared_ptr<const SourceFile> FileSystem::read_text(const Path& path,
                                                        Diagnostics& diagnostics) const {
  const Location where = Location::of_path(path.string());
  if (!documents::fits(size_of(path), documents::document_rules, where, diagnostics))
    return nullptr;
  try {
    return decode_text(read_all(path), path.string(), diagnostics);
  } catch (const ReadFailure& failure) {
    diagnostics.error("unreadable-file", where,
                      fmt::format("cannot read this file: {}", failure.what()));
    return nullptr;
  }
}

std::optional<Value> FileSystem::read_document(const Path& path, Diagnostics& diagnostics) const {
  if (syntax_of(path) != Syntax::json) {
    diagnostics.error("not-bundled", Location::of_path(path.string()),
                      "this program plays only bundles, and cannot read YAML",
                      "make a bundle with `kithost bundle GAME DIR`, and open that");
    return std::nullopt;
  }
  const auto file = read_text(path, diagnostics);
  return file ? parse_json(file->text, file->path, diagnostics) : std::nullopt;
}

std::string FileSystem::why_lacks(const Path& /*path*/, std::string_view wanted) const {
  return fmt::format("there is no {} in this folder", wanted);
}

std::vector<FileSystem::Path> FileSystem::documents_named(const Path& folder,
                                                          std::string_view stem) const {
  std::vector<Path> found = list(folder);
  const std::string wanted = compose_accents(stem);
  std::erase_if(found, [&](const Path& path) {
    return compose_accents(path.stem().string()) != wanted || !syntax_of(path) || is_folder(path);
  });
  return found;
}

FileSystem::Path FileSystem::folder_meant(const Path& path, std::string_view stem) const {
  if (is_folder(path) || path.stem() != stem || !syntax_of(path)) return path;
  return path.has_parent_path() ? path.parent_path() : ".";
}

}  // namespace kithost
