#include "runtime/plugin_warnings.hpp"

#include <fmt/core.h>

#include "store/values.hpp"

namespace kithost {

std::optional<Location> place_in_plugin(const Plugins& plugins, const kh_node* node) {
  if (node == nullptr || plugins.all.empty()) return std::nullopt;
  if (const Value* value = value_of(node)) {
    const Location* found = plugins.trace_in(*value);
    return found != nullptr ? std::optional(*found) : std::nullopt;
  }
  const Location key = location_of(node);
  return plugins.at(key) != nullptr ? std::optional(key) : std::nullopt;
}

bool keep_plugin_warning(const Plugins& plugins, const kh_node* where, Diagnostic warning,
                         UserContext& user) {
  const std::optional<Location> place = place_in_plugin(plugins, where);
  if (!place || !user.plugin_warnings) return false;
  PluginWarnings& kept = *user.plugin_warnings;
  const std::string& plugin = plugins.at(*place)->id;
  if (kept.told.emplace(plugin, warning.code).second) {
    kept.for_player.push_back(fmt::format(
        "Part of the mod {} does not work. The game goes on without that part.", plugin));
  }
  warning.location = *place;
  warning.message = fmt::format("in the plugin {}: {}", plugin, warning.message);
  kept.for_author.add(std::move(warning));
  return true;
}

}  // namespace kithost
