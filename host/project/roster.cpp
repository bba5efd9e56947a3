#include "project/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "documents/limits.hpp"
#include "manifest/spelling.hpp"
#include "project/layout.hpp"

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

/// The game's plugins/, and then the bundled ones.
class Shelves {
 public:
  Shelves(const FileSystemPtr& files, const fs::path& game, const fs::path& bundled)
      : installed_(files, {game / "plugins"}),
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
        shelves_(project.file_system, project.folder, options.bundled),
        kit_index_(kit_index),
        options_(options) {
    for (const ManifestPtr& kit : kits) kits_.insert(kit->id);
  }

  std::vector<Plugin> gather(const Value& listing) {
    for (const Value& entry : listing.items()) entries_.emplace(id_in(entry).as_text(), &entry);
    if (options_.listed) {
      listed_.insert(options_.listed->begin(), options_.listed->end());
      for (const std::string& id : *options_.listed) visit(id, {}, 0);
    } else {
      for (const auto& [id, entry] : entries_) listed_.emplace(id);
      for (const Value& entry : listing.items()) {
        if (id_in(entry).is_text()) visit(std::string(id_in(entry).as_text()), entry.location, 0);
      }
    }
    return std::move(ordered_);
  }

 private:
  static const Value& id_in(const Value& entry) { return entry.is_map() ? entry["id"] : entry; }
  static const Value& id_in(Value&& entry) = delete;

  void visit(const std::string& id, const Location& wanted_at, std::size_t depth) {
    if (!visited_.insert(id).second) return;
    Plugin plugin;
    plugin.id = id;
    plugin.wanted_at = wanted_at;
    shelves_.read(plugin);
    if (depth > limits::kits) {
      plugin.faults.error("limit-exceeded", wanted_at,
                          fmt::format("a game may have {} kits", limits::kits));
    } else if (plugin.manifest) {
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
        plugin.faults.error("missing-plugin", each.location,
                            fmt::format("{} requires {}, which did not load", plugin.id, each.id));
      }
    }
  }

  void report_missing(Plugin& plugin, const Dependency& wanted) const {
    const std::vector<std::string> kits = kit_index_.ids();
    const std::string_view near = closest(wanted.id, kits);
    plugin.is_unwanted = false;
    plugin.faults.add(
        missing_plugin(wanted.location,
                       fmt::format("{} requires {}, and there is no such kit or plugin", plugin.id,
                                   quoted(wanted.id)),
                       near));
  }

  void check_listing(Plugin& plugin) const {
    if (kits_.contains(plugin.id)) {
      plugin.faults.error("duplicate-kit", plugin.manifest->source["id"].location,
                          fmt::format("the game has a kit named {}", quoted(plugin.id)),
                          "a plugin cannot take a kit's place, so give it another id");
    }
    const auto entry = entries_.find(plugin.id);
    if (entry == entries_.end()) return;
    plugin.config = (*entry->second)["config"];
    const Value& range = (*entry->second)["version"];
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
      plugin.code = options_.read_trusted_code(*plugin.manifest, plugin.faults);
    } else if (!plugin.is_bundled) {
      plugin.faults.error(
          "untrusted-plugin", plugin.manifest->source["library"].location,
          fmt::format("{} has native code, and this program cannot ask for your trust", plugin.id),
          "ask the game's author to put the plugin in the bundle");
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
  if (options.listed ? options.listed->empty() : listing.items().empty()) return {};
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
