#include "project/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "documents/limits.hpp"
#include "manifest/spelling.hpp"
#include "project/layout.hpp"
#include "project/mods.hpp"

namespace kithost {
namespace {

Diagnostic missing_plugin(const Location& location, std::string message, std::string_view near) {
  return {.code = "missing-plugin",
          .message = std::move(message),
          .location = location,
          .hint = near.empty() ? "install it with `kithost plugin add GAME PATH`"
                               : fmt::format("did you mean {}?", quoted(near)),
          .has_near_miss = !near.empty()};
}

namespace fs = std::filesystem;

std::span<const ModsFolder::Mod> mods_in(const ModsFolder* folder) {
  if (folder == nullptr) return {};
  return folder->mods;
}

std::vector<fs::path> installed_folders(const fs::path& game, const ModsFolder* mods) {
  std::vector<fs::path> folders;
  for (const ModsFolder::Mod& mod : mods_in(mods)) {
    if (!mod.id.empty()) folders.push_back(mod.folder);
  }
  folders.push_back(game / "plugins");
  return folders;
}

/// The player's mods, the game's plugins/, and then the bundled ones.
class Shelves {
 public:
  Shelves(const FileSystemPtr& files, const fs::path& game, const fs::path& bundled,
          const ModsFolder* mods = nullptr)
      : installed_(files, installed_folders(game, mods)),
        bundled_(files, {game / bundled_plugins_folder, bundled}) {}

  [[nodiscard]] bool has(std::string_view id) const {
    return installed_.contains(id) || bundled_.contains(id);
  }

  void read(Plugin& plugin) {
    if (!has(plugin.id)) {
      std::vector<std::string> known = installed_.ids();
      std::ranges::move(bundled_.ids(), std::back_inserter(known));
      const std::string_view near = closest(plugin.id, known);
      plugin.faults.add(missing_plugin(
          plugin.wanted_at, fmt::format("there is no plugin {}", quoted(plugin.id)), near));
      return;
    }
    plugin.is_bundled = !installed_.contains(plugin.id);
    plugin.manifest =
        (plugin.is_bundled ? bundled_ : installed_).load({plugin.id, {}, {}}, "", plugin.faults);
  }

 private:
  KitIndex installed_;
  KitIndex bundled_;
};

class Roster {
 public:
  Roster(const Project& project, std::span<const ManifestPtr> kits, const KitIndex& kit_index,
         const PluginOptions& options)
      : files_(*project.file_system),
        shelves_(project.file_system, project.folder, options.bundled, options.mods.get()),
        kit_index_(kit_index),
        options_(options) {
    for (const ManifestPtr& kit : kits) kits_.insert(kit->id);
  }

  std::vector<Plugin> gather(const Value& listing) {
    for (const Value& entry : listing.items()) entries_.emplace(id_in(entry).as_text(), &entry);
    const std::vector<std::string> ids = list_ids(listing);
    for (const std::string& id : ids) {
      const Value* entry = options_.listed ? nullptr : entry_of(id);
      visit(id, entry != nullptr ? entry->location : Location(), 0);
    }
    const std::span<const ModsFolder::Mod> mods = mods_in(options_.mods.get());
    for (const ModsFolder::Mod& mod : mods) {
      if (!mod.id.empty()) continue;
      Plugin& unusable = ordered_.emplace_back();
      unusable.id = mod.name;
      unusable.faults = mod.faults;
      unusable.is_unwanted = mod.is_superseded;
    }
    for (Plugin& plugin : ordered_)
      plugin.is_players = !mods.empty() || !options_.mod_choices.is_null();
    return std::move(ordered_);
  }

 private:
  static const Value& id_in(const Value& entry) { return entry.is_map() ? entry["id"] : entry; }
  static const Value& id_in(Value&& entry) = delete;

  [[nodiscard]] const Value* entry_of(std::string_view id) const {
    const auto entry = entries_.find(id);
    return entry != entries_.end() ? entry->second : nullptr;
  }

  /// The game's and then the player's, in the order that the player has given them.
  std::vector<std::string> list_ids(const Value& listing) {
    std::vector<std::string> ids;
    const auto add = [&](std::string_view id) {
      if (listed_.emplace(id).second) ids.emplace_back(id);
    };
    if (options_.listed) {
      for (const std::string& id : *options_.listed) add(id);
    } else {
      for (const Value& entry : listing.items()) {
        if (id_in(entry).is_text()) add(id_in(entry).as_text());
      }
    }
    for (const ModsFolder::Mod& mod : mods_in(options_.mods.get())) {
      if (!mod.id.empty()) add(mod.id);
    }
    apply_chosen_order(ids, options_.mod_choices["order"]);
    return ids;
  }

  [[nodiscard]] bool is_switched_off(const std::string& id) const {
    const Value& chosen = options_.mod_choices["enabled"][id];
    if (chosen.is_bool()) return !chosen.as_bool();
    const Value* entry = options_.listed ? nullptr : entry_of(id);
    return entry != nullptr && (*entry)["enabled"] == Value(false);
  }

  void visit(const std::string& id, const Location& wanted_at, std::size_t depth) {
    if (!visited_.insert(id).second) return;
    Plugin plugin;
    plugin.id = id;
    plugin.wanted_at = wanted_at;
    plugin.is_off = plugin.is_unwanted = is_switched_off(id);
    if (plugin.is_off)
      plugin.faults.error("plugin-off", wanted_at, fmt::format("{} is switched off", id));
    shelves_.read(plugin);
    if (plugin.manifest) read_config(plugin);
    if (depth > limits::kits) {
      plugin.faults.error("limit-exceeded", wanted_at,
                          fmt::format("a game may have {} kits", limits::kits));
    } else if (plugin.manifest && !plugin.is_off) {
      visit_dependencies(plugin, depth);
      check_listing(plugin);
      if (!plugin.is_bundled) check_links(files_, *plugin.manifest, plugin.faults);
    }
    if (plugin.is_loaded()) check_code(plugin);
    if (const auto known = options_.known_faults.find(id); known != options_.known_faults.end()) {
      plugin.faults.append(known->second);
    }
    if (!plugin.is_loaded()) {
      skipped_.emplace(id, plugin.is_unwanted);
    } else if (loaded_++ >= options_.most_plugins) {
      return;
    }
    ordered_.push_back(std::move(plugin));
  }

  void visit_dependencies(Plugin& plugin, std::size_t depth) {
    for (const Dependency& each : plugin.manifest->optional) {
      if (listed_.contains(each.id) && !kits_.contains(each.id))
        visit(each.id, each.location, depth + 1);
    }
    for (const Dependency& each : plugin.manifest->required) {
      if (kits_.contains(each.id)) continue;
      if (!listed_.contains(each.id) && kit_index_.contains(each.id)) continue;
      if (!shelves_.has(each.id)) {
        report_missing(plugin, each);
        continue;
      }
      visit(each.id, each.location, depth + 1);
      if (const auto skipped = skipped_.find(each.id); skipped != skipped_.end()) {
        plugin.is_unwanted = skipped->second && (plugin.is_loaded() || plugin.is_unwanted);
        plugin.faults.error(
            "missing-plugin", each.location,
            fmt::format("{} requires {}, which {}", plugin.id, each.id,
                        is_switched_off(each.id) ? "is switched off" : "did not load"));
      }
    }
  }

  void report_missing(Plugin& plugin, const Dependency& wanted) const {
    const std::vector<std::string> kits = kit_index_.ids();
    const std::string_view near = closest(wanted.id, kits);
    plugin.is_unwanted = false;
    Diagnostic fault =
        missing_plugin(wanted.location,
                       fmt::format("{} requires {}, and there is no such kit or plugin", plugin.id,
                                   quoted(wanted.id)),
                       near);
    if (near.empty() &&
        std::ranges::count(mods_in(options_.mods.get()), plugin.id, &ModsFolder::Mod::id) != 0)
      fault.hint = fmt::format("put the mod {} in the same mods folder", quoted(wanted.id));
    plugin.faults.add(std::move(fault));
  }

  void read_config(Plugin& plugin) const {
    if (const Value* entry = entry_of(plugin.id)) plugin.config = (*entry)["config"];
    apply_chosen_config(plugin, options_.mod_choices["config"][plugin.id]);
  }

  void check_listing(Plugin& plugin) const {
    if (kits_.contains(plugin.id)) {
      plugin.faults.error("duplicate-kit", plugin.manifest->source["id"].location,
                          fmt::format("the game has a kit named {}", quoted(plugin.id)),
                          "a plugin cannot take a kit's place, so give it another id");
    }
    const Value* entry = entry_of(plugin.id);
    if (entry == nullptr) return;
    const Value& range = (*entry)["version"];
    if (range.is_null() || range == "*") return;
    const auto wanted = read_dependency({plugin.id, {}, range.location, 0}, range, plugin.faults);
    if (!wanted || wanted->range.contains(plugin.manifest->version)) return;
    plugin.faults.error("version-mismatch", range.location,
                        fmt::format("the game needs {} {}, but has version {}", plugin.id,
                                    wanted->range.text(), plugin.manifest->version.to_string()),
                        "widen the range, or install a version that matches");
  }

  void check_code(Plugin& plugin) const {
    if (plugin.manifest->library.empty() || options_.reads_data_only) return;
    if (!options_.allows_native || (plugin.id == options_.withheld && !plugin.is_bundled)) {
      plugin.is_unwanted = true;
      plugin.faults.error("native-plugin", plugin.manifest->source["library"].location,
                          fmt::format("{} has native code, and none is wanted", plugin.id));
    } else if (!plugin.is_bundled && options_.read_trusted_code) {
      read_code(plugin);
    } else if (!plugin.is_bundled) {
      plugin.faults.error(
          "untrusted-plugin", plugin.manifest->source["library"].location,
          fmt::format("{} has native code, and this program cannot ask for your trust", plugin.id),
          "ask the game's author to put the plugin in the bundle");
    }
  }

  // A mod's folder does not tell which game it is for, and a pack's player has no `kithost` to
  // type.
  void read_code(Plugin& plugin) const {
    constexpr std::string_view vague = "kithost plugin trust GAME";
    Diagnostics faults;
    plugin.code = options_.read_trusted_code(*plugin.manifest, faults);
    for (Diagnostic fault : faults.all()) {
      const std::size_t at = fault.hint.find(vague);
      if (options_.mods && at != std::string::npos)
        fault.hint.replace(at, vague.size(), options_.mods->trust_command);
      plugin.faults.add(std::move(fault));
    }
  }

  const FileSystem& files_;
  Shelves shelves_;
  const KitIndex& kit_index_;
  const PluginOptions& options_;
  std::set<std::string, std::less<>> kits_;
  std::map<std::string_view, const Value*> entries_;
  std::set<std::string, std::less<>> listed_;
  std::set<std::string, std::less<>> visited_;
  std::map<std::string, bool, std::less<>> skipped_;  ///< Each with whether it is unwanted.
  std::size_t loaded_ = 0;
  std::vector<Plugin> ordered_;
};

}  // namespace

std::vector<Plugin> gather_plugins(const Project& project, const Value& listing,
                                   std::span<const ManifestPtr> kits, const KitIndex& kit_index,
                                   const PluginOptions& options) {
  const bool lists_none = options.listed ? options.listed->empty() : listing.items().empty();
  if (lists_none && mods_in(options.mods.get()).empty()) return {};
  return Roster(project, kits, kit_index, options).gather(listing);
}

Plugin find_plugin(const FileSystemPtr& files, const fs::path& game, const fs::path& bundled,
                   const std::string& id) {
  Plugin plugin;
  plugin.id = id;
  Shelves(files, game, bundled).read(plugin);
  if (!plugin.manifest) throw Error(plugin.faults);
  return plugin;
}

std::vector<std::string> installed_plugins(const FileSystemPtr& files, const fs::path& game) {
  return KitIndex(files, {game / "plugins"}).ids();
}

}  // namespace kithost
