#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "runtime/environment.hpp"
#include "runtime/library_cache.hpp"
#include "runtime/linking.hpp"
#include "runtime/scene_plans.hpp"
#include "store/component_type.hpp"
#include "store/names.hpp"

namespace kithost {

class Runtime;
struct Context;
struct KitBuild;
struct Rebuild;

struct LoadedKit {
  const Manifest* manifest = nullptr;
  kh_name name = 0;
  std::shared_ptr<const Library> library;  ///< Null for the host, and for a kit that is only data.
  kh_kit code{};
  Links links;
  const Declaration* state = nullptr;
  std::vector<std::uint32_t> components;
  bool is_broken = false;  ///< Its library or a dependency is missing or does not fit.

  [[nodiscard]] const std::string& id() const { return manifest->id; }
};

/// A field that has a path of its own.
struct NamedField {
  std::uint32_t owner = 0;  ///< A kit, for state; else a component.
  const Field* field = nullptr;
};

struct Setting {
  Schema schema;
  Value source;
};

struct Game {
  Game(EnvironmentPtr environment, GameOptions options);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game();

  [[nodiscard]] const Catalog& catalog() const { return project.catalog; }
  [[nodiscard]] const Game& as_authored() const { return authored ? *authored : *this; }
  [[nodiscard]] const Game& unlayered_game() const { return unlayered ? *unlayered : *this; }
  /// The kit's place in `kits`.
  [[nodiscard]] std::uint32_t kit_index(std::string_view id) const {
    return kit_indexes.find(id)->second;
  }
  /// Holds the kit's shared data, and the ids and paths that it bound.
  [[nodiscard]] const Context& compiled_context(std::uint32_t kit) const;
  /// Empty unless `name_owners` has the kind.
  [[nodiscard]] std::string owner_of(std::string_view kind) const {
    const auto found = name_owners.find(kind);
    return found != name_owners.end() ? found->second : "";
  }

  EnvironmentPtr environment;
  GameOptions options;
  Project project;
  ImportHook import;            ///< For a document that gains a `file` in play.
  std::vector<LoadedKit> kits;  ///< The host first, then in load order.
  std::map<std::string, std::uint32_t, std::less<>> kit_indexes;
  ComponentTypes components;
  std::vector<std::uint32_t> state_owners;  ///< For each state of the catalog, its kit.
  std::map<std::string, NamedField, std::less<>> state_paths;  ///< From the fields' `path` keys.
  std::map<std::string, NamedField, std::less<>> component_paths;

  // These are set only in a variant: the game as one world's edits and scenes have changed it.
  GamePtr authored;
  GamePtr unlayered;            ///< With the same edits, and no scene's config.
  Value edits = Value::map();   ///< Those in force, by target.
  std::vector<kh_name> layers;  ///< The scenes whose config lies over the kits' own.
  /// By target, the strict names that an edited document defines.
  std::map<std::string, std::vector<Reference>> names_from_edits;
  /// For each kit that had no need to compile again, the game in which it did compile.
  std::vector<GamePtr> lenders;
  std::size_t lending_depth = 0;  ///< The longest chain of lenders, each of which it keeps alive.

  // Kits set these while they compile.
  Names names;
  std::uint32_t rate = KH_DEFAULT_HZ;
  std::uint32_t max_catch_up = KH_DEFAULT_MAX_CATCH_UP;
  std::vector<Period> periods;  ///< For each system of the catalog.
  ScenePlans scenes;
  std::map<std::string, Setting, std::less<>> settings;
  /// By kind, the names other than documents' ids that saves may hold.
  std::map<std::string, std::set<std::string, std::less<>>, std::less<>> saved_names;
  /// For each of those kinds whose ids are "DOCUMENT/NAME", the kind of that document.
  std::map<std::string, std::string, std::less<>> name_owners;
  std::uint32_t migration_runner = 0;  ///< The kit that runs migrations' actions, if any does.

  std::vector<std::shared_ptr<KitBuild>> builds;  ///< For each kit.
  /// Ran the kits that compiled for this game.
  std::unique_ptr<Runtime> compiled;
};

/// Keeps the text of the record's default and enumerated names.
void intern_constants(const RecordType& record, Names& names);

/// Links, loads and compiles the kits of `game.project`, as far as its faults allow.
void prepare_game(Game& game, Diagnostics& diagnostics, CrashContext* crash_context);
/// The last of those steps. With `rebuild`, only the stale kits compile.
void compile_kits(Game& game, Diagnostics& diagnostics, CrashContext* crash_context,
                  Rebuild* rebuild = nullptr);

}  // namespace kithost
