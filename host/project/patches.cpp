#include "project/patches.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/documents.hpp"
#include "project/asset_patches.hpp"
#include "project/imports.hpp"
#include "project/layout.hpp"
#include "project/moddable.hpp"
#include "project/overlays.hpp"
#include "project/patch_conditions.hpp"
#include "project/patch_files.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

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

/// What one plugin changes, or with no plugin the caller.
struct PatchBatch {
  const Plugin* plugin = nullptr;
  std::span<const Drafts::Part> parts;
  std::vector<Value> patches;
};

PatchBatch read_batch(const Project& project, Plugin& plugin, Drafts& drafts, std::size_t most,
                      Diagnostics& diagnostics) {
  const std::span<const Drafts::Part> parts = drafts.parts[plugin.id];
  PatchBatch batch{&plugin, parts.first(std::min(parts.size(), most)), {}};
  for (const Drafts::Part& part : batch.parts) plugin.patches.push_back(part.value.location);
  for (Value& patch : read_patches(*project.file_system, *plugin.manifest, diagnostics)) {
    if (!check_patch(patch, diagnostics) || plugin.patches.size() == most) continue;
    plugin.patches.push_back(patch.location);
    batch.patches.push_back(std::move(patch));
  }
  return batch;
}

class Patcher {
 public:
  Patcher(Project& project, Plugins& plugins, Drafts& drafts, const Value& config,
          const ImportHook& import, Diagnostics& diagnostics)
      : project_(project),
        plugins_(plugins),
        drafts_(drafts),
        import_(import),
        diagnostics_(diagnostics),
        finder_(project),
        conditions_(project, config, diagnostics),
        conflicts_(plugins, diagnostics),
        assets_(project, plugins, finder_, conflicts_, diagnostics) {}

  void patch_configs(const PatchBatch& batch) {
    plugin_ = batch.plugin;
    apply_all(batch, true);
  }

  void patch_content(const PatchBatch& batch) {
    plugin_ = batch.plugin;
    for (const Drafts::Part& part : batch.parts) join({part.kind, part.id}, part.value);
    apply_all(batch, false);
    import_drafts(project_, drafts_, import_, diagnostics_);
    if (plugin_ == nullptr) return;
    warn_of_strays(*project_.file_system, *plugin_->manifest, project_.catalog,
                   plugins_.overlay_files, diagnostics_);
  }

 private:
  void apply_all(const PatchBatch& batch, bool wants_configs) {
    for (const Value& patch : batch.patches) {
      try {
        if (patch["target"].as_text().starts_with("config/") == wants_configs) apply(patch);
      } catch (const Error& error) {
        diagnostics_.append(error.diagnostics());
      }
    }
  }

  void apply(const Value& patch) {
    const Value& name = patch["target"];
    const Manifest* author = plugin_ != nullptr ? plugin_->manifest.get() : nullptr;
    const std::string why_idle = conditions_.why_idle(patch, author);
    if (asset_in_target(project_.catalog, name.as_text())) return assets_.apply(patch, why_idle);

    Diagnostics unheard;
    const bool has_partners = conditions_.has_partners(patch);
    const auto target = parse_target(project_.catalog, name.as_text(),
                                     has_partners ? diagnostics_ : unheard, name.location, author);
    if (!target) return;
    check_fits_target(*target, patch);
    if (has_partners && !is_permitted(*target, patch)) return;
    // Also for an idle patch, since a bundle must have what the player's options may ask for.
    std::optional<Value> overlay;
    if (const Value* written = patch.find("overlay")) {
      overlay = read_overlay(project_, plugins_, finder_, *target, *written, import_, diagnostics_);
      if (!overlay) return;
    }
    const bool is_pattern = target->id.find('*') != std::string::npos && !exists(*target);
    const std::vector<Target> targets = is_pattern ? expand(*target) : std::vector{*target};
    if (targets.empty() && why_idle.empty()) {
      diagnostics_.warning("idle-patch", name.location,
                           fmt::format("no document matches {}", quoted(name.as_text())));
    }
    for (const Target& each : targets) {
      if (!why_idle.empty()) {
        pass_over(each, patch, why_idle);
        if (has_partners) import_unused_file(each, patch["merge"]);
      } else if (is_present(each, patch)) {
        change(each, patch, overlay, is_pattern);
      }
    }
  }

  static void check_fits_target(const Target& target, const Value& patch) {
    if (const Value* file = patch.find(file_key)) {
      throw Error("bad-patch", file->location, "`file` replaces an asset, and this target is none",
                  "to import a document from another file, write `merge: {file: PATH}`");
    }
    if (target.kind != nullptr) return;
    if (const Value* removal = patch.find("remove"))
      throw Error("bad-patch", removal->location, "a config cannot be removed");
    if (const Value* overlay = patch.find("overlay"))
      throw Error("bad-patch", overlay->location, "a config takes no overlay", "use `merge`");
    if (target.id.find('*') != std::string::npos) {
      throw Error("bad-patch", patch["target"].location, "a config's target cannot have a `*`",
                  "each kit has other keys, so write one patch for each");
    }
  }

  bool exists(const Target& target) {
    return target.kind == nullptr ? project_.configs.contains(target.id)
                                  : drafts_.of(*target.kind).contains(target.id);
  }

  std::vector<Target> expand(const Target& pattern) {
    std::vector<Target> targets;
    for (const auto& [id, draft] : drafts_.of(*pattern.kind)) {
      if (fits_pattern(pattern.id, id)) targets.push_back({pattern.kind, id});
    }
    return targets;
  }

  bool is_present(const Target& target, const Value& patch) {
    if (exists(target)) return true;
    const Location& where = patch["target"].location;
    if (const auto remover = removers_.find(target.text()); remover != removers_.end()) {
      const std::string reason = describe_removal("it", remover->second);
      pass_over(target, patch, reason);
      if (patch.find("remove") == nullptr)
        conflicts_.warn_of_removal(target.shown(), reason, where);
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

  [[nodiscard]] std::string describe_removal(std::string_view what, const Location& by) const {
    return fmt::format("{} removed {}, at {}", conflicts_.author_at(by), what, by.to_string());
  }

  bool is_permitted(const Target& target, const Value& patch) {
    if (plugin_ == nullptr) return true;
    const std::size_t errors = diagnostics_.error_count();
    const auto report = [&](std::optional<Diagnostic> fault, const Location& where) {
      if (!fault) return;
      fault->location = where;
      diagnostics_.add(std::move(*fault));
    };
    if (target.kind != nullptr) {
      report(forbidden_use(project_.catalog, plugin_->id, *target.kind), patch["target"].location);
    } else if (const Manifest* kit = project_.catalog.manifest(target.id)) {
      for (const Mention& key : keys_written(patch))
        report(forbidden_config(plugin_->id, *kit, key.name), key.location);
    }
    return diagnostics_.error_count() == errors;
  }

  void pass_over(const Target& target, const Value& patch, std::string reason) {
    plugins_.histories[target.text()].unapplied.push_back({patch.location, std::move(reason)});
  }

  void import_unused_file(const Target& target, const Value& merge) {
    if (target.kind == nullptr || !merge[file_key].is_text() || !exists(target)) return;
    const auto source = project_.import_sources.find(target.text());
    Value document = source != project_.import_sources.end()
                         ? source->second.document
                         : drafts_.of(*target.kind).at(target.id).entry.value;
    document.erase(overlays_key);
    merge_patch(document, merge);
    import_piece(project_, target, document, import_, diagnostics_);
  }

  /// Null for a document that could not be read.
  Value* open(const Target& target, const Location& patch, bool writes_file) {
    if (target.kind == nullptr) {
      conditions_.forget_configs();
      return &project_.configs.at(target.id);
    }
    const auto draft = drafts_.of(*target.kind).find(target.id);
    if (draft == drafts_.of(*target.kind).end() || !draft->second.is_read) return nullptr;
    Value& document = draft->second.entry.value;
    // What earlier patches made of the old file goes with it.
    const auto source = project_.import_sources.find(target.text());
    if (writes_file && source != project_.import_sources.end() && source->second.is_patched) {
      lose(target, {{}, document, patch, false});
      shifts_.erase(target.text());
    } else if (const Value* overlays = document.find(overlays_key);
               writes_file && overlays != nullptr && !target.kind->importer.empty()) {
      lose(target, {{std::string(overlays_key)}, *overlays, patch, true});
      document.erase(overlays_key);
    }
    prepare_to_patch(project_, target, writes_file, document);
    return &document;
  }

  const Plugin* creator_of(const Target& target) {
    if (target.kind == nullptr) return nullptr;
    return plugins_.at(drafts_.of(*target.kind).at(target.id).entry.key_location);
  }

  void lose(const Target& target, PatchHistory::Loss loss) {
    conflicts_.warn_of_loss(target.shown(), loss, creator_of(target));
    plugins_.histories[target.text()].losses.push_back(std::move(loss));
  }

  void change(const Target& target, const Value& patch, const std::optional<Value>& overlay,
              bool is_pattern) {
    if (const Value* removal = patch.find("remove")) {
      auto& drafts = drafts_.of(*target.kind);
      lose(target, {{}, std::move(drafts.at(target.id).entry.value), removal->location, true});
      drafts.erase(target.id);
      removers_.emplace(target.text(), removal->location);
      return;
    }
    if (overlay) {
      // This very plugin may have just given it another file.
      if (drafts_.of(*target.kind).at(target.id).entry.value.find(file_key) != nullptr)
        import_drafts(project_, drafts_, import_, diagnostics_);
      if (Value* document = open(target, patch.location, false))
        add_overlay(target, *document, *overlay, conflicts_);
      return;
    }
    const bool writes_file = std::ranges::count(keys_written(patch), file_key, &Mention::name) > 0;
    edit(target, patch, writes_file, [&](DocumentPatch& change) {
      if (const Value* merge = patch.find("merge")) return change.merge(*merge);
      try {
        if (const auto halt = change.apply(patch["patch"]))
          report_halt(target, patch, *halt, is_pattern);
      } catch (const Error& error) {
        for (Diagnostic fault : error.diagnostics().all()) {
          if (is_pattern) fault.message = fmt::format("{}: {}", target.shown(), fault.message);
          diagnostics_.add(std::move(fault));
        }
      }
    });
  }

  void join(const Target& target, const Value& part) {
    edit(target, part, part.find(file_key) != nullptr,
         [&](DocumentPatch& change) { change.join(part); });
  }

  void edit(const Target& target, const Value& patch, bool writes_file,
            const std::function<void(DocumentPatch&)>& work) {
    Value* document = open(target, patch.location, writes_file);
    if (document == nullptr) return;
    const Plugin* creator = creator_of(target);
    auto& losses = plugins_.histories[target.text()].losses;
    const std::size_t known = losses.size();
    DocumentPatch change(*document, losses, shifts_[target.text()], [&](const Location& place) {
      const Plugin* other = plugins_.at(place);
      return other != nullptr && other != creator && !knows_of(patch, *other);
    });
    work(change);
    const std::string shown = target.shown();
    for (const auto& index : change.shifted) conflicts_.warn_of_shift(shown, index);
    for (std::size_t index = known; index < losses.size(); ++index)
      conflicts_.warn_of_loss(shown, losses[index], creator);
    for (const auto& [path, where] : change.additions) {
      const auto removal = std::ranges::find(losses, path, &PatchHistory::Loss::path);
      if (removal != losses.end() && removal->is_removal)
        conflicts_.warn_of_overwrite(shown, path, removal->by, where);
    }
  }

  /// Whether the patch was written for a game with that plugin in it.
  [[nodiscard]] bool knows_of(const Value& patch, const Plugin& other) const {
    const Value& partners = patch["with"];
    return plugin_ == nullptr || plugin_ == &other || partners.as_text() == other.id ||
           std::ranges::count(partners.items(), other.id, &Value::as_text) != 0 ||
           std::ranges::count(plugin_->manifest->required, other.id, &Dependency::id) != 0;
  }

  void report_halt(const Target& target, const Value& patch, const DocumentPatch::Halt& halt,
                   bool is_pattern) {
    const Value& operation = *halt.operation;
    const std::string path = quoted(operation["path"].as_text());
    const std::string reason = halt.remover
                                   ? describe_removal("what " + path + " needs", *halt.remover)
                                   : fmt::format("its test of {} failed", path);
    pass_over(target, patch, reason);
    if (halt.remover) return conflicts_.warn_of_removal(target.shown(), reason, operation.location);
    if (is_pattern) return;  // There a test is how documents are chosen.
    diagnostics_.warning(
        "idle-patch", operation.location,
        fmt::format("this patch of {} is not applied: {}", target.shown(), reason));
  }

  Project& project_;
  Plugins& plugins_;
  Drafts& drafts_;
  const ImportHook& import_;
  Diagnostics& diagnostics_;
  FileFinder finder_;
  PatchConditions conditions_;
  PatchConflicts conflicts_;
  AssetPatcher assets_;
  const Plugin* plugin_ = nullptr;
  std::map<std::string, Location> removers_;
  std::map<std::string, std::vector<DocumentPatch::Shift>> shifts_;
};

}  // namespace

void apply_patches(Project& project, Plugins& plugins, Drafts& drafts, const PluginOptions& options,
                   const Value& config, const ImportHook& import, Diagnostics& diagnostics) {
  std::vector<Plugin*> loaded;
  for (Plugin& plugin : plugins.all) {
    if (plugin.is_loaded()) loaded.push_back(&plugin);
  }
  std::vector<PatchBatch> batches;
  for (Plugin* plugin : loaded) {
    const std::size_t most = plugin == loaded.back() ? options.most_patches : SIZE_MAX;
    batches.push_back(read_batch(project, *plugin, drafts, most, diagnostics));
  }
  PatchBatch& callers = batches.emplace_back();
  for (const Value& patch : options.patches.items()) {
    if (check_patch(patch, diagnostics)) callers.patches.push_back(patch);
  }
  // Configs go first, so that each `if` on content sees them as they will be.
  Patcher patcher(project, plugins, drafts, config, import, diagnostics);
  for (const PatchBatch& batch : batches) patcher.patch_configs(batch);
  for (const PatchBatch& batch : batches) patcher.patch_content(batch);
}

}  // namespace kithost
