#include "view/mod_list.hpp"

#include <algorithm>

#include "project/config_options.hpp"
#include "project/mods.hpp"
#include "runtime/game.hpp"

namespace kithost {
namespace {

Value describe_mod_options(const Project& project, const Plugin& plugin) {
  Value config = plugin.is_loaded() ? project.configs.at(plugin.id) : plugin.config;
  if (!plugin.is_loaded()) {
    if (config.is_null()) config = Value::map();
    Diagnostics ignored;  // Only the defaults are wanted.
    plugin.manifest->config.apply(config, "", ignored);
  }
  Value options = Value::list();
  for (const ConfigOption& option : list_config_options(*plugin.manifest))
    options.push_back(option.shown).set("value", option.value_in(config));
  return options;
}

/// The first error, since the rest often follow from it.
Value describe_skip(const Plugin& plugin) {
  const auto faults = plugin.faults.all();
  const auto first = std::ranges::find(faults, Severity::error, &Diagnostic::severity);
  if (plugin.is_off || first == faults.end()) return {};
  Diagnostics one;
  one.add(*first);
  const Value listed = to_value(one);
  return listed.items().front();
}

}  // namespace

Value describe_mods(const Game& game) {
  const Project& project = game.project;
  Value list = Value::list();
  for (const Plugin& plugin : project.plugins->all) {
    Value& mod = list.push_back(Value::map({{"id", plugin.id},
                                            {"enabled", !plugin.is_off},
                                            {"loaded", plugin.is_loaded()},
                                            {"skipped", describe_skip(plugin)}}));
    if (!plugin.manifest) continue;
    mod.set("version", plugin.manifest->version.to_string());
    mod.set("summary", plugin.manifest->summary);
    mod.set("options", describe_mod_options(project, plugin));
    mod.set("configured", !game.options.mod_choices["config"][plugin.id].members().empty());
  }
  const ModsFolder* folder = game.options.mods.get();
  return Value::map({{"folder", folder != nullptr ? Value(folder->path.string()) : Value()},
                     {"list", std::move(list)}});
}

}  // namespace kithost
