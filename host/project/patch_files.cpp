#include "project/patch_files.hpp"

#include <algorithm>

#include "manifest/builtin_documents.hpp"
#include "project/content.hpp"

namespace kithost {
namespace {

void read_patch_folder(const FileSystem& files, const std::filesystem::path& folder, int depth,
                       std::vector<Value>& patches, Diagnostics& diagnostics) {
  constexpr int deepest = 8;  // Ends a loop of links.
  for (const std::filesystem::path& path : files.list(folder, &diagnostics)) {
    if (files.is_folder(path)) {
      if (depth < deepest) read_patch_folder(files, path, depth + 1, patches, diagnostics);
    } else if (!syntax_of(path)) {
      warn_if_misnamed(path, diagnostics);
    } else if (auto document = files.read_document(path, diagnostics)) {
      if (document->is_null()) continue;
      std::ranges::move(document->is_list() ? document->items() : std::span(&*document, 1),
                        std::back_inserter(patches));
    }
  }
}

}  // namespace

bool check_patch(const Value& patch, Diagnostics& diagnostics) {
  if (!patch_schema().validate(patch, "a patch", diagnostics)) return false;
  const auto has = [&](std::string_view key) { return patch.find(key) != nullptr ? 1 : 0; };
  const int ways = has("merge") + has("patch") + has("remove") + has("overlay") + has("file");
  if (ways == 1) return true;
  diagnostics.error(ways == 0 ? "missing-key" : "bad-patch", patch.location,
                    "a patch has one of `merge`, `patch`, `remove`, `overlay` and `file`",
                    ways == 0 ? "" : "make it two patches with the same target");
  return false;
}

std::vector<Value> read_patches(const FileSystem& files, const Manifest& plugin,
                                Diagnostics& diagnostics) {
  std::vector<Value> patches;
  read_patch_folder(files, plugin.folder / "patches", 0, patches, diagnostics);
  return patches;
}

}  // namespace kithost
