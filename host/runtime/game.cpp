#include "runtime/game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "manifest/strings.hpp"
#include "project/imports.hpp"
#include "runtime/bus/host_verbs.hpp"
#include "runtime/migration_checks.hpp"
#include "runtime/runtime.hpp"
#include "store/misuse.hpp"

namespace kithost {
namespace {

// Generated headers have these as constants, so kits never intern them.
void intern_constants(Game& game, Diagnostics& diagnostics) {
  for (const char* name : {"world", "player", "main"}) game.names.intern(name);
  for (const ManifestPtr& kit : game.catalog().manifests()) {
    for (const Declaration& declaration : kit->declarations) {
      try {
        intern_constants(*declaration.record, game.names);
        intern_constants(*declaration.result, game.names);
        for (const std::string& code : declaration.refusals) game.names.intern(code);
      } catch (const Misuse& collision) {
        diagnostics.error("duplicate-name", declaration.location, collision.what());
      }
    }
  }
}

void index_paths(const Declaration& declaration, std::uint32_t owner,
                 std::map<std::string, NamedField, std::less<>>& paths, Diagnostics& diagnostics) {
  for (const Field& field : declaration.record->fields()) {
    if (field.path.empty()) continue;
    if (const std::string fault = path_fault(field.path); !fault.empty()) {
      diagnostics.error("bad-path", field.location, fault);
    } else if (declaration.kind == KH_KIND_COMPONENT &&
               field.path.find_first_of("./") != std::string::npos) {
      diagnostics.error("bad-path", field.location, "a path from an entity is one word");
    } else if (const auto [entry, is_new] =
                   paths.try_emplace(field.path, NamedField{owner, &field});
               !is_new) {
      diagnostics.error("duplicate-name", field.location,
                        fmt::format("the path {} is taken at {}", field.path,
                                    entry->second.field->location.to_string()));
    }
  }
}

void index_kits(Game& game, Diagnostics& diagnostics) {
  const Catalog& catalog = game.catalog();
  for (const ManifestPtr& manifest : catalog.manifests()) {
    const auto index = static_cast<std::uint32_t>(game.kits.size());
    game.kit_indexes.emplace(manifest->id, index);
    LoadedKit& kit = game.kits.emplace_back();
    kit.manifest = manifest.get();
    kit.name = hash_name(manifest->id);
    kit.state = catalog.find(KH_KIND_STATE, manifest->id, "state");
    if (kit.state != nullptr) index_paths(*kit.state, index, game.state_paths, diagnostics);
  }
  for (const Declaration* component : catalog.all(KH_KIND_COMPONENT)) {
    game.kits[game.kit_index(component->kit)].components.push_back(catalog.index_of(*component));
    index_paths(*component, catalog.index_of(*component), game.component_paths, diagnostics);
  }
  for (const Declaration* state : catalog.all(KH_KIND_STATE)) {
    game.state_owners.push_back(game.kit_index(state->kit));
  }
  game.kits[0].links.handlers = host_verbs();
}

bool has_its_dependencies(const Manifest& kit, const Catalog& catalog) {
  const auto fits = [&](const Dependency& dependency) {
    const Manifest* found = catalog.manifest(dependency.id);
    return found != nullptr && dependency.range.contains(found->version);
  };
  return std::ranges::all_of(kit.required, fits);
}

void load_kit(Game& game, LoadedKit& kit, Diagnostics& diagnostics) {
  const Manifest& manifest = *kit.manifest;
  kit.library = game.environment->load_kit(game, manifest, diagnostics);
  if (!kit.library) return;
  kit.code = kit.library->code;
  kit.links = link_library(manifest, kit.code, game.catalog(), diagnostics);
}

}  // namespace

void intern_constants(const RecordType& record, Names& names) {
  for (const Field& field : record.fields()) {
    if (field.item) intern_constants(*field.item, names);
    if (field.type != KH_TYPE_NAME) continue;
    names.intern(field.default_value.as_text());
    for (const Value& choice : field.schema_source["enum"].items()) names.intern(choice.as_text());
  }
}

Game::Game(EnvironmentPtr its_environment, GameOptions its_options)
    : environment(std::move(its_environment)), options(std::move(its_options)) {}

Game::~Game() = default;

const Context& Game::compiled_context(std::uint32_t kit) const {
  return (!lenders.empty() && lenders[kit] ? *lenders[kit] : *this).compiled->context(kit);
}

const Project& project_of(const Game& game) { return game.project; }

std::uint32_t rate_of(const Game& game) { return game.rate; }

std::optional<LibraryInfo> library_of(const Game& game, std::string_view kit) {
  if (!game.kit_indexes.contains(kit)) return std::nullopt;
  const Library* library = game.kits[game.kit_index(kit)].library.get();
  if (library == nullptr || !library->handle) return std::nullopt;
  return LibraryInfo{library->file, library->handle->loaded_path(), library->exports};
}

void prepare_game(Game& game, Diagnostics& diagnostics, CrashContext* crash_context) {
  index_kits(game, diagnostics);
  intern_constants(game, diagnostics);

  bool has_every_kit = true;
  for (LoadedKit& kit : game.kits) {
    const std::size_t errors = diagnostics.error_count();
    const bool can_load = has_its_dependencies(*kit.manifest, game.catalog());
    if (can_load && !kit.manifest->library.empty()) {
      const Place loading{kit.id().c_str(), "static initialisers", ""};
      if (crash_context != nullptr) crash_context->place = &loading;
      load_kit(game, kit, diagnostics);
      if (crash_context != nullptr) crash_context->place = nullptr;
    }
    kit.is_broken = !can_load || diagnostics.error_count() > errors;
    has_every_kit = has_every_kit && can_load;
  }
  Diagnostics follow_on_faults;
  game.components = link_components(game.catalog(), has_every_kit ? diagnostics : follow_on_faults);
  report_unimported(game.project, diagnostics);
  // So that kits and variants share the documents, and need not copy them.
  for (Value& documents : game.project.documents) documents.seal();
  for (auto& [kit, config] : game.project.configs) config.seal();
  compile_kits(game, diagnostics, crash_context);
  // A kit that has not compiled has not declared its names either.
  if (!diagnostics.has_errors()) check_migrations(game, diagnostics);
}

}  // namespace kithost
