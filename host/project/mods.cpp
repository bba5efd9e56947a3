#include "project/mods.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "project/project.hpp"

namespace kithost {
namespace {

Diagnostics check_plugin_config(const Manifest& plugin, Value config) {
  if (config.is_null()) config = Value::map();
  Diagnostics faults;
  plugin.config.apply(config, fmt::format("the config of {}", plugin.id), faults);
  return faults;
}

}  // namespace

void apply_chosen_order(std::vector<std::string>& ids, const Value& order) {
  std::map<std::string_view, std::size_t> ranks;
  for (const Value& id : order.items()) ranks.emplace(id.as_text(), ranks.size());
  std::map<std::size_t, std::string> by_rank;
  std::vector<std::string*> places;
  for (std::string& id : ids) {
    const auto rank = ranks.find(id);
    if (rank != ranks.end() && by_rank.emplace(rank->second, id).second) places.push_back(&id);
  }
  auto place = places.begin();
  for (auto& [rank, id] : by_rank) **place++ = std::move(id);
}

Diagnostics check_config_change(const Manifest& plugin, const Value& config, const Value& patch) {
  Value changed = config;
  merge_patch(changed, patch);
  const Diagnostics before = check_plugin_config(plugin, config);
  const Diagnostics after = check_plugin_config(plugin, std::move(changed));
  Diagnostics added;
  for (const Diagnostic& fault : after.all()) {
    if (std::ranges::count(before.all(), fault.message, &Diagnostic::message) == 0)
      added.add(fault);
  }
  return added;
}

void apply_chosen_config(Plugin& plugin, const Value& chosen) {
  const auto take = [&](const Value& patch) {
    merge_patch(plugin.config, patch);
    merge_patch(plugin.players_config, patch);
  };
  if (chosen.members().empty()) return;
  if (!check_config_change(*plugin.manifest, plugin.config, chosen).has_errors())
    return take(chosen);
  for (const Member& member : chosen.members()) {
    Value one = Value::map();
    one.location = chosen.location;
    one.set(member.key, member.value, member.key_location);
    const Diagnostics faults = check_config_change(*plugin.manifest, plugin.config, one);
    if (!faults.has_errors()) {
      take(one);
      continue;
    }
    plugin.faults.warning("unfit-choice", member.key_location,
                          fmt::format("your choice of {} for {} is not used: {}",
                                      quoted(member.key), plugin.id, faults.all().front().message),
                          "choose again, or reset the mod's options, in the game's menu");
  }
}

Value choices_in_force(const Plugins& plugins) {
  if (std::ranges::none_of(plugins.all, &Plugin::is_players)) return {};
  Value enabled = Value::map();
  Value order = Value::list();
  Value config = Value::map();
  for (const Plugin& plugin : plugins.all) {
    if (!plugin.manifest) continue;
    enabled.set(plugin.id, plugin.is_loaded());
    order.push_back(plugin.id);
    if (!plugin.players_config.is_null()) config.set(plugin.id, plugin.players_config);
  }
  return Value::map({{"enabled", enabled}, {"order", order}, {"config", config}});
}

}  // namespace kithost
