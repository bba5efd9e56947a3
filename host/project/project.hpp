#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "manifest/catalog.hpp"
#include "platform/file_system.hpp"
#include "project/import_jobs.hpp"
#include "project/plugins.hpp"

namespace kithost {

class ManifestCache;

inline constexpr std::string_view asset_kind = "asset";

/// A reference in a document, and the kit whose schema marked it.
struct MarkedReference {
  Reference reference;
  const Manifest* viewer = nullptr;
};

/// One entry of a content/migrations.yaml.
struct Migration {
  /// A rename, or with no `to` a removal.
  struct Change {
    std::string kind;  ///< "KIT.NAME" for a content kind.
    std::string from;
    std::string to;
    Location location;
  };

  std::string owner;  ///< A plugin, or the host's id for the game itself.
  Version version;
  std::vector<Change> renames;
  std::vector<Change> removals;
  Value actions;
  Location location;
};

/// A game's files, read and checked, with no library loaded.
struct Project {
  FileSystemPtr file_system;
  std::filesystem::path folder;
  std::string id;
  Version version;
  std::string title;  ///< For players. By default the id.
  std::string icon;   ///< An asset's file, or empty.
  /// Holds the kits in load order.
  Catalog catalog;
  std::shared_ptr<const Plugins> plugins = std::make_shared<Plugins>();
  /// By kit id, with defaults filled in.
  std::map<std::string, Value, std::less<>> configs;
  /// For each content kind of the catalog, a map from id to document.
  std::vector<Value> documents;
  /// By id, which is a path under content/assets/ with or without its extension, the files.
  std::map<std::string, std::vector<std::string>, std::less<>> assets;
  /// For each of those files, the folder whose assets/ has it: some content/, or a document's own.
  std::map<std::string, std::filesystem::path, std::less<>> asset_homes;
  /// What each document refers to, by "KIT.KIND/ID" or "config/KIT".
  std::map<std::string, std::vector<MarkedReference>, std::less<>> references;
  /// The strings that define or mention a name of some set.
  std::vector<Reference> name_uses;
  /// The other files that kits read as they compiled, by their paths under content/, with "ID:"
  /// before a plugin's.
  std::map<std::string, std::shared_ptr<const SourceFile>> files;
  /// By "KIT.KIND/ID", what each imported document was before its import.
  std::map<std::string, ImportSource, std::less<>> import_sources;
  /// The game's and then each plugin's, oldest first.
  std::vector<Migration> migrations;
  /// Kits whose manifest, config or content has a fault, so that their code must not see it.
  std::set<std::string, std::less<>> faulty_kits;
  /// Some document could not be parsed, so whatever it would have named is unknown.
  bool has_unread_document = false;

  /// The folder of the game or plugin that brings the file.
  [[nodiscard]] const std::filesystem::path& home_of_asset(std::string_view file) const;
  [[nodiscard]] std::filesystem::path asset_path(std::string_view file) const;

  /// Whether `id` names a document of the kind, or an asset, that `viewer` calls `kind`.
  /// When not, and `diagnostics` is given, it reports that at `reference.location`.
  bool check_reference(const Reference& reference, const Manifest& viewer,
                       Diagnostics* diagnostics) const;
};

/// RFC 7396.
void merge_patch(Value& target, const Value& patch);

/// The folder of the game that `path` names, by its folder or its game.yaml. Empty after a fault.
std::filesystem::path find_game(const FileSystem& files, const std::filesystem::path& path,
                                Diagnostics& diagnostics);

/// Reads as much as it can, so that every fault is reported in one run.
/// `kit_paths` come after the game's own kits/. `config` maps kit ids to merge patches.
/// Without `plugins` it reads the game's own files alone. Without `import`, a document that needs
/// importing is left as it is: unpatched and unchecked.
Project read_project(FileSystemPtr files, const std::filesystem::path& folder,
                     const std::vector<std::filesystem::path>& kit_paths, const Value& config,
                     Diagnostics& diagnostics, const PluginOptions* plugins = nullptr,
                     ManifestCache* manifests = nullptr, const ImportHook& import = {});

/// Only the game's kits, in load order. Config and content are not looked at.
std::vector<ManifestPtr> read_game_kits(FileSystemPtr files, const std::filesystem::path& folder,
                                        const std::vector<std::filesystem::path>& kit_paths,
                                        Diagnostics& diagnostics);

/// Checks a value against a field's schema, and the references in it against the project.
/// Gives all the names that it refers to, defines or mentions.
std::vector<Reference> check_field(const Project& project, const Declaration& owner,
                                   const Field& field, const Value& value, std::string_view subject,
                                   Diagnostics& faults);

}  // namespace kithost
