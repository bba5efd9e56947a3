#include "project/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "documents/documents.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

bool holds_documents(const FileSystem& files, const fs::path& folder) {
  return std::ranges::any_of(files.list(folder),
                             [](const fs::path& path) { return syntax_of(path).has_value(); });
}

/// Where something beside the manifest would be read. Empty when it seems meant for no such place.
std::string place_meant(const FileSystem& files, const fs::path& path, const Catalog& catalog) {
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
  if (!near.empty() && files.is_folder(path)) return near + "/";
  const bool is_of_a_kind = std::ranges::count(kinds, name, &Declaration::folder) > 0;
  return is_of_a_kind && holds_documents(files, path) ? fmt::format("content/{}/", name) : "";
}

}  // namespace

void check_links(const FileSystem& files, const Manifest& plugin, Diagnostics& diagnostics) {
  for (const char* part : {"patches", "content"}) {
    const fs::path link = files.find_escaping_link(plugin.folder / part, plugin.folder);
    if (!link.empty()) return report_escaping_link(link, diagnostics);
  }
}

void report_escaping_link(const fs::path& link, Diagnostics& diagnostics) {
  diagnostics.error("unsafe-path", Location::of_path(link.string()),
                    "this link leads outside the plugin's folder",
                    "put a copy of what it stands for in its place");
}

void warn_of_strays(const FileSystem& files, const Manifest& plugin, const Catalog& catalog,
                    std::span<const fs::path> used, Diagnostics& diagnostics) {
  for (const fs::path& path : files.list(plugin.folder)) {
    const std::string place = place_meant(files, path, catalog);
    const auto is_inside = [&](const fs::path& file) {
      return std::ranges::mismatch(path, file).in1 == path.end();
    };
    if (place.empty() || std::ranges::any_of(used, is_inside)) continue;
    diagnostics.warning("unread-content", Location::of_path(path.string()),
                        "this is not read, since it is in neither content/ nor patches/",
                        "move it to " + place);
  }
}

}  // namespace kithost
