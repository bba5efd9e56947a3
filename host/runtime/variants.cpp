#include "runtime/variants.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "documents/limits.hpp"
#include "project/content_schemas.hpp"
#include "project/document_patch.hpp"
#include "project/imports.hpp"
#include "project/moddable.hpp"
#include "project/targets.hpp"
#include "runtime/inspection.hpp"
#include "runtime/runtime.hpp"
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
  if (target.kind->source["schema"]["properties"].find("id") != nullptr) {
    document.set("id", target.id);
  }
  schemas.apply(*target.kind, target.id, document);
}

/// With the authored documents, and all that `current` has learnt, so that ids and names hold.
std::shared_ptr<Game> begin_variant(const GamePtr& current, const Project& project) {
  const Game& authored = current->as_authored();
  auto game = std::make_shared<Game>(authored.environment, authored.options);
  game->authored = authored_of(current);
  game->project = project;
  game->project.catalog = current->catalog();
  game->project.files = current->project.files;
  game->kits = authored.kits;
  game->kit_indexes = authored.kit_indexes;
  game->components = authored.components;
  game->state_owners = authored.state_owners;
  game->state_paths = authored.state_paths;
  game->component_paths = authored.component_paths;
  game->names = current->names;
  return game;
}

GamePtr finish_variant(const std::shared_ptr<Game>& game, Diagnostics& faults) {
  check_references(game->project, faults);
  if (!faults.has_errors()) compile_kits(*game, faults, nullptr);
  return faults.has_errors() ? nullptr : game;
}

/// Whether a world can go over from `current` to `other` and keep the ids of its events.
bool has_its_events(const Game& other, const Game& current) {
  return other.catalog().all(KH_KIND_EVENT).size() == current.catalog().all(KH_KIND_EVENT).size();
}

GamePtr compile_edits(const GamePtr& current, const Value& edits, Diagnostics& faults) {
  GamePtr authored = authored_of(current);
  if (edits.members().empty() && has_its_events(*authored, *current)) return authored;
  const std::shared_ptr<Game> game = begin_variant(current, authored->project);
  game->edits = edits;
  ContentSchemas schemas(game->project, faults);
  for (const Member& edit : edits.members()) {
    const auto target = parse_target(game->catalog(), edit.key, faults);
    if (!target) continue;
    Value entry = edit.value;
    // So that the rules in it are bound as the plugin's own documents are.
    if (const Plugin* author = game->project.plugins->loaded(entry["by"].as_text())) {
      relocate(entry, author->manifest->source.location);
    }
    apply_edit(game->project, *target, entry, schemas, authored->import, faults);
  }
  return finish_variant(game, faults);
}

GamePtr compile_layers(const GamePtr& current, const std::vector<kh_name>& scenes,
                       Diagnostics& faults) {
  const GamePtr& below = unlayered_of(current);
  const std::shared_ptr<Game> game = begin_variant(current, below->project);
  game->unlayered = below;
  game->edits = below->edits;
  game->layers = scenes;
  for (const kh_name scene : scenes) {
    const ScenePlan& plan = *below->scenes.find(scene);
    Value& config = game->project.configs.at(plan.kit);
    merge_patch(config, plan.config);
    apply_config_schema(game->project, *game->catalog().manifest(plan.kit), config, faults);
  }
  return finish_variant(game, faults);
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

void check_target(const Project& project, std::string_view text, Diagnostics& faults) {
  if (constexpr std::string_view prefix = "asset/"; text.starts_with(prefix)) {
    project.check_reference({std::string(asset_kind), std::string(text.substr(prefix.size())), {}},
                            *host_manifest(), &faults);
  } else if (const std::optional<Target> target = parse_target(project.catalog, text, faults)) {
    if (target->find(project) == nullptr) report_missing(project, *target, faults);
  }
}

EditedGame edit_game(const GamePtr& current, std::uint64_t how, std::string_view text,
                     const Value& value, std::string_view plugin, Diagnostics& faults) {
  const Project& project = unlayered_of(current)->project;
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

GamePtr with_layers(const GamePtr& current, std::vector<kh_name> scenes) {
  const GamePtr& below = unlayered_of(current);
  keep_those_with_config(*below, scenes);
  if (scenes == current->layers) return current;
  if (scenes.empty() && has_its_events(*below, *current)) return below;
  Diagnostics faults;
  if (GamePtr layered = compile_layers(current, scenes, faults)) return layered;
  // Each layer fits alone, so an edit or another layer is in its way.
  const std::string message = "a scene's config is passed over: " + one_line(faults);
  current->environment->log({LogLevel::warning, host_id, {}, message});
  return has_its_events(*below, *current) ? below : current;
}

void check_layers(const GamePtr& game, Diagnostics& diagnostics) {
  // Each compiles the whole game again. Every config has passed its schema already.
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
