#include "project/plugins.hpp"

#include <algorithm>

namespace kithost {

Plugins::Plugins(std::vector<Plugin> plugins) : all(std::move(plugins)) {
  for (std::size_t index = 0; index < all.size(); ++index) {
    by_id_.emplace(all[index].id, index);
    if (all[index].manifest) by_folder_.emplace(all[index].manifest->folder.string(), index);
  }
}

const Plugin* Plugins::find(std::string_view id) const {
  const auto found = std::ranges::find(all, id, &Plugin::id);
  return found != all.end() ? &*found : nullptr;
}

const Plugin* Plugins::loaded(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() && all[found->second].is_loaded() ? &all[found->second] : nullptr;
}

// Each file of a plugin is named by adding to its folder's path, so no link is followed here.
const Plugin* Plugins::at(const Location& location) const {
  if (!location.file || by_folder_.empty()) return nullptr;
  const std::string_view path = location.file->path;
  for (std::size_t end = path.size(); end != 0 && end != std::string_view::npos;
       end = path.rfind('/', end - 1)) {
    const auto found = by_folder_.find(path.substr(0, end));
    if (found != by_folder_.end()) return &all[found->second];
  }
  return nullptr;
}

const Location* Plugins::trace_in(const Value& value) const {
  if (by_folder_.empty()) return nullptr;
  if (at(value.location) != nullptr) return &value.location;
  for (const Value& item : value.items()) {
    if (const Location* found = trace_in(item)) return found;
  }
  for (const Member& member : value.members()) {
    if (at(member.key_location) != nullptr) return &member.key_location;
    if (const Location* found = trace_in(member.value)) return found;
  }
  return nullptr;
}

}  // namespace kithost
