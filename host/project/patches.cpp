#include "project/patches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "documents/documents.hpp"
#include "manifest/builtin_documents.hpp"
#include "manifest/spelling.hpp"
#include "project/document_patch.hpp"
#include "project/imports.hpp"
#include "project/layout.hpp"
#include "project/moddable.hpp"
#include "project/targets.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

bool check_shape(const Value& patch, Diagnostics& diagnostics) {
  if (!patch_schema().validate(patch, "a patch", diagnostics)) return false;
  const auto has = [&](std::string_view key) { return patch.find(key) != nullptr ? 1 : 0; };
  const int ways = has("merge") + has("patch") + has("remove");
  if (ways == 1) return true;
  diagnostics.error(ways == 0 ? "missing-key" : "bad-patch", patch.location,
                    "a patch has one of `merge`, `patch` and `remove`",
                    ways == 0 ? "" : "make it two patches with the same target");
  return false;
}

void read_folder(const FileSystem& files, const fs::path& folder, int depth,
                 std::vector<Value>& patches, Diagnostics& diagnostics) {
  constexpr int deepest = 8;  // Ends a loop of links.
  for (const fs::path& path : files.list(folder, &diagnostics)) {
    if (files.is_folder(path)) {
      if (depth < deepest) read_folder(files, path, depth + 1, patches, diagnostics);
    } else if (!syntax_of(path)) {
      warn_if_misnamed(path, diagnostics);
    } else if (auto document = files.read_document(path, diagnostics)) {
      if (document->is_null()) continue;
      for (Value& patch : document->is_list() ? document->items() : std::span(&*document, 1)) {
        if (check_shape(patch, diagnostics)) patches.push_back(std::move(patch));
      }
    }
  }
}

/// The top-level keys that a patch writes, each with its place. An empty one is the whole.
std::vector<Mention> keys_written(const Value& patch) {
  std::vector<Mention> keys;
  for (const Member& member : patch["merge"].members())
    keys.push_back({member.key, member.key_location});
  for (const Value& operation : patch["patch"].items()) {
    const std::string_view op = operation["op"].as_text();
    for (const char* name : {"path", "from"}) {
      if (op == "test" || (name == std::string_view("from") && op != "move")) continue;
      const std::vector<std::string> path = pointer_keys(operation[name]);
      keys.push_back({path.empty() ? "" : path.front(), operation[name].location});
    }
  }
  return keys;
}

class Patcher {
 public:
  Patcher(Project& project, Plugins& plugins, Drafts& drafts, Diagnostics& diagnostics)
      : project_(project), plugins_(plugins), drafts_(drafts), diagnostics_(diagnostics) {}

  void apply(Plugin& plugin, std::size_t most) {
    plugin_ = &plugin;
    warn_of_strays(*project_.file_system, *plugin.manifest, project_.catalog, diagnostics_);
    const auto is_wanted = [&](const Value& step) {
      if (plugin.patches.size() == most) return false;
      plugin.patches.push_back(step.location);
      return true;
    };
    for (const Drafts::Part& part : drafts_.parts[plugin.id]) {
      if (is_wanted(part.value)) change({part.kind, part.id}, part.value, true);
    }
    for (const Value& patch : read_patches(*project_.file_system, *plugin.manifest, diagnostics_)) {
      try {
        if (is_wanted(patch)) apply(patch);
      } catch (const Error& error) {
        diagnostics_.append(error.diagnostics());
      }
    }
  }

 private:
  void apply(const Value& patch) {
    const Value& name = patch["target"];
    const std::string_view absent = absent_partner(project_.catalog, patch);
    if (!absent.empty()) check_spelling(absent, patch["with"].location);
    Diagnostics unheard;
    const auto target =
        parse_target(project_.catalog, name.as_text(), absent.empty() ? diagnostics_ : unheard,
                     name.location, plugin_->manifest.get());
    if (!target) return;
    if (!absent.empty()) {
      return pass_over(*target, patch, fmt::format("it is for a game that has {}", absent));
    }
    if (!is_present(*target, patch) || !is_permitted(*target, patch)) return;
    if (patch.find("remove") != nullptr) return remove(*target, patch);
    change(*target, patch, false);
  }

  // Else the patch would wait for ever, in silence.
  void check_spelling(std::string_view partner, const Location& where) {
    if (!check_name(partner, "a plugin", ".", where, diagnostics_)) return;
    if (std::ranges::count(plugins_.all, partner, &Plugin::id) != 0) return;
    std::vector<std::string> ids;
    for (const ManifestPtr& kit : project_.catalog.manifests()) {
      if (kit != plugin_->manifest && kit->id != host_id) ids.push_back(kit->id);
    }
    const std::string_view meant = closest(partner, ids);
    if (meant.empty()) return;
    diagnostics_.warning(
        "idle-patch", where,
        fmt::format("this patch waits for {}, which is not loaded", quoted(partner)),
        fmt::format("did you mean {}?", quoted(meant)));
  }

  bool is_present(const Target& target, const Value& patch) {
    const Location& where = patch["target"].location;
    if (target.kind == nullptr ? project_.configs.contains(target.id)
                               : drafts_.of(*target.kind).contains(target.id)) {
      return true;
    }
    if (const auto remover = removers_.find(target.text()); remover != removers_.end()) {
      const std::string reason = fmt::format(
          "{} removed it, at {}", plugins_.at(remover->second)->id, remover->second.to_string());
      pass_over(target, patch, reason);
      if (patch.find("remove") != nullptr) return false;
      diagnostics_.warning(
          "patch-conflict", where,
          fmt::format("{} cannot patch {}: {}", plugin_->id, shown(target), reason));
      return false;
    }
    std::vector<std::string> known;
    if (target.kind == nullptr) {
      for (const auto& [id, config] : project_.configs) known.push_back(id);
    } else {
      for (const auto& [id, draft] : drafts_.of(*target.kind)) known.push_back(id);
    }
    const std::string_view near =
        closest(syntax_of(target.id) ? fs::path(target.id).stem().string() : target.id, known);
    diagnostics_.error("dangling-reference", where,
                       fmt::format("there is no {} {} to patch",
                                   target.kind ? target.kind->name : "kit", quoted(target.id)),
                       near.empty()
                           ? "if another plugin brings it, add `with: THAT_PLUGIN` to this patch"
                           : fmt::format("did you mean {}?", quoted(near)));
    return false;
  }

  bool is_permitted(const Target& target, const Value& patch) {
    const std::size_t errors = diagnostics_.error_count();
    const auto report = [&](std::optional<Diagnostic> fault, const Location& where) {
      if (!fault) return;
      fault->location = where;
      diagnostics_.add(std::move(*fault));
    };
    if (target.kind != nullptr) {
      report(forbidden_use(project_.catalog, plugin_->id, *target.kind), patch["target"].location);
    } else if (const Value* removal = patch.find("remove")) {
      diagnostics_.error("bad-patch", removal->location, "a config cannot be removed");
    } else {
      const Manifest& kit = *project_.catalog.manifest(target.id);
      for (const Mention& key : keys_written(patch))
        report(forbidden_config(plugin_->id, kit, key.name), key.location);
    }
    return diagnostics_.error_count() == errors;
  }

  void pass_over(const Target& target, const Value& patch, std::string reason) {
    plugins_.histories[target.text()].unapplied.push_back({patch.location, std::move(reason)});
  }

  void remove(const Target& target, const Value& patch) {
    auto draft = drafts_.of(*target.kind).extract(target.id);
    const Location& where = patch["remove"].location;
    auto& losses = plugins_.histories[target.text()].losses;
    losses.push_back({{}, std::move(draft.mapped().entry.value), where, true});
    warn_of_loss(target, losses.back(), plugins_.at(draft.mapped().entry.key_location));
    removers_.emplace(target.text(), where);
  }

  void change(const Target& target, const Value& patch, bool is_part) {
    Value* document = nullptr;
    const Plugin* creator = nullptr;
    if (target.kind == nullptr) {
      document = &project_.configs.at(target.id);
    } else if (const auto draft = drafts_.of(*target.kind).find(target.id);
               draft != drafts_.of(*target.kind).end() && draft->second.is_read) {
      document = &draft->second.entry.value;
      creator = plugins_.at(draft->second.entry.key_location);
      const bool writes_file =
          is_part ? patch.find(file_key) != nullptr
                  : std::ranges::count(keys_written(patch), file_key, &Mention::name) > 0;
      prepare_to_patch(project_, target, writes_file, *document);
    } else {
      return;
    }
    auto& losses = plugins_.histories[target.text()].losses;
    const std::size_t known = losses.size();
    DocumentPatch change(*document, losses);
    if (is_part) {
      change.join(patch);
    } else if (const Value* merge = patch.find("merge")) {
      change.merge(*merge);
    } else if (const Value* test = change.apply(patch["patch"])) {
      const std::string reason =
          fmt::format("its test of {} failed", quoted((*test)["path"].as_text()));
      pass_over(target, patch, reason);
      diagnostics_.warning(
          "idle-patch", test->location,
          fmt::format("this patch of {} is not applied: {}", shown(target), reason));
    }
    for (std::size_t index = known; index < losses.size(); ++index)
      warn_of_loss(target, losses[index], creator);
    for (const auto& [path, where] : change.additions) {
      const auto removal = std::ranges::find(losses, path, &PatchHistory::Loss::path);
      if (removal != losses.end() && removal->is_removal) warn(target, path, removal->by, where);
    }
  }

  // What a plugin wrote in a document of its own is there to be patched, as the game's is.
  void warn_of_loss(const Target& target, const PatchHistory::Loss& loss, const Plugin* creator) {
    std::map<const Plugin*, const Location*> writers;
    find_writers(loss.value, writers);
    for (const Plugin& plugin : plugins_.all) {
      if (writers.empty()) break;
      const auto writer = writers.extract(&plugin);
      if (writer && &plugin != creator) warn(target, loss.path, *writer.mapped(), loss.by);
    }
  }

  void find_writers(const Value& value, std::map<const Plugin*, const Location*>& writers) const {
    if (const Plugin* plugin = plugins_.at(value.location))
      writers.emplace(plugin, &value.location);
    for (const Value& item : value.items()) find_writers(item, writers);
    for (const Member& member : value.members()) find_writers(member.value, writers);
  }

  void warn(const Target& target, std::span<const std::string> path, const Location& earlier,
            const Location& later) {
    const Plugin* rival = plugins_.at(earlier);
    if (rival == plugin_) return;
    diagnostics_.warning(
        "patch-conflict", later,
        fmt::format("{0} and {1} both write {2}{3}, and {1} wins; {0} wrote it at {4}", rival->id,
                    plugin_->id, path.empty() ? "" : to_pointer(path) + " of ", shown(target),
                    earlier.to_string()),
        "the later one in the game's `plugins` wins");
  }

  static std::string shown(const Target& target) {
    return fmt::format("{}/{}", target.kind != nullptr ? target.kind->name : "config", target.id);
  }

  Project& project_;
  Plugins& plugins_;
  Drafts& drafts_;
  Diagnostics& diagnostics_;
  const Plugin* plugin_ = nullptr;
  std::map<std::string, Location> removers_;
};

}  // namespace

std::vector<Value> read_patches(const FileSystem& files, const Manifest& plugin,
                                Diagnostics& diagnostics) {
  std::vector<Value> patches;
  read_folder(files, plugin.folder / "patches", 0, patches, diagnostics);
  return patches;
}

std::string_view absent_partner(const Catalog& catalog, const Value& patch) {
  const Value& partners = patch["with"];
  for (const Value& partner : partners.is_text() ? std::span(&partners, 1) : partners.items()) {
    if (catalog.manifest(partner.as_text()) == nullptr) return partner.as_text();
  }
  return {};
}

void apply_patches(Project& project, Plugins& plugins, Drafts& drafts, std::size_t most_of_the_last,
                   const ImportHook& import, Diagnostics& diagnostics) {
  std::vector<Plugin*> loaded;
  for (Plugin& plugin : plugins.all) {
    if (plugin.is_loaded()) loaded.push_back(&plugin);
  }
  Patcher patcher(project, plugins, drafts, diagnostics);
  for (Plugin* plugin : loaded) {
    patcher.apply(*plugin, plugin == loaded.back() ? most_of_the_last
                                                   : std::numeric_limits<std::size_t>::max());
    import_drafts(project, drafts, import, diagnostics);
  }
}

}  // namespace kithost
