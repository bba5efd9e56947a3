#include "runtime/variants.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/limits.hpp"
#include "project/content_schemas.hpp"
#include "project/document_patch.hpp"
#include "project/imports.hpp"
#include "project/moddable.hpp"
#include "project/name_sets.hpp"
#include "runtime/inspection.hpp"
#include "runtime/kit_build.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

GamePtr authored_of(const GamePtr& game) { return game->authored ? game->authored : game; }
GamePtr unlayered_of(const GamePtr& game) { return game->unlayered ? game->unlayered : game; }

/// The merge patch that turns one into the other.
Value difference(const Value& from, const Value& to) {
  if (!from.is_map() || !to.is_map()) return to;
  Value patch = Value::map();
  for (const Member& member : from.members()) {
    if (to.find(member.key) == nullptr) patch.set(member.key, {});
  }
  for (const Member& member : to.members()) {
    const Value& before = from[member.key];
    if (before != member.value) patch.set(member.key, difference(before, member.value));
  }
  return patch;
}

void apply_edit(Project& project, const Target& target, const Value& entry, ContentSchemas& schemas,
                const ImportHook& import, Diagnostics& faults) {
  const Value* merge = entry.find("merge");
  if ((merge != nullptr || target.kind == nullptr) && target.find(project) == nullptr) {
    return report_missing(project, target, faults);
  }
  if (target.kind == nullptr) {
    Value& config = project.configs.at(target.id);
    merge_patch(config, entry["merge"]);
    return apply_config_schema(project, *project.catalog.manifest(target.id), config, faults);
  }
  Value& documents = project.documents[project.catalog.index_of(*target.kind)];
  project.references.erase(target.text());
  if (merge == nullptr) project.import_sources.erase(target.text());
  if (entry["remove"].as_bool()) {
    documents.erase(target.id);
    return;
  }
  Value& document =
      merge != nullptr ? *documents.find(target.id) : documents.set(target.id, entry["add"]);
  if (merge != nullptr) {
    prepare_to_patch(project, target, merge->find(file_key) != nullptr, document);
    merge_patch(document, *merge);
  }
  if (!import_if_needed(project, target, document, import, faults)) return;
  if (target.kind->source["schema"]["properties"].find("id") != nullptr &&
      document["id"].as_text() != target.id) {
    document.set("id", target.id);
  }
  schemas.apply(*target.kind, target.id, document);
}

/// Makes one entry of a map as it is in another.
template <class Map>
void copy_entry(const Map& from, Map& to, const std::string& key) {
  to.erase(key);
  if (const auto found = from.find(key); found != from.end()) to.insert(*found);
}

void undo_edit(const Project& authored, Project& project, const Target& target) {
  copy_entry(authored.references, project.references, target.text());
  copy_entry(authored.import_sources, project.import_sources, target.text());
  if (target.kind == nullptr) return copy_entry(authored.configs, project.configs, target.id);
  const std::uint32_t kind = project.catalog.index_of(*target.kind);
  if (const Member* own = authored.documents[kind].member(target.id)) {
    project.documents[kind].set(target.id, own->value, own->key_location);
  } else {
    project.documents[kind].erase(target.id);
  }
}

/// With the documents of `base`, and all that `current` has learnt, so that ids and names hold.
std::shared_ptr<Game> begin_variant(const GamePtr& current, const Game& base) {
  const Game& authored = current->as_authored();
  auto game = std::make_shared<Game>(authored.environment, authored.options);
  game->authored = authored_of(current);
  game->project = base.project;
  if (current.get() != &base) {
    game->project.catalog = current->catalog();
    game->project.files = current->project.files;
  }
  game->names_from_edits = base.names_from_edits;
  game->kits = authored.kits;
  game->kit_indexes = authored.kit_indexes;
  game->components = authored.components;
  game->state_owners = authored.state_owners;
  game->state_paths = authored.state_paths;
  game->component_paths = authored.component_paths;
  game->names = current->authored ? current->names : Names(&authored.names);
  return game;
}

/// Only a removal can break a reference in a document that has not changed itself.
void check_changed_references(Project& project, std::span<const Target> changed,
                              Diagnostics& faults) {
  if (std::ranges::any_of(changed, [&](const Target& each) { return !each.find(project); }))
    return check_references(project, faults);
  for (const Target& target : changed) {
    const auto references = project.references.find(target.text());
    if (references == project.references.end()) continue;
    for (const auto& [reference, viewer] : references->second)
      project.check_reference(reference, *viewer, &faults);
  }
}

/// Compiles the variant that `draft` makes, in which `changed` differs from `base`.
GamePtr compile_variant(const GamePtr& base, std::span<const Target> changed, Diagnostics& faults,
                        const std::function<std::shared_ptr<Game>()>& draft) {
  std::shared_ptr<Game> game = draft();
  check_changed_references(game->project, changed, faults);
  if (faults.has_errors()) return nullptr;
  Rebuild rebuild(base, game->project, changed);
  // Now and then every kit compiles, so that a long run of edits lets the old variants go.
  constexpr std::size_t longest_chain = 32;
  const bool borrows_nothing =
      base->lending_depth >= longest_chain ||
      game->catalog().all(KH_KIND_EVENT).size() != base->catalog().all(KH_KIND_EVENT).size();
  if (borrows_nothing) rebuild.is_stale.assign(rebuild.is_stale.size(), true);
  for (;; game = draft()) {
    Diagnostics found;
    compile_kits(*game, found, nullptr, &rebuild);
    if (!std::exchange(rebuild.must_begin_again, false)) {
      faults.append(found);
      return faults.has_errors() ? nullptr : game;
    }
    std::ranges::fill(rebuild.next_calls, 0);
  }
}

/// Whether a world can go over from `current` to `other` and keep the ids of its events.
bool has_its_events(const Game& other, const Game& current) {
  return other.catalog().all(KH_KIND_EVENT).size() == current.catalog().all(KH_KIND_EVENT).size();
}

struct Changes {
  std::vector<Target> targets;
  std::vector<Value> entries;  ///< Null for a target that is to be as it was authored.
};

Changes find_changes(const Game& base, const Value& edits, Diagnostics& faults) {
  Changes changes;
  const auto add = [&](const std::string& text, const Value& entry) {
    const std::optional<Target> target = parse_target(base.catalog(), text, faults);
    if (!target) return;
    changes.targets.push_back(*target);
    changes.entries.push_back(entry);
  };
  for (const Member& edit : base.edits.members()) {
    if (edits.find(edit.key) == nullptr) add(edit.key, {});
  }
  for (const Member& edit : edits.members()) {
    if (base.edits[edit.key] != edit.value) add(edit.key, edit.value);
  }
  return changes;
}

/// Applies an entry in the place of any earlier edit of its target.
void replace_edit(Game& game, const Target& target, Value entry, ContentSchemas& schemas,
                  Diagnostics& faults) {
  Project& project = game.project;
  undo_edit(game.authored->project, project, target);
  project.name_uses.clear();
  // So that the rules in it are bound as the plugin's own documents are.
  if (const Plugin* author = project.plugins->loaded(entry["by"].as_text()))
    relocate(entry, author->manifest->source.location);
  if (!entry.is_null()) apply_edit(project, target, entry, schemas, game.authored->import, faults);
  keep_strict_names(project);
  game.names_from_edits.erase(target.text());
  if (!project.name_uses.empty()) game.names_from_edits[target.text()] = project.name_uses;
}

GamePtr compile_edits(const GamePtr& current, const Value& edits, Diagnostics& faults) {
  GamePtr authored = authored_of(current);
  if (edits.members().empty() && has_its_events(*authored, *current)) return authored;
  const GamePtr base = unlayered_of(current);
  const Changes changes = find_changes(*base, edits, faults);
  const std::vector<Target>& changed = changes.targets;
  return compile_variant(base, changed, faults, [&] {
    std::shared_ptr<Game> game = begin_variant(current, *base);
    game->edits = edits;
    Project& project = game->project;
    ContentSchemas schemas(project, faults);
    for (std::size_t index = 0; index < changed.size(); ++index)
      replace_edit(*game, changed[index], changes.entries[index], schemas, faults);
    for (const Target& target : changed) {
      if (target.kind != nullptr) project.documents[project.catalog.index_of(*target.kind)].seal();
    }
    project.name_uses = authored->project.name_uses;
    for (const auto& [target, names] : game->names_from_edits)
      project.name_uses.insert(project.name_uses.end(), names.begin(), names.end());
    return game;
  });
}

GamePtr compile_layers(const GamePtr& current, const std::vector<kh_name>& scenes,
                       Diagnostics& faults) {
  const GamePtr below = unlayered_of(current);
  std::vector<Target> changed;
  changed.reserve(scenes.size());
  for (const kh_name scene : scenes) changed.push_back({nullptr, below->scenes.find(scene)->kit});
  return compile_variant(below, changed, faults, [&] {
    std::shared_ptr<Game> game = begin_variant(current, *below);
    game->unlayered = below;
    game->edits = below->edits;
    game->layers = scenes;
    for (const kh_name scene : scenes) {
      const ScenePlan& plan = *below->scenes.find(scene);
      Value& config = game->project.configs.at(plan.kit);
      merge_patch(config, plan.config);
      apply_config_schema(game->project, *game->catalog().manifest(plan.kit), config, faults);
    }
    return game;
  });
}

void keep_those_with_config(const Game& game, std::vector<kh_name>& scenes) {
  std::erase_if(scenes, [&](kh_name scene) {
    const ScenePlan* plan = game.scenes.find(scene);
    return plan == nullptr || plan->kit.empty();
  });
}

/// What the target is to become. None to remove it.
std::optional<Value> edited_value(std::uint64_t how, const Value* now, const Value& value) {
  if (how == KH_EDIT_REMOVE) return std::nullopt;
  if (how == KH_EDIT_ADD) return value;
  Value merged = *now;
  merge_patch(merged, value);
  return merged;
}

Value entry_for(const Value* authored, const std::optional<Value>& wanted) {
  if (!wanted) return authored != nullptr ? Value::map({{"remove", true}}) : Value();
  if (authored == nullptr) return Value::map({{"add", *wanted}});
  if (*authored == *wanted) return {};
  return Value::map({{"merge", difference(*authored, *wanted)}});
}

void check_rights(const Catalog& catalog, std::string_view plugin, const Target& target,
                  const Value& value, Diagnostics& faults) {
  if (target.kind != nullptr) {
    if (auto fault = forbidden_use(catalog, plugin, *target.kind)) faults.add(std::move(*fault));
    return;
  }
  for (const Member& key : value.members()) {
    if (auto fault = forbidden_config(plugin, *catalog.manifest(target.id), key.key))
      faults.add(std::move(*fault));
  }
}

}  // namespace

bool has_target(const Project& project, std::string_view text, Diagnostics* faults) {
  if (constexpr std::string_view prefix = "asset/"; text.starts_with(prefix)) {
    return project.check_reference(
        {std::string(asset_kind), std::string(text.substr(prefix.size())), {}}, *host_manifest(),
        faults);
  }
  Diagnostics unheard;
  const std::optional<Target> target =
      parse_target(project.catalog, text, faults != nullptr ? *faults : unheard);
  if (target && target->find(project) != nullptr) return true;
  if (target && faults != nullptr) report_missing(project, *target, *faults);
  return false;
}

EditedGame edit_game(const GamePtr& current, std::uint64_t how, std::string_view text,
                     const Value& value, std::string_view plugin, Diagnostics& faults) {
  const Project& project = current->unlayered_game().project;
  const std::optional<Target> target = parse_target(project.catalog, text, faults);
  if (!target) return {};
  const Value* now = find_merge_base(project, *target, value);
  if (now == nullptr && (how != KH_EDIT_ADD || target->kind == nullptr)) {
    report_missing(project, *target, faults);
    return {};
  }
  EditedGame edited{nullptr, target->text(), {}};
  if (target->kind == nullptr && how != KH_EDIT_MERGE) {
    faults.error("not-allowed", {}, "a config can only be merged into");
  } else if (how == KH_EDIT_ADD && now != nullptr) {
    faults.error("duplicate-id", {}, fmt::format("there is a {} already", text));
  } else if (how == KH_EDIT_ADD && !target->kind->file.empty() &&
             target->id != target->kind->file) {
    faults.error("not-allowed", {},
                 fmt::format("the one {} is named {}", target->kind->name, target->kind->file));
  } else if (depth_of(value) + 2 > limits::document_depth) {
    faults.error("limit-exceeded", {}, "this is nested too deeply");
  }
  if (!plugin.empty()) check_rights(project.catalog, plugin, *target, value, faults);
  if (faults.has_errors()) return edited;

  edited.entry =
      canonical(entry_for(find_merge_base(current->as_authored().project, *target, value),
                          edited_value(how, now, value)));
  const Value by = plugin.empty() ? current->edits[edited.target]["by"] : Value(plugin);
  if (!edited.entry.is_null() && !by.is_null()) edited.entry.set("by", by);
  Value edits = current->edits;
  edits.erase(edited.target);
  if (!edited.entry.is_null()) edits.set(edited.target, edited.entry);
  edited.game = edits == current->edits ? current : compile_edits(current, edits, faults);
  if (!edited.game || edited.game == current) return edited;
  std::vector<kh_name> layers = current->layers;
  keep_those_with_config(*edited.game, layers);
  if (!layers.empty()) edited.game = compile_layers(edited.game, layers, faults);
  return edited;
}

GamePtr with_edits(const GamePtr& authored, const Value& edits, const Location& where,
                   Diagnostics& warnings) {
  Diagnostics ignored;
  if (GamePtr whole = compile_edits(authored, edits, ignored)) return whole;

  // One may need another, so those that failed are tried again for as long as any succeeds.
  GamePtr game = authored;
  std::map<std::string, std::string> failures;
  for (bool has_gained = true; has_gained;) {
    has_gained = false;
    failures.clear();
    for (const Member& edit : edits.members()) {
      if (game->edits.find(edit.key) != nullptr) continue;
      Value more = game->edits;
      more.set(edit.key, edit.value);
      Diagnostics faults;
      if (GamePtr tried = compile_edits(game, more, faults)) {
        game = std::move(tried);
        has_gained = true;
      } else {
        failures[edit.key] = one_line(faults);
      }
    }
  }
  for (const auto& [target, why] : failures) {
    warnings.warning(
        "idle-edit", where,
        fmt::format("this save changes {} in a way that no longer fits: {}", target, why),
        "the change is kept, and applies again when it fits");
  }
  return game;
}

GamePtr with_layers(const GamePtr& current, std::vector<kh_name> scenes,
                    std::vector<GamePtr>& recent) {
  const GamePtr& below = unlayered_of(current);
  keep_those_with_config(*below, scenes);
  if (scenes == current->layers) return current;
  if (scenes.empty() && has_its_events(*below, *current)) return below;
  std::erase_if(recent, [&](const GamePtr& each) {
    return each->unlayered != below || !has_its_events(*each, *current);
  });
  const auto known = std::ranges::find(recent, scenes, &Game::layers);
  if (known != recent.end()) return *std::rotate(known, known + 1, recent.end());
  Diagnostics faults;
  if (GamePtr layered = compile_layers(current, scenes, faults)) {
    if (constexpr std::size_t most_kept = 16; recent.size() == most_kept)
      recent.erase(recent.begin());
    return recent.emplace_back(std::move(layered));
  }
  // Each layer fits alone, so an edit or another layer is in its way.
  const std::string message = "a scene's config is ignored: " + one_line(faults);
  current->environment->log({LogLevel::warning, host_id, {}, message});
  return has_its_events(*below, *current) ? below : current;
}

void check_layers(const GamePtr& game, Diagnostics& diagnostics) {
  // Each may compile the whole game again. Every config has passed its schema already.
  constexpr std::size_t most_trials = 16;
  std::set<std::string> tried;
  for (const auto& [id, plan] : game->scenes.all()) {
    if (plan.kit.empty() || tried.size() == most_trials ||
        !tried.insert(plan.kit + to_json(canonical(plan.config))).second) {
      continue;
    }
    Diagnostics faults;
    compile_layers(game, {id}, faults);
    for (const Diagnostic& fault : faults.all()) {
      if (fault.severity == Severity::error) diagnostics.add(fault);
    }
  }
}

}  // namespace kithost
