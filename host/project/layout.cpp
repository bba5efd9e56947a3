#include "project/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include "documents/documents.hpp"
#include <set>

#include "platform/folders.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

bool holds_documents(const fs::path& folder) {
  return std::ranges::any_of(list_folder(folder),
                             [](const fs::path& path) { return syntax_of(path).has_value(); });
}

/// Where something beside the manifest would be read. Empty when it seems meant for no such place.
std::string place_meant(const fs::path& path, const Catalog& catalog) {
  const std::string name = path.filename().string();
  const std::string stem = path.stem().string();
  if (name == "content" || name == "patches" || stem == "kit") return {};
  const std::vector<std::string> places = {"content", "patches"};
  const std::string near(closest(stem, places));
  const auto kinds = catalog.all(KH_KIND_CONTENT);
  if (syntax_of(path)) {
    if (near == "patches") return "patches/" + name;
    return std::ranges::count(kinds, stem, &Declaration::file) > 0 ? "content/" + name : "";
  }
  if (!near.empty() && is_folder(path)) return near + "/";
  const bool is_of_a_kind = std::ranges::count(kinds, name, &Declaration::folder) > 0;
  return is_of_a_kind && holds_documents(path) ? fmt::format("content/{}/", name) : "";
}

}  // namespace

void check_links(const Manifest& plugin, Diagnostics& diagnostics) {
  std::vector<fs::path> waiting = {plugin.folder / "content", plugin.folder / "patches"};
  std::set<fs::path> followed;
  while (!waiting.empty()) {
    const fs::path path = std::move(waiting.back());
    waiting.pop_back();
    std::error_code error;
    if (fs::is_symlink(path, error)) {
      const fs::path real = fs::canonical(path, error);
      if (error || !followed.insert(real).second) continue;
      const fs::path home = fs::canonical(plugin.folder, error);
      if (std::ranges::mismatch(home, real).in1 != home.end()) {
        return diagnostics.error("unsafe-path", Location::of_path(path.string()),
                                 "this link leads outside the plugin's folder",
                                 "put a copy of what it stands for in its place");
      }
    }
    std::ranges::move(list_folder(path), std::back_inserter(waiting));
  }
}

void warn_of_strays(const Manifest& plugin, const Catalog& catalog, Diagnostics& diagnostics) {
  for (const fs::path& path : list_folder(plugin.folder)) {
    const std::string place = place_meant(path, catalog);
    if (place.empty()) continue;
    diagnostics.warning("unread-content", Location::of_path(path.string()),
                        "this is not read, since it is in neither content/ nor patches/",
                        "move it to " + place);
  }
}

}  // namespace kithost
