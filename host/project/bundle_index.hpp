#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "documents/diagnostics.hpp"

/// The format of a bundle's index files. docs/bundles.md specifies it.
namespace kithost {

inline constexpr std::string_view bundle_index_name = "bundle.index";
inline constexpr std::uint32_t bundle_format = 1;

/// What one part of a bundle holds. The game, each kit and each plugin is a part.
struct BundleIndex {
  struct File {
    /// Empty for a plain file, which lies beside the index. Otherwise from `encode_located`.
    std::string document;
    std::string text;  ///< What the document was parsed from, for diagnostics to quote.
  };
  /// What an importer made of one document.
  struct Import {
    std::string kind;     ///< "KIT.KIND".
    std::string written;  ///< The path of the file in which the document's `file` is written.
    Value source;
    std::string result;              ///< From `encode_located`.
    std::vector<std::string> reads;  ///< The files that it read, as keys of `Project::files`.
  };

  /// By path from the part's folder, with "/" between the names.
  std::map<std::string, File, std::less<>> files;
  std::vector<Import> imports;
};

std::string write_bundle_index(const BundleIndex& index);
/// Throws Error, which names `shown_path`, for one that is damaged or of a newer format.
BundleIndex read_bundle_index(std::string_view bytes, const std::string& shown_path);

/// Keeps every line, column and key order. `name_of` gives the name to keep for a location's file.
std::string encode_located(const Value& value,
                           const std::function<std::string(const SourceFile&)>& name_of);
/// `file_named` turns each of those names into a file again. Throws Damaged.
Value decode_located(
    std::string_view bytes,
    const std::function<std::shared_ptr<const SourceFile>(std::string_view)>& file_named);

/// The error for a `Damaged` that came of an index.
Error damaged_bundle(const std::string& shown_path, std::string_view what);

}  // namespace kithost
