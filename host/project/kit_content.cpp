#include "project/kit_content.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kithost {

std::vector<const Manifest*> find_kits_with_content(const Project& project,
                                                    Diagnostics& diagnostics) {
  std::vector<const Manifest*> kits;
  for (const ManifestPtr& kit : project.catalog.manifests().subspan(1)) {
    if (project.plugins->loaded(kit->id) != nullptr || kit->folder == project.folder) continue;
    for (const std::filesystem::path& path : project.file_system->list(kit->folder)) {
      if (path.filename() == "content") kits.push_back(kit.get());
      if (path.filename() != "patches") continue;
      diagnostics.warning("unread-content", Location::of_path(path.string()),
                          "only a plugin's patches are applied",
                          fmt::format("to apply these, list {} under `plugins`", kit->id));
    }
  }
  return kits;
}

void join_beneath(Value& document, const Value& part) {
  if (document.is_null()) {
    document = part;
  } else if (document.is_list()) {
    const std::size_t own = document.items().size();
    for (const Value& item : part.items()) {
      const auto is_same = [&](const Value& each) {
        return each == item || (item["id"].is_text() && each["id"] == item["id"]);
      };
      if (std::ranges::none_of(document.items().first(own), is_same)) document.push_back(item);
    }
  } else if (document.is_map()) {
    for (const Member* member : part.members_as_written()) {
      if (Value* own = document.find(member->key)) {
        join_beneath(*own, member->value);
      } else {
        document.set(member->key, member->value, member->key_location);
      }
    }
  }
}

}  // namespace kithost
