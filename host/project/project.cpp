#include "project/project.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/accents.hpp"
#include "documents/documents.hpp"
#include "documents/shortlist.hpp"
#include "manifest/builtin_documents.hpp"
#include "manifest/contracts.hpp"
#include "manifest/discovery.hpp"
#include "manifest/referred_kinds.hpp"
#include "manifest/spelling.hpp"
#include "project/asset_patches.hpp"
#include "project/content.hpp"
#include "project/content_schemas.hpp"
#include "project/imports.hpp"
#include "project/name_sets.hpp"
#include "project/patches.hpp"
#include "project/roster.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

/// How to write `kits`, for the slips that its schema can only refuse. Empty for other faults.
std::string kits_hint(const Value& kits, const Diagnostic& fault) {
  const bool is_wrong_type = fault.code == "wrong-type";
  if (is_wrong_type && !kits.is_map() && is_at(fault, kits.location)) {
    return "write each kit as a key: `kits: {ID: {}, ID: {}}`";
  }
  for (const Member& kit : kits.members()) {
    if (is_wrong_type && is_at(fault, kit.value.location)) {
      return kit.value.is_text()
                 ? fmt::format("write `{}: {{version: {}}}`", kit.key, to_json(kit.value))
                 : fmt::format("write `{}: {{}}`, or remove the line to do without it", kit.key);
    }
    for (const Member& key : kit.value.members()) {
      if (fault.code != "unknown-key" || fault.has_near_miss || !is_at(fault, key.key_location))
        continue;
      return fmt::format("a kit's settings go under `config`: `{}: {{config: {{{}: ...}}}}`",
                         kit.key, key.key);
    }
  }
  return {};
}

std::optional<Value> read_game_file(Project& project, Diagnostics& diagnostics) {
  const fs::path folder = find_game(*project.file_system, project.folder, diagnostics);
  const std::vector<fs::path> files = project.file_system->documents_named(folder, "game");
  if (files.empty()) return std::nullopt;
  project.folder = folder;
  is_described_once(files, "the game", diagnostics);
  auto source = project.file_system->read_document(files[0], diagnostics);
  if (!source) return source;
  Diagnostics faults;
  game_schema().apply(*source, "a game", faults);
  for (Diagnostic fault : faults.all()) {
    if (std::string hint = kits_hint((*source)["kits"], fault); !hint.empty())
      fault.hint = std::move(hint);
    diagnostics.add(std::move(fault));
  }
  return source;
}

std::vector<Dependency> wanted_kits(const Value& source, Diagnostics& diagnostics) {
  std::vector<Dependency> wanted;
  for (const Member& entry : source["kits"].members()) {
    auto dependency = read_dependency(entry, entry.value["version"], diagnostics);
    wanted.push_back(dependency ? *dependency : Dependency{entry.key, {}, entry.key_location});
  }
  return wanted;
}

KitIndex kit_index(const Project& project, std::vector<fs::path> kit_paths,
                   ManifestCache* cache = nullptr) {
  kit_paths.insert(kit_paths.begin(), project.folder / "kits");
  return KitIndex(project.file_system, std::move(kit_paths), cache);
}

/// Fills the project's catalog, and gives its plugins.
std::shared_ptr<Plugins> read_kits(Project& project, const Value& source, KitIndex index,
                                   const PluginOptions* options, Diagnostics& diagnostics) {
  std::vector<Dependency> wanted = wanted_kits(source, diagnostics);
  const std::vector<ManifestPtr> own = resolve_kits(index, wanted, diagnostics);
  auto plugins = std::make_shared<Plugins>(
      options != nullptr ? gather_plugins(project, source["plugins"], own, index, *options)
                         : std::vector<Plugin>());
  std::vector<std::string> last;
  for (const Plugin& plugin : plugins->all) {
    if (!plugin.is_loaded()) continue;
    index.adopt(plugin.manifest);
    wanted.push_back({plugin.id, {}, plugin.manifest->source["id"].location});
    last.push_back(plugin.id);
  }
  project.catalog =
      Catalog(last.empty() ? own : resolve_kits(index, wanted, diagnostics, last), own);
  project.plugins = plugins;
  return plugins;
}

void draft_configs(Project& project, const Value& source) {
  for (const ManifestPtr& kit : project.catalog.manifests().subspan(1)) {
    const Member* entry = source["kits"].member(kit->id);
    const Plugin* plugin = project.plugins->loaded(kit->id);
    Value config = entry != nullptr    ? entry->value["config"]
                   : plugin != nullptr ? plugin->config
                                       : Value();
    if (config.is_null()) {
      config = Value::map();
      config.location = entry != nullptr    ? entry->key_location
                        : plugin != nullptr ? kit->source["id"].location
                                            : source.location;
    }
    project.configs.emplace(kit->id, std::move(config));
  }
}

void adopt_configs(Project& project, const Value& patches, Diagnostics& diagnostics) {
  std::vector<std::string> ids;
  for (const ManifestPtr& kit : project.catalog.manifests().subspan(1)) {
    ids.push_back(kit->id);
    Value& config = project.configs.at(kit->id);
    if (const Value* patch = patches.find(kit->id)) merge_patch(config, *patch);
    apply_config_schema(project, *kit, config, diagnostics);
  }
  for (const Plugin& plugin : project.plugins->all) ids.push_back(plugin.id);
  for (const Member& patch : patches.members()) {
    if (std::ranges::find(ids, patch.key) != ids.end()) continue;
    diagnostics.error(
        "missing-kit", patch.key_location,
        fmt::format("config was given for {}, which is not a kit of this game", quoted(patch.key)),
        suggest(patch.key, ids));
  }
}

// A misspelt kind is the kit author's fault, and should not wait for a document that uses it.
void check_referred_kinds(const Project& project, const Manifest& kit, Diagnostics& diagnostics) {
  for (const Reference& reference : referred_kinds(kit)) {
    if (reference.role != Reference::Role::refers_to) {
      check_name_set(project, kit, reference, diagnostics);
      continue;
    }
    if (reference.kind == asset_kind || project.catalog.is_of_absent_kit(reference.kind, kit))
      continue;
    project.catalog.resolve(KH_KIND_CONTENT, reference.kind, &kit)
        .or_report(reference.location, diagnostics);
  }
}

void read_icon(Project& project, const Value& icon, Diagnostics& diagnostics) {
  if (icon.as_text().empty()) return;
  const Reference reference{.kind = std::string(asset_kind),
                            .id = std::string(icon.as_text()),
                            .location = icon.location};
  if (!project.check_reference(reference, *project.catalog.manifests().front(), &diagnostics))
    return;
  for (const std::string& file : project.assets.at(compose_accents(reference.id))) {
    if (file.ends_with(".png") || file.ends_with(".svg")) project.icon = file;
  }
  if (project.icon.empty()) {
    diagnostics.error("wrong-type", icon.location, "an icon must be a .png or .svg file",
                      "save the picture in one of those formats");
  }
}

}  // namespace

void merge_patch(Value& target, const Value& patch) {
  if (!patch.is_map()) {
    target = patch;
    return;
  }
  if (!target.is_map()) {
    target = Value::map();
    target.location = patch.location;
  }
  for (const Member& member : patch.members()) {
    if (member.value.is_null()) {
      target.erase(member.key);
      continue;
    }
    Value* existing = target.find(member.key);
    merge_patch(existing != nullptr ? *existing : target.set(member.key, {}, member.key_location),
                member.value);
  }
}

const fs::path& Project::home_of_asset(std::string_view file) const {
  const Manifest* owner = find_owner(*this, Location::of_path(asset_path(file).string()));
  return owner != nullptr ? owner->folder : folder;
}

fs::path Project::asset_path(std::string_view file) const {
  const auto source = plugins->asset_sources.find(plugins->asset_patches[file]["src"].as_text());
  return source != plugins->asset_sources.end() ? source->second : original_asset_path(*this, file);
}

bool Project::check_reference(const Reference& reference, const Manifest& viewer,
                              Diagnostics* diagnostics) const {
  if (reference.role != Reference::Role::refers_to) return true;
  std::vector<std::string> candidates;
  std::string place = "content/assets/";
  if (reference.kind == asset_kind) {
    if (assets.contains(compose_accents(reference.id))) return true;
    if (diagnostics == nullptr) return false;
    candidates = shortlist(reference.id, assets.size(), [&](const std::string& text) {
      const auto found = assets.lower_bound(text);
      return found != assets.end() ? std::string_view(found->first) : std::string_view();
    });
  } else {
    const Declaration* kind = catalog.search(KH_KIND_CONTENT, reference.kind, &viewer).found;
    if (kind == nullptr) return true;  // Of an absent optional kit, or reported already.
    const Value& known = documents[catalog.index_of(*kind)];
    if (known.find(reference.id) != nullptr) return true;
    if (diagnostics == nullptr) return false;
    candidates = shortlist_in(reference.id, known.members(), &Member::key);
    place = kind->file.empty() ? fmt::format("content/{}/", kind->folder) : "content/";
  }
  const std::string hint = suggest(reference.id, candidates);
  diagnostics->error("dangling-reference", reference.location,
                     fmt::format("there is no {} {}", reference.kind, quoted(reference.id)),
                     hint.empty() ? fmt::format("add it under {}", place) : hint);
  return false;
}

fs::path find_game(const FileSystem& files, const fs::path& path, Diagnostics& diagnostics) {
  fs::path folder = files.folder_meant(path, "game");
  if (!files.documents_named(folder, "game").empty()) return folder;
  std::string hint = "a game is a folder with a game.yaml in it";
  if (!files.documents_named(folder / "game", "game").empty()) {
    hint = fmt::format("did you mean {}?", quoted((folder / "game").string()));
  } else if (!files.documents_named(folder, "kit").empty()) {
    hint = fmt::format(
        "this is a plugin or a kit, not a game; to try a plugin in a game, run `kithost plugin add "
        "GAME {}`",
        shell_word(folder.string()));
  }
  diagnostics.error("missing-game", Location::of_path(folder.string()),
                    files.why_lacks(folder, "game.yaml"), std::move(hint));
  return {};
}

std::vector<ManifestPtr> read_game_kits(FileSystemPtr files, const fs::path& folder,
                                        const std::vector<fs::path>& kit_paths,
                                        Diagnostics& diagnostics) {
  Project project;
  project.file_system = std::move(files);
  project.folder = folder;
  const std::optional<Value> source = read_game_file(project, diagnostics);
  if (!source) return {};
  KitIndex index = kit_index(project, kit_paths);
  return resolve_kits(index, wanted_kits(*source, diagnostics), diagnostics);
}

Project read_project(FileSystemPtr files, const fs::path& folder,
                     const std::vector<fs::path>& kit_paths, const Value& config,
                     Diagnostics& diagnostics, const PluginOptions* options,
                     ManifestCache* manifests, const ImportHook& import) {
  Project project;
  project.file_system = std::move(files);
  project.folder = folder;
  const std::size_t errors_before = diagnostics.error_count();
  const std::optional<Value> source = read_game_file(project, diagnostics);
  if (!source) {
    project.catalog = Catalog(std::vector<ManifestPtr>());
    return project;
  }
  const bool may_hide_kits =
      diagnostics.error_count() > errors_before && (*source)["kits"].members().empty();
  project.id = (*source)["id"].as_text();
  project.title = (*source)["title"].is_text() ? (*source)["title"].as_text() : project.id;
  project.version = read_version((*source)["version"], diagnostics).value_or(Version{});

  const std::size_t errors = diagnostics.error_count();
  const auto plugins =
      read_kits(project, *source, kit_index(project, kit_paths, manifests), options, diagnostics);
  const bool has_every_kit = !may_hide_kits && diagnostics.error_count() == errors;

  check_providers(project.catalog.manifests(), diagnostics);
  draft_configs(project, *source);
  Diagnostics content_faults;
  Drafts drafts = read_content(project, content_faults);
  import_drafts(project, drafts, import, content_faults);
  if (options != nullptr)
    apply_patches(project, *plugins, drafts, *options, config, import, content_faults);
  adopt_configs(project, config, diagnostics);
  adopt_content(project, std::move(drafts), content_faults);
  for (const Diagnostic& fault : content_faults.all()) {
    // Content that no kit reads is no news when a kit is missing.
    if (fault.code != "unread-content" ||
        (has_every_kit && !was_imported_from(project, fault.location)))
      diagnostics.add(fault);
  }
  check_references(project, diagnostics);
  read_icon(project, (*source)["icon"], diagnostics);
  for (const ManifestPtr& kit : project.catalog.manifests()) {
    if (has_every_kit) check_referred_kinds(project, *kit, diagnostics);
  }
  return project;
}

}  // namespace kithost
